extension TimelinePlayer {
  /// Stops the clock of every clip, and of those played until ``resume()``.
  public func pause() { retimeAll(in: own) { $0.isPaused = true } }

  /// Restarts the clips that are not paused themselves.
  public func resume() { retimeAll(in: own) { $0.isPaused = false } }

  /// Scales the clock of every clip, now and to come. Throws unless `speed` is from 1e-6 to 1e6.
  public func setSpeed(_ speed: Double) throws {
    try Self.check(speed: speed)
    retimeAll(in: own) { $0.speed = speed }
  }

  /// Turns round every clip that has not ended.
  public func reverse() { controlAll(in: own, reverse) }

  /// Moves every clip that has not ended by a time, as far as it would play in that time at its own speed and in its
  /// own direction. Markers on the way are reported only if asked for.
  public func seek(by offset: AnimationTime, reportingMarkers: Bool = false) {
    controlAll(in: own) { seek($0, by: offset, reportingMarkers: reportingMarkers) }
  }

  /// Ends every clip as cancelled, leaving all properties where they are.
  public func cancel() { controlAll(in: own) { end($0, as: .cancelled) } }

  /// Jumps every clip to its end, as ``ClipHandle/finish()`` does.
  public func finish() { controlAll(in: own, jumpToEnd) }

  /// Lets every loop finish its current pass, as ``ClipHandle/finishCurrentPass()`` does.
  public func finishCurrentPass() { controlAll(in: own, finishCurrentPass) }

  static func check(speed: Double) throws {
    guard !(1e-6...1e6).contains(speed) else { return }
    throw TimelineError("speed is \(speed.plainText); use a number from 1e-6 to 1e6, or pause() or reverse()")
  }

  func controlAll(in scope: ScopeState, _ control: (ClipRun) -> Void) {
    catchUp()
    for run in runs(in: scope) where run.outcome == nil { control(run) }
    settle()
  }

  func retimeAll(in scope: ScopeState, _ change: (ScopeState) -> Void) {
    catchUp()
    change(scope)
    for run in runs(in: scope) { retime(run) { _ in } }
    settle()
  }
}
