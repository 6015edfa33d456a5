// Gives a played clip its tracks, starting from what its properties show.
extension TimelinePlayer {
  /// Writes a clip that is one untimed animation of a property that the player has. That needs no scheduling, so it
  /// goes straight to the writer. Returns `false` for any other clip, and for one with a fault, which `resolve` names.
  func retarget(_ run: ClipRun) throws -> Bool {
    guard let clip = run.clip, !clip.hasCustomTiming, case .animation(let animation) = clip.content,
      !animation.isAdditive, animation.statedLength > 0 || !clip.spreadsOverNominalSpan, animation.problem == nil,
      let property = try live.find(animation.property)
    else { return false }
    let (shown, form) = (live.state(of: property, at: now), live.form(of: property))
    guard shown.isWithinLimits else { return false }
    let start = animation.takesOver ? animation.start(takingOver: shown) : animation.writtenStart(form)
    let resolved = takeSpare()
    guard (try? write(animation, from: start, over: shown.value, to: &resolved.resolution)) != nil else { return false }
    run.members = [ClipRun.Member(property: property, replaces: true, start: shown)]
    adopt(resolved, for: run) {
      Takeovers(states: animation.takesOver ? start.map { [.root: $0] } ?? [:] : [:], openers: [0: .root])
    }
    return true
  }

  /// Resolves the run's clip from what its members showed when it was played. A new run reads that now.
  func resolve(_ run: ClipRun) throws {
    guard let clip = run.clip else { return }
    let resolved = takeSpare()
    swap(&resolver.draft.result, &resolved.resolution)
    defer { resolver.reset() }
    do {
      defer { swap(&resolver.draft.result, &resolved.resolution) }
      try resolver.flatten(clip, motion: .full)
      if run.slot < 0 { run.members = try members(of: resolver.draft) }
      try resolver.resolve(keepsTakeovers: recording != nil) { run.members[$0].start }
    }
    for track in run.members.indices where run.members[track].property < 0 {
      let property = resolved.resolution.properties.definitions[track]
      run.members[track].property = live.add(
        property, base: property.base ?? resolved.resolution.store.forms[track].zero)
    }
    adopt(resolved, for: run) { resolver.takeovers }
  }

  private func write(
    _ animation: PropertyAnimation, from start: StartingState?, over base: Components, to result: inout Resolution
  ) throws {
    writer.reset()
    _ = result.properties.append(animation.property)
    writer.addProperty(animation.property, to: &result.store)
    writer.setBase(of: 0, to: base, in: &result.store)
    let form = result.store.forms[0]
    let written = try writer.write(animation, from: start, form, to: &result.store.segments)
    let length = written.length ?? animation.statedLength
    let place = TrackWriter.Placement(track: ID(0), takesNoTime: length == 0)
    try writer.stack(written, of: animation, at: place, form, in: &result.store)
    result.nodes.append(Node(length: length, activeEnd: length, end: length, property: ID(0), kind: .animation))
    result.store.checkInvariants()
  }

  /// An empty resolution that has all the player's curve tables.
  private func takeSpare() -> ResolvedClip {
    let spare = spares.popLast() ?? ResolvedClip()
    spare.resolution.removeAll()
    // Tables are only ever added, so a spare has the player's if it has as many.
    if spare.resolution.store.segments.tables.count != live.tables.count {
      spare.resolution.store.segments.tables = live.tables
    }
    return spare
  }

  private func adopt(_ resolved: ResolvedClip, for run: ClipRun, takeovers: () -> Takeovers) {
    if resolved.resolution.store.segments.tables.count > live.tables.count {
      live.tables = resolved.resolution.store.segments.tables
    }
    run.adopt(resolved)
    recording?.note(run, takeovers: takeovers(), at: now)
  }

  private func members(of draft: Draft) throws -> [ClipRun.Member] {
    var members = Array(repeating: ClipRun.Member(property: -1, replaces: false), count: draft.result.properties.count)
    for (clip, node) in zip(draft.clips, draft.result.nodes) {
      guard case .animation(let animation) = clip.content, !animation.isAdditive, let track = node.property else {
        continue
      }
      members[track.index].replaces = true
    }
    var newColumns = 0
    for (track, definition) in draft.result.properties.definitions.enumerated() {
      guard let property = try live.find(definition) else {
        newColumns += definition.componentCount
        continue
      }
      members[track].property = property
      if members[track].replaces { members[track].start = live.state(of: property, at: now) }
    }
    try live.checkRoom(forColumns: newColumns)
    return members
  }
}
