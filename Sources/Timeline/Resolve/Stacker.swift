/// What the animations of a clip took from those under them, for a recording to write out.
struct Takeovers {
  var states: [ID<Node>: StartingState] = [:]
  /// For each property that has one, the animation that is its first and covers all else from time zero on.
  var openers: [Int: ID<Node>] = [:]
}

/// Takes the animations of each scope in order of start, works out what each inherits, and has it written.
struct Stacker {
  /// Where one of the store's tracks belongs.
  private struct TrackPlace {
    var property: Int32
    @Packed var scope: ID<Node>? = nil
    /// The property's track in the nearest scope around, while this one is being stacked.
    @Packed var outer: ID<Track>? = nil
    /// For a property's own track, how many animations go straight onto it.
    var animationCount: Int32 = 0
  }

  private(set) var takeovers: Takeovers?
  private var writer = TrackWriter()
  private var places: [TrackPlace] = []
  /// Each property's innermost track among the scopes that are being stacked.
  private var openTracks: [ID<Track>] = []
  /// The tracks of those scopes, but for the whole timeline's, the innermost scope's last.
  private var innerTracks: [[ID<Track>]] = []
  /// Where the store's numbers hold the lanes of each property's velocity just before time zero.
  private var firstVelocities: [ID<Double>?] = []

  mutating func reset() {
    takeovers = nil
    writer.reset()
    places.empty()
    openTracks.empty()
    innerTracks.empty()
    firstVelocities.empty()
  }

  /// Gives each property its track, and its base value if that is known.
  mutating func prepare(
    _ draft: inout Draft, for size: Flattener.Size, keepsTakeovers: Bool, liveState: (Int) -> StartingState?
  ) {
    takeovers = keepsTakeovers ? Takeovers() : nil
    let properties = draft.result.properties.definitions
    draft.result.store.forms.reserveCapacity(properties.count)
    draft.result.store.tracks.reserveCapacity(properties.count)
    for (index, property) in properties.enumerated() {
      writer.addProperty(property, to: &draft.result.store)
      places.append(TrackPlace(property: Int32(index)))
      openTracks.append(ID(index))
      let live = liveState(index)
      if let base = live?.value ?? property.base { writer.setBase(of: index, to: base, in: &draft.result.store) }
      firstVelocities.append(live?.velocity == nil ? nil : ID(draft.result.store.segments.numbers.count))
      guard let live, let velocity = live.velocity else { continue }
      draft.result.store.forms[index].appendLanes(
        ofRate: velocity, at: live.value, to: &draft.result.store.segments.numbers)
    }
    for node in draft.result.nodes where node.scope == nil {
      if let property = node.property { places[property.index].animationCount += 1 }
    }
    draft.result.store.entries.reserveCapacity(draft.result.nodes.count)
    draft.result.store.segments.keys.reserveCapacity(size.keys)
    draft.result.store.segments.numbers.reserveCapacity(draft.result.store.segments.numbers.count + size.numbers)
  }

  mutating func stackAll(from scheduler: inout Scheduler, in draft: inout Draft) throws {
    try stack(scope: nil, from: &scheduler, in: &draft)
    for property in draft.result.store.forms.indices where draft.result.store.tracks[property].base == nil {
      writer.setBase(of: property, to: draft.result.store.forms[property].zero, in: &draft.result.store)
    }
  }

  private mutating func stack(scope: ID<Node>?, from scheduler: inout Scheduler, in draft: inout Draft) throws {
    while let node = try scheduler.next(in: scope, of: &draft) {
      guard draft[node].opensScope else {
        try stack(animation: node, from: &scheduler, in: &draft)
        continue
      }
      innerTracks.append([])
      try stack(scope: node, from: &scheduler, in: &draft)
      stack(group: node, in: &draft)
    }
  }

  @inline(never)
  private mutating func stack(animation id: ID<Node>, from scheduler: inout Scheduler, in draft: inout Draft) throws {
    guard case .animation(let animation) = draft.clips[id.index].content, let property = draft[id].property?.index
    else { return }
    if draft.result.store.tracks[property].base == nil {
      writer.setBase(of: property, to: try firstValue(of: animation, id, in: draft), in: &draft.result.store)
    }
    let form = draft.result.store.forms[property]
    let start = try start(of: animation, id, form, in: &draft)
    let written: TrackWriter.Written
    do { written = try writer.write(animation, from: start, form, to: &draft.result.store.segments) } catch {
      throw draft.failure(error.message, at: id)
    }
    for warning in writer.warnings { draft.warn(warning, at: id) }
    writer.warnings.empty()
    if var length = written.length {
      if length == Ticks.never, case .spring(let model) = animation.motion {
        draft.result.periods[id] = Ticks.nearest(model.response * Ticks.perSecond)
      }
      if length == Ticks.never, draft[id].isCollapsed {
        length = 0
        draft.result.store.segments.keys[written.keys.indices.upperBound - 1].time = 0
      }
      try scheduler.learnLength(of: id, length, in: &draft)
    }

    let node = draft[id]
    let track = openTrack(of: property, in: node.scope, &draft.result.store)
    let isFirst = track.index == property && node.activation == 0 && draft.result.store.tracks[track].stack.count == 0
    let place = TrackWriter.Placement(
      track: track, activation: node.activation, origin: node.clock == nil ? node.start : 0,
      clock: node.clock ?? node.frame, ownsClock: node.clock != nil, takesNoTime: node.length == 0 || node.isCollapsed,
      expectedCount: places[track.index].animationCount)
    do {
      let covers = try writer.stack(written, of: animation, at: place, form, in: &draft.result.store)
      if covers, isFirst { takeovers?.openers[property] = id }
    } catch {
      throw draft.failure(error.message, at: id)
    }
  }

