extension TimelinePlayer {
  /// Starts a clip now.
  ///
  /// Each property that the clip replaces is taken over at once, from the value and velocity that it has, and is held
  /// there if the clip comes to it later. The clip that had it never gets it back: its other properties run on, and it
  /// reports ``ClipOutcome/cancelled`` when the last has ended. Additive animations take nothing over and cancel
  /// nothing; a later replacing clip covers them.
  ///
  /// - Parameter clip: What to play.
  /// - Returns: A handle to control the clip and to learn of its end.
  /// - Throws: A ``TimelineError`` if the clip is invalid or 100,000 chain at one instant. Nothing has changed then.
  @discardableResult
  public func play(_ clip: Clip) throws -> ClipHandle {
    if queue.generation > 1 {
      chainedPlays += 1
      guard chainedPlays <= Self.chainLimit else {
        throw TimelineError(
          "completions have played \(Self.chainLimit) clips at one instant, which is the limit; "
            + "give the chain a clip that takes time")
      }
    }
    let run = ClipRun(
      queue, serial: takeSerial(), clip: motion.isReduced ? clip.reducingMotion() : clip, at: now, resolved: unresolved)
    try resolve(run)
    enrol(run)
    takeProperties(for: run)
    if isPaused || speed != 1 { retime(run) { _ in } }
    if onEvent != nil { observe(run, from: 0, isInclusive: true) }
    if run.lastPosition == 0 {
      reportEvents(of: run)
      end(run, as: .finished)
    } else {
      schedule(run)
    }
    settle()
    return ClipHandle(run: run)
  }

  /// Starts clips now, one after another.
  @discardableResult
  public func play(@ClipBuilder _ clips: () throws -> [Clip]) throws -> ClipHandle {
    let clips = try clips()
    return try play(clips.count == 1 ? clips[0] : .sequence(clips))
  }

  /// Gives a property a value with no animation, taking it over as a clip would.
  public func set<Value>(_ property: AnimatedProperty<Value>, to value: Value) throws {
    try play(property.set(to: value))
  }

  /// Inserts an item. One that is still being removed continues from where it is.
  @discardableResult
  public func insert(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition) throws -> ClipHandle {
    try play(transition.insertion(of: presence, isPresent: self[presence]))
  }

  /// Removes an item, which stays present until the clip finishes.
  @discardableResult
  public func remove(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition) throws -> ClipHandle {
    try play(self[presence] ? transition.removal(of: presence) : .pause(0))
  }

  /// Gives a property its columns before any clip has animated it. Throws if it is invalid or its name is taken.
  public func declare(_ property: PropertyDefinition) throws {
    guard try stage.find(property) == nil else { return }
    if let problem = property.problem { throw TimelineError(problem) }
    try stage.checkRoom(forColumns: property.componentCount)
    _ = stage.add(property, base: property.base ?? Components(count: property.componentCount) { _ in 0 })
  }

  /// Resolves the run's clip from what its members showed when it was played. A new run reads that now.
  func resolve(_ run: ClipRun) throws {
    guard let clip = run.clip else { return }
    let isNew = run.slot < 0
    var isResolved = false
    defer {
      resolver.reset()
      if isResolved { resolver.result.removeAll() } else { resolver.result = Resolution() }
    }
    // Tables are only ever added, so a spare has the stage's if it has as many.
    if resolver.result.store.curves.beziers.count != stage.curves.beziers.count {
      resolver.result.store.curves = stage.curves
    }
    resolver.inheritances = recording == nil ? nil : []
    try resolver.flatten(clip, motion: .full)
    if isNew { run.members = try members() }
    for (track, member) in run.members.enumerated() {
      resolver.start(track, from: member.value, velocity: member.velocity)
    }
    try resolver.resolve()
    if resolver.result.store.curves.beziers.count > stage.curves.beziers.count {
      stage.curves = resolver.result.store.curves
    }
    for track in run.members.indices where run.members[track].property < 0 {
      let property = resolver.result.properties.definitions[track]
      run.members[track].property = stage.add(property, base: property.base ?? resolver.result.store.forms[track].zero)
    }
    recording?.note(run, resolvedBy: resolver, at: now)
    let resolved = spares.popLast() ?? ResolvedClip()
    swap(&resolver.result, &resolved.resolution)
    run.adopt(resolved)
    isResolved = true
  }

