// How an animation picks up a property's value and velocity, in a scene and in a player alike.

/// Where an animation starts.
struct StartingState: Equatable {
  var value: Components
  /// In units a second; `nil` at rest.
  var velocity: Components?
  /// A rotation's spring moves four numbers that are shown at length 1. This is their true length and its rate,
  /// without which another spring could not go on as that one would.
  var radius = Dual(1, 0)
  /// Only in a player, where a spring that is sent its target again must not end later for it.
  var springGoal: SpringGoal?
}

/// Where a property's latest spring was sent, and how near it had to stay to have ended.
struct SpringGoal: Equatable, Sendable {
  var target: Components
  var epsilon: Double
}

extension ValueForm {
  /// The value that an animation takes over from some layers: clamped, but not rounded.
  @inline(__always) func inheritedValue(at time: Int64, bounds: [Double], layers: LayerWalk) -> Components {
    withValue(at: time, bounds: bounds, isForDisplay: false, layers: layers, Components.init(lanes:))
  }

  /// Gives a state the velocity of some layers on one side of an instant.
  func inheritVelocity(_ state: inout StartingState, at time: Int64, side: Int8, bounds: [Double], layers: LayerWalk) {
    var radius: Dual?
    withVelocity(at: time, side: side, bounds: bounds, isForDisplay: false) { reading, blend in
      layers(reading, &blend)
      radius = radius ?? blend.radius
    } _: { rates in
      state.velocity = rates.allSatisfy { $0 == 0 } ? nil : Components(lanes: rates)
    }
    if let radius, state.velocity != nil { state.radius = radius }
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
    case .tween, .spring, .decay, .fling: from == nil && !isAdditive
    case .keyframes, .set: false
    }
  }

  /// Where it starts if it takes over a state, on a clock that runs at `speed`.
  @inline(__always) func start(takingOver shown: StartingState, speed: Double = 1) -> StartingState {
    var start = StartingState(
      value: shown.value, velocity: velocity, radius: Dual(fromLength ?? 1, 0), springGoal: shown.springGoal)
    guard isPhysical, velocity == nil, let rates = shown.velocity else { return start }
    var radius = start.radius
    if case .spring = motion, fromLength == nil { radius = shown.radius }
    start.radius.value = radius.value
    start.velocity = Components(count: rates.count) {
      (rates[$0] * radius.value + shown.value[$0] * radius.rate) / speed
    }
    return start
  }

  /// Where it starts if it does not take over; `nil` if it has no need to know.
  func writtenStart(_ form: ValueForm) -> StartingState? {
    (from ?? (isAdditive ? form.zero : nil)).map {
      StartingState(value: $0, velocity: velocity, radius: Dual(fromLength ?? 1, 0))
    }
  }
}
