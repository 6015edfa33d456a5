/// One run of a clock over a scope. Along it, *pass time* is the scope's time, negated if the run is backwards.
struct Pass: Hashable, Sendable {
  /// `nil` for the whole timeline.
  var scope: ID<Node>?
  var isReversed: Bool
  /// In pass time.
  var entry: Int64
  var exit: Int64

  static var whole: Pass { Pass(scope: nil, isReversed: false, entry: 0, exit: Ticks.far) }
}

/// The starts, ends and markers of one pass, in order. What happens inside loops is left to `LoopStream`.
struct PassEvents: Sendable {
  /// A node that repeats or opens a scope, and the stretch of pass time in which its clock runs.
  struct Loop: Sendable {
    var node: ID<Node>
    var clock: ID<Clock>
    var from: Int64
    var until: Int64
    /// Where it reports its end, after which it reports no repeats.
    var end: Int64
  }

  var events: [NodeEvent] = []
  var loops: [Loop] = []
}

/// When each node runs within its scope, from which the events of any pass follow.
struct EventSchedule: Sendable {
  /// In the time of the node's scope.
  struct Run: Sendable {
    var start: Int64
    var finish: Int64
    /// Where its clock stops, which is after `finish` if it plays on.
    var stop: Int64
    var happens: Bool
    var isCancelled: Bool
  }

  let resolution: Resolution
  /// Only for as many nodes as can matter: the root alone if nothing else has an id.
  let runs: [Run]
  /// For each node, whether anything inside it has an id.
  private let holdsName: [Bool]
  /// Worked out once, since each window of events starts from it.
  private(set) var wholePass = PassEvents()

  init(_ resolution: Resolution) {
    self.resolution = resolution
    let nodes = resolution.nodes
    let count = resolution.names.count > (nodes[.root].name == nil ? 0 : 1) ? nodes.count : 1
    var holdsName = Array(repeating: false, count: count)
    for index in (1..<count).reversed() where holdsName[index] || nodes[index].name != nil {
      if let parent = nodes[index].parent { holdsName[parent.index] = true }
    }
    self.holdsName = holdsName
    runs = resolution.runs(count: count)
    wholePass = events(of: .whole)
  }

  func isNamed(_ node: ID<Node>) -> Bool { node == .root || resolution.nodes[node].name != nil }

  func hasEventsInside(_ node: ID<Node>) -> Bool { resolution.nodes[node].opensScope && holdsName[node.index] }

  func name(of node: ID<Node>) -> String {
    resolution.nodes[node].name.map { resolution.names[$0] } ?? AnimationTimeline.rootID
  }

  func order(of node: ID<Node>, isEnd: Bool) -> FileOrder {
    isEnd ? FileOrder(endOf: node, last: resolution.nodes[node].last) : FileOrder(startOf: node)
  }

  func events(of pass: Pass) -> PassEvents {
    // The file's order already puts causes first, unless the pass is reversed or a reference points forwards.
    let needsCauses =
      pass.isReversed
      || resolution.dependencies.contains {
        order(of: $0.cause, isEnd: $0.isCauseEnd) > order(of: $0.effect, isEnd: $0.isEffectEnd)
      }
    var list = PassEvents()
    var id = pass.scope?.next ?? .root
    let end = pass.scope.map { resolution.nodes[$0].last.next.index } ?? runs.count
    while id.index < end {
      let node = resolution.nodes[id]
      let happens = appendMarks(of: id, in: pass, evenIfSilent: needsCauses, to: &list)
      id = happens && !node.opensScope && (needsCauses || holdsName[id.index]) ? id.next : node.last.next
    }
    list.events.sort {
      $0.time != $1.time
        ? $0.time < $1.time : order(of: $0.node, isEnd: $0.kind.isEnd) < order(of: $1.node, isEnd: $1.kind.isEnd)
    }
    guard needsCauses else { return list }
    list.events = puttingCausesFirst(list.events, isReversed: pass.isReversed).filter {
      $0.loop != nil || isNamed($0.node)
    }
    return list
  }

  /// Returns whether the node runs in the pass. One that only touches an edge of it does not, unless it has no length.
  private func appendMarks(of id: ID<Node>, in pass: Pass, evenIfSilent: Bool, to list: inout PassEvents) -> Bool {
    let (run, node) = (runs[id.index], resolution.nodes[id])
    let (start, end) = pass.isReversed ? (-run.finish, -run.start) : (run.start, run.finish)
    let overlaps = start == end ? start >= pass.entry && start <= pass.exit : start < pass.exit && end > pass.entry
    guard run.happens, overlaps else { return false }
    let isLoop =
      node.kind != .marker && node.clock != nil
      && (hasEventsInside(id) || (isNamed(id) && resolution.clock(of: node)?.repeats == true))
    guard isLoop || evenIfSilent || isNamed(id) else { return true }
    let (first, last) = (max(start, pass.entry), min(end, pass.exit))
    let loop = isLoop ? ID<PassEvents.Loop>(list.loops.count) : nil
    if isLoop, let clock = node.clock {
      let until = pass.isReversed ? last : min(run.stop, pass.exit)
      list.loops.append(PassEvents.Loop(node: id, clock: clock, from: first, until: max(until, first), end: last))
    }
    list.events.append(NodeEvent(time: first, node: id, kind: node.kind == .marker ? .marker : .start, loop: loop))
    guard node.kind != .marker else { return true }
    let isCancelled = end > pass.exit || (run.isCancelled && !pass.isReversed)
    list.events.append(NodeEvent(time: last, node: id, kind: isCancelled ? .cancel : .finish, loop: loop))
    return true
  }
}

extension Resolution {
  /// When each of the first `count` nodes runs. Never is `Ticks.far` here, so that times can be negated.
  func runs(count: Int) -> [EventSchedule.Run] {
    var runs: [EventSchedule.Run] = []
    runs.reserveCapacity(count)
    for node in nodes[..<count] {
      func scopeTime(_ time: Int64) -> Int64 {
        min(max(store.clocks.scopeTime(of: time, in: node.frame), node.activation), Ticks.far)
      }
      let group = node.parent == node.scope ? nil : node.parent.map { runs[$0.index] }
      let (start, finish, limit) = (node.activation, scopeTime(node.finish), group?.stop ?? Ticks.far)
      let playsOn = clock(of: node)?.fillsForwards == true
      let isReached = start < limit || (start == limit && finish == start)
      runs.append(
        EventSchedule.Run(
          start: start, finish: min(finish, limit),
          stop: min(playsOn ? scopeTime(min(node.activeEnd, node.cut)) : finish, limit),
          happens: group?.happens != false && isReached && !(node.isInterrupted && node.cut < node.clippedStart),
          isCancelled: node.isInterrupted || node.hasInterruptedChild || finish > limit))
    }
    return runs
  }
}

/// The lists of events that one reader has needed. A loop's passes are alike, so there are few.
final class PassEventCache {
  let schedule: EventSchedule
  /// Passes that turned out to have no events. Searching them again would cost twice as much at each nested loop.
  var emptyPasses: Set<Pass> = []
  private var lists: [Pass: PassEvents] = [:]

  init(_ schedule: EventSchedule) { self.schedule = schedule }

  func events(of pass: Pass) -> PassEvents {
    if pass == .whole { return schedule.wholePass }
    if let list = lists[pass] { return list }
    let list = schedule.events(of: pass)
    lists[pass] = list
    return list
  }
}
