/// Joins clips with outside work, as a `DispatchGroup` does. Make one with ``TimelinePlayer/makeCompletionGroup()``.
///
/// It completes whenever every ``enter()`` has been matched by a ``leave(_:)``, as cancelled if any part was, and can
/// then be used again. Use it on the actor that owns its player.
public final class CompletionGroup {
  let completion: Completion
  private var entered = 0
  private var runningClips = 0
  private var wasCancelled = false
  /// Its key among the player's waiting groups.
  private var ticket: Int64 = 0

  init(_ queue: CallbackQueue) { completion = Completion(queue, outcome: .finished) }

  /// Notes that a piece of outside work has begun.
  public func enter() {
    open()
    entered += 1
  }

  /// Notes that a piece of outside work has ended. Throws if there was no ``enter()`` to match.
  public func leave(_ outcome: ClipOutcome = .finished) throws {
    guard entered > 0 else {
      throw TimelineError("leave() has no enter() to match; call each once for a piece of work")
    }
    entered -= 1
    close(outcome)
  }

  /// Makes the group wait for a clip.
  public func add(_ clip: ClipHandle) { add([clip]) }

  /// Calls `completion` once: when the group next completes, or now if nothing is outstanding.
  public func notify(_ completion: @escaping (ClipOutcome) -> Void) { self.completion.notify(completion) }

  /// Waits until the group next completes. If the task is cancelled, this returns ``ClipOutcome/cancelled`` at once.
  public func wait(isolation: isolated (any Actor)? = #isolation) async -> ClipOutcome {
    await completion.wait(isolation: isolation)
  }

  func add(_ clips: [ClipHandle]) {
    guard !clips.isEmpty else { return }
    open()
    runningClips += clips.count
    for clip in clips {
      clip.onCompletion { [self] outcome in
        runningClips -= 1
        close(outcome)
      }
    }
  }

  private func open() {
    guard entered + runningClips == 0 else { return }
    wasCancelled = false
    guard let player = completion.queue.player else { return completion.resolve(.cancelled) }
    completion.outcome = nil
    ticket = player.takeSerial()
    player.waitingGroups[ticket] = completion
  }

  private func close(_ outcome: ClipOutcome) {
    wasCancelled = wasCancelled || outcome == .cancelled
    guard entered + runningClips == 0, completion.outcome == nil else { return }
    completion.queue.player?.waitingGroups[ticket] = nil
    completion.resolve(wasCancelled ? .cancelled : .finished)
    completion.queue.flush()
  }

  deinit {
    // Nobody is left to call `leave`.
    guard completion.outcome == nil else { return }
    entered = 0
    runningClips = 0
    close(.cancelled)
  }
}

extension TimelinePlayer {
  /// Makes an empty group. If it or the player is released while work is outstanding, it reports cancelled.
  public func makeCompletionGroup() -> CompletionGroup { CompletionGroup(queue) }

  /// Calls `completion` once, when all the clips have ended: with ``ClipOutcome/cancelled`` if any was.
  public func whenAll(_ clips: [ClipHandle], completion: @escaping (ClipOutcome) -> Void) {
    let group = makeCompletionGroup()
    group.add(clips)
    group.notify(completion)
  }

  /// Waits until a clip has ended. This keeps the player alive meanwhile; ``ClipHandle/wait(isolation:)`` does not.
  public func outcome(of clip: ClipHandle, isolation: isolated (any Actor)? = #isolation) async -> ClipOutcome {
    await clip.wait(isolation: isolation)
  }
}
