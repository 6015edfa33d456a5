/// A cubic that stands for a unit Bezier over one cell of its table, or NaN where no cubic is close enough.
@usableFromInline
package struct BezierCell: Sendable {
  @usableFromInline package var c0: Double
  @usableFromInline package var c1: Double
  @usableFromInline package var c2: Double
  @usableFromInline package var c3: Double

  @inlinable @inline(__always)
  package init(c0: Double, c1: Double, c2: Double, c3: Double) {
    self.c0 = c0
    self.c1 = c1
    self.c2 = c2
    self.c3 = c3
  }

  /// The value at a fraction, 0...1, of the cell's width.
  @inlinable @inline(__always)
  package func value(at fraction: Double) -> Double {
    ((c3 * fraction + c2) * fraction + c1) * fraction + c0
  }
}

/// Piecewise cubics for a curve that many segments share: 8 KB, and one polynomial for each value.
@usableFromInline
package enum BezierTable {
  @inlinable package static var cellCount: Int { 256 }

  /// `cellCount` cells within 2e-8 of the curve, and a last one that holds 1 for a progress of exactly 1.
  /// Where a cell gives NaN, `UnitBezier.value(at:)` has the answer.
  package static func cells(for curve: UnitBezier) -> [BezierCell] {
    cells(for: curve, 0..<cellCount, of: cellCount) + [BezierCell(c0: 1, c1: 0, c2: 0, c3: 0)]
  }

  /// Some of the cells of a table that has `count` of them, a power of two.
  package static func cells(for curve: UnitBezier, _ range: Range<Int>, of count: Int) -> [BezierCell] {
    let polynomial = BezierPolynomial(curve)
    let width = 1 / Double(count)
    let nodes = (range.lowerBound...range.upperBound).map { BezierPoint(on: curve, at: Double($0) * width) }
    return range.map { index in
      let (start, end) = (nodes[index - range.lowerBound], nodes[index - range.lowerBound + 1])
      let (leaving, arriving, rise) = (start.slope * width, end.slope * width, end.y - start.y)
      let cell = BezierCell(
        c0: start.y, c1: leaving, c2: 3 * rise - 2 * leaving - arriving, c3: leaving + arriving - 2 * rise)
      // Probing by parameter needs no solving. The limit leaves room for a worse miss between the probes.
      let isClose = (1...3).allSatisfy { quarter in
        let t = start.parameter + (end.parameter - start.parameter) * Double(quarter) / 4
        let fraction = polynomial.x(at: t) * Double(count) - Double(index)
        return abs(cell.value(at: fraction) - polynomial.y(at: t)) <= 1.5e-8
      }
      return isClose ? cell : BezierCell(c0: .nan, c1: .nan, c2: .nan, c3: .nan)
    }
  }
}
