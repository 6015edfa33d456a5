extension EventSchedule {
  /// Reorders the events of each instant so that causes come before effects, and otherwise keeps their order.
  func puttingCausesFirst(_ events: [NodeEvent], isReversed: Bool) -> [NodeEvent] {
    let effects = effects(among: events, isReversed: isReversed)
    var causesLeft = Array(repeating: 0, count: events.count)
    for effect in effects.joined() { causesLeft[effect] += 1 }
    var ready = Heap<Int>()
    var isPlaced = Array(repeating: false, count: events.count)
    var ordered: [NodeEvent] = []
    func placeReadyEvents() {
      while let index = ready.popLeast() {
        guard !isPlaced[index] else { continue }
        isPlaced[index] = true
        ordered.append(events[index])
        for effect in effects[index] {
          causesLeft[effect] -= 1
          if causesLeft[effect] == 0 { ready.insert(effect) }
        }
      }
    }
    var first = 0
    while first < events.count {
      let instant = first..<(events[first...].firstIndex { $0.time != events[first].time } ?? events.count)
      for index in instant where causesLeft[index] == 0 { ready.insert(index) }
      placeReadyEvents()
      // A child interrupted at its group's end is both cause and effect of it; the file's order settles that.
      for index in instant where !isPlaced[index] {
        ready.insert(index)
        placeReadyEvents()
      }
      first = instant.upperBound
    }
    return ordered
  }

  /// For each event, the events of the same instant that must follow it.
  private func effects(among events: [NodeEvent], isReversed: Bool) -> [[Int]] {
    var places: [ID<Node>: (start: Int, end: Int)] = [:]
    for (index, event) in events.enumerated() where event.kind != .playingOn || places[event.node] == nil {
      places[event.node] = (event.kind.isEnd ? places[event.node]?.start ?? index : index, index)
    }
    var effects = Array(repeating: [Int](), count: events.count)
    func link(_ cause: ID<Node>, _ isCauseEnd: Bool, _ effect: ID<Node>, _ isEffectEnd: Bool) {
      guard let first = places[cause], let second = places[effect] else { return }
      let (from, to) = (isCauseEnd ? first.end : first.start, isEffectEnd ? second.end : second.start)
      if from != to, events[from].time == events[to].time { effects[from].append(to) }
    }
    func link(_ wait: Dependency) {
      guard isReversed else { return link(wait.cause, wait.isCauseEnd, wait.effect, wait.isEffectEnd) }
      // Backwards, the clock leaves the follower before it enters what that waited for.
      link(wait.effect, !wait.isEffectEnd, wait.cause, !wait.isCauseEnd)
    }
    for event in events where !event.kind.isEnd {
      let node = resolution.nodes[event.node]
      link(event.node, false, event.node, true)
      if let parent = node.parent {
        link(parent, false, event.node, false)
        link(event.node, true, parent, true)
      }
      if node.followsPrevious, let previous = node.previous {
        link(Dependency(cause: previous, isCauseEnd: true, effect: event.node, isEffectEnd: false))
      }
    }
    resolution.dependencies.forEach(link)
    return effects
  }
}
