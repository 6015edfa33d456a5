// Keeps the `SpanIndex` of each track that needs one.
extension TrackStore {
  /// Adds a tall track's new entries to its index, making one if the top entry shows later than it joins the stack.
  /// Their ends are left open, since a group's cut may yet stop the clock before them.
  mutating func indexNewSpans(of track: ID<Track>) {
    let run = tracks[track].stack
    if tracks[track].spans == nil, let top = run.indices.last, opening(of: entries[top]) > entries[top].activation {
      tracks[track].spans = spanIndexes.add(SpanIndex())
    }
    guard let id = tracks[track].spans else { return }
    for index in run.indices.dropFirst(spanIndexes[id].count) {
      spanIndexes[id].append(SpanIndex.Span(from: opening(of: entries[index])))
    }
  }

  /// Gives every span its end, once all clocks are complete.
  mutating func closeSpans() {
    guard !spanIndexes.isEmpty else { return }
    for track in tracks {
      guard let id = track.spans else { continue }
      var closed = SpanIndex()
      for entry in entries[track.stack.indices] {
        closed.append(SpanIndex.Span(from: opening(of: entry), until: closing(of: entry)))
      }
      spanIndexes[id] = closed
    }
  }

  private func clockChain(of entry: StackEntry) -> some Sequence<Clock> {
    sequence(state: entry.clock) { next in
      defer { next = next.flatMap { clocks[$0].parent } }
      return next.map { clocks[$0] }
    }
  }

  /// The time of its scope before which a `during` hides the entry.
  private func opening(of entry: StackEntry) -> Int64 {
    clockChain(of: entry).reduce(0) { time, clock in
      clock.visibleFrom == .min ? time : max(time, clocks.scopeTime(of: clock.visibleFrom, in: clock.parent))
    }
  }

  /// The time of its scope from which the entry never shows again.
  private func closing(of entry: StackEntry) -> Int64 {
    clockChain(of: entry).reduce(Ticks.never) { earliest, clock in
      let time = clocks.scopeTime(of: clock.hiddenFrom, in: clock.parent)
      guard time < earliest else { return earliest }
      // A group around it may stop its clock short of there.
      var reading = ClockReading(ticks: time)
      var ignored = IgnoredBoundaries()
      if let group = clock.parent, !clocks.descend(&reading, to: group, &ignored) { return earliest }
      return reading.ticks >= clock.hiddenFrom ? time : earliest
    }
  }
}
