/// How a clip, or a group of them, ended.
public enum ClipOutcome: Hashable, Sendable {
  /// It played to its end, or was told to jump there.
  case finished
  /// It was cancelled, a property was taken from it mid-way, or its player was released.
  case cancelled
}

/// Runs users' closures one after another, never inside each other, so that any of them may call the player.
final class CallbackQueue {
  /// The player clears this as it goes. A weak reference would slow every retain of it.
  @exclusivity(unchecked) unowned(unsafe) var player: TimelinePlayer?
  /// Set by whoever is to empty the queue.
  @exclusivity(unchecked) var isBusy = false
  /// 0 outside callbacks, 1 in a callback that the clock or the caller caused, 2 in one that such a callback caused...
  @exclusivity(unchecked) private(set) var generation = 0
  /// Counts the times that the queue has run dry, so it is the same for all callbacks that have one first cause.
  @exclusivity(unchecked) private(set) var chain = 0
  @exclusivity(unchecked) private var pending: [(generation: Int, call: () -> Void)] = []

  func post(_ call: @escaping () -> Void) { pending.append((generation + 1, call)) }

  /// Lets go of users' closures at a time when whatever they keep alive may call the player.
  func discard(_ closures: Any) { post { withExtendedLifetime(closures) {} } }

  @inline(__always) func drain() {
    if !pending.isEmpty { callPending() }
    chain &+= 1
  }

  private func callPending() {
    while !pending.isEmpty {
      let batch = pending
      pending = []
      for callback in batch {
        generation = callback.generation
        callback.call()
      }
    }
    generation = 0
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
  @exclusivity(unchecked) var outcome: ClipOutcome?
  /// In order of token. One that has been withdrawn has no closure, and stays until half are like it.
  @exclusivity(unchecked) private var waiters: [(token: Int, call: ((ClipOutcome) -> Void)?)] = []
  private var lastToken = 0
  private var withdrawnCount = 0

  init(_ queue: CallbackQueue, outcome: ClipOutcome? = nil) {
    self.queue = queue
    self.outcome = outcome
  }

  var isAwaited: Bool { !waiters.isEmpty }

  @inline(__always) func resolve(_ outcome: ClipOutcome) {
    self.outcome = outcome
    guard isAwaited else { return }
    for case (_, let call?) in waiters { queue.post { call(outcome) } }
    waiters = []
    withdrawnCount = 0
  }

  func notify(_ call: @escaping (ClipOutcome) -> Void) {
    lastToken += 1
    guard let outcome else { return waiters.append((lastToken, call)) }
    queue.post { call(outcome) }
    queue.flush()
  }

  private func withdraw(_ token: Int) {
    let index = waiters.indices.bisect { waiters[$0].token >= token }
    guard index < waiters.count, waiters[index].token == token else { return }
    waiters[index].call = nil
    withdrawnCount += 1
    guard 2 * withdrawnCount >= waiters.count else { return }
    waiters.removeAll { $0.call == nil }
    withdrawnCount = 0
  }

  func wait(isolation: isolated (any Actor)?) async -> ClipOutcome {
    if let outcome { return outcome }
    // A stream, unlike a bare continuation, ends safely from whichever thread cancels the task.
    let (stream, continuation) = AsyncStream.makeStream(of: ClipOutcome.self)
    notify { continuation.yield($0) }
    let token = lastToken
    for await outcome in stream { return outcome }
    withdraw(token)
    return .cancelled
  }
}
