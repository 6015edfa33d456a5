// Finds each node's start, interruption and end. A node that cannot go on yet waits for the node that it needs.
extension Resolver {
  mutating func findTimes() throws {
    while let next = worklist.popLast() {
      let index = Int(next)
      guard !progress[index].hasEnd else { continue }
      let timing = clips[index].detailedTiming
      if !progress[index].hasStart {
        guard let start = try findStart(of: index, timing) else { continue }
        place(index, at: start, timing)
      }
      if !progress[index].hasCut, let cut = try findCut(of: index, timing) {
        (result.nodes[index].cut, progress[index].hasCut) = (cut, true)
        wake(waitingFor: index)
        if cut != Ticks.never, !progress[index].hasLength { scheduleInterruption(of: index) }
      }
      try close(index, timing)
    }
  }

  private mutating func findStart(of index: Int, _ timing: ClipTiming?) throws -> Int64? {
    let (node, place) = (result.nodes[index], clips[index].place)
    var start = Ticks.add(node.floor, node.start)
    var isDependent = false
    if let anchor = place?.at {
      guard let time = try time(of: anchor, for: index, key: "at") else { return nil }
      (start, isDependent) = (time, anchor.base != .group)
    } else if node.previous >= 0 {
      let previous = Int(node.previous)
      guard progress[previous].hasEnd else { return wait(index, for: previous) }
      (start, isDependent) = (result.nodes[previous].end, true)
      result.nodes[index].followsPrevious = true
      guard start != Ticks.never else { throw endless(previous, awaitedBy: index) }
    }
    if let after = timing?.after, !after.isEmpty {
      for id in after[Int(progress[index].awaited)...] {
        guard let time = try time(of: .end(of: id), for: index, key: "after") else { return nil }
        progress[index].awaitedEnd = max(progress[index].awaitedEnd, time)
        progress[index].awaited += 1
      }
      (start, isDependent) = (max(start, progress[index].awaitedEnd), true)
    }
    start = Ticks.add(start, place?.delay.ticks ?? 0)
    guard start.magnitude <= AnimationTime.limit else { throw tooLong(index) }
    // In a group that has only just been placed, its start clips the node instead.
    let isLate = isDependent && node.parent >= 0 && progress[Int(node.parent)].round != round
    return isLate ? notBeforeNow(start, for: index) : start
  }

  private mutating func findCut(of index: Int, _ timing: ClipTiming?) throws -> Int64? {
    guard let anchor = timing?.until else { return Ticks.never }
    guard let time = try time(of: anchor, for: index, key: "until") else { return nil }
    return progress[index].round != round ? notBeforeNow(time, for: index) : time
  }

  /// Gives a group a turn at its cut, after those of its children, in case it is still waiting for a spring then.
  private mutating func scheduleInterruption(of index: Int) {
    let node = result.nodes[index]
    guard node.kind == .group, !node.opensScope else { return }
    let time = max(result.store.scopeTime(of: node.cut, in: node.frame), node.activation)
    let order = Int64(node.last) << 32 | Int64(Int32.max - Int32(index))
    sweeps[sweep(ofScope: node.scope)].ready.insert(Turn(time: time, order: order))
  }

  /// Ends a group at its cut. A spring that starts later never runs, so what follows the group must not wait for it.
  mutating func interrupt(_ index: Int) throws {
    guard !progress[index].hasLength else { return }
    result.nodes[index].hasOwnLength = true
    round += 1
    setLength(of: index, to: Ticks.never)
    try findTimes()
  }

  /// A time that is found during a sweep depends on a spring's end, and may not come before that spring's start.
  private func notBeforeNow(_ time: Int64, for index: Int) -> Int64 {
    guard let now = sweeps[sweep(ofScope: result.nodes[index].scope)].now else { return time }
    let earliest = result.store.frameTime(of: now, in: result.nodes[index].frame)
    return earliest > result.nodes[index].floor ? max(time, earliest) : time
  }

  func sweep(ofScope scope: Int32) -> Int { scope < 0 ? 0 : Int(progress[Int(scope)].sweep) }

  private mutating func place(_ index: Int, at start: Int64, _ timing: ClipTiming?) {
    result.nodes[index].start = start
    (progress[index].hasStart, progress[index].round) = (true, round)
    wake(waitingFor: index)
    var node = result.nodes[index]
    node.activation = result.store.scopeTime(of: node.clippedStart, in: node.frame)
    if node.parent != node.scope { node.activation = max(node.activation, result.nodes[Int(node.parent)].activation) }
    if needsClock(index, timing) { node.clock = makeClock(for: index, timing ?? ClipTiming()) }
    result.nodes[index] = node
    if node.kind == .animation || node.opensScope {
      sweeps[sweep(ofScope: node.scope)].ready.insert(Turn(time: node.activation, order: Int64(index) << 32))
    }
    let firstTask = worklist.count
    var child = index + 1
    while child <= node.last {
      result.nodes[child].frame = node.opensScope ? -1 : node.clock >= 0 ? node.clock : node.frame
      result.nodes[child].floor = node.clock >= 0 ? 0 : start
      worklist.append(Int32(child))
      child = Int(result.nodes[child].last) + 1
    }
    worklist[firstTask...].reverse()
  }

