/// One run of a clock over a scope. Along it, *pass time* is the scope's time, negated if the run is backwards.
struct Pass: Hashable, Sendable {
  /// `nil` for the whole timeline.
  var scope: ID<Node>?
  var isReversed: Bool
  /// In pass time.
  var entry: Int64
  var exit: Int64
  /// The clock reaches `exit` and waits there until the pass is over. Nodes that start at `exit` then do start, and
  /// those still running are cancelled afterwards, at a time written as `exit + 1`.
  var restsAtExit = false

  /// When what is still running is cancelled.
  var end: Int64 { restsAtExit ? exit + 1 : exit }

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
    /// Where it reports its start and its end, between which it reports its repeats.
    var start: Int64
    var end: Int64
    /// Its clock is still running when the pass comes to rest at `until`.
    var restsAtExit: Bool
  }

  var events: [NodeEvent] = []
  var loops: [Loop] = []
}

/// When each node runs within its scope, from which the events of any pass follow.
struct EventSchedule: Sendable {
  let resolution: Resolution
  /// Only for as many nodes as can matter: the root alone if nothing else has an id.
  let runs: [NodeRun]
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
      let happens = appendEvents(of: id, in: pass, evenIfUnnamed: needsCauses, to: &list)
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

  /// Returns whether the node's clock runs in the pass.
  private func appendEvents(of id: ID<Node>, in pass: Pass, evenIfUnnamed: Bool, to list: inout PassEvents) -> Bool {
    let (run, node) = (runs[id.index], resolution.nodes[id])
    let (start, end) = pass.isReversed ? (-run.finish, -run.start) : (run.start, run.finish)
    // A node with a negative end delay may play on outside the stretch that it reports.
    let stop = max(run.stop, run.finish)
    let (from, until) = pass.isReversed ? (-stop, -run.clockStart) : (run.clockStart, stop)
    let instants =
      pass.isReversed ? (run.endsWithInstant, run.beginsWithInstant) : (run.beginsWithInstant, run.endsWithInstant)
    let isReported = pass.meets(start, end) || (start == pass.exit && instants.0) || (end == pass.entry && instants.1)
    let clockRuns = (isReported && run.clockStart == run.start) || (from <= until && pass.meets(from, until))
    guard run.happens, isReported || clockRuns else { return false }
    let isLoop =
      clockRuns && node.kind != .marker && node.clock != nil
      && (hasEventsInside(id) || (isNamed(id) && resolution.clock(of: node)?.repeats == true))
    guard isLoop || evenIfUnnamed || isNamed(id) else { return true }
    let (first, last) = (max(start, pass.entry), end > pass.exit ? pass.end : end)
    let loop = isLoop ? ID<PassEvents.Loop>(list.loops.count) : nil
    if isLoop, let clock = node.clock {
      let opening = max(from, pass.entry)
      list.loops.append(
        PassEvents.Loop(
          node: id, clock: clock, from: opening, until: min(until, pass.exit), start: isReported ? first : Ticks.never,
          end: last, restsAtExit: pass.restsAtExit && until > pass.exit))
      if !isReported || opening != first {
        list.events.append(NodeEvent(time: opening, node: id, kind: .playingOn, loop: loop))
      }
    }
    guard isReported else { return true }
    list.events.append(NodeEvent(time: first, node: id, kind: node.kind == .marker ? .marker : .start, loop: loop))
    guard node.kind != .marker else { return true }
    let isCancelled = end > pass.exit || (run.isCancelled && !pass.isReversed)
    list.events.append(NodeEvent(time: last, node: id, kind: isCancelled ? .cancel : .finish, loop: loop))
    return true
  }
}

extension Pass {
  /// Whether it covers any of a stretch of pass time. One that only touches an edge needs to have no length.
  fileprivate func meets(_ start: Int64, _ finish: Int64) -> Bool {
    start == finish ? start >= entry && start <= exit : start < end && finish > entry
  }
}

/// The lists of events that one reader has needed. A loop's passes are alike, so there are few.
final class PassEventCache {
  let schedule: EventSchedule
  /// Passes that turned out to have no events. Searching them again would cost twice as much at each nested loop.
  var emptyPasses: Set<Pass> = []
  /// The `LoopStream`s whose repeats are no longer wanted. There may be too many to drop one by one.
  var mutedLoops: Set<Int64> = []
  /// Numbers the `LoopStream`s.
  var loopsOpened: Int64 = 0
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
