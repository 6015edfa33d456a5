/// An animation or a group that is in the middle of repeating at a steady rate. Its times are in the root's ticks, which
/// need not be whole under a scaled clock.
package struct RunningLoop {
  package let place: StackPlace
  /// From the start of one pass to the start of the next.
  package let cycle: Double
  /// The part of the cycle that plays. The rest is the delay between passes.
  package let pass: Double
  /// Until the next pass starts; 0 if one has started in the last microsecond.
  package let wait: Double
  package let alternates: Bool
  /// Whether it alternates with no delay, so that each pass is the mirror image of the one before.
  package let isMirrored: Bool
  package let accumulates: Bool
  package let isEndless: Bool
  /// Its own weight; `nil` while that fades.
  package let weight: Double?

  /// `nil` if the entry is no such loop just now. The observer hears only of where the whole loop begins and ends.
  init?(_ id: ID<StackEntry>, in store: TrackStore, at reading: ClockReading, _ observer: inout Validity) {
    let entry = store.entries[id]
    guard entry.ownsClock, let clock = entry.clock.map({ store.clocks[$0] }), clock.repeats, !clock.neverStarts else {
      return nil
    }
    var outer = reading
    if let parent = clock.parent, !store.clocks.descend(&outer, to: parent, &observer) { return nil }
    let from = max(clock.enter, clock.start, clock.visibleFrom)
    let until = min(clock.exit, clock.activeEnd, clock.freeze, clock.visibleUntil)
    guard !outer.isPending, outer.motion == .exact || outer.motion == .scaled, from <= outer.ticks, outer.ticks < until
    else { return nil }
    observer.note(from, at: outer)
    observer.note(until, at: outer)

    let rate = abs(outer.rate) * clock.speed.value
    let played = Ticks.add(clock.speed.floor(times: outer.ticks - clock.start), clock.lead) % clock.cycle
    let remaining = Double(outer.rate > 0 ? clock.cycle - played : played) / rate
    place = StackPlace(id)
    cycle = Double(clock.cycle) / rate
    pass = cycle * Double(clock.period) / Double(clock.cycle)
    wait = cycle - remaining < Double(Ticks.perMicrosecond) ? 0 : remaining
    alternates = clock.alternates
    isMirrored = clock.alternates && clock.cycle == clock.period
    accumulates = entry.accumulates
    isEndless = clock.activeEnd == Ticks.never
    weight = store.restingWeight(in: clock.weight, at: clock.weightReading(at: outer, &observer), &observer)
  }
}
