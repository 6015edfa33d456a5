import Dispatch

/// State that threads share. The standard library's `Mutex` needs macOS 15.
final class Locked<State>: @unchecked Sendable {
  private var state: State
  private let queue = DispatchQueue(label: "lock")

  init(_ state: State) { self.state = state }

  func withLock<Result>(_ body: (inout State) -> Result) -> Result { queue.sync { body(&state) } }
}
