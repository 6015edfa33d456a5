// Walks the entries that are weighted or relative.
extension TrackStore {
  /// As `walk(entry:)`.
  @inline(never)
  func walk(blended id: ID<StackEntry>, at reading: ClockReading, _ visitor: inout some StackVisitor) -> Bool {
    var frame = reading
    guard descend(&frame, toGroupAround: id, &visitor.observer) else { return false }
    return walk(blended: id, fromFrame: frame, &visitor)
  }

  /// As `walk(blended:at:_:)`, for a reading of the group around the entry.
  @inline(never)
  func walk(blended id: ID<StackEntry>, fromFrame frame: ClockReading, _ visitor: inout some StackVisitor) -> Bool {
    let entry = entries[id]
    var inner = frame
    guard let clock = entry.clock, enter(entry, fromFrame: &inner, &visitor.observer) else { return false }
    visitor.didEnter(id, at: inner)
    var reading = frame
    let keys = enterWeight(of: clock, &reading, &visitor.observer)
    return weigh(by: keys, at: reading, &visitor) { visitor in
      guard let track = entry.innerTrack else { return walk(inside: entry, at: inner, &visitor) }
      return reference(of: track) == nil ? walk(track, at: inner, &visitor) : walk(relative: track, at: inner, &visitor)
    }
  }

  /// Shows a visitor a group's layers as a difference from its reference, which hides nothing.
  private func walk(relative track: ID<Track>, at reading: ClockReading, _ visitor: inout some StackVisitor) -> Bool {
    guard let reference = reference(of: track) else { return false }
    visitor.visit(reference: reference, in: segments.numbers)
    if !walk(track, at: reading, &visitor) {
      visitor.visit(constant: reference, in: segments.numbers, isAdditive: false)
    }
    visitor.closeBlend()
    return false
  }

  // The next two keep their copies of a clock out of the frames that recurse, which a debug build has no room for.

  private func descend(
    _ reading: inout ClockReading, toGroupAround id: ID<StackEntry>, _ observer: inout some BoundaryObserver
  ) -> Bool {
    guard let group = entries[id].clock.flatMap({ clocks[$0].parent }) else { return true }
    return clocks.descend(&reading, to: group, &observer)
  }

  private func enterWeight(of clock: ID<Clock>, _ reading: inout ClockReading, _ observer: inout some BoundaryObserver)
    -> KeyRange
  {
    reading = clocks[clock].weightReading(at: reading, &observer)
    return clocks[clock].weight
  }

  /// Shows a visitor some layers under a weight, which is left out while it rests on 1, and they while it rests on 0.
  /// Returns whether they hide all that is under them, as `layers` does.
  @inline(__always) func weigh<Visitor: StackVisitor>(
    by keys: KeyRange, at reading: ClockReading, _ visitor: inout Visitor, layers: (inout Visitor) -> Bool
  ) -> Bool {
    let resting = restingWeight(in: keys, at: reading, &visitor.observer)
    guard resting != 0 else { return false }
    if resting != 1 { visitor.visit(weight: keys, at: reading, in: self) }
    let hides = layers(&visitor)
    if resting != 1 { visitor.closeBlend() }
    return hides && resting == 1
  }

  /// A weight's value, if it is the same all through its present segment. With no keys it is 1.
  func restingWeight(in keys: KeyRange, at reading: ClockReading, _ observer: inout some BoundaryObserver) -> Double? {
    guard keys.count > 0 else { return 1 }
    var reading = reading
    return segments.restingValue(of: segments.segment(in: keys, .number, at: &reading, &observer))
  }
}

extension SegmentStore {
  /// The value of a segment of one number, if that is the same all through it.
  func restingValue(of segment: Segment) -> Double? {
    segment.length == 0 || (segment.route.kind == .straight && isFlat(segment)) ? from(segment, 0) : nil
  }
}
