// Gives a played clip its tracks, starting from what its properties show.
extension TimelinePlayer {
  /// Starts a clip that is one untimed animation of a property that has a place. That needs no scheduling, so it is
  /// written straight into the sole tracks. Returns `nil` for any other clip, and for one with a fault, which `resolve`
  /// names.
  func retarget(_ clip: Clip, in scope: ScopeState) throws -> ClipRun? {
    guard recording == nil, !clip.hasCustomTiming, case .animation(let animation) = clip.content,
      SoleTracks.canHold(animation), animation.problem == nil, let place = try find(animation.property, in: scope)
    else { return nil }
    let shown = live.state(of: place, at: now)
    guard shown.isWithinLimits, let written = live.sole.write(animation, over: shown, at: place) else { return nil }
    let run = ClipRun(queue, serial: takeSerial(), at: now)
    run.members = ShortList(only: ClipRun.Member(place: place, replaces: true))
    run.lastPosition = written.length ?? animation.statedLength
    live.enrol(run)
    live.stacks[place].springGoal = written.springGoal
    if let loser = take(member: 0, of: run, from: shown) { interrupt(loser) }
    if !overtakenFades.isEmpty { interrupt(all: []) }
    return run
  }

  /// Starts any clip, or the root of a timeline, but for its clock.
  func resolve(_ clip: Clip, of timeline: AnimationTimeline? = nil, weight: LiveWeight? = nil, in scope: ScopeState)
    throws -> ClipRun
  {
    let run = ClipRun(queue, serial: takeSerial(), at: now)
    let source = ClipRun.Source(clip, declared: timeline?.propertiesWithShared ?? [])
    run.source = source
    run.weight = weight
    var members = [ClipRun.Member]()
    var takeovers = Takeovers()
    func enlist(_ properties: [PropertyDefinition], _ roles: [PropertyRole]) throws {
      (members, source.starts) = try self.members(
        properties, roles, in: scope, isFromTimeline: timeline != nil, isLayer: run.isLayer)
    }

    let compiled = recording == nil ? timeline.map { compiledTimelines.entries(of: $0, motion: motion) } ?? [] : []
    if let entry = compiled.first { try enlist(entry.tracks.resolution.properties.definitions, entry.roles) }
    let tracks: ResolvedClip
    if let entry = compiled.first(where: { $0.starts == source.starts }) {
      tracks = entry.tracks
    } else {
      var roles: [PropertyRole] = []
      (tracks, takeovers) = try resolve(source, locate: timeline?.locate) { draft in
        roles = draft.roles
        try enlist(draft.result.properties.definitions, roles)
      }
      if let timeline, recording == nil {
        compiledTimelines.keep(tracks, of: timeline, motion: motion, roles: roles, starts: source.starts)
      }
    }

    for member in members.indices {
      if members[member].place < 0 {
        members[member].place = add(tracks.resolution.definitionWithBase(member), to: scope)
      }
      let place = members[member].place
      if members[member].replaces, !run.isLayer {
        live.stacks[place].springGoal = tracks.resolution.springGoals[member]
      }
      guard timeline != nil else { continue }
      if !run.isLayer { live.stacks[place].definition = tracks.resolution.definitionWithBase(member) }
      live.stacks[place].isFromTimeline = true
    }
    run.members = ShortList(members)
    run.adopt(tracks)
    recording?.note(run, takeovers: takeovers, in: scope === own ? nil : scope, at: now)
    live.enrol(run)
    takeProperties(for: run, from: source.starts)
    return run
  }

  /// Resolves a clip again, whose description has changed, from what its members showed when it was played.
  func resolveAgain(_ run: ClipRun) throws {
    guard let source = run.source else { return }
    let (tracks, takeovers) = try resolve(source, locate: nil) { _ in }
    run.adopt(tracks)
    recording?.note(run, takeovers: takeovers, in: run.scope, at: now)
  }

  /// `findStarts` is called once the clip's properties are known, and must leave their states in the source.
  private func resolve(
    _ source: ClipRun.Source, locate: (@Sendable (Int32) -> TextLocation?)?, findStarts: (inout Draft) throws -> Void
  ) throws -> (ResolvedClip, Takeovers) {
    let resolverPool = resolverPool ?? ResolverPool()
    self.resolverPool = resolverPool
    let resolved = resolverPool.takeSpare(tables: live.tables)
    swap(&resolverPool.resolver.draft.result, &resolved.resolution)
    resolverPool.resolver.draft.locate = locate
    defer {
      resolverPool.resolver.draft.locate = nil
      resolverPool.resolver.reset()
    }
    do {
      defer { swap(&resolverPool.resolver.draft.result, &resolved.resolution) }
      if !source.declared.isEmpty { try resolverPool.resolver.declare(source.declared) }
      try resolverPool.resolver.flatten(source.clip, motion: .full)
      try findStarts(&resolverPool.resolver.draft)
      try resolverPool.resolver.resolve(keepsTakeovers: recording != nil, liveStates: source.starts)
    }
    if resolved.resolution.store.segments.tables.count > live.tables.count {
      live.tables = resolved.resolution.store.segments.tables
    }
    return (resolved, recording == nil ? Takeovers() : resolverPool.resolver.takeovers)
  }

  /// A clip's members, with a place of -1 if they have none yet, and what each starts from.
  ///
  /// A timeline takes over the properties that it does not animate too, and starts from its own base values wherever it
  /// does not pick up a value that another clip has left.
  private func members(
    _ properties: [PropertyDefinition], _ roles: [PropertyRole], in scope: ScopeState, isFromTimeline: Bool,
    isLayer: Bool
  )
    throws -> ([ClipRun.Member], [StartingState?])
  {
    var members = [ClipRun.Member]()
    var starts = [StartingState?]()
    var newColumns = 0
    members.reserveCapacity(properties.count)
    starts.reserveCapacity(properties.count)
    for (property, role) in zip(properties, roles) {
      let place = try find(property, in: scope, isFromTimeline: isFromTimeline)
      let replaces = (role.replaces || !role.adds) && (isFromTimeline || !isLayer)
      members.append(ClipRun.Member(place: place ?? -1, replaces: replaces))
      if place == nil { newColumns += property.componentCount }
      starts.append(
        place.flatMap { place in
          let inherits =
            isFromTimeline ? role.picksUp && (!live.stacks[place].isPristine || property.base == nil) : role.replaces
          guard inherits else { return nil }
          return isLayer ? live.stateWithOverlays(of: place, at: now) : live.state(of: place, at: now)
        })
    }
    try live.checkRoom(forColumns: newColumns)
    return (members, starts)
  }
}

extension Draft {
  fileprivate var roles: [PropertyRole] {
    var roles = Array(repeating: PropertyRole(), count: result.properties.count)
    for (clip, node) in zip(clips, result.nodes) {
      guard case .animation(let animation) = clip.content, let property = node.property?.index else { continue }
      if node.isRelative, animation.property.kind != .boolean {
        roles[property].adds = true
        continue
      }
      if animation.isAdditive { roles[property].adds = true } else { roles[property].replaces = true }
      if animation.takesOver { roles[property].picksUp = true }
    }
    return roles
  }
}
