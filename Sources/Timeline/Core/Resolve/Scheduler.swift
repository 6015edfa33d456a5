/// Finds each node's start, interruption and end, and hands out the animations of each scope in order of start.
///
/// A node that cannot go on yet waits for the node that it needs.
struct Scheduler {
  /// What is known of a node so far.
  private struct Progress {
    var hasStart = false
    var hasLength = true
    var hasCut = false
    var hasEnd = false
    /// Stacking has got to the `duration` or `until` of this group.
    var isCutOff = false
    var unendedChildren: Int32 = 0
    /// How many of its `after` ids have ended.
    var awaited: Int32 = 0
    /// The first of those that are to be woken when it moves on.
    @Packed var waiters: ID<Waiter>? = nil
    /// The node that it last waited for, to name a cycle.
    @Packed var blocker: ID<Node>? = nil
    /// The `round` in which its start was found.
    var round: Int32 = 0
    /// For a group that opens a scope, the scope's queue.
    var queue = ID<Queue>(0)
    /// The latest end among the `after` ids that have ended.
    var awaitedEnd = -Ticks.far
  }

  private struct Waiter {
    var node: ID<Node>
    @Packed var next: ID<Waiter>?
  }

  /// What is to be stacked in one scope. A node's end in it stands for the cut of a group.
  private struct Queue {
    var turns = OrderedQueue<Timed<FileOrder>>()
    /// What is being stacked.
    var current: Timed<FileOrder>?
  }

  private var progress: [Progress] = []
  private var worklist: [ID<Node>] = []
  private var waiters: [Waiter] = []
  /// The first is the whole timeline's.
  private var queues: [Queue] = []
  /// Counts the lengths that were found only during stacking.
  private var round: Int32 = 0
  /// Whether a wait has been ended by a group's cut, which could hide a cycle.
  private(set) var hasCutWaitShort = false

  mutating func reset() {
    progress.empty()
    worklist.empty()
    waiters.empty()
    queues.empty()
    round = 0
    hasCutWaitShort = false
  }

  /// Finds all the times that do not depend on the length of a spring or decay; or all, if those are to take no time.
  mutating func begin(_ draft: inout Draft, springsTakeNoTime: Bool = false) throws {
    queues.append(Queue())
    queues[0].turns.reserveCapacity(draft.clips.count)
    progress.reserveCapacity(draft.clips.count)
    for index in draft.clips.indices {
      var state = Progress(hasLength: springsTakeNoTime || !draft.result.nodes[index].isPhysical)
      if draft.result.nodes[index].kind == .group, case .group(let group) = draft.clips[index].content {
        state.unendedChildren = Int32(group.children.count)
        state.hasLength = group.children.isEmpty || draft.result.nodes[index].hasOwnLength
        if draft.result.nodes[index].opensScope { state.queue = queues.add(Queue()) }
      }
      progress.append(state)
    }
    worklist.append(.root)
    try findTimes(in: &draft)
  }

  /// The next animation, or group that is stacked as one, in a scope.
  mutating func next(in scope: ID<Node>?, of draft: inout Draft) throws -> ID<Node>? {
    let queue = queue(of: scope)
    while let turn = queues[queue].turns.popLeast() {
      queues[queue].current = turn
      guard turn.order.isEnd else { return turn.order.node }
      try cutOff(turn.order.node, in: &draft)
    }
    return nil
  }

  /// A spring that starts after a group's cut never runs, so nothing outside the group may wait for it.
  private mutating func cutOff(_ group: ID<Node>, in draft: inout Draft) throws {
    if !self[group].hasLength {
      draft[group].hasOwnLength = true
      try learnLength(of: group, Ticks.never, in: &draft)
    }
    self[group].isCutOff = true
    round += 1
    for inner in group.next.index..<draft[group].last.next.index { wake(waitingFor: ID(inner)) }
    try findTimes(in: &draft)
  }

  /// Takes a length that was not known at the start, and finds the times that were waiting for it.
  mutating func learnLength(of node: ID<Node>, _ length: Int64, in draft: inout Draft) throws {
    round += 1
    setLength(of: node, to: length, in: &draft)
    try findTimes(in: &draft)
  }

