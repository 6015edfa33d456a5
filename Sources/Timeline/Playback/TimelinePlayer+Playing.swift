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
    if try !retarget(run) { try resolve(run) }
    live.enrol(run)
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
    guard try live.find(property) == nil else { return }
    if let problem = property.problem { throw TimelineError(problem) }
    try live.checkRoom(forColumns: property.componentCount)
    _ = live.add(property, base: property.base ?? Components(count: property.componentCount) { _ in 0 })
  }

  private func takeProperties(for run: ClipRun) {
    var interrupted: [ClipRun] = []
    for (track, member) in run.members.enumerated() {
      let layer = LiveProperties.Layer(run: run, track: track)
      run.layerCount += 1
      live.touch(member.property)
      guard member.replaces else {
        live.stacks[member.property].additions.append(layer)
        continue
      }
      let (owner, additions) = live.replace(member.property, with: layer, at: now)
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
      if keepsVelocity {
        live.keepVelocity(of: member.property, at: now)
      } else {
        live.stacks[member.property].lastVelocity = LiveProperties.LastVelocity(time: now)
      }
    }
    closeEvents(of: run, as: outcome)
    run.record?.end = ClipRecord.End(time: now, position: position)
    run.clock = RemapKey(time: now, value: position, speed: .zero)
    run.clip = nil
    run.record = nil
    run.stamp = takeSerial()
    run.resolve(outcome)
    run.layerCount += 1
    for member in run.members where !member.isLost {
      live.foldEnded(member.property, keepingOrder: recording != nil, release: release)
      live.touch(member.property)
    }
    release(run)
  }

  /// Notes that one fewer stack holds a clip, and frees what an ended clip no longer needs.
  private func release(_ run: ClipRun) {
    run.layerCount -= 1
    guard run.layerCount == 0, run.outcome != nil else { return }
    let resolved = run.resolved
    live.dismiss(run)
    run.resolved = unresolved
    run.members = []
    let isSmall = resolved.resolution.nodes.count <= 16 && resolved.resolution.store.segments.numbers.count <= 1024
    if isSmall, spares.count < 16, resolved !== unresolved { spares.append(resolved) }
  }
}
