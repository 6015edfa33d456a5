/// A fling that slows to rest. Each lane has a row of its own.
enum DecaySegment: SegmentKind {
  @inline(__always) static func addRows(of segment: Segment, in store: SegmentStore, to sink: inout some RowSink) {
    let (solver, scale) = (store.decays[segment.shape.index], Ticks.secondsEach * sink.direction)
    for lane in segment.lanes {
      let (from, velocity) = (store.from(segment, lane), store.firstVelocity(of: segment, lane))
      if velocity == 0 {
        sink.set(lane: lane, to: from)
      } else {
        sink.set(lane: lane, by: DecayRow(scale: scale, from: from, motion: solver.motion(velocity: velocity)))
      }
    }
  }

  static func writeRates(of segment: Segment, in store: SegmentStore, at pace: Pace, into rates: Lanes) {
    let (solver, seconds) = (store.decays[segment.shape.index], Double(segment.elapsed) * Ticks.secondsEach)
    for lane in segment.lanes {
      rates[lane] = pace.rate * solver.velocity(at: seconds, velocity: store.firstVelocity(of: segment, lane))
    }
  }
}

private struct DecayRow: ScalarRow {
  /// Seconds for each tick.
  let scale: Double
  let from: Double
  let motion: DecayMotion

  @inline(__always) func value(at elapsed: Double) -> Double { from + motion.offset(at: elapsed * scale) }
}
