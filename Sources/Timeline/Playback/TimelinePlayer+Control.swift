extension TimelinePlayer {
  /// Stops the clock of every clip, and of those played until ``resume()``.
  public func pause() { retimeAll { isPaused = true } }

  /// Restarts the clips that are not paused themselves.
  public func resume() { retimeAll { isPaused = false } }

  /// Scales the clock of every clip, now and to come. Throws unless `speed` is from 1e-6 to 1e6.
  public func setSpeed(_ speed: Double) throws {
    try Self.check(speed: speed)
    retimeAll { self.speed = speed }
  }

  /// Turns round every clip that has not ended.
  public func reverse() { controlAll(reverse) }

  /// Moves every clip that has not ended by a time, as far as it would play in that time at its own speed and in its
  /// own direction. Markers on the way are reported only if asked for.
  public func seek(by offset: AnimationTime, reportingMarkers: Bool = false) {
    controlAll { run in
      let distance = (Ratio(run.isReversed ? -run.speed : run.speed) ?? .one).nearest(times: offset.instant)
      seek(run, to: Ticks.add(run.position(at: now), distance), reportingMarkers: reportingMarkers)
    }
  }

  /// Ends every clip as cancelled, leaving all properties where they are.
  public func cancel() { controlAll { end($0, as: .cancelled) } }

  /// Jumps every clip to its end, as ``ClipHandle/finish()`` does.
  public func finish() { controlAll(jumpToEnd) }

  /// Lets every loop finish its current pass, as ``ClipHandle/finishCurrentPass()`` does.
  public func finishCurrentPass() { controlAll(finishCurrentPass) }

  static func check(speed: Double) throws {
    guard !(1e-6...1e6).contains(speed) else { return }
    throw TimelineError("speed is \(speed.plainText); use a number from 1e-6 to 1e6, or pause() or reverse()")
  }

  private func controlAll(_ control: (ClipRun) -> Void) {
    runs.forEach(control)
    settle()
  }

  private func retimeAll(_ change: () -> Void) {
    change()
    controlAll { retime($0) { _ in } }
  }

  /// Starts a new stretch of the clip's clock: from where it is unless `position` is given, at the rate after `change`.
  func retime(_ run: ClipRun, to position: Int64? = nil, _ change: (ClipRun) -> Void) {
    let current = run.position(at: now)
    change(run)
    let rate = isPaused || run.isPaused ? 0 : speed * run.speed * (run.isReversed ? -1 : 1)
    let clock = RemapKey(time: now, value: position ?? current, speed: Ratio(rate) ?? .zero)
    if clock.value != current || clock.speed != run.clock.speed {
      run.clock = clock
      run.record?.steer(
        TimeKeyframe(AnimationTime(ticks: clock.value), at: AnimationTime(ticks: now - run.playedAt), speed: rate))
    }
    for member in run.members where !member.isLost {
      if now > run.playedAt || position != nil { live.stacks[member.property].lastVelocity = nil }
      live.touch(member.property)
    }
    schedule(run)
  }

  func reverse(_ run: ClipRun) {
    retime(run) {
      $0.isReversed.toggle()
      $0.firstPosition = 0
    }
    observe(run, from: run.position(at: now), isInclusive: false)
    schedule(run)
  }

  func seek(_ run: ClipRun, to target: Int64, reportingMarkers: Bool) {
    let (from, to) = (run.position(at: now), min(max(target, 0), run.lastPosition, AnimationTime.limit))
    guard from != to else { return }
    if reportingMarkers { reportMarkers(of: run, after: from, through: to) }
    retime(run, to: to) { $0.firstPosition = min($0.firstPosition, to) }
    observe(run, from: to, isInclusive: !reportingMarkers && to != run.goal)
    schedule(run)
  }

  func jumpToEnd(_ run: ClipRun) {
    if !run.isReversed, run.lastPosition == Ticks.never { finishCurrentPass(run) }
    // Only an undamped spring or an endless pause is still endless, and has no end to jump to.
    if run.goal != Ticks.never { retime(run, to: run.goal) { _ in } }
    end(run, as: .finished, keepsVelocity: false)
  }

  func finishCurrentPass(_ run: ClipRun) {
    let position = run.position(at: now)
    let loops = run.resolution.openLoops(at: position)
    guard let clip = run.clip, !loops.isEmpty else { return }
    if run.isReversed {
      run.firstPosition = loops.map(\.passStart).filter { $0 <= position }.min() ?? run.firstPosition
      return schedule(run)
    }
    let passes = Dictionary(uniqueKeysWithValues: loops.map { ($0.node, $0.passes) })
    run.clip = clip.rewriting { node, clip in
      guard let count = passes[node] else { return }
      let skipped = clip.timing.iterationStart.truncatingRemainder(dividingBy: 1)
      clip.timing.iterations = min(clip.timing.iterations, Double(count) - skipped)
      // A group of one pass would no longer be stacked as one.
      if case .group = clip.content, !clip.timing.bendsTime { clip.timing.isIsolated = true }
    }
    let before = run.resolution
    // Shortening fails only if what follows a loop would now overflow, and then the clip plays on as it was.
    guard (try? resolve(run)) != nil else {
      run.clip = clip
      return
    }
    if let record = run.record, before.surelyShowsTheSame(as: run.resolution, shortening: loops, through: position) {
      record.mergeLastVersions()
    }
    if run.isInterrupted, run.members.contains(where: \.isLost) { run.shortenToRemainingMembers(at: now) }
    // A loop that was between passes, or at rest, has now ended in the past. The clip ends where it stands.
    run.lastPosition = max(run.lastPosition, position)
    retime(run) { _ in }
    run.observation?.source = PassEventCache(EventSchedule(run.resolution))
    observe(run, from: position, isInclusive: false)
    schedule(run)
  }
}
