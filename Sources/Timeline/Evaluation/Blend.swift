/// Works out a property's value from its layers: the one that replaces, plus the sum of the additions above it.
///
/// Additions are summed from the lowest up, apart from the bottom value. That lets finished additions be folded into
/// one number without changing any bit. Each part holds the lanes and then, if they are wanted, their rates.
struct Blend<Observer: BoundaryObserver>: StackVisitor {
  var observer: Observer
  let form: ValueForm
  /// The layer that replaces, and the whole once `combine` has been called.
  let bottom: Lanes
  /// Whether a layer has replaced what lay under it.
  private(set) var isCovered = false
  /// Whether any layer is changing.
  private(set) var isMoving = false
  /// If rates are wanted and the only layer is a rotation's spring, its `StartingState.radius`.
  var radius: Dual?

  /// From the top down.
  private var additions: Lanes
  private(set) var additionCount = 0
  private var ownsAdditions = false

  /// Lends `body` a blend that is on the stack, unless its layers come to more than about a hundred numbers.
  @inline(__always) static func with<Result>(
    _ form: ValueForm, rates: Bool = false, observer: Observer, _ body: (inout Blend) -> Result
  ) -> Result {
    let size = form.laneCount * (rates ? 2 : 1)
    return withUnsafeTemporaryAllocation(of: Double.self, capacity: max(size, 120)) { memory in
      var blend = Blend(
        observer: observer, form: form, bottom: Lanes(rebasing: memory[..<size]),
        additions: Lanes(rebasing: memory[size...]))
      defer { if blend.ownsAdditions { blend.additions.deallocate() } }
      return body(&blend)
    }
  }

  private init(observer: Observer, form: ValueForm, bottom: Lanes, additions: Lanes) {
    self.observer = observer
    self.form = form
    self.bottom = bottom
    self.additions = additions
  }

  @inline(__always) var rates: Lanes? { rates(of: bottom) }

  @inline(never) mutating func visit(_ entry: StackEntry, at reading: ClockReading, in store: TrackStore) {
    var reading = reading
    var segment = store.segments.segment(in: entry.keys, form, at: &reading, &observer)
    // A colour's or rotation's rate depends on the value, which must be that on the same side of a step.
    if reading.side < 0, rates != nil { segment.takesLowerStep = true }
    let part = nextPart(isAdditive: entry.isAdditive)
    store.segments.evaluate(segment, into: part, rates: rates(of: part), at: reading.pace)
    if rates != nil, form.base == .quaternion, additionCount == 0 {
      radius = store.segments.radius(of: segment, at: reading.pace)
    }
    isMoving = isMoving || reading.motion != .held
    if entry.accumulates { store.segments.accumulate(reading.iteration, of: entry.keys, form, onto: part) }
  }

  mutating func visit(constant: ID<Double>, in numbers: [Double], isAdditive: Bool) {
    let part = nextPart(isAdditive: isAdditive)
    for lane in 0..<form.laneCount { part[lane] = numbers[constant.index + lane] }
    rates(of: part)?.update(repeating: 0)
  }

  /// The sum of the additions, if there are any.
  mutating func sum() -> Lanes? {
    guard additionCount > 0 else { return nil }
    let total = addition(additionCount - 1)
    for index in (0..<additionCount - 1).reversed() { add(addition(index), onto: total) }
    if additionCount > 1 { _ = addition(0).update(fromContentsOf: total) }
    additionCount = 1
    return addition(0)
  }

  /// Leaves the lanes of the whole in `bottom`.
  @inline(__always) mutating func combine() {
    assert(isCovered, "a stack ends with a base value")
    guard additionCount > 0, let sum = sum() else { return }
    add(sum, onto: bottom)
    additionCount = 0
  }

  /// Leaves the components of the whole in `bottom`, within their bounds. Integers are rounded if `isForDisplay`;
  /// an animation that takes over starts from the unrounded number, so that retargeting does not stall it.
  @inline(__always) mutating func finish(bounds numbers: @autoclosure () -> [Double], side: Int8, isForDisplay: Bool) {
    combine()
    if !form.showsLanes { form.finish(bottom, rates: rates, bounds: numbers(), side: side, isForDisplay: isForDisplay) }
  }

  @inline(__always) private func rates(of part: Lanes) -> Lanes? {
    bottom.count > form.laneCount ? Lanes(rebasing: part[form.laneCount...]) : nil
  }

  private func addition(_ index: Int) -> Lanes {
    Lanes(rebasing: additions[index * bottom.count..<(index + 1) * bottom.count])
  }

  @inline(__always) private mutating func nextPart(isAdditive: Bool) -> Lanes {
    guard isAdditive else {
      isCovered = true
      return bottom
    }
    if (additionCount + 1) * bottom.count > additions.count { growAdditions() }
    additionCount += 1
    return addition(additionCount - 1)
  }

  private mutating func growAdditions() {
    let larger = Lanes.allocate(capacity: 2 * (additionCount + 1) * bottom.count)
    _ = larger.initialize(fromContentsOf: additions[..<(additionCount * bottom.count)])
    if ownsAdditions { additions.deallocate() }
    additions = larger
    ownsAdditions = true
  }

  private func add(_ addend: Lanes, onto total: Lanes) {
    guard form.base == .quaternion else {
      for index in total.indices { total[index] += addend[index] }
      return
    }
    func load(_ part: Lanes, _ start: Int) -> SIMD4<Double> {
      SIMD4(part[start], part[start + 1], part[start + 2], part[start + 3])
    }
    let (left, right) = (load(total, 0), load(addend, 0))
    if rates != nil {
      let rate = Slerp.product(load(total, 4), right) + Slerp.product(left, load(addend, 4))
      for lane in 0..<4 { total[4 + lane] = rate[lane] }
    }
    let product = Slerp.composed(left, right)
    for lane in 0..<4 { total[lane] = product[lane] }
  }
}

extension ValueForm {
  @inline(never)
  fileprivate func finish(_ lanes: Lanes, rates: Lanes?, bounds numbers: [Double], side: Int8, isForDisplay: Bool) {
    func clamp(_ component: Int, _ low: Double, _ high: Double) {
      let value = lanes[component]
      lanes[component] = Self.clamp(value, low, high)
      guard let rates else { return }
      // A picosecond on, so that a value which rounding left a hair short of its bound counts as having arrived.
      let (heading, margin) = (rates[component] * Double(side), min(abs(rates[component]), 1e9) * 1e-12)
      let isStopped = (heading < 0 && value <= low + margin) || (heading > 0 && value >= high - margin)
      if isStopped || value < low - margin || value > high + margin { rates[component] = 0 }
    }
    convertToComponents(lanes, rates: rates, side: side)
    for component in 0..<componentCount {
      if base == .color { clamp(component, 0, 1) }
      guard bounds != nil else { continue }
      let (low, high) = bounds(of: component, in: numbers)
      clamp(component, low, high)
    }
    guard base == .integer, isForDisplay else { return }
    lanes[0] = Self.nearestInteger(lanes[0])
    rates?[0] = 0
  }
}
