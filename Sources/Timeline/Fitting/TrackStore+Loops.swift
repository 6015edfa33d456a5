extension TrackStore {
  /// An entry's own clock, with the reading of its frame, if it is in the middle of repeating at a steady rate.
  /// The observer then hears only of where the whole loop begins and ends.
  func runningLoop(of entry: StackEntry, at reading: ClockReading, _ observer: inout Validity) -> (Clock, ClockReading)?
  {
    guard entry.ownsClock, let clock = entry.clock.map({ clocks[$0] }), clock.repeats, !clock.neverStarts else {
      return nil
    }
    var outer = reading
    if let parent = clock.parent, !clocks.descend(&outer, to: parent, &observer) { return nil }
    let from = max(clock.enter, clock.start, clock.visibleFrom)
    let until = min(clock.exit, clock.activeEnd, clock.freeze, clock.visibleUntil)
    guard !outer.isPending, outer.motion == .exact || outer.motion == .scaled, from <= outer.ticks, outer.ticks < until
    else { return nil }
    observer.note(from, at: outer)
    observer.note(until, at: outer)
    return (clock, outer)
  }

  /// Whether every instant of a pass hides what lies under it. It may err towards no, which only costs keyframes.
  func alwaysReplaces(_ entry: StackEntry) -> Bool {
    guard let inner = entry.innerTrack else { return !entry.isAdditive }
    guard reference(of: inner) == nil, let first = entries[tracks[inner].stack.indices].first, !first.isBlended else {
      return false
    }
    return first.activation == 0 && first.clock.map { clocks[$0].isLasting } != false && alwaysReplaces(first)
  }
}

extension Clock {
  /// Of a running loop, in root ticks: from one pass to the next, and until the next, which is 0 if one has just begun.
  func rhythm(at outer: ClockReading) -> (cycle: Double, wait: Double) {
    let rate = abs(outer.rate) * speed.value
    let played = Ticks.add(speed.floor(times: outer.ticks - start), lead) % cycle
    let (length, wait) = (Double(cycle) / rate, Double(outer.rate > 0 ? cycle - played : played) / rate)
    return (length, length - wait < Double(PropertyCurve.instant) ? 0 : wait)
  }
}
