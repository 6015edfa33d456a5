/// One lane of a Hermite curve that is not eased, as a stored cubic.
struct HermiteSegment: ScalarRow {
  let length: Double
  let cubic: Cubic

  @inline(__always) func value(at elapsed: Double) -> Double { cubic.value(at: elapsed / length) }

  @inline(__always) static func addRows(of segment: Segment, in store: SegmentStore, to sink: inout some RowSink) {
    for lane in segment.lanes {
      let cubic = store.hermiteCubic(of: segment, lane)
      if cubic.isConstant {
        sink.set(lane: lane, to: cubic.from)
      } else {
        sink.set(lane: lane, by: HermiteSegment(length: Double(segment.length) * sink.direction, cubic: cubic))
      }
    }
  }
}

/// from + first u + second u² + third u³.
struct Cubic: BitwiseCopyable {
  let from: Double
  let first: Double
  let second: Double
  let third: Double

  @inline(__always) var isConstant: Bool { first == 0 && second == 0 && third == 0 }

  @inline(__always) func value(at u: Double) -> Double { from + u * (first + u * (second + u * third)) }

  @inline(__always) func slope(at u: Double) -> Double { first + u * (2 * second + u * 3 * third) }
}

extension SegmentStore {
  /// The tangents with which a lane of a Hermite route leaves and arrives, each for the whole segment.
  @inline(__always) func tangents(of segment: Segment, _ lane: Int) -> (leaving: Double, arriving: Double) {
    (numbers[segment.route.index &+ lane], numbers[segment.route.index &+ segment.form.laneCount &+ lane])
  }

  @inline(__always) func hermiteCubic(of segment: Segment, _ lane: Int) -> Cubic {
    let (leaving, arriving) = tangents(of: segment, lane)
    let change = to(segment, lane) - from(segment, lane)
    return Cubic(
      from: from(segment, lane), first: leaving, second: 3 * change - 2 * leaving - arriving,
      third: leaving + arriving - 2 * change)
  }
}
