/// Tables of cubics for the Bezier curves that come first, since those are the ones that scenes tend to share.
///
/// A table and the solver give different bits, so the choice must not depend on what comes later: a player, which
/// cannot see ahead, has to choose as a compiled recording of it will.
struct CurveTables: Sendable {
  static var capacity: Int { 64 }
  /// Even, so that a position on the edge of two cells rounds to the same one in every table.
  @inline(__always) static var stride: Int { BezierTable.cellCount + 2 }

  private(set) var beziers: [UnitBezier] = []
  private(set) var cells: [BezierCell] = []
  /// A cell that is not accurate enough gives not-a-number, and holds in `c1` where its finer cells begin here.
  private var finerCells: [BezierCell] = []
  private static var finerCount: Int { 8 }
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
    for (index, cell) in BezierTable.cells(for: bezier).enumerated() {
      cells.append(cell)
      guard cell.c0.isNaN else { continue }
      cells[cells.count - 1].c1 = Double(finerCells.count)
      let range = index * Self.finerCount..<(index + 1) * Self.finerCount
      finerCells += BezierTable.cells(for: bezier, range, of: BezierTable.cellCount * Self.finerCount)
    }
    cells += repeatElement(cells[cells.count - 1], count: beziers.count * Self.stride - cells.count)
    slots[slot] = UInt8(beziers.count)
    return beziers.count - 1
  }

  /// What `locate` needs of a table. Adding 1.5 x 2^52 leaves the nearest integer in the low bits, without the checks
  /// of `Int(_:)`.
  @inline(__always) static func anchor(ofTable table: Int) -> Double { 0x1.8p52 + Double(table &* stride) }

  @inline(__always) static func table(atAnchor anchor: Double) -> Int { cell(at: anchor) / stride }

  /// The place of the cell that holds a position from 0 to the cell count, and how far along it that is. On an edge
  /// it is either cell, and they meet there.
  @inline(__always) static func locate(_ position: Double, from anchor: Double) -> (place: Double, fraction: Double) {
    let place = (position - 0.5) + anchor
    return (place, position - (place - anchor))
  }

  @inline(__always) static func cell(at place: Double) -> Int { Int(UInt32(truncatingIfNeeded: place.bitPattern)) }

  /// The curve at `position` cells along, from 0 to the cell count.
  @inline(__always) func value(ofTable table: Int, at position: Double) -> Double {
    let (place, fraction) = Self.locate(position, from: Self.anchor(ofTable: table))
    let value = cells[Self.cell(at: place)].value(at: fraction)
    return value.isNaN ? solve(table: table, at: position) : value
  }

  /// The value where a cell has none: from the finer cells or, beside a vertical tangent, the solver.
  @inline(never) func solve(table: Int, at position: Double) -> Double {
    let (place, fraction) = Self.locate(position, from: Self.anchor(ofTable: table))
    let finer = min(Int(fraction * Double(Self.finerCount)), Self.finerCount - 1)
    let value = finerCells[Int(cells[Self.cell(at: place)].c1) + finer]
      .value(at: fraction * Double(Self.finerCount) - Double(finer))
    return value.isNaN ? beziers[table].value(at: position / Double(BezierTable.cellCount)) : value
  }
}