  /// Throws, naming the nodes of the cycle, if anything is still waiting.
  func checkEverythingEnded(in draft: Draft) throws {
    guard var node = progress.firstIndex(where: { !$0.hasEnd }).map(ID<Node>.init) else { return }
    var trail = [ID<Node>]()
    var places = [ID<Node>: Int]()
    while places[node] == nil {
      places[node] = trail.count
      trail.append(node)
      node = obstacle(of: node, in: draft)
    }
    let loop = trail[(places[node] ?? 0)...]
    let names =
      loop.prefix(8).map(draft.describe) + (loop.count > 8 ? ["\(loop.count - 8) more"] : []) + [draft.describe(node)]
    throw draft.failure(
      "these wait for each other in a cycle: \(names.joined(separator: " -> ")); remove one at, after or until",
      at: loop.first { draft.clips[$0.index].hasCustomTiming && self[$0].blocker != nil } ?? node)
  }

  private func obstacle(of node: ID<Node>, in draft: Draft) -> ID<Node> {
    if let parent = draft[node].parent, !self[parent].hasStart { return parent }
    if !self[node].hasStart || !self[node].hasCut, let blocker = self[node].blocker { return blocker }
    return (node.next.index..<draft[node].last.next.index).first { !progress[$0].hasEnd }.map(ID.init) ?? node
  }

  @inline(__always) private subscript(node: ID<Node>) -> Progress {
    _read { yield progress[node.index] }
    _modify { yield &progress[node.index] }
  }

  private func queue(of scope: ID<Node>?) -> ID<Queue> { scope.map { self[$0].queue } ?? ID(0) }

  // MARK: Finding times

  private mutating func findTimes(in draft: inout Draft) throws {
    while let node = worklist.popLast() {
      guard !self[node].hasEnd else { continue }
      let timing = draft.clips[node.index].detailedTiming
      if !self[node].hasStart {
        guard let start = try findStart(of: node, timing, in: &draft) else { continue }
        place(node, at: start, timing, in: &draft)
      }
      if !self[node].hasCut, let cut = try findCut(of: node, timing, in: &draft) {
        draft[node].cut = cut
        self[node].hasCut = true
        wake(waitingFor: node)
        scheduleCut(of: node, duration: timing?.keys.duration, in: draft)
      }
      try close(node, timing, in: &draft)
    }
  }

  private mutating func findStart(of id: ID<Node>, _ timing: SharedTiming?, in draft: inout Draft) throws -> Int64? {
    let (node, plainStart) = (draft[id], draft.clips[id.index].plainStart)
    let hasTiming = draft.clips[id.index].hasCustomTiming
    let hasPlace = hasTiming && plainStart == nil
    var start = Ticks.add(node.floor, node.start)
    if let plainStart {
      start = Ticks.add(node.floor, plainStart.ticks)
    } else if hasPlace, let anchor = draft.clips[id.index].place?.at {
      guard let time = try time(of: anchor, for: id, key: "at", in: &draft) else { return nil }
      start = time
    } else if let previous = node.previous {
      guard self[previous].hasEnd else { return wait(id, for: previous) }
      start = draft[previous].end
      draft[id].followsPrevious = true
      guard start != Ticks.never else { throw draft.endless(previous, awaitedBy: id) }
    }
    if let after = timing?.keys.after, !after.isEmpty {
      for name in after[Int(self[id].awaited)...] {
        guard let time = try time(of: .end(of: name), for: id, key: "after", in: &draft) else { return nil }
        self[id].awaitedEnd = max(self[id].awaitedEnd, time)
        self[id].awaited += 1
      }
      start = max(start, self[id].awaitedEnd)
    }
    if hasPlace { start = Ticks.add(start, draft.clips[id.index].place?.delay.ticks ?? 0) }
    guard start.magnitude <= AnimationTime.limit else { throw draft.tooLong(id) }
    guard let now = queues[queue(of: node.scope)].current?.time, let parent = node.parent else { return start }
    // A start may not come before `now`. A plain group of one child leaves that rule to the child, which may be delayed.
    if case .group(let group) = draft.clips[id.index].content, group.children.count == 1, !hasTiming { return start }
    // While `now` is the group's own start, an earlier start is allowed: the group hides that part of the node.
    return now > (parent == node.scope ? 0 : draft[parent].activation)
      ? draft.time(start, of: node, notBefore: now) : start
  }

