// Takes the animations of each scope in order of start, and appends them to their tracks.
extension Resolver {
  mutating func sweep(_ sweep: Int) throws {
    while let turn = sweeps[sweep].ready.popLeast() {
      let (index, interruption) = (Int(turn.order >> 32), Int32(truncatingIfNeeded: turn.order))
      sweeps[sweep].now = turn.time
      guard interruption == 0 else {
        try interrupt(Int(Int32.max - interruption))
        continue
      }
      guard result.nodes[index].opensScope else {
        try stackAnimation(index)
        continue
      }
      openScope = Int32(index)
      try self.sweep(Int(progress[index].sweep))
      openScope = result.nodes[index].scope
      stackGroup(index)
    }
  }

  @inline(never) private mutating func stackAnimation(_ index: Int) throws {
    guard case .animation(let animation) = clips[index].content else { return }
    let property = Int(result.nodes[index].property)
    var entry = try encode(animation, of: index)
    let node = result.nodes[index]
    (entry.clock, entry.ownsClock) = (node.clock >= 0 ? node.clock : node.frame, node.clock >= 0)
    entry.origin = entry.ownsClock ? 0 : node.start
    if !entry.isAdditive {
      let takesNoTime = node.length == 0 || node.isCollapsed
      entry.handover = takesNoTime ? .rest : animation.isPhysical ? .ownVelocity : .earlierVelocity
    }
    var covers = !entry.isAdditive
    if covers, entry.clock >= 0 {
      var horizon = Validity()
      covers =
        result.store.clocks[Int(entry.clock)].isLasting
        && result.store.enter(entry, at: ClockReading(ticks: entry.activation), &horizon) != nil
    }
    let track = openTrack(of: property)
    if covers, track == property, entry.activation == 0, result.store.tracks[track].stack.count == 0 {
      openers[property] = Int32(index)
    }
    let mayBeEarly = entry.clock >= 0 && result.store.clocks[Int(entry.clock)].mayBeEarly
    result.store.reserve(trackPlaces[track].animationCount, entriesLike: entry, in: track)
    result.store.append(entry, to: track, result.store.forms[property], covers: covers, mayBeEarly: mayBeEarly)
  }

  /// Stacks each track of a scope that has been swept, as one entry of the scope around it.
  @inline(never) private mutating func stackGroup(_ index: Int) {
    let node = result.nodes[index]
    for inner in sweeps[Int(progress[index].sweep)].tracks {
      let (place, track) = (trackPlaces[Int(inner)], result.store.tracks[Int(inner)])
      let property = Int(place.property)
      openTracks[property] = place.outer
      var entry = StackEntry(activation: node.activation, clock: node.clock, content: inner, ownsClock: true)
      let stack = Int(track.stack.first)..<Int(track.stack.first + track.stack.count)
      entry.isAdditive = result.store.entries[stack].contains(where: \.isAdditive)
      let mayBeEarly = result.store.clocks[Int(node.clock)].mayBeEarly || track.early.count > 0
      let outer = openTrack(of: property)
      result.store.append(entry, to: outer, result.store.forms[property], covers: false, mayBeEarly: mayBeEarly)
    }
  }

  /// The property's track in the scope being swept.
  private mutating func openTrack(of property: Int) -> Int {
    let innermost = openTracks[property]
    if trackPlaces[Int(innermost)].scope == openScope { return Int(innermost) }
    let track = result.store.tracks.count
    result.store.tracks.append(Track())
    trackPlaces.append((Int32(property), openScope, innermost, 0))
    sweeps[sweep(ofScope: openScope)].tracks.append(Int32(track))
    openTracks[property] = Int32(track)
    return track
  }
}

/// What has been stacked so far, at a time of the scope being swept, as in a first pass played plainly forwards.
/// It holds the resolver by address, since a copy would retain each of its arrays.
struct Underlay: ValueSource {
  let resolver: UnsafeMutablePointer<Resolver>

  func form(of property: Int) -> ValueForm { resolver.pointee.result.store.forms[property] }

  var boundNumbers: [Double] { resolver.pointee.result.store.numbers }

  func stack(_ property: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity) {
    resolver.pointee.stackOpenTracks(of: property, at: moment, onto: &blend, &horizon)
  }
}

extension Resolver {
  mutating func withUnderlay<Result>(_ body: (Underlay) -> Result) -> Result {
    withUnsafeMutablePointer(to: &self) { body(Underlay(resolver: $0)) }
  }

  /// Changes nothing; `mutating` only has it take the resolver in place.
  @inline(never) fileprivate mutating func stackOpenTracks(
    of property: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity
  ) {
    let track = Int(openTracks[property])
    guard trackPlaces[track].scope >= 0 else {
      let moment = leave(openScope, for: track, moment)
      stackBase(of: track, at: moment, onto: &blend)
      return stack(openTrack: track, at: moment, onto: &blend, &horizon)
    }
    var layers = [(track: track, moment: leave(openScope, for: track, moment))]
    while let inner = layers.last, trackPlaces[inner.track].outer >= 0 {
      let outer = Int(trackPlaces[inner.track].outer)
      layers.append((outer, leave(trackPlaces[inner.track].scope, for: outer, inner.moment)))
    }
    stackBase(of: property, at: layers[layers.count - 1].moment, onto: &blend)
    for layer in layers.reversed() { stack(openTrack: layer.track, at: layer.moment, onto: &blend, &horizon) }
  }

  /// A moment of a scope, as the scope of a track around it reads it.
  private func leave(_ scope: Int32, for track: Int, _ moment: ClockReading) -> ClockReading {
    var (moment, scope) = (moment, scope)
    while scope != trackPlaces[track].scope {
      let (clock, activation) = (result.nodes[Int(scope)].clock, result.nodes[Int(scope)].activation)
      moment.ticks = max(result.store.scopeTime(of: moment.ticks, in: clock), activation)
      moment.rate /= result.store.speed(of: clock)
      scope = result.nodes[Int(scope)].scope
    }
    return moment
  }

  private func stackBase(of property: Int, at moment: ClockReading, onto blend: inout Blend) {
    blend.stack(result.store.numbers, at: Int(result.store.tracks[property].base), isAdditive: false)
    guard let rates = blend.rates, moment.ticks == 0, property < initialVelocities.count,
      initialVelocities[property] >= 0
    else { return }
    for lane in rates.indices {
      rates[lane] = result.store.numbers[Int(initialVelocities[property]) + lane] * moment.rate
    }
  }

  private func stack(openTrack track: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity)
  {
    var moment = moment
    if moment.side < 0 {
      switch result.store.handover(of: track, at: moment.ticks) {
      case .earlierVelocity: break
      case .rest: (moment.side, moment.rate) = (0, 0)
      case .ownVelocity: moment.side = 1
      }
    }
    result.store.stack(track: track, at: moment, onto: &blend, &horizon)
  }
}
