extension TimelinePlayer {
  /// Ends a clip where it is now, and leaves its properties as numbers.
  func end(_ run: ClipRun, as outcome: ClipOutcome, keepsVelocity: Bool = true) {
    let (position, outcome) = (run.position(at: now), run.isInterrupted ? .cancelled : outcome)
    let hasProperties = run.lostCount < run.members.count && !run.isLayer
    if run.isLayer { removeLayer(run) }
    if hasProperties { prepareToFold(run, keepsVelocity: keepsVelocity) }
    if let weight = run.weight {
      weight.isStopped = true
      retimeFade(of: run)
    }
    if let source = run.source {
      closeEvents(of: run, as: outcome)
      source.record?.end = ClipRecord.End(time: now, position: position)
      run.source = nil
    }
    run.clock = RemapKey(time: now, value: position, speed: .zero)
    run.spring = nil
    run.scope?.remove(run)
    agenda.cancel(run.slot)
    run.resolve(outcome)
    run.layerCount += 1
    if hasProperties { fold(run) }
    release(run)
  }

  /// Notes that one fewer stack holds a clip, and frees what an ended clip no longer needs.
  @inline(__always) func release(_ run: ClipRun) {
    run.layerCount -= 1
    guard run.layerCount == 0, run.outcome != nil else { return }
    live.dismiss(run)
    guard let tracks = run.tracks.take() else { return }
    run.members = ShortList()
    resolverPool?.keepSpare(tracks)
  }

  private func removeLayer(_ run: ClipRun) {
    for member in run.members where !member.isLost {
      live.stacks[member.place].overlays.removeAll { $0.run === run }
      live.touch(member.place)
      run.layerCount -= 1
    }
    hasJumped = true
    if isInFrame, run.isAwaited, !bindings.isEmpty { postBindings(of: run) }
  }

  private func prepareToFold(_ run: ClipRun, keepsVelocity: Bool) {
    for member in run.members where !member.isLost && !member.isCovered {
      if !member.replaces || member.isFadingIn { live.noteEndOfAddition(to: member.place) }
      if !keepsVelocity {
        live.stacks[member.place].lastVelocity = LiveProperties.LastVelocity(time: now)
      } else if member.replaces || live.isWorthFolding(member.place) {
        live.keepVelocity(of: member.place, at: now)
      }
    }
    if isInFrame, run.isAwaited, !bindings.isEmpty { postBindings(of: run) }
  }

  private func fold(_ run: ClipRun) {
    for member in run.members where !member.isLost && !member.isCovered {
      live.touch(member.place)
      guard member.replaces || live.isWorthFolding(member.place) else { continue }
      live.foldEnded(member.place, keepingBits: recording != nil, release: release)
      guard recording != nil else { continue }
      // Additions that end above an endless one would otherwise pile up, here and in the recording.
      let lifted = live.liftableAdditions(to: member.place)
      guard !lifted.isEmpty, recording?.lift(lifted, at: now) == true else { continue }
      live.lift(lifted)
      live.foldEnded(member.place, keepingBits: true, release: release)
    }
  }
}