  private mutating func findCut(of id: ID<Node>, _ timing: SharedTiming?, in draft: inout Draft) throws -> Int64? {
    guard let anchor = timing?.keys.until else { return Ticks.never }
    guard let time = try time(of: anchor, for: id, key: "until", in: &draft) else { return nil }
    guard self[id].round != round, let turn = queues[queue(of: draft[id].scope)].current,
      Timed(time: draft[id].activation, order: FileOrder(startOf: id)) < turn
    else { return time }
    return draft.time(time, of: draft[id], notBefore: turn.time)
  }

  /// Gives a plain group a turn at its cut, after those of its children.
  private mutating func scheduleCut(of id: ID<Node>, duration: AnimationTime?, in draft: Draft) {
    let (node, clocks) = (draft[id], draft.writer.store.clocks)
    guard node.kind == .group, !node.opensScope, let clock = node.clock else { return }
    let cut = min(node.cut, clocks[clock].frameTime(ofOwn: duration?.ticks ?? Ticks.never))
    guard cut != Ticks.never else { return }
    let time = max(clocks.scopeTime(of: cut, in: node.frame), node.activation)
    queues[queue(of: node.scope)].turns.insert(Timed(time: time, order: FileOrder(endOf: id, last: node.last)))
  }

  private mutating func place(_ id: ID<Node>, at start: Int64, _ timing: SharedTiming?, in draft: inout Draft) {
    draft[id].start = start
    self[id].hasStart = true
    self[id].round = round
    wake(waitingFor: id)
    var node = draft[id]
    node.activation = draft.writer.store.clocks.scopeTime(of: node.clippedStart, in: node.frame)
    if let parent = node.parent, parent != node.scope {
      node.activation = max(node.activation, draft[parent].activation)
    }
    if draft.needsClock(id, timing) { node.clock = draft.addClock(for: id, timing?.keys ?? ClipTiming()) }
    draft[id] = node
    if node.kind == .animation || node.opensScope {
      queues[queue(of: node.scope)].turns.insert(Timed(time: node.activation, order: FileOrder(startOf: id)))
    }
    let firstTask = worklist.count
    var child = id.next
    while child <= node.last {
      draft[child].frame = node.opensScope ? nil : node.clock ?? node.frame
      draft[child].floor = node.clock == nil ? start : 0
      worklist.append(child)
      child = draft[child].last.next
    }
    if worklist.count > firstTask + 1 { worklist[firstTask...].reverse() }
  }

  /// Brings the node's clock up to date with what is known, and ends the node if that is everything.
  private mutating func close(_ id: ID<Node>, _ timing: SharedTiming?, in draft: inout Draft) throws {
    var node = draft[id]
    if self[id].hasLength {
      node.activeEnd =
        try node.clock.map { try draft.setIterations(of: id, on: $0, timing?.keys ?? ClipTiming()) }
        ?? Ticks.add(node.start, node.length)
    }
    let endDelay = timing?.keys.endDelay.ticks ?? 0
    let naturalEnd = max(Ticks.add(node.activeEnd, endDelay), node.floor)
    node.isInterrupted = node.cut < min(node.activeEnd, naturalEnd)
    if let clock = node.clock { draft.writer[clock].setPhases(of: node, naturalEnd: naturalEnd) }
    guard self[id].hasLength, self[id].hasCut else { return }
    node.end = node.isInterrupted ? Ticks.add(max(node.cut, node.clippedStart), max(endDelay, 0)) : naturalEnd
    guard node.end <= AnimationTime.limit || node.end == Ticks.never else { throw draft.tooLong(id) }
    draft[id] = node
    self[id].hasEnd = true
    wake(waitingFor: id)
    guard let parent = node.parent else { return }
    if node.isInterrupted { draft[parent].hasInterruptedChild = true }
    guard !draft[parent].hasOwnLength else { return }
    draft[parent].length = max(
      draft[parent].length, Ticks.add(draft.writer.store.clocks.restTime(of: node), -node.floor))
    if draft[parent].hasChildWithEarlyEnd, let clock = draft[parent].clock {
      draft.writer[clock].guaranteedSpan = draft[parent].length
    }
    self[parent].unendedChildren -= 1
    if self[parent].unendedChildren == 0 { setLength(of: parent, to: draft[parent].length, in: &draft) }
  }

