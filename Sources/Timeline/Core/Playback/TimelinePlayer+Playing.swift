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
  public func play(_ clip: Clip) throws -> ClipHandle { try play(clip, in: own) }

  /// Starts clips now, one after another.
  @discardableResult
  public func play(@ClipBuilder _ clips: () throws -> [Clip]) throws -> ClipHandle {
    try play(Clip(inTurn: try clips()))
  }

  /// Starts a whole timeline now, with all its properties, animated or not.
  ///
  /// Each property gets the timeline's base value, and starts from it unless an animation picks up what another clip has
  /// left. The timeline is compiled once for all who play it from the same values.
  ///
  /// - Parameter timeline: What to play.
  /// - Returns: A handle to control it and to learn of its end.
  /// - Throws: As ``play(_:)-(Clip)`` does.
  @discardableResult
  public func play(_ timeline: AnimationTimeline) throws -> ClipHandle { try play(timeline, in: own) }

  /// Gives a property a value with no animation, taking it over as a clip would.
  public func set<Value>(_ property: AnimatedProperty<Value>, to value: Value) throws {
    try play(property.set(to: value))
  }

  /// Inserts an item. One that is still being removed continues from where it is.
  @discardableResult
  public func insert(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition) throws -> ClipHandle {
    try insert(presence, using: transition, in: own)
  }

  /// Removes an item, which stays present until the clip finishes.
  @discardableResult
  public func remove(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition) throws -> ClipHandle {
    try remove(presence, using: transition, in: own)
  }

  /// Gives a property its columns before any clip has animated it. Throws if it is invalid or its name is taken.
  public func declare(_ property: PropertyDefinition) throws { try declare(property, in: own) }

  func play(_ clip: Clip, in scope: ScopeState) throws -> ClipHandle {
    try play(in: scope) { try start(motion.isReduced ? clip.reducingMotion() : clip, in: scope) }
  }

  func play(_ timeline: AnimationTimeline, in scope: ScopeState) throws -> ClipHandle {
    try play(in: scope) {
      let root = motion.isReduced ? timeline.root.reducingMotion() : timeline.root
      return startClock(of: try resolve(root, of: timeline, in: scope), in: scope)
    }
  }

  func insert(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition, in scope: ScopeState) throws
    -> ClipHandle
  {
    catchUp()
    return try play(transition.insertion(of: presence, isPresent: shows(presence, in: scope)), in: scope)
  }

  func remove(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition, in scope: ScopeState) throws
    -> ClipHandle
  {
    catchUp()
    return try play(shows(presence, in: scope) ? transition.removal(of: presence) : .pause(0), in: scope)
  }

  /// Starts a clip, and calls nobody back yet.
  func start(_ clip: Clip, in scope: ScopeState) throws -> ClipRun {
    startClock(of: try retarget(clip, in: scope) ?? resolve(clip, in: scope), in: scope)
  }

  private func shows(_ presence: AnimatedProperty<Bool>, in scope: ScopeState) -> Bool {
    components(of: presence.definition, in: scope).map(presence.value(from:)) ?? presence.base
  }

  @inline(__always) func play(in scope: ScopeState, _ start: () throws -> ClipRun) throws -> ClipHandle {
    catchUp()
    guard !scope.isReleased else {
      let run = ClipRun(queue, serial: takeSerial(), at: now)
      run.outcome = .cancelled
      return ClipHandle(run: run)
    }
    if queue.generation > 1 {
      chainedPlays += 1
      guard chainedPlays <= Self.chainLimit else {
        throw TimelineError(
          "completions have played \(Self.chainLimit) clips at one instant, which is the limit; "
            + "give the chain a clip that takes time")
      }
    }
    let run = try start()
    settle()
    return ClipHandle(run: run)
  }

  func startClock(of run: ClipRun, in scope: ScopeState) -> ClipRun {
    if scope !== own { scope.add(run) }
    if own.rate != 1 || scope.rate != 1 { retime(run) { _ in } }
    if run.source != nil { observe(run, from: 0, isInclusive: true) }
    hasJumped = hasJumped || !run.members.isEmpty
    if run.lastPosition == 0, !run.holds {
      reportEvents(of: run)
      end(run, as: .finished)
    } else {
      schedule(run)
    }
    return run
  }

  func takeProperties(for run: ClipRun, from starts: [StartingState?]) {
    var interrupted: [ClipRun] = []
    for member in run.members.indices {
      guard let loser = take(member: member, of: run, from: starts[member]), interrupted.last !== loser else {
        continue
      }
      interrupted.append(loser)
    }
    interrupt(all: interrupted)
  }

  /// Interrupts clips, and the cross-fades that were overtaken with them, each once and in the order played.
  func interrupt(all losers: consuming [ClipRun]) {
    losers += overtakenFades
    overtakenFades = []
    if losers.count > 1 { losers.sort { $0.serial < $1.serial } }
    for index in losers.indices where index == 0 || losers[index] !== losers[index - 1] { interrupt(losers[index]) }
  }

  /// Puts a clip on one of its properties. Returns the clip that had it, if that is interrupted.
  @inline(__always) func take(member: Int, of run: ClipRun, from start: StartingState?) -> ClipRun? {
    let (place, layer) = (run.members[member].place, LiveProperties.ClipProperty(run: run, member: member))
    run.layerCount += 1
    live.touch(place)
    live.stacks[place].isPristine = false
    guard run.members[member].replaces, run.weight == nil else {
      guard !run.isLayer else {
        live.stacks[place].overlays.append(layer)
        return nil
      }
      run.members[member].isFadingIn = run.members[member].replaces
      live.stacks[place].additions.append(.clip(layer))
      live.stacks[place].runningCount += 1
      return nil
    }
    let (owner, additions) = live.replace(place, with: layer, from: start, at: now)
    return removeClips(owner: owner, additions: additions)
  }

  /// Takes a property from the clips that showed it. Returns its owner, if that is interrupted.
  @inline(__always) func removeClips(owner: LiveProperties.ClipProperty?, additions: [LiveProperties.Addition])
    -> ClipRun?
  {
    if !additions.isEmpty { hideAdditions(additions) }
    return owner.flatMap(removeOwner)
  }

  private func hideAdditions(_ additions: [LiveProperties.Addition]) {
    for case .clip(let layer) in additions {
      guard layer.run.members[layer.member].isFadingIn, layer.run.outcome == nil else {
        layer.run.members[layer.member].isCovered = true
        release(layer.run)
        continue
      }
      if let loser = removeOwner(layer), overtakenFades.last !== loser { overtakenFades.append(loser) }
    }
  }

  @inline(__always) private func removeOwner(_ owner: LiveProperties.ClipProperty) -> ClipRun? {
    let (loser, position) = (owner.run, owner.run.position(at: now))
    loser.members[owner.member].isLost = true
    loser.lostCount += 1
    let isInterrupted = loser.mayGoBack || position < loser.end(ofMember: owner.member)
    if let source = loser.source {
      if isInterrupted { source.record?.losses.append((owner.member, position)) }
      source.observation?.newlyLost.append(owner.member)
    }
    release(loser)
    return isInterrupted ? loser : nil
  }

  func interrupt(_ run: ClipRun) {
    run.isInterrupted = true
    if !run.holds, run.spring == nil { run.shortenToRemainingMembers(at: now) }
    let isOver = run.mayGoBack ? run.lostCount == run.members.count : run.position(at: now) >= run.lastPosition
    guard !isOver else { return end(run, as: .cancelled) }
    cancelEventsOfLostMembers(of: run)
    schedule(run)
  }
}

extension Clip {
  init(inTurn clips: [Clip]) { self = clips.count == 1 ? clips[0] : .sequence(clips) }
}
