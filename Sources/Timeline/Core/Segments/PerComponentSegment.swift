/// A segment with an easing for each lane. Its index is that of the first in the store's `componentShapes`.
enum PerComponentSegment: SegmentKind {
  static var mayEndOffTarget: Bool { true }

  static func easing(at index: Int, lane: Int, in store: SegmentStore) -> EasingCurve? {
    store.easing(of: store.componentShapes[index + lane], lane: 0)
  }

  @inline(__always) static func addRows(of segment: Segment, in store: SegmentStore, to sink: inout some RowSink) {
    for lane in segment.lanes {
      let part = part(lane, of: segment, in: store)
      if part.elapsed == part.length, !part.shape.kind.type.mayEndOffTarget {
        sink.set(lane: lane, to: store.to(segment, lane))
      } else {
        sink.add(part, in: store)
      }
    }
  }

  static func writeRates(of segment: Segment, in store: SegmentStore, at pace: ClockPace, into rates: Lanes) {
    for lane in segment.lanes {
      let part = part(lane, of: segment, in: store)
      part.shape.kind.type.writeRates(of: part, in: store, at: pace, into: rates)
    }
  }

  @inline(__always) private static func part(_ lane: Int, of segment: Segment, in store: SegmentStore) -> Segment {
    var part = segment
    part.shape = store.componentShapes[segment.shape.index + lane]
    part.lanes = lane..<lane + 1
    return part
  }
}
