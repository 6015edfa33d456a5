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
    let table = UnsafeMutablePointer<Float>.allocate(capacity: Self.gridSize * Self.gridSize * Self.rowLength)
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
    row.initialize(repeating: 1, count: rowLength)
    for index in 0..<spanCount {
      let progress = Double(index) / Double(spanCount)
      while end < progress {
        t += chord
        (start, end) = (end, curve.x(at: t + chord))
      }
      row[index] = Float(t + chord * (progress - start) / (end - start))
    }
  }

  /// Where the entries for a curve begin. Any numbers give a row of the table.
  @inlinable @inline(__always)
  package static func row(x1: Double, x2: Double) -> Int32 {
    func part(_ x: Double) -> Int { split(x < 0.999 ? x : 0.999, into: gridSize).index }
    return Int32(truncatingIfNeeded: (part(x1) &* gridSize &+ part(x2)) &* rowLength)
  }

  /// The guess for a progress in 0..<1, exactly 0 at 0; any other progress safely gives a useless one.
  /// `row` must come from `row(x1:x2:)`, or be 0.
  @inlinable @inline(__always)
  package func seed(row: Int32, progress: Double) -> Double {
    let (entry, fraction) = Self.place(row: row, progress: progress)
    return seed(entry: entry, fraction: fraction)
  }

  /// The first half of `seed(row:progress:)`, which reads nothing and so vectorises.
  @inlinable @inline(__always)
  package static func place(row: Int32, progress: Double) -> (entry: Int, fraction: Double) {
    let (index, fraction) = split(progress, into: spanCount)
    return (Int(row) &+ index, fraction)
  }

  @inlinable @inline(__always)
  package func seed(entry: Int, fraction: Double) -> Double {
    Double(entries[entry]) + Double(entries[entry &+ 1] - entries[entry]) * fraction
  }

  /// Which of `count` equal parts of 0..<1 holds a number, and how far along. `count` is a power of two, so that a
  /// mask keeps the index in range whatever the number.
  @inlinable @inline(__always)
  static func split(_ number: Double, into count: Int) -> (index: Int, fraction: Double) {
    let scaled = number * Double(count)
    let shifted = (scaled - 0.5) + Maths.roundingShift
    return (Int(truncatingIfNeeded: shifted.bitPattern) & (count &- 1), scaled - (shifted - Maths.roundingShift))
  }
}
