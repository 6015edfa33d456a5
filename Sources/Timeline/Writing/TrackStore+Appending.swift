extension TrackStore {
  /// Puts an entry on top of a track. Entries arrive in order of activation.
  ///
  /// - Parameters:
  ///   - entry: The animation or group.
  ///   - track: Where it goes.
  ///   - form: The form of the track's property.
  ///   - covers: Whether it hides everything under it from its activation on.
  ///   - mayBeEarly: Whether it may have an effect before its activation.
  mutating func append(_ entry: StackEntry, to track: Int, _ form: ValueForm, covers: Bool, mayBeEarly: Bool) {
    var entry = entry
    let run = tracks[track].stack
    if run.count > 0 {
      let top = entries[Int(run.first + run.count) - 1]
      entry.activation = max(entry.activation, top.activation)
      entry.floor = covers ? run.count : top.floor
    }
    if covers {
      tracks[track].pruneHeight = Track().pruneHeight
    } else if run.count - entry.floor >= tracks[track].pruneHeight {
      prune(track, under: &entry, form)
    }
    tracks[track].stack = push(entry, onto: tracks[track].stack)
    if mayBeEarly { tracks[track].early = push(entry, onto: tracks[track].early) }
  }

  /// Gives an empty track its room at once. Growing by doubling would take three times the memory.
  mutating func reserve(_ count: Int32, entriesLike entry: StackEntry, in track: Int) {
    guard count > 1, tracks[track].stack.capacity == 0 else { return }
    tracks[track].stack = Track.Run(first: Int32(entries.count), capacity: count)
    entries += repeatElement(entry, count: Int(count))
  }

  /// What the entries that start at `time` leave for a spring that starts then too.
  func handover(of track: Int, at time: Int64) -> StackEntry.Handover {
    let (run, moment) = (tracks[track].stack, ClockReading(ticks: time))
    var horizon = Validity()
    let started = entries[Int(run.first)..<Int(run.first + run.count)].reversed().lazy.drop { $0.activation > time }
    for entry in started.prefix(while: { $0.activation == time }) where entry.handover != .earlierVelocity {
      if enter(entry, at: moment, &horizon) != nil { return entry.handover }
    }
    // A group that is stacked as one started earlier, but a `set` inside it may fall on this instant.
    let top = topmost(of: track, at: moment, &horizon)
    return top?.entry.handover == .rest && top?.entry.ownsClock == false && top?.moment.ticks == 0
      ? .rest : .earlierVelocity
  }

  private mutating func push(_ entry: StackEntry, onto run: Track.Run) -> Track.Run {
    var run = run
    if run.count == run.capacity {
      // A run at the end of the array grows in place; any other moves there, with room to double.
      let isLast = run.count > 0 && Int(run.first + run.count) == entries.count
      let first = entries.count
      if !isLast {
        for index in Int(run.first)..<Int(run.first + run.count) { entries.append(entries[index]) }
        run.first = Int32(first)
      }
      let room = isLast ? 1 : max(run.count, 1)
      for _ in 0..<room { entries.append(entry) }
      run.capacity += room
    }
    entries[Int(run.first + run.count)] = entry
    run.count += 1
    return run
  }

  /// Restacks under a new entry only what can still matter: nothing that has ended or is covered for good, and
  /// finished additions folded into one. It runs when the stack has doubled, so a long track costs constant time an entry.
  private mutating func prune(_ track: Int, under top: inout StackEntry, _ form: ValueForm) {
    let (run, moment) = (tracks[track].stack, ClockReading(ticks: top.activation))
    var kept: [StackEntry] = []
    var fold: Int?
    var mayFold = true
    for index in Int(run.first + top.floor)..<Int(run.first + run.count) {
      var entry = entries[index]
      (entry.activation, entry.handover) = (top.activation, .earlierVelocity)
      Blend.with(form, rates: false) { blend in
        var horizon = Validity()
        if let fold { blend.stack(numbers, at: fold, isAdditive: true) }
        stack(entry, at: moment, onto: &blend, &horizon)
        let isSettled = horizon.ticks == Ticks.never && !horizon.isVarying && !blend.isMoving
        if isSettled, !blend.hasReplaced, !blend.hasSum { return }
        if isSettled, !blend.hasReplaced, fold != nil || mayFold {
          if fold == nil {
            fold = numbers.count
            kept.append(constantAddition(at: top.activation, form))
          }
          for lane in 0..<Int(form.laneCount) { numbers[(fold ?? 0) + lane] = blend.sum[lane] }
          mayFold = false
          return
        }
        if isSettled, blend.hasReplaced { (kept, mayFold) = ([], true) }
        (fold, mayFold) = (nil, mayFold && !entry.isAdditive)
        kept.append(entry)
      }
    }
    tracks[track].pruneHeight = 2 * Int32(kept.count) + Track().pruneHeight
    guard kept.count < run.count - top.floor else { return }
    top.floor = run.count
    for entry in kept { tracks[track].stack = push(entry, onto: tracks[track].stack) }
  }

  private mutating func constantAddition(at time: Int64, _ form: ValueForm) -> StackEntry {
    let entry = StackEntry(
      activation: time, origin: time, content: Int32(keys.count), keyCount: 1, values: Int32(numbers.count),
      isAdditive: true)
    keys.append(Key(time: 0))
    numbers.append(contentsOf: repeatElement(0, count: Int(form.keyStride)))
    return entry
  }
}
