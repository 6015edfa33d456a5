extension TrackStore {
  /// Stops a debug build if a finished store breaks a rule that evaluation relies on. A release build does nothing.
  @inline(__always) func checkInvariants() {
    assert(brokenInvariant == nil, brokenInvariant ?? "")
  }

  /// The first rule that the store breaks, if any.
  var brokenInvariant: String? {
    for (index, clock) in clocks.all.enumerated() {
      if let parent = clock.parent, parent.index >= index { return "clock \(index) comes before its parent" }
      if clock.remap.upperBound > clocks.remapKeys.count { return "clock \(index) has remap keys that do not exist" }
    }
    guard forms.count <= tracks.count else { return "a property has no track" }
    for (property, form) in forms.enumerated() {
      guard let base = tracks[property].base, base.index + form.laneCount <= segments.numbers.count else {
        return "property \(property) has no base value"
      }
      if let problem = problem(in: ID(property), form) { return "property \(property): \(problem)" }
    }
    return nil
  }

  private func problem(in id: ID<Track>, _ form: ValueForm) -> String? {
    let track = tracks[id]
    for run in [track.stack, track.early] {
      guard run.count <= run.capacity, run.first.index + Int(run.capacity) <= entries.count else {
        return "a run reaches past its room"
      }
      guard run.indices.dropFirst().allSatisfy({ entries[$0 - 1].activation <= entries[$0].activation }) else {
        return "entries are not in order of activation"
      }
    }
    if let spans = track.spans, spanIndexes[spans].count != track.stack.count { return "an entry has no span" }
    var checkedTracks: Set<ID<Track>> = []
    for entry in entries[track.stack.indices] {
      guard entry.floor < track.stack.count else { return "an entry's floor is above its track" }
      guard entry.clock?.index ?? -1 < clocks.all.count, entry.clock != nil || !entry.ownsClock else {
        return "an entry's clock does not exist"
      }
      guard let inner = entry.innerTrack else {
        if let problem = problem(in: entry.keys, form) { return problem }
        continue
      }
      guard inner.index >= forms.count else { return "a group holds a property's own track" }
      if checkedTracks.insert(inner).inserted, let problem = problem(in: inner, form) { return problem }
    }
    return nil
  }

  private func problem(in keys: KeyRange, _ form: ValueForm) -> String? {
    guard keys.count > 0, keys.indices.upperBound <= segments.keys.count,
      keys.values.index + Int(keys.count) * form.keyStride <= segments.numbers.count
    else { return "an animation's keys or values do not exist" }
    let isSorted = keys.indices.dropFirst().allSatisfy { segments.keys[$0 - 1].time <= segments.keys[$0].time }
    return isSorted ? nil : "keys are not in order of time"
  }
}
