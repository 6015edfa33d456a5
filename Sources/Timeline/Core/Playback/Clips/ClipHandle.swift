/// A clip that a player is playing, or has played. Dropping the handle does not stop it.
///
/// Controls act at the player's current time, and do nothing once the clip has ended. Use a handle on the actor that
/// owns its player.
public struct ClipHandle: Hashable {
  let run: ClipRun

  /// How the clip ended; `nil` while it has not.
  public var outcome: ClipOutcome? { run.outcome }
  /// The clip's own time now, or where it ended.
  public var position: AnimationTime {
    AnimationTime(ticks: min(run.position(at: player?.now ?? 0), AnimationTime.limit))
  }
  /// The position at which the clip ends when it plays forwards; infinite for an endless one.
  public var duration: AnimationTime { AnimationTime(ticks: run.lastPosition) }
  /// Whether the clip itself is paused, whatever its player is.
  public var isPaused: Bool { run.isPaused }
  /// Whether the clip is playing towards its start.
  public var isReversed: Bool { run.isReversed }
  /// The clip's own speed, by which the player's is multiplied.
  public var speed: Double { run.speed }

  /// The position as a share of the duration, from 0 to 1; 0 for an endless clip.
  ///
  /// Setting it seeks. Pause the clip first, or it plays on from there. A value that is not a number is ignored.
  public var progress: Double {
    get {
      guard run.lastPosition != Ticks.never else { return 0 }
      return run.lastPosition == 0 ? 1 : min(Double(position.ticks) / Double(run.lastPosition), 1)
    }
    nonmutating set {
      guard !newValue.isNaN, run.lastPosition != Ticks.never else { return }
      seek(to: AnimationTime(ticks: Ticks.part(min(max(newValue, 0), 1), of: run.lastPosition)))
    }
  }

  /// Whether the clip waits at its end, or reversed at its start, so that it can still be scrubbed and reversed.
  /// It then ends only when it is told to, or when other clips have taken all its properties.
  public var holdsAtEnds: Bool {
    get { run.holdsAtEnds }
    nonmutating set { control { $0.retime(run) { $0.holdsAtEnds = newValue } } }
  }

  /// Springs the clip's progress to a target, as an interactive transition does when the finger lifts.
  ///
  /// Progress stays within 0 to 1. At 1 or 0 the clip finishes, unless it ``holdsAtEnds``; anywhere else it pauses.
  /// Pausing, seeking, reversing or setting the speed ends the spring.
  ///
  /// - Parameters:
  ///   - target: From 0 to 1.
  ///   - velocity: In progress a second. Without it, the spring leaves at the rate that the clip has.
  ///   - model: The spring.
  /// - Throws: A ``TimelineError`` for a bad number, an endless clip, or a spring that does not settle.
  public func springProgress(to target: Double, velocity: Double? = nil, using model: SpringModel = .smooth) throws {
    guard (0...1).contains(target) else {
      throw TimelineError("progress is \(target.plainText); use a number from 0 to 1")
    }
    if let velocity, !(abs(velocity) <= 1e6) {
      throw TimelineError("velocity is \(velocity.plainText); use progress a second, within the limit of 1e6")
    }
    if let problem = model.problem { throw TimelineError(problem) }
    try control { try $0.spring(run, to: target, velocity: velocity, using: model) }
  }

  /// Calls `completion` exactly once: when the clip ends, or now if it already has.
  public func onCompletion(_ completion: @escaping (ClipOutcome) -> Void) { run.notify(completion) }

  /// Waits until the clip has ended. If the task is cancelled, this returns ``ClipOutcome/cancelled`` at once and the
  /// clip plays on.
  public func wait(isolation: isolated (any Actor)? = #isolation) async -> ClipOutcome {
    await run.wait(isolation: isolation)
  }

  /// Stops the clip's clock. A paused clip does not end, even if it is moved to its end.
  public func pause() { control { $0.pause(run) } }

  /// Restarts the clip's clock.
  public func resume() { control { $0.retime(run) { $0.isPaused = false } } }

  /// Scales the clip's clock. Throws unless `speed` is from 1e-6 to 1e6.
  public func setSpeed(_ speed: Double) throws {
    try TimelinePlayer.check(speed: speed)
    control { $0.retime(run) { ($0.speed, $0.spring) = (speed, nil) } }
  }

  /// Turns the clip round. One that gets back to its start finishes there.
  public func reverse() { control { $0.reverse(run) } }

  /// Moves the clip to a position, held within its start and end. Markers on the way are reported only if asked for.
  public func seek(to position: AnimationTime, reportingMarkers: Bool = false) {
    control { $0.seek(run, to: position.instant, reportingMarkers: reportingMarkers) }
  }

  /// Ends the clip as cancelled, leaving its properties where they are.
  public func cancel() { control { $0.end(run, as: .cancelled) } }

  /// Jumps to the clip's end and finishes it. An endless loop jumps to the end of its current pass.
  public func finish() { control { $0.jumpToEnd(run) } }

  /// Lets each of the clip's loops finish its current pass, and then stop. A loop that has not begun plays once.
  public func finishCurrentPass() { control { $0.finishCurrentPass(run) } }

  /// Whether two handles are of one playing of a clip.
  public static func == (left: ClipHandle, right: ClipHandle) -> Bool { left.run === right.run }

  /// Hashes the identity of the playing.
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(run)) }

  var player: TimelinePlayer? { run.queue.player }

  func control(_ change: (TimelinePlayer) throws -> Void) rethrows {
    guard run.outcome == nil, let player else { return }
    player.catchUp()
    guard run.outcome == nil else { return }
    try change(player)
    player.settle()
  }
}
