/// When a node runs, in the time of its scope. Never is `Ticks.far` here, so that times can be negated.
struct NodeRun: Sendable {
  var start: Int64
  var finish: Int64
  /// Where its clock starts, which is after `start` and `finish` if a negative end delay ends it during its delay.
  var clockStart: Int64
  /// Where its clock stops, which is after `finish` if it plays on.
  var stop: Int64
  var happens: Bool
  var isCancelled: Bool
  /// It has no length, or begins with a child that has none. It then runs even if a clock gets no further than its start.
  var beginsWithInstant: Bool
  /// Likewise at its finish.
  var endsWithInstant = false
}

extension Resolution {
  /// When each of the first `count` nodes runs.
  func runs(count: Int) -> [NodeRun] {
    var runs: [NodeRun] = []
    // Where each cuts its children off. A negative delay brings many times onto one instant, so these are not clipped.
    var limits: [Int64] = []
    let beginsWithInstant = beginningsWithInstants(count: count)
    runs.reserveCapacity(count)
    limits.reserveCapacity(count)
    for (index, node) in nodes[..<count].enumerated() {
      func scopeTime(_ time: Int64) -> Int64 { min(store.clocks.scopeTime(of: time, in: node.frame), Ticks.far) }
      let group = node.parent == node.scope ? nil : node.parent?.index
      let start = scopeTime(node.reportedStart)
      let finish = scopeTime(node.finish)
      let limit = group.map { limits[$0] } ?? Ticks.far
      let playsOn = clock(of: node)?.fillsForwards == true
      let ownStop = min(node.activeEnd, node.cut, playsOn ? Ticks.never : node.end)
      let stop = min(scopeTime(max(ownStop, min(node.start, node.end))), limit)
      let endsInDelay = node.end < node.clippedStart
      let clippedStart = endsInDelay ? max(start, group.map { nodes[$0].activation } ?? 0) : node.activation
      let isReached = start < limit || (start == limit && (finish == start || beginsWithInstant[index]))
      limits.append(stop)
      runs.append(
        NodeRun(
          start: clippedStart, finish: max(min(finish, limit), isReached ? clippedStart : .min),
          clockStart: node.activation, stop: max(stop, clippedStart),
          happens: group.map { runs[$0].happens } != false && isReached && !node.neverStarts,
          isCancelled: node.isInterrupted || finish > limit || interruptsChild(of: ID(index)),
          beginsWithInstant: beginsWithInstant[index]))
    }
    for index in runs.indices.reversed() where runs[index].happens {
      let node = nodes[index]
      if runs[index].start == runs[index].finish { runs[index].endsWithInstant = true }
      guard runs[index].endsWithInstant, node.parent != node.scope, let group = node.parent?.index else { continue }
      if runs[group].finish == runs[index].finish { runs[group].endsWithInstant = true }
    }
    return runs
  }

  private func beginningsWithInstants(count: Int) -> [Bool] {
    var begins = nodes[..<count].map { $0.finish == $0.reportedStart }
    for index in begins.indices.reversed() where begins[index] {
      let node = nodes[index]
      guard node.reportedStart == node.floor, !node.neverStarts, node.parent != node.scope, let group = node.parent
      else {
        continue
      }
      if nodes[group].start >= nodes[group].floor { begins[group.index] = true }
    }
    return begins
  }

  /// Whether the clock inside a group gets as far as the `until` of a child that has not finished by then.
  func interruptsChild(of id: ID<Node>) -> Bool {
    let group = nodes[id]
    guard group.hasInterruptedChild else { return false }
    var reach = group.hasOwnLength ? group.length : Ticks.never
    if group.opensScope, let clock = group.clock { reach = furthestTime(inside: clock) }
    var child = id.next
    while child <= group.last {
      if nodes[child].isInterrupted, nodes[child].cut - nodes[child].floor <= reach { return true }
      child = nodes[child].last.next
    }
    return false
  }

  private func furthestTime(inside id: ID<Clock>) -> Int64 {
    let clock = store.clocks[id]
    guard !clock.playsNothing else { return .min }
    let isEndless = clock.activeEnd == Ticks.never
    // Later passes only repeat the second and third.
    return (0...(isEndless ? (clock.cycle == Ticks.never ? 0 : 2) : min(clock.last.pass, 2))).reduce(.min) {
      furthest, pass in
      let leave = !isEndless && pass == clock.last.pass ? clock.last.time : min(clock.span, Ticks.far)
      let course = PassClock(
        self, clock: id, pass: pass, enter: pass == 0 ? clock.first.time : 0, leave: leave, isReversed: false)
      return course.sweeps.reduce(furthest) { max($0, $1.pass.isReversed ? -$1.pass.entry : $1.pass.exit) }
    }
  }
}
