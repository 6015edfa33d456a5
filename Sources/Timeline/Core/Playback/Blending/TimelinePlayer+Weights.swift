// Starts cross-fades and layers, and steers their weights.
extension TimelinePlayer {
  func crossFade(
    to clip: Clip, of timeline: AnimationTimeline?, duration: AnimationTime, easing: EasingCurve, in scope: ScopeState
  ) throws -> ClipHandle {
    let fade = try Fade(from: 0, to: 1, duration: duration, easing: easing)
    guard duration > .zero, !motion.isReduced else {
      return try timeline.map { try play($0, in: scope) } ?? play(clip, in: scope)
    }
    return try play(in: scope) {
      startClock(
        of: try resolve(clip, of: timeline, weight: LiveWeight(.crossFade, fade: fade, at: now), in: scope), in: scope)
    }
  }

  func playLayer(_ clip: Clip, of timeline: AnimationTimeline?, weight: Double, in scope: ScopeState) throws
    -> LayerHandle
  {
    let fade = try Fade(from: weight, to: weight, duration: .zero, easing: .linear)
    let handle = try play(in: scope) {
      let clip = motion.isReduced ? clip.reducingMotion() : clip
      let run = try resolve(clip, of: timeline, weight: LiveWeight(.layer, fade: fade, at: now), in: scope)
      run.holdsAtEnds = true
      return startClock(of: run, in: scope)
    }
    return LayerHandle(clip: handle)
  }

  func fade(_ run: ClipRun, to target: Double, duration: AnimationTime, easing: EasingCurve, removing: Bool) throws {
    guard let weight = run.weight else { return }
    let (current, isInstant) = (weight.value(at: now), motion.isReduced && duration > .zero && duration.isFinite)
    weight.fade = try Fade(from: current, to: target, duration: isInstant ? .zero : duration, easing: easing)
    weight.removesClip = removing
    restartFade(of: run, at: 0, rate: clockRate(of: run, at: 1))
    if weight.value(at: now) != current { hasJumped = true }
    for member in run.members where !member.isLost { live.touch(member.place) }
    schedule(run)
  }

  /// Lets a clip's fade go on from where it is, at the rate that its scope and player have now, or at none once it ends.
  func retimeFade(of run: ClipRun) {
    guard let weight = run.weight, weight.isStopped || weight.isFading(at: now) else { return }
    let rate = weight.isStopped ? 0 : clockRate(of: run, at: 1)
    if weight.clock.speed != Ratio(rate) { restartFade(of: run, at: weight.clock.value(at: now), rate: rate) }
  }

  /// Deals with a fade that has come to its end.
  func completeFade(of run: ClipRun) {
    guard run.weight?.role == .crossFade else { return end(run, as: .cancelled) }
    takeOverAfterFade(run)
    // It may have been waiting at its end.
    retime(run) { _ in }
  }

  /// Gives a cross-fade its full weight now, and its properties to itself.
  func takeOverAfterFade(_ run: ClipRun) {
    guard let weight = run.weight, weight.role == .crossFade else { return }
    if weight.isFading(at: now) { restartFade(of: run, at: weight.fade.length, rate: 0) }
    run.weight = nil
    var interrupted: [ClipRun] = []
    for member in run.members.indices where !run.members[member].isLost && !run.members[member].isCovered {
      live.touch(run.members[member].place)
      guard run.members[member].isFadingIn else { continue }
      run.members[member].isFadingIn = false
      let (owner, additions) = live.promote(LiveProperties.ClipProperty(run: run, member: member))
      if let loser = removeClips(owner: owner, additions: additions) { interrupted.append(loser) }
    }
    interrupt(all: interrupted)
  }

  private func restartFade(of run: ClipRun, at position: Int64, rate: Double) {
    guard let weight = run.weight else { return }
    weight.clock = RemapKey(time: now, value: position, speed: Ratio(rate) ?? .zero)
    run.source?.record?.weight?.note(weight)
  }
}
