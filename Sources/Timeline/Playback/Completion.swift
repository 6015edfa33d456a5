/// How a clip, or a group of them, ended.
public enum ClipOutcome: Hashable, Sendable {
  /// It played to its end, or was told to jump there.
  case finished
  /// It was cancelled, a property was taken from it mid-way, or its player was released.
  case cancelled
}

/// Runs users' closures one after another, never inside each other, so that any of them may call the player.
final class CallbackQueue {
  weak var player: TimelinePlayer?
  /// Set by whoever is to empty the queue.
  var isBusy = false
  /// 0 outside callbacks, 1 in a callback that the clock or the caller caused, 2 in one that such a callback caused...
  private(set) var generation = 0
  /// Counts the times that the queue has run dry, so it is the same for all callbacks that have one first cause.
  private(set) var chain = 0
  private var pending: [(generation: Int, call: () -> Void)] = []

  func post(_ call: @escaping () -> Void) { pending.append((generation + 1, call)) }

  func drain() {
    while !pending.isEmpty {
      let batch = pending
      pending = []
      for callback in batch {
        generation = callback.generation
        callback.call()
      }
    }
    generation = 0
    chain &+= 1
  }

  /// Runs what has been posted, unless a caller further up the stack is going to.
  func flush() {
    if let player { return player.run() }
    guard !isBusy else { return }
    isBusy = true
    drain()
    isBusy = false
  }
}

/// An outcome that may not be known yet, and those who wait for it. Each hears exactly once.
class Completion {
  let queue: CallbackQueue
  var outcome: ClipOutcome?
  private var waiters: [(token: Int, call: (ClipOutcome) -> Void)] = []
  private var lastToken = 0

  init(_ queue: CallbackQueue, outcome: ClipOutcome? = nil) { (self.queue, self.outcome) = (queue, outcome) }

  func resolve(_ outcome: ClipOutcome) {
    self.outcome = outcome
    for waiter in waiters { queue.post { waiter.call(outcome) } }
    waiters = []
  }

  func notify(_ call: @escaping (ClipOutcome) -> Void) {
    lastToken += 1
    guard let outcome else { return waiters.append((lastToken, call)) }
    queue.post { call(outcome) }
    queue.flush()
  }

  func wait(isolation: isolated (any Actor)?) async -> ClipOutcome {
    if let outcome { return outcome }
    // A stream, unlike a bare continuation, ends safely from whichever thread cancels the task.
    let (stream, continuation) = AsyncStream.makeStream(of: ClipOutcome.self)
    notify { continuation.yield($0) }
    let token = lastToken
    for await outcome in stream { return outcome }
    waiters.removeAll { $0.token == token }
    return .cancelled
  }
}