  /// Stacks each track of a scope that is complete, as one entry of the scope around it.
  @inline(never) private mutating func stack(group id: ID<Node>, in draft: inout Draft) {
    let node = draft[id]
    guard let clock = node.clock else { return }
    for inner in innerTracks.removeLast() {
      let property = Int(places[inner.index].property)
      openTracks[property] = places[inner.index].outer ?? ID(property)
      let outer = openTrack(of: property, in: node.scope, &draft.result.store)
      let form = draft.result.store.forms[property]
      writer.stack(group: inner, clock: clock, onto: outer, at: node.activation, form, in: &draft.result.store)
    }
  }

  /// The property's track in the scope that is being stacked.
  private mutating func openTrack(of property: Int, in scope: ID<Node>?, _ store: inout TrackStore) -> ID<Track> {
    let innermost = openTracks[property]
    if places[innermost.index].scope == scope { return innermost }
    let track = store.tracks.add(Track())
    places.append(TrackPlace(property: Int32(property), scope: scope, outer: innermost))
    innerTracks[innerTracks.count - 1].append(track)
    openTracks[property] = track
    return track
  }

  // MARK: What an animation starts from

  private func firstValue(of animation: PropertyAnimation, _ id: ID<Node>, in draft: Draft) throws -> Components {
    switch animation.motion {
    case .keyframes(let list): return Components(count: animation.property.componentCount) { list.values[$0] }
    case .set: if let to = animation.to { return to }
    default: if let from = animation.from { return from }
    }
    let declared = draft.result.properties.definitions.filter { $0.base != nil }.map(\.name)
    let hint = Spelling.nearest(to: animation.property.name, among: declared).map {
      "did you mean \($0.quoted)? If not, "
    }
    throw draft.failure(
      "\(animation.property.name.quoted) has no value to start from; \(hint ?? "")declare it in properties, or add from",
      at: id)
  }

  private mutating func start(of animation: PropertyAnimation, _ id: ID<Node>, _ form: ValueForm, in draft: inout Draft)
    throws
    -> StartingState?
  {
    guard animation.takesOver else { return animation.writtenStart(form) }
    let (node, bounds) = (draft[id], form.bounds == nil ? [] : draft.result.store.segments.numbers)
    var start = StartingState(
      value: form.inheritedValue(at: node.activation, bounds: bounds) { blend(under: node, at: $0, &$1, in: &draft) },
      velocity: animation.velocity)
    if animation.isPhysical, start.velocity == nil {
      let speed = draft.result.store.clocks.speed(of: node.clock ?? node.frame)
      start.velocity = form.inheritedVelocity(at: node.activation, bounds: bounds) {
        blend(under: node, at: $0, &$1, in: &draft)
      }.map { rates in Components(count: rates.count) { rates[$0] / speed } }
    }
    guard start.isWithinLimits else { throw draft.failure(TrackWriter.overflow.message, at: id) }
    takeovers?.states[id] = start
    return start
  }

  /// Blends what has been stacked so far under a node, at a time of its scope, as in a first pass played plainly forwards.
  /// It changes nothing; a draft that was not `inout` would be copied into the closures that call this.
  private func blend(
    under node: Node, at reading: ClockReading, _ blend: inout Blend<IgnoredBoundaries>, in draft: inout Draft
  ) {
    guard let property = node.property?.index else { return }
    var (reading, scope, next) = (reading, node.scope, Optional(openTracks[property]))
    while let track = next {
      while scope != places[track.index].scope, let group = scope.map({ draft[$0] }) {
        reading.ticks = max(draft.result.store.clocks.scopeTime(of: reading.ticks, in: group.clock), group.activation)
        reading.rate /= draft.result.store.clocks.speed(of: group.clock)
        scope = group.scope
      }
      var handed = reading
      if reading.side < 0 { handed.handOver(draft.result.store.handover(of: track, at: reading.ticks)) }
      if draft.result.store.walk(track, at: handed, &blend) { return }
      next = places[track.index].outer
    }
    blend.visit(
      constant: draft.result.store.base(of: property), in: draft.result.store.segments.numbers, isAdditive: false)
    guard let rates = blend.rates, reading.ticks == 0, let first = firstVelocities[property] else { return }
    for lane in rates.indices { rates[lane] = draft.result.store.segments.numbers[first.index + lane] * reading.rate }
  }
}
