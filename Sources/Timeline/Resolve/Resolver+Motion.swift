// Writes one animation's keys into the store, with what it inherits as numbers.
extension Resolver {
  mutating func encode(_ animation: PropertyAnimation, of index: Int) throws -> StackEntry {
    let node = result.nodes[index]
    let property = Int(node.property)
    if result.store.tracks[property].base < 0 { setBase(of: property, to: try firstValue(of: animation, index)) }
    let form = result.store.forms[property]
    var entry = StackEntry(
      activation: node.activation, content: Int32(result.store.keys.count),
      values: Int32(truncatingIfNeeded: result.store.numbers.count), isAdditive: animation.isAdditive,
      accumulates: animation.accumulates)
    switch animation.motion {
    case .set:
      result.store.appendKeyValue(animation.to ?? form.zero, form)
      result.store.keys.append(Key(time: 0))
    case .keyframes(let list):
      try encode(list, of: index, form)
    case .tween(let duration, let easing):
      let from = try start(of: animation, index).from
      appendEnds(from, animation.to ?? from, of: index, form)
      result.store.keys.append(
        Key(time: 0, shape: form.base == .boolean ? Shape(.hold) : result.store.shape(of: easing)))
      result.store.keys.append(Key(time: duration == .zero ? Self.nominalSpan : duration.ticks))
    case .spring, .decay:
      let length = try encodePhysical(animation, of: index, form)
      round += 1
      setLength(of: index, to: length)
      try findTimes()
    }
    entry.keyCount = Int32(result.store.keys.count) - entry.content
    guard max(result.store.numbers.count, result.store.keys.count) < Geometry.indexLimit else {
      throw failure(Self.storageLimit, at: index)
    }
    let reach = result.store.reach(of: entry, form, clock: node.clock)
    if animation.isAdditive { additiveReach += reach }
    guard reach <= Limits.magnitude * 1e6, additiveReach <= Limits.magnitude * 1e7 else { throw overflow(at: index) }
    return entry
  }

  private func firstValue(of animation: PropertyAnimation, _ index: Int) throws -> Components {
    switch animation.motion {
    case .keyframes(let list): return Components(count: animation.property.componentCount) { list.values[$0] }
    case .set: if let to = animation.to { return to }
    default: if let from = animation.from { return from }
    }
    let declared = result.properties.definitions.filter { $0.base != nil }.map(\.name)
    let hint = Spelling.nearest(to: animation.property.name, among: declared).map {
      "did you mean \($0.quoted)? If not, "
    }
    throw failure(
      "\(animation.property.name.quoted) has no value to start from; \(hint ?? "")declare it in properties, or add from",
      at: index)
  }

  /// The value that an animation starts from and, for a spring or decay that does not start at rest, its velocity.
  private mutating func start(of animation: PropertyAnimation, _ index: Int) throws -> (
    from: Components, velocity: Components?
  ) {
    let node = result.nodes[index]
    let property = Int(node.property)
    if let from = animation.from { return (from, animation.velocity) }
    if animation.isAdditive { return (result.store.forms[property].zero, animation.velocity) }
    let from = withUnderlay {
      $0.withValue(of: property, at: node.activation, isForDisplay: false, Components.init(lanes:))
    }
    var velocity = animation.velocity
    if animation.isPhysical, velocity == nil {
      let speed = result.store.speed(of: node.clock >= 0 ? node.clock : node.frame)
      velocity = withUnderlay { underlay in
        underlay.withVelocity(of: property, at: node.activation, side: -1, isForDisplay: false) { rates in
          Components(count: rates.count) { rates[$0] / speed }
        }
      }
    }
    guard from.allSatisfy({ abs($0) <= Limits.magnitude }),
      velocity?.allSatisfy({ abs($0) <= Limits.magnitude }) != false
    else { throw overflow(at: index) }
    inheritances?.append(Inheritance(node: index, from: from, velocity: velocity))
    return (from, velocity)
  }

  private mutating func appendEnds(_ from: Components, _ to: Components, of index: Int, _ form: ValueForm) {
    result.store.appendKeyValue(from, form)
    result.store.appendKeyValue(to, form, follows: .shorterWay)
    if form.base == .angle { warnOfSpin(from: from[0], to: to[0], at: index) }
  }

  mutating func warnOfSpin(from: Double, to: Double, at index: Int) {
    guard abs(to - from) >= 360 else { return }
    warn(
      "an angle takes the shorter way, so \(from.plainText) to \(to.plainText) makes no full turn; "
        + "use a plain number for a spin", at: index)
  }

