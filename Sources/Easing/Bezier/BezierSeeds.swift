/// One table of first guesses at the parameter of any unit Bezier: a row for each of a grid of (x1, x2), which holds
/// the parameter at evenly spaced progresses.
///
/// A batch loop copies `shared` before it starts, and keeps each curve's `row`.
@usableFromInline
package struct BezierSeeds: @unchecked Sendable {
  @inlinable static var gridSize: Int { 16 }
  @inlinable static var spanCount: Int { 16 }
  @inlinable static var rowLength: Int { spanCount + 1 }

  /// Never written again and never freed. A pointer, because an array would be retained inside the loops.
  @usableFromInline let entries: UnsafePointer<Float>

  @usableFromInline package static let shared = BezierSeeds()

  private init() {
    // A progress outside 0...1 may read on into the next row, so there is one to spare.
    let count = (Self.gridSize * Self.gridSize + 1) * Self.rowLength
    let table = UnsafeMutablePointer<Float>.allocate(capacity: count)
    table.initialize(repeating: 1, count: count)
    for cell in 0..<Self.gridSize * Self.gridSize {
      let x1 = (Double(cell / Self.gridSize) + 0.5) / Double(Self.gridSize)
      let x2 = (Double(cell % Self.gridSize) + 0.5) / Double(Self.gridSize)
      Self.fill(table + cell * Self.rowLength, for: BezierPolynomial(UnitBezier(x1: x1, y1: 0, x2: x2, y2: 1)))
    }
    entries = UnsafePointer(table)
  }

  /// Inverts x(t) by walking along t in chords, which is more precise than the grid is.
  private static func fill(_ row: UnsafeMutablePointer<Float>, for curve: BezierPolynomial) {
    let chord = 1.0 / 16
    var (t, start, end) = (0.0, 0.0, curve.x(at: chord))
    for index in 0..<spanCount {
      let progress = Double(index) / Double(spanCount)
      while end < progress {
        t += chord
        start = end
        end = curve.x(at: t + chord)
      }
      row[index] = Float(t + chord * (progress - start) / (end - start))
    }
  }

  /// Where the entries for a curve begin. Any numbers give a row of the table.
  @inlinable @inline(__always)
  package static func row(x1: Double, x2: Double) -> Int32 {
    func part(_ x: Double) -> Int {
      let shifted = ((x < 0.999 ? x : 0.999) * Double(gridSize) - 0.5) + Maths.roundingShift
      return Int(truncatingIfNeeded: shifted.bitPattern) & (gridSize &- 1)
    }
    return Int32(truncatingIfNeeded: (part(x1) &* gridSize &+ part(x2)) &* rowLength)
  }

  /// The entry for the nearest progress, which holds exactly 0 for 0. Any number outside 0...1 safely gives a useless
  /// one. `row` must come from `row(x1:x2:)`.
  @inlinable @inline(__always)
  package static func entry(row: Int32, progress: Float) -> Int32 {
    row &+ Int32(truncatingIfNeeded: (progress * Float(spanCount) + 0x1.8p23).bitPattern) & Int32(2 * spanCount - 1)
  }

  @inlinable @inline(__always) package subscript(entry: Int32) -> Float { entries[Int(entry)] }
}

extension UnitBezier {
  /// A first guess at the parameter for a progress.
  @inlinable @inline(__always) func seed(at progress: Double) -> Float {
    BezierSeeds.shared[BezierSeeds.entry(row: BezierSeeds.row(x1: x1, x2: x2), progress: Float(progress))]
  }
}