  private mutating func setLength(of node: ID<Node>, to length: Int64, in draft: inout Draft) {
    draft[node].length = length
    self[node].hasLength = true
    worklist.append(node)
  }

  private mutating func wait(_ node: ID<Node>, for other: ID<Node>) -> Int64? {
    let waiter = waiters.add(Waiter(node: node, next: self[other].waiters))
    self[other].waiters = waiter
    self[node].blocker = other
    return nil
  }

  private mutating func wake(waitingFor node: ID<Node>) {
    while let waiter = self[node].waiters.map({ waiters[$0] }) {
      worklist.append(waiter.node)
      self[node].waiters = waiter.next
    }
  }

  /// The time of an anchor in a node's frame, or `nil` if the node must wait for it.
  private mutating func time(of anchor: ClipAnchor, for id: ID<Node>, key: String, in draft: inout Draft) throws
    -> Int64?
  {
    guard let (target, isEnd) = try draft.target(of: anchor, for: id, key: key) else {
      return Ticks.add(draft[id].floor, anchor.offset.ticks)
    }
    var time = isEnd ? draft[target].end : draft[target].clippedStart
    var frame = draft[target].frame
    if !(isEnd ? self[target].hasEnd : self[target].hasStart) {
      guard let group = cutOffGroup(around: target, without: id, in: draft) else { return wait(id, for: target) }
      time = Ticks.never
      frame = draft[group].clock
    }
    // Up through the groups that hold only the target, any of which may cut it off.
    while let clock = frame {
      let holder = draft.result.clockOwners[clock.index]
      let group = draft[holder]
      if holder < id, id <= group.last { break }
      guard holder == id || self[holder].hasCut || cutOffGroup(around: holder, without: id, in: draft) != nil else {
        return wait(id, for: holder)
      }
      time = draft.writer[clock].frameTime(ofOwn: group.hasOwnLength ? min(time, group.length) : time)
      time = max(min(time, group.cut), group.clippedStart)
      frame = draft.writer[clock].parent
    }
    guard time != Ticks.never else { throw draft.endless(target, awaitedBy: id) }
    draft.result.dependencies.append(
      Dependency(cause: target, isCauseEnd: isEnd, effect: id, isEffectEnd: key == "until"))
    return Ticks.add(
      draft.writer.store.clocks.frameTime(of: time, in: draft[id].frame, from: frame), anchor.offset.ticks)
  }

  /// The innermost group around a node, but not around the one that waits for it, whose cut has come. Whatever is not
  /// known of the node by then lies after that cut.
  private mutating func cutOffGroup(around node: ID<Node>, without waiter: ID<Node>, in draft: Draft) -> ID<Node>? {
    var next = draft[node].parent
    while let group = next, !(group...draft[group].last).contains(waiter) {
      if self[group].isCutOff {
        hasCutWaitShort = true
        return group
      }
      next = draft[group].parent
    }
    return nil
  }
}

extension Draft {
  /// A time that is found during stacking depends on a spring's end, and may not come before that spring's start.
  /// `time` is in the node's frame, and `now` in its scope.
  fileprivate func time(_ time: Int64, of node: Node, notBefore now: Int64) -> Int64 {
    let clocks = writer.store.clocks
    return clocks.scopeTime(of: time, in: node.frame) < now ? clocks.frameTime(of: now, in: node.frame) : time
  }
}
