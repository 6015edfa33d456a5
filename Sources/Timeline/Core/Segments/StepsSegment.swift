/// A `steps()` easing, which goes on stepping beyond its ends.
struct StepsSegment: EasedKind, ScalarRow {
  let length: Double
  let staircase: Staircase
  let from: Double
  let to: Double

  static var mayEndOffTarget: Bool { true }

  static func easing(at index: Int, lane: Int, in store: SegmentStore) -> EasingCurve? { store.easings[index] }

  @inline(__always) func value(at elapsed: Double) -> Double {
    MixRow(from: from, to: to).value(at: staircase.value(at: elapsed / length))
  }

  /// The steps of `value(at:)`. As one loop its choices become branches, and `steps` takes 4.5 times as long.
  static func evaluate(_ chunk: Chunk<Self>) {
    let (places, steps) = (chunk.scratch(0), chunk.scratch(1))
    for index in chunk.indices {
      places[index] = chunk.input(index) / chunk[index].length * chunk[index].staircase.steps
      steps[index] = Maths.nearestWhole(places[index])
    }
    for index in chunk.indices { places[index] = chunk[index].staircase.place(of: places[index], near: steps[index]) }
    for index in chunk.indices { steps[index] = chunk[index].staircase.step(at: places[index], near: steps[index]) }
    for index in chunk.indices { steps[index] = chunk[index].staircase.height(of: steps[index], at: places[index]) }
    for index in chunk.indices {
      chunk.results[index] = MixRow(from: chunk[index].from, to: chunk[index].to).value(at: steps[index])
    }
  }

  @inline(__always) static func addRows(of segment: Segment, in store: SegmentStore, to sink: inout some RowSink) {
    guard segment.lanes.count == 1, segment.route.kind == .straight, !store.isFlat(segment) else {
      return addRoute(of: segment, in: store, to: &sink)
    }
    let lane = segment.lanes.lowerBound
    let ends = (from: store.from(segment, lane), to: store.to(segment, lane))
    sink.set(lane: lane, by: row(of: segment, in: store, direction: sink.direction, between: ends))
  }

  @inline(__always)
  static func progress<Sink: RowSink>(of segment: Segment, in store: SegmentStore, to sink: inout Sink) -> Sink.Number {
    sink.number(by: row(of: segment, in: store, direction: sink.direction, between: (0, 1)))
  }

  private static func row(
    of segment: Segment, in store: SegmentStore, direction: Double, between ends: (from: Double, to: Double)
  ) -> Self {
    guard let curve = store.easings[segment.shape.index].steps else { preconditionFailure("its kind is steps") }
    return Self(
      length: Double(segment.length) * direction, staircase: curve.staircase(beforeFlag: segment.takesLowerStep),
      from: ends.from, to: ends.to)
  }
}
