/// Chooses which events of a clock that turns back are reported. Its two sweeps may both meet a node, and it may come
/// back to a node that has been cut off.
struct FirstVisits {
  private(set) var running: Set<ID<Node>> = []
  /// For each sweep, the nodes that it has entered and that have not ended since. Only those repeat.
  private var entered: [Set<ID<Node>>] = [[], []]
  private var reportedOnEntry: Set<ID<Node>> = []

  /// Takes the next event of a sweep, timed in pass time, and returns whether to report it.
  mutating func reports(_ event: NodeEvent, of sweep: PassClock.Sweep, at index: Int) -> Bool {
    defer { if event.kind == .start, running.contains(event.node) { entered[index].insert(event.node) } }
    if event.time == sweep.pass.entry {
      if index == 0 { reportedOnEntry.insert(event.node) } else if reportedOnEntry.contains(event.node) { return false }
    }
    switch event.kind {
    case .start: return running.insert(event.node).inserted
    case .again: return !hasEnded(event.node, inSweep: index)
    case .cancel where event.isInLastPass && (event.time > sweep.pass.exit || sweep.returns(over: event.time)):
      return false
    case .finish, .cancel:
      for index in entered.indices { entered[index].remove(event.node) }
      return running.remove(event.node) != nil
    case .marker, .playingOn: return true
    }
  }

  /// Whether a sweep's run of a node can report no more repeats.
  func hasEnded(_ node: ID<Node>, inSweep index: Int) -> Bool { !entered[index].contains(node) }
}
