/// Where a clip's events have been reported up to.
struct Observation {
  var source: PassEventCache
  var stream: ScopeStream
  /// The nodes that have reported a start and no end. Seeks and reversals would otherwise unbalance them.
  var open: Set<ID<Node>> = []
  var reported = ReportedEvents()
}

/// The events of a clip that one chain of callbacks has been told of. A handler that seeks back to its own event
/// would otherwise be called for ever.
struct ReportedEvents {
  private struct Key: Hashable {
    var node: ID<Node>
    var kind: NodeEvent.Kind
    var position: Int64
  }

  private var chain = 0
  private var generations: [Key: Int] = [:]

  /// Notes an event. Returns `false` if an earlier callback of the chain has heard of it.
  mutating func admit(_ event: NodeEvent, in queue: CallbackQueue) -> Bool {
    if chain != queue.chain {
      chain = queue.chain
      generations.removeAll(keepingCapacity: generations.count < 16)
    }
    let key = Key(node: event.node, kind: event.kind, position: abs(event.time))
    if let generation = generations[key] { return generation == queue.generation }
    generations[key] = queue.generation
    return true
  }
}

extension ClipRun {
  var nextEventPosition: Int64? { observation?.stream.upcoming.map { isReversed ? -$0.time : $0.time } }
}

extension TimelinePlayer {
  /// Follows the clip's events from a position on, in the direction that it is playing.
  func observe(_ run: ClipRun, from position: Int64, isInclusive: Bool) {
    guard onEvent != nil, !run.resolution.names.isEmpty else {
      run.observation = nil
      return
    }
    let source = run.observation?.source ?? PassEventCache(EventSchedule(run.resolution))
    let stream = Self.stream(source, from: position, isReversed: run.isReversed, isInclusive: isInclusive)
    if run.observation == nil { run.observation = Observation(source: source, stream: stream) }
    run.observation?.stream = stream
  }

  /// Reports the events that the clip's clock has reached.
  func reportEvents(of run: ClipRun) {
    guard let stream = run.observation?.stream else { return }
    let reached = run.isReversed ? -run.position(at: now) : run.position(at: now)
    while let event = stream.upcoming, event.time <= reached {
      stream.advance()
      // The root ends when the player says so, with the clip's outcome.
      guard !(event.node == .root && event.kind.isEnd), !isLost(event.node, in: run) else { continue }
      guard run.observation?.reported.admit(event, in: queue) == true else { continue }
      if event.kind == .start, run.observation?.open.insert(event.node).inserted == false { continue }
      if event.kind.isEnd, run.observation?.open.remove(event.node) == nil { continue }
      post(event.kind, of: event.node, in: run)
    }
  }

  func reportMarkers(of run: ClipRun, after from: Int64, through to: Int64) {
    guard let source = run.observation?.source else { return }
    let stream = Self.stream(source, from: from, isReversed: to < from, isInclusive: false)
    while let event = stream.upcoming, event.time <= (to < from ? -to : to) {
      stream.advance()
      if event.kind == .marker, run.observation?.reported.admit(event, in: queue) == true {
        post(.marker, of: event.node, in: run)
      }
    }
  }

  func cancelEventsOfLostMembers(of run: ClipRun) { close(run, as: .cancel) { isLost($0, in: run) } }

  /// Ends every node that is still open, children first.
  func closeEvents(of run: ClipRun, as outcome: ClipOutcome) {
    close(run, as: outcome == .finished ? .finish : .cancel) { _ in true }
    run.observation = nil
  }

  private func close(_ run: ClipRun, as kind: NodeEvent.Kind, where isClosed: (ID<Node>) -> Bool) {
    guard let observation = run.observation else { return }
    let order = { observation.source.schedule.order(of: $0, isEnd: true) }
    for node in observation.open.filter(isClosed).sorted(by: { order($0) < order($1) }) {
      run.observation?.open.remove(node)
      post(kind, of: node, in: run)
    }
  }

  private func isLost(_ node: ID<Node>, in run: ClipRun) -> Bool {
    node != .root && run.resolution.nodes[node].property.map { run.members[$0.index].isLost } == true
  }

  private func post(_ kind: NodeEvent.Kind, of node: ID<Node>, in run: ClipRun) {
    guard let name = run.resolution.nodes[node].name else { return }
    let event = TimelineEvent(time: time, kind: kind.eventKind, id: run.resolution.names[name])
    queue.post { [queue] in queue.player?.onEvent?(event, ClipHandle(run: run)) }
  }

  private static func stream(_ source: PassEventCache, from position: Int64, isReversed: Bool, isInclusive: Bool)
    -> ScopeStream
  {
    let pass = isReversed ? Pass(scope: nil, isReversed: true, entry: -Ticks.far, exit: 0) : .whole
    return ScopeStream(source, pass: pass, from: (isReversed ? -position : position) + (isInclusive ? 0 : 1))
  }
}
