// Steers one clip's clock.
extension TimelinePlayer {
  /// The rate of a clip's clock for a rate of its own. Three factors may multiply to one that has no `Ratio`.
  func clockRate(of run: ClipRun, at ownRate: Double) -> Double {
    let rate = own.rate * (run.scope?.rate ?? 1) * ownRate
    let size = min(max(abs(rate), Ratio.magnitudes.lowerBound), Ratio.magnitudes.upperBound)
    return rate == 0 ? 0 : Double(signOf: rate, magnitudeOf: size)
  }

  /// Starts a new stretch of the clip's clock: from where it is unless `position` is given, at the rate after `change`.
  func retime(_ run: ClipRun, to position: Int64? = nil, _ change: (ClipRun) -> Void) {
    let current = run.position(at: now)
    let before = run.clock
    let wasReversed = run.isReversed
    change(run)
    // Whether the clip holds depends on where its clock is.
    run.clock = RemapKey(time: now, value: position ?? current, speed: .zero)
    let rate = clockRate(of: run, at: run.ownRate)
    run.clock.speed = Ratio(rate) ?? .zero
    if run.clock.value == current, run.clock.speed == before.speed, before.value(at: now) == current {
      run.clock = before
    } else {
      run.source?.record?.steer(run.clock, rate: rate)
    }
    if run.clock.value(at: now) != current { hasJumped = true }
    retimeFade(of: run)
    for member in run.members where !member.isLost && !member.isCovered {
      if now > run.playedAt || position != nil, !run.isLayer { live.stacks[member.place].lastVelocity = nil }
      live.touch(member.place)
    }
    if run.isReversed != wasReversed { observe(run, from: run.position(at: now), isInclusive: false) }
    schedule(run)
  }

  func pause(_ run: ClipRun) { retime(run) { ($0.isPaused, $0.spring) = (true, nil) } }

  func reverse(_ run: ClipRun) {
    retime(run) { ($0.isReversed, $0.firstPosition, $0.spring) = (!$0.isReversed, 0, nil) }
  }

  func seek(_ run: ClipRun, by offset: AnimationTime, reportingMarkers: Bool) {
    let distance = (Ratio(run.isReversed ? -run.speed : run.speed) ?? .one).nearest(times: offset.instant)
    seek(run, to: Ticks.add(run.position(at: now), distance), reportingMarkers: reportingMarkers)
  }

  func seek(_ run: ClipRun, to target: Int64, reportingMarkers: Bool) {
    let (from, to) = (run.position(at: now), min(max(target, 0), run.lastPosition, AnimationTime.limit))
    guard from != to else { return }
    if reportingMarkers { reportMarkers(of: run, after: from, through: to) }
    retime(run, to: to) { ($0.firstPosition, $0.spring) = (min($0.firstPosition, to), nil) }
    observe(run, from: to, isInclusive: !reportingMarkers && to != run.goal)
    schedule(run)
  }

  func jumpToEnd(_ run: ClipRun) {
    takeOverAfterFade(run)
    if let spring = run.spring { retime(run) { ($0.isReversed, $0.spring) = (spring.destination == 0, nil) } }
    if !run.isReversed, run.lastPosition == Ticks.never { finishCurrentPass(run) }
    // Only an undamped spring or an endless pause is still endless, and has no end to jump to.
    if run.goal != Ticks.never { retime(run, to: run.goal) { _ in } }
    end(run, as: .finished, keepsVelocity: false)
  }

  func spring(_ run: ClipRun, to target: Double, velocity: Double?, using model: SpringModel) throws {
    guard run.lastPosition != Ticks.never else {
      throw TimelineError(
        "an endless clip has no progress to spring; give it an end, or call finishCurrentPass() first")
    }
    let velocity = velocity ?? run.ownRate * Ticks.perSecond / Double(max(run.lastPosition, 1))
    let position = run.position(at: now)
    guard
      let spring = try ProgressSpring(
        from: position, to: target, length: run.lastPosition, velocity: velocity, using: model)
    else { return rest(run, at: position) }
    retime(run) { ($0.spring, $0.isPaused, $0.isReversed, $0.firstPosition) = (spring, false, spring.leg.speed < 0, 0) }
  }

  /// Deals with a clip that has reached its goal.
  func arrive(_ run: ClipRun) {
    guard let spring = run.spring else { return run.holds ? retime(run) { _ in } : end(run, as: .finished) }
    let reached = run.goal
    guard spring.advance() else { return rest(run, at: reached) }
    retime(run, to: reached) { $0.isReversed = spring.leg.speed < 0 }
  }

  /// Leaves a clip where the spring on its progress has ended.
  private func rest(_ run: ClipRun, at position: Int64) {
    let isAtAnEnd = position == 0 || position == run.lastPosition
    retime(run, to: position) {
      ($0.spring, $0.firstPosition, $0.isPaused, $0.isReversed) = (nil, 0, !isAtAnEnd, position == 0)
    }
    if isAtAnEnd, !run.holds { end(run, as: .finished, keepsVelocity: false) }
  }

  func finishCurrentPass(_ run: ClipRun) {
    guard let source = run.source, let before = run.tracks?.resolution else { return }
    let (position, clip) = (run.position(at: now), source.clip)
    let loops = before.openLoops(at: position)
    guard !loops.isEmpty else { return }
    if run.spring != nil { retime(run) { $0.spring = nil } }
    if run.isReversed {
      run.firstPosition = loops.map(\.passStart).filter { $0 <= position }.min() ?? run.firstPosition
      return schedule(run)
    }
    let passes = Dictionary(uniqueKeysWithValues: loops.map { ($0.node, $0.passes) })
    source.clip = clip.rewritingNodes { node, clip in
      guard let count = passes[node] else { return }
      let skipped = clip.timing.iterationStart.truncatingRemainder(dividingBy: 1)
      clip.timing.iterations = min(clip.timing.iterations, Double(count) - skipped)
      // A group of one pass would no longer be stacked as one.
      if case .group = clip.content, !clip.timing.bendsTime { clip.timing.isIsolated = true }
    }
    // Shortening fails only if what follows a loop would now overflow, and then the clip plays on as it was.
    guard (try? resolveAgain(run)) != nil, let tracks = run.tracks else {
      source.clip = clip
      return
    }
    if let record = source.record,
      before.surelyShowsTheSame(as: tracks.resolution, shortening: loops, through: position)
    {
      record.mergeLastVersions()
    }
    if run.isInterrupted, run.lostCount > 0 { run.shortenToRemainingMembers(at: now) }
    // A loop that was between passes, or at rest, has now ended in the past. The clip ends where it stands.
    run.lastPosition = max(run.lastPosition, position)
    retime(run) { _ in }
    source.observation?.events = PassEventCache(tracks.schedule)
    observe(run, from: position, isInclusive: false)
    schedule(run)
  }
}
