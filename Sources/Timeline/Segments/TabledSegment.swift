/// A Bezier easing that has a table of cubics.
struct TabledSegment: EasedRow {
  /// Cells of the table for each tick.
  let scale: Double
  let from: Double
  let change: Double
  let table: CurveTable

  @inline(__always) init(at index: Int, in store: SegmentStore, length: Double, from: Double, change: Double) {
    scale = Self.scale(length: length)
    self.from = from
    self.change = change
    table = store.tables[index]
  }

  @inline(__always) static func scale(length: Double) -> Double { Double(BezierTable.cellCount) / length }

  static func easing(at index: Int, lane: Int, in store: SegmentStore) -> EasingCurve? {
    EasingCurve(store.tables[index].bezier)
  }

  @inline(__always) func value(at elapsed: Double) -> Double { from + change * table.value(at: elapsed * scale) }

  static func evaluate(_ chunk: Chunk<Self>) {
    let (cells, fractions) = (chunk.scratch(0, of: UnsafePointer<BezierCell>.self), chunk.scratch(1))
    let misses = chunk.scratch(2, of: Int32.self)
    for index in chunk.indices {
      (cells[index], fractions[index]) = chunk[index].table.locate(chunk.elapsed(index) * chunk[index].scale)
    }
    // A cell that has no value is only listed here. Solving it, with a call and a branch, makes a frame a fifth slower.
    var missCount = 0
    for index in chunk.indices {
      let eased = cells[index].pointee.value(at: fractions[index])
      chunk.results[index] = chunk[index].from + chunk[index].change * eased
      misses[missCount] = Int32(truncatingIfNeeded: index)
      missCount &+= eased.isNaN ? 1 : 0
    }
    for miss in 0..<missCount {
      let index = Int(misses[miss])
      chunk.results[index] =
        chunk[index].from + chunk[index].change
        * chunk[index].table.solve(at: chunk.elapsed(index) * chunk[index].scale)
    }
  }
}
