extension SegmentStore {
  /// Appends the first velocity and the two keys of a spring or decay, whose two values were the last to be appended.
  /// Returns its length.
  mutating func appendPhysicalKeys(for motion: PropertyAnimation.Motion, from start: StartingState, _ form: ValueForm)
    throws(TimelineError) -> Int64
  {
    let lanes = PhysicalLanes(launch: numbers.count, form)
    if let velocity = start.velocity {
      form.appendLanes(ofRate: velocity, at: start.value, to: &numbers)
    } else {
      for _ in 0..<form.laneCount { numbers.append(0) }
    }
    let (shape, milliseconds) =
      switch motion {
      case .spring(let model): try addSpring(model, lanes)
      case .decay(let model): try addDecay(model, lanes, form)
      default: (Shape(.hold), 0)
      }
    let length =
      milliseconds == .infinity ? Ticks.never : Ticks.multiply(Ticks.perMillisecond, by: Ticks.nearest(milliseconds))
    guard length <= AnimationTime.limit || length == Ticks.never else {
      throw TimelineError("this takes longer than the limit of 100 years to settle; add damping, or raise epsilon")
    }
    keys.append(Key(time: 0, shape: shape, route: Route(.launched, lanes.launch)))
    keys.append(Key(time: length))
    return length
  }

  /// Scales the first of the two values that were the last to be appended.
  mutating func scaleStart(by factor: Double, _ form: ValueForm) {
    for lane in 0..<form.laneCount { numbers[PhysicalLanes(launch: numbers.count, form).from + lane] *= factor }
  }

  /// Returns its shape, and the milliseconds that it takes to settle.
  private mutating func addSpring(_ model: SpringModel, _ lanes: PhysicalLanes) throws(TimelineError) -> (Shape, Double)
  {
    let solver = SpringSolver(model)
    func displacement(_ lane: Int) -> Double { numbers[lanes.from + lane] - numbers[lanes.to + lane] }
    var (size, milliseconds) = (0.0, 0.0)
    for lane in lanes.settling {
      size = max(size, abs(displacement(lane)), abs(numbers[lanes.launch + lane]) / solver.angularFrequency)
    }
    // A critical spring's sine weight is 2^30 times its size, and its rates are the frequency times that.
    guard (size * 0x1p31 * max(1, solver.angularFrequency)).isFinite else { throw TrackWriter.overflow }
    for lane in lanes.settling where size > 0 {
      let settling = solver.settlingMilliseconds(
        displacement: displacement(lane), velocity: numbers[lanes.launch + lane], epsilon: model.epsilon ?? size / 1000)
      milliseconds = max(milliseconds, settling)
    }
    return (Shape(.spring, springs.add(solver).index), milliseconds)
  }

  /// Moves the second value to the resting point. Returns the shape, and the milliseconds that it takes to settle.
  private mutating func addDecay(_ model: DecayModel, _ lanes: PhysicalLanes, _ form: ValueForm) throws(TimelineError)
    -> (Shape, Double)
  {
    let solver = DecaySolver(model)
    var (size, milliseconds) = (0.0, 0.0)
    for lane in 0..<form.laneCount {
      let travel = solver.travel(velocity: numbers[lanes.launch + lane])
      numbers[lanes.to + lane] += travel
      if lanes.settling.contains(lane) { size = max(size, abs(travel)) }
    }
    guard size <= Limits.magnitude else { throw TrackWriter.overflow }
    for lane in lanes.settling where size > 0 {
      let settling = solver.settlingMilliseconds(
        velocity: numbers[lanes.launch + lane], epsilon: model.epsilon ?? size / 1000)
      milliseconds = max(milliseconds, settling)
    }
    if form.base == .quaternion { Slerp.normalize(&numbers, at: lanes.to) }
    return (Shape(.decay, decays.add(solver).index), milliseconds)
  }
}

/// Where the store's numbers hold the lanes of a spring's or decay's two values and first velocity.
private struct PhysicalLanes {
  let from: Int
  let to: Int
  let launch: Int
  /// The straight lanes of a colour follow the premultiplied ones, so they have no say in when it settles.
  let settling: Range<Int>

  init(launch: Int, _ form: ValueForm) {
    from = launch - 2 * form.keyStride
    to = launch - form.keyStride
    self.launch = launch
    settling = 0..<form.componentCount
  }
}
