// How `TrackWriter` keeps a track's entries.
extension TrackStore {
  /// Puts an entry on top of a track. Entries arrive in order of activation.
  ///
  /// - Parameters:
  ///   - entry: The animation or group.
  ///   - track: Where it goes.
  ///   - form: The form of the track's property.
  ///   - mayBeEarly: Whether it may have an effect before its activation.
  mutating func push(_ entry: StackEntry, onto track: ID<Track>, _ form: ValueForm, mayBeEarly: Bool) {
    var entry = entry
    var isFloor = entry.covers
    let run = tracks[track].stack
    if let top = run.indices.last {
      entry.activation = max(entry.activation, entries[top].activation)
      // A spring that starts with a tween looks under it, for a jump or another spring of the same instant.
      if entry.onset == .gradual {
        isFloor = isFloor && entries[top].covers && entries[top].activation < entry.activation
      }
      entry.floor = isFloor ? run.count : entries[top].floor
    }
    if isFloor {
      tracks[track].pruneHeight = Track.leastPruneHeight
    } else if run.count - entry.floor >= tracks[track].pruneHeight {
      let kept = entriesThatStillMatter(in: track, under: entry, form)
      tracks[track].pruneHeight = 2 * Int32(kept.count) + Track.leastPruneHeight
      if kept.count < run.count - entry.floor {
        entry.floor = run.count
        for copy in kept { tracks[track].stack = append(copy, to: tracks[track].stack) }
      }
    }
    tracks[track].stack = append(entry, to: tracks[track].stack)
    if mayBeEarly { tracks[track].early = append(entry, to: tracks[track].early) }
    if tracks[track].stack.count - entry.floor >= SpanIndex.leastHeight || tracks[track].spans != nil {
      indexNewSpans(of: track)
    }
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
}
