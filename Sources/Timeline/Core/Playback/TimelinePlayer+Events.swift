/// Where a clip's events have been reported up to.
struct Observation {
  var events: PassEventCache
  var stream: ScopeStream
  /// The nodes that have reported a start and no end. Seeks and reversals would otherwise unbalance them.
  var open: Set<ID<Node>> = []
  var reported = ReportedEvents()
  /// The members that have been taken over since their nodes were last cancelled.
  var newlyLost: [Int] = []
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
  @inline(__always) var nextEventPosition: Int64? {
    source?.observation?.stream.upcoming.map { isReversed ? -$0.time : $0.time }
  }
}

extension TimelinePlayer {
  /// Starts or stops following the events of a scope's clips, for a listener that has come or gone.
  func updateObservations(in scope: ScopeState) {
    for run in runs(in: scope) where isHeard(run) != (run.source?.observation != nil) {
      observe(run, from: run.position(at: now), isInclusive: false)
      schedule(run)
    }
  }

  /// Follows the clip's events from a position on, in the direction that it is playing.
  func observe(_ run: ClipRun, from position: Int64, isInclusive: Bool) {
    guard let source = run.source, let tracks = run.tracks else { return }
    guard isHeard(run), !tracks.resolution.names.isEmpty else {
      source.observation = nil
      return
    }
    let events = source.observation?.events ?? PassEventCache(tracks.schedule)
    let stream = Self.stream(events, from: position, isReversed: run.isReversed, isInclusive: isInclusive)
    if source.observation == nil { source.observation = Observation(events: events, stream: stream) }
    source.observation?.stream = stream
  }

  /// Reports the events that the clip's clock has reached.
  func reportEvents(of run: ClipRun) {
    guard let source = run.source, let stream = source.observation?.stream else { return }
    let reached = run.isReversed ? -run.position(at: now) : run.position(at: now)
    while let event = stream.upcoming, event.time <= reached {
      stream.advance()
      // The root ends when the player says so, with the clip's outcome.
      guard !(event.node == .root && event.kind.isEnd), !isLost(event.node, in: run) else { continue }
      guard source.observation?.reported.admit(event, in: queue) == true else { continue }
      if event.kind == .start, source.observation?.open.insert(event.node).inserted == false { continue }
      if event.kind.isEnd, source.observation?.open.remove(event.node) == nil { continue }
      post(event.kind, of: event.node, in: run)
    }
  }

  func reportMarkers(of run: ClipRun, after from: Int64, through to: Int64) {
    guard let source = run.source, let events = source.observation?.events else { return }
    let stream = Self.stream(events, from: from, isReversed: to < from, isInclusive: false)
    while let event = stream.upcoming, event.time <= (to < from ? -to : to) {
      stream.advance()
      if event.kind == .marker, source.observation?.reported.admit(event, in: queue) == true {
        post(.marker, of: event.node, in: run)
      }
    }
  }

  func cancelEventsOfLostMembers(of run: ClipRun) {
    guard let lost = run.source?.observation?.newlyLost, let tracks = run.tracks else { return }
    run.source?.observation?.newlyLost = []
    close(lost.flatMap(tracks.namedNodes), of: run, as: .cancel)
  }

  /// Ends every node that is still open.
  func closeEvents(of run: ClipRun, as outcome: ClipOutcome) {
    guard let open = run.source?.observation.map({ Array($0.open) }) else { return }
    close(open, of: run, as: outcome == .finished ? .finish : .cancel)
  }

  /// Ends those of some nodes that are open, children first.
  private func close(_ nodes: [ID<Node>], of run: ClipRun, as kind: NodeEvent.Kind) {
    guard let source = run.source, let events = source.observation?.events else { return }
    let order = { events.schedule.order(of: $0, isEnd: true) }
    for node in nodes.sorted(by: { order($0) < order($1) }) where source.observation?.open.remove(node) != nil {
      post(kind, of: node, in: run)
    }
  }

  private func isHeard(_ run: ClipRun) -> Bool { onEvent != nil || run.scope?.onEvent != nil }

  private func isLost(_ node: ID<Node>, in run: ClipRun) -> Bool {
    node != .root && run.tracks?.resolution.nodes[node].property.map { run.members[$0.index].isLost } == true
  }

  private func post(_ kind: NodeEvent.Kind, of node: ID<Node>, in run: ClipRun) {
    guard let tracks = run.tracks, let name = tracks.resolution.nodes[node].name else { return }
    let event = TimelineEvent(time: time, kind: kind.eventKind, id: tracks.resolution.names[name])
    queue.post { [queue, scope = run.scope] in
      scope?.onEvent?(event, ClipHandle(run: run))
      queue.player?.onEvent?(event, ClipHandle(run: run))
    }
  }

  private static func stream(_ source: PassEventCache, from position: Int64, isReversed: Bool, isInclusive: Bool)
    -> ScopeStream
  {
    let pass = isReversed ? Pass(scope: nil, isReversed: true, entry: -Ticks.far, exit: 0) : .whole
    return ScopeStream(source, pass: pass, from: (isReversed ? -position : position) + (isInclusive ? 0 : 1))
  }
}
