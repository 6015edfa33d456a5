import Testing
import Timeline

@Suite struct EventOrderTests {
  @Test func everyStartHasOneEndAndCausesComeFirst() throws {
    try checkSeeds(300, of: RandomTimeline.ofEveryKind, for: Self.orderProblem)
  }

  @Test func theEventsOfAWindowAreASliceOfTheWholeList() throws {
    try checkSeeds(100, of: RandomTimeline.ofEveryKind, for: Self.windowProblem)
  }

  static func orderProblem(in timeline: AnimationTimeline, seed: Int) throws -> String? {
    let root = OracleNode(timeline.root)
    defer { withExtendedLifetime(root) {} }
    let nodes = Dictionary(uniqueKeysWithValues: root.subtree.map { ($0.timing.id ?? "", $0) })
    var (running, latest) = (Set<String>(), AnimationTime.zero)
    for event in try timeline.compile(motion: seed % 10 == 9 ? .reduced : .full).events(in: 0...10_000) {
      guard let node = nodes[event.id], event.time >= latest else { return "\(event) is out of order" }
      latest = event.time
      // A group with a negative end delay reports its finish while its children play on, and so may one that a clock
      // comes back to.
      if let group = node.parent?.timing.id, node.ancestors.allSatisfy({ $0.timing.endDelay >= 0 }),
        !node.ancestors.dropLast().contains(where: \.mayTurnBack),
        !running.contains(group)
      {
        return "\(event) is outside its group"
      }
      switch event.kind {
      case .start: if !running.insert(event.id).inserted { return "\(event) starts what is running" }
      case .finish, .cancel: if running.remove(event.id) == nil { return "\(event) has no start" }
      case .repeat: if !running.contains(event.id) { return "\(event) has no start" }
      default: break
      }
    }
    return running.isEmpty ? nil : "\(running.sorted()) never end"
  }

  static func windowProblem(in timeline: AnimationTimeline, seed: Int) throws -> String? {
    let sampler = try timeline.compile()
    let all = Array(sampler.events(in: 0...10_000))
    for ticks in sampler.boundaries(seed: seed) {
      for (from, length) in [(ticks, 0), (ticks + 1, 200_000_000), (ticks - 1, 70_560_001)] {
        let window = AnimationTime(ticks: from)...AnimationTime(ticks: from + Int64(length))
        let (events, slice) = (Array(sampler.events(in: window)), all.filter { window.contains($0.time) })
        if events != slice { return "\(window) differs by \(events.difference(from: slice).prefix(2).map { $0 })" }
      }
    }
    return nil
  }
}

extension OracleNode {
  fileprivate var mayTurnBack: Bool { !timing.remap.isEmpty || timing.warp == .easeInOutBack }
}
