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

  /// Calls `completion` exactly once: when the clip ends, or now if it already has.
  public func onCompletion(_ completion: @escaping (ClipOutcome) -> Void) { run.notify(completion) }

  /// Waits until the clip has ended. If the task is cancelled, this returns ``ClipOutcome/cancelled`` at once and the
  /// clip plays on.
  public func wait(isolation: isolated (any Actor)? = #isolation) async -> ClipOutcome {
    await run.wait(isolation: isolation)
  }

  /// Stops the clip's clock. A paused clip does not end, even if it is moved to its end.
  public func pause() { control { $0.retime(run) { $0.isPaused = true } } }

  /// Restarts the clip's clock.
  public func resume() { control { $0.retime(run) { $0.isPaused = false } } }

  /// Scales the clip's clock. Throws unless `speed` is from 1e-6 to 1e6.
  public func setSpeed(_ speed: Double) throws {
    try TimelinePlayer.check(speed: speed)
    control { $0.retime(run) { $0.speed = speed } }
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

  private var player: TimelinePlayer? { run.queue.player }

  private func control(_ change: (TimelinePlayer) -> Void) {
    guard run.outcome == nil, let player else { return }
    change(player)
    player.settle()
  }
}
