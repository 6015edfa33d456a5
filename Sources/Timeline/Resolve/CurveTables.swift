/// Tables of cubics for the Bezier curves that come first, since those are the ones that scenes tend to share.
///
/// A table and the solver give different bits, so the choice must not depend on what comes later: a player, which
/// cannot see ahead, has to choose as a compiled recording of it will.
struct CurveTables: Sendable {
  static var capacity: Int { 64 }
  @inline(__always) static var stride: Int { BezierTable.cellCount + 1 }

  private(set) var beziers: [UnitBezier] = []
  private(set) var cells: [BezierCell] = []
  /// Open addressing over `beziers`, each slot an index plus one; a `Dictionary` costs more than the rest of a key.
  private var slots: [UInt8] = []

  /// The curve's table, made now if there is room for it.
  mutating func index(of bezier: UnitBezier) -> Int? {
    if slots.isEmpty { slots = Array(repeating: 0, count: 256) }
    let mixed = (bezier.x1 + bezier.y1 * 3.1 + bezier.x2 * 7.3 + bezier.y2 * 13.7).bitPattern
    var slot = Int((mixed &* 0x9e37_79b9_7f4a_7c15) >> 56)
    while slots[slot] != 0 {
      if beziers[Int(slots[slot]) - 1] == bezier { return Int(slots[slot]) - 1 }
      slot = (slot + 1) & 255
    }
    guard beziers.count < Self.capacity else { return nil }
    beziers.append(bezier)
    cells += BezierTable.cells(for: bezier)
    slots[slot] = UInt8(beziers.count)
    return beziers.count - 1
  }

  /// The curve at `position` cells along, or not-a-number where the table is not accurate enough.
  @inline(__always) static func lookUp(_ position: Double, in cells: UnsafePointer<BezierCell>) -> Double {
    // Adding 2^52 leaves the nearest integer in the low bits, without the checks of `Int(_:)`. A position on a cell's
    // edge may pick either cell, and they meet there.
    let shifted = (position - 0.5) + 0x1.8p52
    return cells[Int(truncatingIfNeeded: shifted.bitPattern & 0x1ff)].value(at: position - (shifted - 0x1.8p52))
  }

  /// The curve at `position` cells along, from 0 to the cell count.
  @inline(__always) func value(ofTable table: Int, at position: Double) -> Double {
    let value = cells.withUnsafeBufferPointer {
      Self.lookUp(position, in: $0.baseAddress.unsafelyUnwrapped + table * Self.stride)
    }
    return value.isNaN ? solve(table: table, at: position) : value
  }

  @inline(never) func solve(table: Int, at position: Double) -> Double {
    beziers[table].value(at: position / Double(BezierTable.cellCount))
  }
}