  /// Returns the length.
  private mutating func encodePhysical(_ animation: PropertyAnimation, of index: Int, _ form: ValueForm) throws -> Int64
  {
    let (from, velocity) = try start(of: animation, index)
    let first = result.store.numbers.count
    let (last, launch) = (first + Int(form.keyStride), first + 2 * Int(form.keyStride))
    appendEnds(from, animation.to ?? from, of: index, form)
    if let velocity {
      form.appendLanes(ofRate: velocity, at: from, to: &result.store.numbers)
    } else {
      result.store.numbers.append(contentsOf: repeatElement(0, count: Int(form.laneCount)))
    }
    // The straight lanes of a colour follow the premultiplied ones, so they have no say in when it settles.
    let components = 0..<Int(form.componentCount)
    var (milliseconds, size) = (0.0, 0.0)
    let shape: Shape
    if case .spring(let model) = animation.motion {
      let solver = SpringSolver(model)
      func displacement(_ lane: Int) -> Double {
        result.store.numbers[first + lane] - result.store.numbers[last + lane]
      }
      for lane in components {
        size = max(size, abs(displacement(lane)), abs(result.store.numbers[launch + lane]) / solver.angularFrequency)
      }
      for lane in components where size > 0 {
        let settling = solver.settlingMilliseconds(
          displacement: displacement(lane), velocity: result.store.numbers[launch + lane],
          epsilon: model.epsilon ?? size / 1000)
        milliseconds = max(milliseconds, settling)
      }
      // A critical spring's sine weight is 2^30 times its size, and its rates are the frequency times that.
      guard (size * 0x1p31 * max(1, solver.angularFrequency)).isFinite else { throw overflow(at: index) }
      if milliseconds == .infinity { result.swings[Int32(index)] = Ticks.nearest(model.response * Ticks.perSecond) }
      shape = Shape(.spring, result.store.springs.count)
      result.store.springs.append(solver)
    } else {
      guard case .decay(let model) = animation.motion else { return 0 }
      let solver = DecaySolver(model)
      for lane in 0..<Int(form.laneCount) {
        let travel = solver.travel(velocity: result.store.numbers[launch + lane])
        result.store.numbers[last + lane] += travel
        if components.contains(lane) { size = max(size, abs(travel)) }
      }
      guard size <= Limits.magnitude else { throw overflow(at: index) }
      for lane in components where size > 0 {
        let settling = solver.settlingMilliseconds(
          velocity: result.store.numbers[launch + lane], epsilon: model.epsilon ?? size / 1000)
        milliseconds = max(milliseconds, settling)
      }
      if form.base == .quaternion {
        result.store.numbers.withUnsafeMutableBufferPointer { Slerp.normalize(Lanes(rebasing: $0[last...])) }
      }
      shape = Shape(.decay, result.store.decays.count)
      result.store.decays.append(solver)
    }
    var length = Ticks.multiply(Ticks.perMillisecond, by: Ticks.nearest(milliseconds))
    if milliseconds == .infinity { length = result.nodes[index].isCollapsed ? 0 : Ticks.never }
    guard length <= AnimationTime.limit || length == Ticks.never else {
      throw failure("this takes longer than the limit of 100 years to settle; add damping, or raise epsilon", at: index)
    }
    result.store.keys.append(Key(time: 0, shape: shape, geometry: Geometry(.launched, launch)))
    result.store.keys.append(Key(time: length))
    return length
  }

  private func overflow(at index: Int) -> TimelineError {
    failure("this animation's values overflow; keep values, with their overshoot, within the limit of 1e300", at: index)
  }
}

extension TrackStore {
  /// How a key's value is brought next to the one before it.
  enum Following {
    case nothing
    case shorterWay
    /// A quaternion whose tangents were given keeps its side, relative to this sign of the key before.
    case asWritten(sign: Double)
  }

  /// Appends the lanes of a key. Returns -1 if a quaternion was negated.
  @discardableResult
  mutating func appendKeyValue(
    _ value: some RandomAccessCollection<Double>, _ form: ValueForm, follows: Following = .nothing
  ) -> Double {
    let (start, previous) = (numbers.count, numbers.count - Int(form.keyStride))
    form.appendLanes(of: value, to: &numbers)
    if form.base == .quaternion {
      numbers.append(0)
      numbers.append(1)
    }
    var sign = 1.0
    switch follows {
    case .nothing: return 1
    case .asWritten(let previousSign) where form.base == .quaternion:
      for lane in 0..<4 { numbers[start + lane] = numbers[start + lane] * previousSign + 0 }
      return previousSign
    case .shorterWay, .asWritten: sign = form.align(&numbers, at: start, with: previous)
    }
    if form.base == .quaternion {
      let slerp = Slerp(numbers, from: previous, to: start)
      (numbers[previous + 4], numbers[previous + 5]) = (slerp.angleSquared, slerp.inverseSinc)
    }
    return sign
  }

  mutating func shape(of easing: EasingCurve) -> Shape {
    if easing.isLinear { return Shape(.linear) }
    guard let bezier = easing.bezier else { return Shape(.curve, index(of: easing)) }
    if let table = curves.index(of: bezier) { return Shape(.table, table) }
    beziers.append(bezier)
    return Shape(.bezier, beziers.count - 1)
  }
}