  private func members() throws -> [ClipRun.Member] {
    var members = (0..<resolver.result.properties.count).map { _ in ClipRun.Member(property: -1, replaces: false) }
    for index in resolver.clips.indices {
      guard case .animation(let animation) = resolver.clips[index].content, !animation.isAdditive else { continue }
      members[Int(resolver.result.nodes[index].property)].replaces = true
    }
    var newColumns = 0
    for track in members.indices {
      let definition = resolver.result.properties.definitions[track]
      guard let property = try stage.find(definition) else {
        newColumns += definition.componentCount
        continue
      }
      members[track].property = property
      guard members[track].replaces else { continue }
      members[track].value = stage.value(of: property, at: now)
      members[track].velocity = stage.velocity(of: property, before: now)
    }
    try stage.checkRoom(forColumns: newColumns)
    return members
  }

  private func takeProperties(for run: ClipRun) {
    var interrupted: [ClipRun] = []
    for (track, member) in run.members.enumerated() {
      let layer = LiveProperties.Layer(run: run, track: track)
      run.layerCount += 1
      stage.touch(member.property)
      guard member.replaces else {
        stage.stacks[member.property].additions.append(layer)
        continue
      }
      let (owner, additions) = stage.replace(member.property, with: layer, at: now)
      for covered in additions { release(covered.run) }
      guard let owner else { continue }
      let (loser, position) = (owner.run, owner.run.position(at: now))
      loser.members[owner.track].isLost = true
      if loser.isReversed || position < loser.end(ofMember: owner.track) {
        loser.record?.losses.append((owner.track, position))
        if interrupted.last !== loser { interrupted.append(loser) }
      }
      release(loser)
    }
    if interrupted.count > 1 { interrupted.sort { $0.serial < $1.serial } }
    for index in interrupted.indices where index == 0 || interrupted[index] !== interrupted[index - 1] {
      interrupt(interrupted[index])
    }
  }

  private func interrupt(_ run: ClipRun) {
    run.isInterrupted = true
    run.shortenToRemainingMembers(at: now)
    let isOver = run.isReversed ? run.members.allSatisfy(\.isLost) : run.position(at: now) >= run.lastPosition
    guard !isOver else { return end(run, as: .cancelled) }
    cancelEventsOfLostMembers(of: run)
    schedule(run)
  }

  /// Ends a clip where it is now, and leaves its properties as numbers.
  func end(_ run: ClipRun, as outcome: ClipOutcome, keepsVelocity: Bool = true) {
    let (position, outcome) = (run.position(at: now), run.isInterrupted ? .cancelled : outcome)
    for member in run.members where !member.isLost {
      stage.stacks[member.property].lastVelocity = (
        now, keepsVelocity ? stage.velocity(of: member.property, before: now) : nil
      )
    }
    closeEvents(of: run, as: outcome)
    run.record?.end = ClipRecord.End(time: now, position: position)
    (run.clock, run.clip, run.record) = (RemapKey(time: now, value: position, speed: .zero), nil, nil)
    run.resolve(outcome)
    dismiss(run)
    run.layerCount += 1
    for member in run.members where !member.isLost {
      stage.foldEnded(member.property, keepingOrder: recording != nil, release: release)
      stage.touch(member.property)
    }
    release(run)
  }

  /// Notes that one fewer stack holds a clip, and frees what an ended clip no longer needs.
  private func release(_ run: ClipRun) {
    run.layerCount -= 1
    guard run.layerCount == 0, run.outcome != nil else { return }
    let resolved = run.resolved
    (run.resolved, run.members) = (unresolved, [])
    let isSmall = resolved.resolution.nodes.count <= 16 && resolved.resolution.store.numbers.count <= 1024
    if isSmall, spares.count < 16, resolved !== unresolved { spares.append(resolved) }
  }
}

extension Resolver {
  /// Makes a property start from a live value and velocity, in place of its base.
  fileprivate mutating func start(_ property: Int, from value: Components?, velocity: Components?) {
    guard let value else { return initialVelocities.append(-1) }
    setBase(of: property, to: value)
    initialVelocities.append(velocity == nil ? -1 : Int32(result.store.numbers.count))
    if let velocity { result.store.forms[property].appendLanes(ofRate: velocity, at: value, to: &result.store.numbers) }
  }
}

extension Resolution {
  /// Empties the arrays that every clip needs, keeping their memory, and drops the rest.
  fileprivate mutating func removeAll() {
    store.forms.empty()
    store.tracks.empty()
    store.entries.empty()
    store.clocks.empty()
    store.keys.empty()
    store.numbers.empty()
    store.beziers.empty()
    store.easings.empty()
    store.componentShapes.empty()
    store.springs.empty()
    store.decays.empty()
    store.remapKeys.empty()
    nodes.empty()
    names.empty()
    dependencies.empty()
    properties.removeAll()
    if !swings.isEmpty { swings = [:] }
  }
}
