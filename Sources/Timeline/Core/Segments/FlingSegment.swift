struct FlingSolver: Sendable {
  let decay: DecaySolver
  let spring: SpringSolver
}

/// A stretch of a fling between limits, in which each lane either decays or springs back to a limit.
///
/// Its route points to three runs of numbers: the lanes' first velocities, their resting points, and 1 for each lane
/// that springs.
enum FlingSegment: SegmentKind {
  @inline(__always) static func addRows(of segment: Segment, in store: SegmentStore, to sink: inout some RowSink) {
    let solver = store.flings[segment.shape.index]
    for lane in segment.lanes {
      let (from, velocity) = (store.from(segment, lane), store.firstVelocity(of: segment, lane))
      if let limit = limit(of: lane, segment, in: store) {
        SpringSegment.add(lane, from: from, target: limit, velocity: velocity, solver.spring, to: &sink)
      } else {
        DecaySegment.add(lane, from: from, velocity: velocity, solver.decay, to: &sink)
      }
    }
  }

  static func writeRates(of segment: Segment, in store: SegmentStore, at pace: ClockPace, into rates: Lanes) {
    let (solver, seconds) = (store.flings[segment.shape.index], Double(segment.elapsed) * Ticks.secondsEach)
    for lane in segment.lanes {
      let (from, velocity) = (store.from(segment, lane), store.firstVelocity(of: segment, lane))
      let sprung = limit(of: lane, segment, in: store).map {
        solver.spring.velocity(at: seconds, displacement: from - $0, velocity: velocity)
      }
      rates[lane] = pace.rate * (sprung ?? solver.decay.velocity(at: seconds, velocity: velocity))
    }
  }

  /// What a lane springs to; `nil` while it decays.
  private static func limit(of lane: Int, _ segment: Segment, in store: SegmentStore) -> Double? {
    let rest = segment.route.index + segment.form.laneCount + lane
    return store.numbers[rest + segment.form.laneCount] == 0 ? nil : store.numbers[rest]
  }
}
