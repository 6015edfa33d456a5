/// A property's stack while it is summed from the bottom up: the last replacing value, and the sum of the additions
/// above it. Keeping the two apart lets finished additions be folded into one number without changing any bit.
///
/// Each of the three parts holds the lanes and then, if they are wanted, their rates.
struct Blend {
  let form: ValueForm
  let wantsRates: Bool
  let bottom: Lanes
  let sum: Lanes
  private let term: Lanes
  /// Whether anything has replaced what lay under it.
  var hasReplaced = false
  var hasSum = false
  /// Whether anything that shows is changing.
  var isMoving = false

  /// Lends `body` a blend on the stack (on the heap for a vector of more than about twenty numbers).
  @inline(__always) static func with<Result>(_ form: ValueForm, rates: Bool, _ body: (inout Blend) -> Result) -> Result
  {
    let size = Int(form.laneCount) * (rates ? 2 : 1)
    return withUnsafeTemporaryAllocation(of: Double.self, capacity: 3 * size) { memory in
      memory.initialize(repeating: 0)
      func part(_ index: Int) -> Lanes { Lanes(rebasing: memory[index * size..<(index + 1) * size]) }
      var blend = Blend(form: form, wantsRates: rates, bottom: part(0), sum: part(1), term: part(2))
      return body(&blend)
    }
  }

  /// The rates of the bottom value, and of the whole once `combine` has been called.
  var rates: Lanes? { rates(of: bottom) }

  private func rates(of part: Lanes) -> Lanes? { wantsRates ? Lanes(rebasing: part[Int(form.laneCount)...]) : nil }

  /// Stacks what `write` puts in the lanes and rates that it is given.
  @inline(__always) mutating func stack(isAdditive: Bool, isMoving: Bool, _ write: (Lanes, Lanes?) -> Void) {
    let target = !isAdditive ? bottom : hasSum ? term : sum
    write(target, rates(of: target))
    if isAdditive, hasSum { add(term, onto: sum) }
    self.isMoving = isMoving || (isAdditive && self.isMoving)
    hasReplaced = hasReplaced || !isAdditive
    hasSum = isAdditive
  }

  /// Stacks a value that does not change.
  @inline(never) mutating func stack(_ numbers: [Double], at start: Int, isAdditive: Bool) {
    let count = Int(form.laneCount)
    stack(isAdditive: isAdditive, isMoving: false) { lanes, rates in
      for lane in 0..<count { lanes[lane] = numbers[start + lane] }
      rates?.update(repeating: 0)
    }
  }

  /// Leaves the whole in `bottom`.
  mutating func combine() {
    if hasSum { add(sum, onto: bottom) }
    hasSum = false
  }

  @inline(never) private func add(_ addend: Lanes, onto total: Lanes) {
    guard form.base == .quaternion else {
      for index in total.indices { total[index] += addend[index] }
      return
    }
    func load(_ part: Lanes, _ start: Int) -> SIMD4<Double> {
      SIMD4(part[start], part[start + 1], part[start + 2], part[start + 3])
    }
    let (left, right) = (load(total, 0), load(addend, 0))
    if wantsRates {
      let rate = Slerp.product(load(total, 4), right) + Slerp.product(left, load(addend, 4))
      for lane in 0..<4 { total[4 + lane] = rate[lane] }
    }
    let product = Slerp.product(left, right)
    for lane in 0..<4 { total[lane] = product[lane] }
    Slerp.normalize(total)
  }

  /// Leaves the components of the whole in `bottom`, within their bounds. Integers are rounded if `isForDisplay`;
  /// an animation that takes over starts from the unrounded number, so that retargeting does not stall it.
  @inline(never) mutating func finish(bounds numbers: [Double], side: Int8, isForDisplay: Bool) {
    combine()
    guard !form.showsLanes else { return }
    form.convertToComponents(bottom, rates: rates)
    for component in 0..<Int(form.componentCount) {
      if form.base == .color { clamp(component, 0, 1, side: side) }
      guard form.bounds >= 0 else { continue }
      let index = Int(form.bounds) + 2 * component
      clamp(component, numbers[index], numbers[index + 1], side: side)
    }
    if form.base == .integer, isForDisplay {
      bottom[0] = ValueForm.nearestInteger(bottom[0])
      rates?[0] = 0
    }
  }

  private func clamp(_ component: Int, _ low: Double, _ high: Double, side: Int8) {
    let value = bottom[component]
    // Written so that not-a-number, which converting a huge colour can give, comes out as the low bound.
    bottom[component] = value > low ? min(value, high) : low
    guard let rates else { return }
    // A picosecond on, so that a value which rounding left a hair short of its bound counts as having arrived.
    let (heading, margin) = (rates[component] * Double(side), min(abs(rates[component]), 1e9) * 1e-12)
    let isStopped = (heading < 0 && value <= low + margin) || (heading > 0 && value >= high - margin)
    if isStopped || value < low - margin || value > high + margin { rates[component] = 0 }
  }
}
