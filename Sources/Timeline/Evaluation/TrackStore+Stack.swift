/// An animation that has an effect, and the moment of its own time.
struct Hit {
  var entry: StackEntry
  var moment: ClockReading
}

// Walks a track's stack. Recursion follows the nesting of groups, which is limited, and never the length of a track.
// The recursive steps must not be inlined: unrolled into their callers, they make functions that the optimiser of
// Swift 6.3 does not finish.
extension TrackStore {
  /// The moment that an entry's keys or inner track see, or `nil` if it has no effect.
  @inline(__always) func enter(_ entry: StackEntry, at moment: ClockReading, _ horizon: inout Validity) -> ClockReading?
  {
    var moment = moment
    if entry.clock >= 0, !descend(&moment, to: entry.clock, &horizon) { return nil }
    if entry.ownsClock { return moment }
    horizon.limit(by: entry.origin, at: moment)
    guard moment.probe >= entry.origin, !moment.isPending else { return nil }
    moment.ticks &-= entry.origin
    (moment.takesLowerStep, moment.iteration) = (false, 0)
    return moment
  }

  @inline(never) private func descend(_ moment: inout ClockReading, to clock: Int32, _ horizon: inout Validity) -> Bool
  {
    let parent = clocks[Int(clock)].parent
    return (parent < 0 || descend(&moment, to: parent, &horizon)) && pass(&moment, through: clock, &horizon)
  }

  /// The entries that are active and not yet covered for good.
  @inline(__always) func activeEntries(of track: Track, at moment: ClockReading, _ horizon: inout Validity) -> Range<
    Int
  > {
    let first = Int(track.stack.first)
    let end = endOfActive(in: track.stack, at: moment, &horizon)
    return end == first ? first..<first : first + Int(entries[end - 1].floor)..<end
  }

  /// The entries that are not active yet but may show. They lie above all active ones.
  @inline(__always) func earlyEntries(of track: Track, at moment: ClockReading, _ horizon: inout Validity) -> Range<Int>
  {
    endOfActive(in: track.early, at: moment, &horizon)..<Int(track.early.first + track.early.count)
  }

  @inline(__always) private func endOfActive(in run: Track.Run, at moment: ClockReading, _ horizon: inout Validity)
    -> Int
  {
    // While a group is pending, only what fills backwards may show.
    var (low, high) = (Int(run.first), Int(run.first + (moment.isPending ? 0 : run.count)))
    let (end, probe) = (high, moment.probe)
    // The resolver always asks about the top of a track.
    if low < high, entries[high - 1].activation <= probe { low = high }
    while low < high {
      let middle = (low + high) >> 1
      if entries[middle].activation <= probe { low = middle + 1 } else { high = middle }
    }
    if low < end { horizon.limit(by: entries[low].activation, at: moment) }
    if low > run.first { horizon.limit(by: entries[low - 1].activation, at: moment) }
    return low
  }

  /// The highest animation that has an effect. Unless it is additive, nothing under it matters.
  @inline(never) func topmost(of track: Int, at moment: ClockReading, _ horizon: inout Validity) -> Hit? {
    let track = tracks[track]
    if track.early.count > 0, let hit = topmost(in: earlyEntries(of: track, at: moment, &horizon), at: moment, &horizon)
    {
      return hit
    }
    return topmost(in: activeEntries(of: track, at: moment, &horizon), at: moment, &horizon)
  }

  @inline(__always) private func topmost(in range: Range<Int>, at moment: ClockReading, _ horizon: inout Validity)
    -> Hit?
  {
    for index in range.reversed() {
      let entry = entries[index]
      guard let inner = enter(entry, at: moment, &horizon) else { continue }
      guard entry.isGroup else { return Hit(entry: entry, moment: inner) }
      if let hit = topmost(of: Int(entry.content), at: inner, &horizon) { return hit }
    }
    return nil
  }

  @inline(__always) func decider(of track: Int, at moment: ClockReading, _ horizon: inout Validity) -> Decider {
    guard let hit = topmost(of: track, at: moment, &horizon) else { return .base }
    return hit.entry.isAdditive ? .stack : .animation(hit)
  }

  /// Stacks all that a track shows onto `blend`.
  @inline(never) func stack(track: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity) {
    guard let top = topmost(of: track, at: moment, &horizon) else { return }
    guard top.entry.isAdditive else { return stack(top, onto: &blend, &horizon) }
    stackAll(of: track, at: moment, onto: &blend, &horizon)
  }

  @inline(never) private func stackAll(
    of track: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity
  ) {
    for index in activeEntries(of: tracks[track], at: moment, &horizon) {
      stack(entries[index], at: moment, onto: &blend, &horizon)
    }
    for index in earlyEntries(of: tracks[track], at: moment, &horizon) {
      stack(entries[index], at: moment, onto: &blend, &horizon)
    }
  }

  @inline(never) func stack(
    _ entry: StackEntry, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity
  ) {
    guard let inner = enter(entry, at: moment, &horizon) else { return }
    guard entry.isGroup else { return stack(Hit(entry: entry, moment: inner), onto: &blend, &horizon) }
    stackAll(of: Int(entry.content), at: inner, onto: &blend, &horizon)
  }

  @inline(never) func stack(_ hit: Hit, onto blend: inout Blend, _ horizon: inout Validity) {
    var moment = hit.moment
    let form = blend.form
    let segment = segment(of: hit.entry, form, at: &moment, &horizon)
    blend.stack(isAdditive: hit.entry.isAdditive, isMoving: moment.pace != .held) {
      evaluate(segment, of: hit.entry, form, at: moment, into: $0, rates: $1)
    }
  }
}
