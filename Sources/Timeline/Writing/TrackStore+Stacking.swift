// How `TrackWriter` keeps a track's entries.
extension TrackStore {
  /// Puts an entry on top of a track. Entries arrive in order of activation.
  ///
  /// - Parameters:
  ///   - entry: The animation or group.
  ///   - track: Where it goes.
  ///   - form: The form of the track's property.
  ///   - covers: Whether it hides everything under it from its activation on.
  ///   - mayBeEarly: Whether it may have an effect before its activation.
  mutating func push(_ entry: StackEntry, onto track: ID<Track>, _ form: ValueForm, covers: Bool, mayBeEarly: Bool) {
    var entry = entry
    let run = tracks[track].stack
    if let top = run.indices.last {
      entry.activation = max(entry.activation, entries[top].activation)
      entry.floor = covers ? run.count : entries[top].floor
    }
    if covers {
      tracks[track].pruneHeight = Track.leastPruneHeight
    } else if run.count - entry.floor >= tracks[track].pruneHeight {
      prune(track, under: &entry, form)
    }
    tracks[track].stack = append(entry, to: tracks[track].stack)
    if mayBeEarly { tracks[track].early = append(entry, to: tracks[track].early) }
  }

  /// Gives an empty track its room at once. Growing by doubling would take three times the memory.
  mutating func reserve(_ count: Int32, entriesLike entry: StackEntry, in track: ID<Track>) {
    guard count > 1, tracks[track].stack.capacity == 0 else { return }
    tracks[track].stack = Track.Run(first: ID(entries.count), capacity: count)
    entries += repeatElement(entry, count: Int(count))
  }

  private mutating func append(_ entry: StackEntry, to run: Track.Run) -> Track.Run {
    var run = run
    if run.count == run.capacity {
      // A run at the end of the array grows in place; any other moves there, with room to double.
      let isLast = run.count > 0 && run.indices.upperBound == entries.count
      if !isLast {
        let first = ID<StackEntry>(entries.count)
        for index in run.indices { entries.append(entries[index]) }
        run.first = first
      }
      let room = isLast ? 1 : max(run.count, 1)
      for _ in 0..<room { entries.append(entry) }
      run.capacity += room
    }
    entries[run.indices.upperBound] = entry
    run.count += 1
    return run
  }

  /// Restacks under a new entry only what can still matter: nothing that has ended or is covered for good, and
  /// finished additions folded into one. It runs when the stack has doubled, so a long track costs constant time an entry.
  private mutating func prune(_ track: ID<Track>, under top: inout StackEntry, _ form: ValueForm) {
    let (run, reading) = (tracks[track].stack, ClockReading(ticks: top.activation))
    var kept: [StackEntry] = []
    // Only the lowest additions may be folded, or the order of the sum would change.
    var (fold, mayFold) = (ID<Double>?.none, true)
    for index in run.indices.dropFirst(Int(top.floor)) {
      Blend.with(form, observer: Validity()) { blend in
        let replaces = walk(entry: ID(index), at: reading, &blend)
        let isSettled = blend.observer.ticks == Ticks.never && !blend.observer.isVarying && !blend.isMoving
        if isSettled, !replaces {
          if let fold { blend.visit(constant: fold, in: segments.numbers, isAdditive: true) }
          guard let sum = blend.sum() else { return }
          if fold == nil, mayFold {
            kept.append(constantAddition(at: top.activation, form))
            fold = kept.last?.keys.values
            mayFold = false
          }
          if let fold { return segments.numbers.replaceSubrange(fold.index..<fold.index + sum.count, with: sum) }
        }
        if isSettled, replaces {
          kept = []
          mayFold = true
        }
        var entry = entries[index]
        entry.activation = top.activation
        entry.handover = .earlierVelocity
        kept.append(entry)
        fold = nil
        mayFold = mayFold && !entry.isAdditive
      }
    }
    tracks[track].pruneHeight = 2 * Int32(kept.count) + Track.leastPruneHeight
    guard kept.count < run.count - top.floor else { return }
    top.floor = run.count
    for entry in kept { tracks[track].stack = append(entry, to: tracks[track].stack) }
  }

  private mutating func constantAddition(at time: Int64, _ form: ValueForm) -> StackEntry {
    let keys = KeyRange(first: segments.keys.add(Key(time: 0)), count: 1, values: ID(segments.numbers.count))
    segments.numbers += repeatElement(0, count: form.keyStride)
    return StackEntry(activation: time, origin: time, keys: keys, isAdditive: true)
  }
}
