// What a played clip takes over.
extension LiveProperties {
  /// What a clip played now starts from, which is what lies under the layers.
  func state(of place: Int, at time: Int64) -> StartingState {
    var state = soleState(of: place, at: time) ?? walkedState(of: place, at: time)
    state.springGoal = stacks[place].springGoal
    return state
  }

  /// What a layer played now starts from.
  func stateWithOverlays(of place: Int, at time: Int64) -> StartingState {
    guard !stacks[place].overlays.isEmpty else { return state(of: place, at: time) }
    func layers(_ reading: ClockReading, _ blend: inout Blend<IgnoredBoundaries>) {
      walk(place, from: AtInstant(reading: reading, ignoresPlayerSpeed: reading.side != 0), &blend)
    }
    var state = StartingState(value: form(of: place).inheritedValue(at: time, bounds: boundNumbers, layers: layers))
    form(of: place).inheritVelocity(&state, at: time, side: -1, bounds: boundNumbers, layers: layers)
    return state
  }

  /// Makes a clip that has faded in the owner of a property, and returns what lay under it.
  func promote(_ layer: ClipProperty) -> (owner: ClipProperty?, additions: [Addition]) {
    let (place, all) = (layer.run.members[layer.member].place, stacks[layer.run.members[layer.member].place].additions)
    let height = all.firstIndex { $0.run === layer.run } ?? all.count
    let (owner, _) = replace(place, with: layer, from: nil, at: 0)
    stacks[place].lastVelocity = nil
    stacks[place].additions = Array(all.dropFirst(height + 1))
    stacks[place].runningCount = Int32(stacks[place].additions.count(where: \.isRunning))
    return (owner, Array(all[..<height]))
  }

  /// Keeps a property's velocity for whatever is played at this instant, before the clips that have it go away.
  func keepVelocity(of place: Int, at time: Int64) {
    var state = StartingState(value: Components(0))
    inheritVelocity(&state, of: place, at: time)
    stacks[place].lastVelocity = LastVelocity(time: time, rates: state.velocity, radius: state.radius)
  }

  /// Puts a clip on a property in place of all that it showed, and returns what it showed.
  @inline(__always) func replace(_ place: Int, with layer: ClipProperty, from start: StartingState?, at time: Int64)
    -> (
      owner: ClipProperty?, additions: [Addition]
    )
  {
    if let tracks = layer.run.tracks {
      let (base, room) = (tracks.resolution.store.base(of: layer.member).index, sole.room(place))
      for lane in 0..<room.form.laneCount {
        sole.store.segments.numbers[room.value + lane] = tracks.resolution.store.segments.numbers[base + lane]
      }
    }
    var old: (owner: ClipProperty?, additions: [Addition]) = (layer, [])
    swap(&old.owner, &stacks[place].owner)
    swap(&old.additions, &stacks[place].additions)
    stacks[place].lastVelocity = LastVelocity(time: time, rates: start?.velocity, radius: start?.radius ?? Dual(1, 0))
    stacks[place].runningCount = 0
    stacks[place].endedCount = 0
    stacks[place].hasSum = false
    return old
  }

  /// The state of a property that shows nothing but a sole track, playing at its own pace.
  @inline(__always) private func soleState(of place: Int, at time: Int64) -> StartingState? {
    guard let run = stacks[place].owner?.run, run.tracks == nil, stacks[place].additions.isEmpty, !stacks[place].hasSum,
      stacks[place].lastVelocity?.time != time, run.ownRate == 1
    else { return nil }
    return sole.state(of: place, at: run.clock.value(at: time))
  }

  @inline(never) private func walkedState(of place: Int, at time: Int64) -> StartingState {
    var state = StartingState(
      value: form(of: place).inheritedValue(at: time, bounds: boundNumbers) {
        walk(place, from: AtInstant(reading: $0), skippingOverlays: true, &$1)
      })
    inheritVelocity(&state, of: place, at: time)
    return state
  }

  /// Finds the velocity that a spring played now takes over, by the rules of a scene.
  private func inheritVelocity(_ state: inout StartingState, of place: Int, at time: Int64) {
    let owner = stacks[place].owner
    // A jump or a spring under a cross-fade is only a part of what shows.
    let isMixed = stacks[place].additions.contains(where: \.isFadingIn)
    let handover = (isMixed ? nil : owner).flatMap { owner in
      var ignored = IgnoredBoundaries()
      let readings = InstantReadings {
        owner.run.reading(at: ClockReading(ticks: time, side: $0), ignoringPlayerSpeed: $0 != 0, &ignored)
      }
      return withTrack(of: owner, place) { $0.handover(of: $1, at: readings) }
    }
    switch handover ?? .earlierVelocity {
    case .rest: break
    case .earlierVelocity:
      if let last = stacks[place].lastVelocity, last.time == time {
        state.velocity = last.rates
        state.radius = last.radius
        return
      }
      form(of: place).inheritVelocity(&state, at: time, side: -1, bounds: boundNumbers) {
        walk(place, from: AtInstant(reading: $0, ignoresPlayerSpeed: $0.side != 0), skippingOverlays: true, &$1)
      }
    case .ownVelocity(let entry, let own):
      form(of: place).inheritVelocity(&state, at: time, side: 1, bounds: boundNumbers) { reading, blend in
        _ = walkAdditions(of: place, from: AtInstant(reading: reading, ignoresPlayerSpeed: reading.side != 0), &blend)
        if let owner { withTrack(of: owner, place) { store, _ in blend.visit(entry, at: own, in: store) } }
      }
    }
  }
}
