// How an animation picks up a property's value and velocity, in a scene and in a player alike.

/// Where an animation starts.
struct StartingState {
  var value: Components
  /// In units a second; `nil` at rest.
  var velocity: Components?
}

extension ValueForm {
  /// The value that an animation takes over from some layers: clamped, but not rounded.
  @inline(__always) func inheritedValue(at time: Int64, bounds: [Double], layers: Layers) -> Components {
    withValue(at: time, bounds: bounds, isForDisplay: false, layers: layers, Components.init(lanes:))
  }

  /// The velocity that a spring or decay takes over from some layers, or `nil` at rest. They are asked about the
  /// time just before `time`, and must pass that reading through `handOver` for the track that they read.
  func inheritedVelocity(at time: Int64, bounds: [Double], layers: Layers) -> Components? {
    withVelocity(at: time, side: -1, bounds: bounds, isForDisplay: false, layers: layers) { rates in
      rates.allSatisfy { $0 == 0 } ? nil : Components(lanes: rates)
    }
  }
}

extension ClockReading {
  /// Turns a reading from just before an instant into the one that gives the velocity that is handed over then.
  mutating func handOver(_ handover: Handover) {
    switch handover {
    case .earlierVelocity: break
    case .ownVelocity: side = 1
    case .rest:
      side = 0
      rate = 0
    }
  }
}

extension TrackStore {
  /// What the entries of a track that start at `time` leave for a spring that starts then too.
  func handover(of track: ID<Track>, at time: Int64) -> Handover {
    var top = TopLayer()
    var index = endOfActive(in: tracks[track].stack, at: ClockReading(ticks: time), &top.observer) - 1
    while index >= tracks[track].stack.first.index, entries[index].activation == time {
      if entries[index].handover != .earlierVelocity, hasEffect(entries[index], at: time) {
        return entries[index].handover
      }
      index -= 1
    }
    // A group that is stacked as one started earlier, but a `set` inside it may fall on this instant.
    _ = walk(track, at: ClockReading(ticks: time), &top)
    return top.isJumping == true ? .rest : .earlierVelocity
  }
}

private struct TopLayer: StackVisitor {
  var observer = IgnoredBoundaries()
  var isJumping: Bool?

  mutating func visit(_ entry: StackEntry, at reading: ClockReading, in store: TrackStore) {
    isJumping = isJumping ?? (entry.handover == .rest && !entry.ownsClock && reading.ticks == 0)
  }
}

extension StartingState {
  var isWithinLimits: Bool {
    value.allSatisfy { abs($0) <= Limits.magnitude } && velocity?.allSatisfy { abs($0) <= Limits.magnitude } != false
  }
}

extension PropertyAnimation {
  /// Whether it starts from what lies under it.
  var takesOver: Bool {
    switch motion {
    case .tween, .spring, .decay: from == nil && !isAdditive
    case .keyframes, .set: false
    }
  }

  /// Where it starts if it does not take over; `nil` if it has no need to know.
  func writtenStart(_ form: ValueForm) -> StartingState? {
    (from ?? (isAdditive ? form.zero : nil)).map { StartingState(value: $0, velocity: velocity) }
  }
}