  /// Brings the node's clock up to date with what is known, and ends the node if that is everything.
  private mutating func close(_ index: Int, _ timing: ClipTiming?) throws {
    var node = result.nodes[index]
    if progress[index].hasLength {
      node.activeEnd =
        node.clock < 0 ? Ticks.add(node.start, node.length) : try setIterations(of: index, timing ?? ClipTiming())
    }
    let endDelay = timing?.endDelay.ticks ?? 0
    let naturalEnd = max(Ticks.add(node.activeEnd, endDelay), node.floor)
    node.isInterrupted = node.cut < min(node.activeEnd, naturalEnd)
    if node.clock >= 0 { result.store.clocks[Int(node.clock)].setPhases(of: node, naturalEnd: naturalEnd) }
    guard progress[index].hasLength, progress[index].hasCut else { return }
    node.end = node.isInterrupted ? Ticks.add(max(node.cut, node.clippedStart), max(endDelay, 0)) : naturalEnd
    guard node.end <= AnimationTime.limit || node.end == Ticks.never else { throw tooLong(index) }
    result.nodes[index] = node
    progress[index].hasEnd = true
    wake(waitingFor: index)
    guard node.parent >= 0 else { return }
    let parent = Int(node.parent)
    if node.isInterrupted, !result.nodes[parent].hasOwnLength || node.cut - node.floor <= result.nodes[parent].length {
      result.nodes[parent].hasInterruptedChild = true
    }
    guard !result.nodes[parent].hasOwnLength else { return }
    result.nodes[parent].length = max(result.nodes[parent].length, Ticks.add(node.end, -node.floor))
    progress[parent].unendedChildren -= 1
    if progress[parent].unendedChildren == 0 { setLength(of: parent, to: result.nodes[parent].length) }
  }

  mutating func setLength(of index: Int, to length: Int64) {
    (result.nodes[index].length, progress[index].hasLength) = (length, true)
    worklist.append(Int32(index))
  }

  private mutating func wait(_ index: Int, for other: Int) -> Int64? {
    waiters.append((Int32(index), progress[other].waiters))
    progress[other].waiters = Int32(waiters.count - 1)
    progress[index].blocker = Int32(other)
    return nil
  }

  private mutating func wake(waitingFor index: Int) {
    while progress[index].waiters >= 0 {
      let waiter = waiters[Int(progress[index].waiters)]
      worklist.append(waiter.node)
      progress[index].waiters = waiter.next
    }
  }

  /// The time of an anchor in a node's frame, or `nil` if the node must wait for it.
  private mutating func time(of anchor: ClipAnchor, for index: Int, key: String) throws -> Int64? {
    let (target, isEnd): (Int, Bool)
    switch anchor.base {
    case .group: return Ticks.add(result.nodes[index].floor, anchor.offset.ticks)
    case .start(let id): (target, isEnd) = (try node(named: id, for: index, key: key), false)
    case .end(let id): (target, isEnd) = (try node(named: id, for: index, key: key), true)
    case .marker(let id):
      (target, isEnd) = (try node(named: id, for: index, key: key), false)
      guard result.nodes[target].kind == .marker else {
        throw failure(
          "\(id.quoted) is not a marker; write \((id + ".start").quoted) or \((id + ".end").quoted)", at: index)
      }
    }
    guard isEnd ? progress[target].hasEnd : progress[target].hasStart else { return wait(index, for: target) }
    var time = isEnd ? result.nodes[target].end : result.nodes[target].clippedStart
    // Up through the groups that hold only the target, any of which may cut it off.
    var frame = result.nodes[target].frame
    while frame >= 0 {
      let clock = result.store.clocks[Int(frame)]
      let (holder, group) = (Int(clock.node), result.nodes[Int(clock.node)])
      if holder < index, index <= group.last { break }
      guard holder == index || progress[holder].hasCut else { return wait(index, for: holder) }
      time = clock.frameTime(ofOwn: group.hasOwnLength ? min(time, group.length) : time)
      (time, frame) = (max(min(time, group.cut), group.clippedStart), clock.parent)
    }
    guard time != Ticks.never else { throw endless(target, awaitedBy: index) }
    result.dependencies.append(
      Dependency(cause: Int32(target), isCauseEnd: isEnd, effect: Int32(index), isEffectEnd: key == "until"))
    return Ticks.add(result.store.frameTime(of: time, in: result.nodes[index].frame, from: frame), anchor.offset.ticks)
  }

  private func node(named id: String, for index: Int, key: String) throws -> Int {
    let isRoot = id == Resolution.rootName && result.nodes[0].name < 0
    guard let target = ids[id].map(Int.init) ?? (isRoot ? 0 : nil) else {
      let remedy = Spelling.nearest(to: id, among: result.names).map { "did you mean \($0.quoted)?" }
      throw failure("\(key) names the unknown id \(id.quoted); \(remedy ?? "give a node that id")", at: index)
    }
    let (own, other) = (result.nodes[index].scope, result.nodes[target].scope)
    guard own == other else {
      let holdsOnlyOne = [own, other].first {
        $0 >= 0 && !($0 < min(index, target) && max(index, target) <= result.nodes[Int($0)].last)
      }
      throw failure(
        "\(describe(index)) cannot refer to \(id.quoted): only one of them is inside \(describe(Int(holdsOnlyOne ?? 0))), "
          + "which repeats or is reversed, warped, remapped or isolated; put both inside it, or both outside", at: index
      )
    }
    return target
  }

  private func endless(_ target: Int, awaitedBy index: Int) -> TimelineError {
    failure(
      "\(describe(index)) waits for \(describe(target)), which never ends; end that with until or a number of "
        + "iterations, or play the two in parallel", at: index)
  }
}

extension Resolution {
  /// What the root is called if it has no id.
  static var rootName: String { "timeline" }
}
