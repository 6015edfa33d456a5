extension EventSchedule {
  /// Reorders the marks of each instant so that causes come before effects, and otherwise keeps their order.
  func puttingCausesFirst(_ marks: [NodeEvent], isReversed: Bool) -> [NodeEvent] {
    let effects = effects(among: marks, isReversed: isReversed)
    var causesLeft = Array(repeating: 0, count: marks.count)
    for effect in effects.joined() { causesLeft[effect] += 1 }
    var ready = Heap<Int>()
    var isPlaced = Array(repeating: false, count: marks.count)
    var ordered: [NodeEvent] = []
    func placeReadyMarks() {
      while let index = ready.popLeast() {
        guard !isPlaced[index] else { continue }
        isPlaced[index] = true
        ordered.append(marks[index])
        for effect in effects[index] {
          causesLeft[effect] -= 1
          if causesLeft[effect] == 0 { ready.insert(effect) }
        }
      }
    }
    var first = 0
    while first < marks.count {
      let instant = first..<(marks[first...].firstIndex { $0.time != marks[first].time } ?? marks.count)
      for index in instant where causesLeft[index] == 0 { ready.insert(index) }
      placeReadyMarks()
      // A child interrupted at its group's end is both cause and effect of it; the file's order settles that.
      for index in instant where !isPlaced[index] {
        ready.insert(index)
        placeReadyMarks()
      }
      first = instant.upperBound
    }
    return ordered
  }

  /// For each mark, the marks of the same instant that must follow it.
  private func effects(among marks: [NodeEvent], isReversed: Bool) -> [[Int]] {
    var places: [ID<Node>: (start: Int, end: Int)] = [:]
    for (index, mark) in marks.enumerated() {
      places[mark.node] = (mark.kind.isEnd ? places[mark.node]?.start ?? index : index, index)
    }
    var effects = Array(repeating: [Int](), count: marks.count)
    func link(_ cause: ID<Node>, _ isCauseEnd: Bool, _ effect: ID<Node>, _ isEffectEnd: Bool) {
      guard let first = places[cause], let second = places[effect] else { return }
      let (from, to) = (isCauseEnd ? first.end : first.start, isEffectEnd ? second.end : second.start)
      if from != to, marks[from].time == marks[to].time { effects[from].append(to) }
    }
    func link(_ wait: Dependency) {
      guard isReversed else { return link(wait.cause, wait.isCauseEnd, wait.effect, wait.isEffectEnd) }
      // Backwards, the clock leaves the follower before it enters what that waited for.
      link(wait.effect, !wait.isEffectEnd, wait.cause, !wait.isCauseEnd)
    }
    for mark in marks where !mark.kind.isEnd {
      let node = resolution.nodes[mark.node]
      link(mark.node, false, mark.node, true)
      if let parent = node.parent {
        link(parent, false, mark.node, false)
        link(mark.node, true, parent, true)
      }
      if node.followsPrevious, let previous = node.previous {
        link(Dependency(cause: previous, isCauseEnd: true, effect: mark.node, isEffectEnd: false))
      }
    }
    resolution.dependencies.forEach(link)
    return effects
  }
}
