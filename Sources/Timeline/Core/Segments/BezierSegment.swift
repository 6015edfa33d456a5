/// A Bezier easing that is solved for each value.
struct BezierSegment: EasedRow {
  /// Progress for each tick.
  let scale: Double
  let from: Double
  let change: Double
  let curve: UnitBezier
  /// The curve's row of `BezierSeeds`.
  let seedRow: Int64

  @inline(__always) init(at index: Int, in store: SegmentStore, length: Double, from: Double, change: Double) {
    scale = 1 / length
    self.from = from
    self.change = change
    curve = store.beziers[index]
    seedRow = Int64(BezierSeeds.row(x1: curve.x1, x2: curve.x2))
  }

  static func easing(at index: Int, lane: Int, in store: SegmentStore) -> EasingCurve? {
    EasingCurve(store.beziers[index])
  }

  @inline(__always) func value(at elapsed: Double) -> Double { from + change * curve.value(at: elapsed * scale) }

  /// The steps of `UnitBezier.value(at:)`, each as a loop of its own. As one loop, `unique` takes four times as long.
  static func evaluate(_ chunk: Chunk<Self>) {
    let seeds = BezierSeeds.shared
    let progress = chunk.scratch(0)
    let parameters = chunk.scratch(1)
    let target = chunk.scratch(2, of: Float.self)
    let cx = chunk.scratch(3, of: Float.self)
    let spread = chunk.scratch(4, of: Float.self)
    let (entries, rough, eased) = (chunk.scratch(5, of: Int32.self), chunk.scratch(6, of: Float.self), chunk.scratch(7))
    for index in chunk.indices {
      progress[index] = chunk.input(index) * chunk[index].scale
      target[index] = Float(progress[index])
    }
    for index in chunk.indices {
      let curve = RoughBezier(x1: chunk[index].curve.x1, x2: chunk[index].curve.x2)
      cx[index] = curve.cx
      spread[index] = curve.spread
    }
    for index in chunk.indices {
      entries[index] = BezierSeeds.entry(row: Int32(truncatingIfNeeded: chunk[index].seedRow), progress: target[index])
    }
    for index in chunk.indices { rough[index] = seeds[entries[index]] }
    for _ in 0..<2 {
      for index in chunk.indices {
        rough[index] = RoughBezier(cx: cx[index], spread: spread[index]).improved(rough[index], progress: target[index])
      }
    }
    for index in chunk.indices {
      (parameters[index], eased[index]) = BezierPolynomial(chunk[index].curve)
        .polished(Double(rough[index]), progress: progress[index])
    }
    for index in chunk.indices {
      let value = BezierPolynomial(chunk[index].curve).value(at: parameters[index], margin: eased[index])
      chunk.results[index] = chunk[index].from + chunk[index].change * value
    }
    for index in chunk.indices where _slowPath(Maths.isNaN(chunk.results[index])) {
      let row = chunk[index]
      chunk.results[index] = row.from + row.change * row.curve.retried(from: parameters[index], at: progress[index])
    }
  }
}
