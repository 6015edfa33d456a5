/// Up to four numbers that CSS interpolates together. A colour is premultiplied, as browsers mix it.
typealias CurveValue = SIMD4<Double>

extension CurveValue {
  /// The largest difference between two values in any one number.
  func distance(to other: Self) -> Double {
    let change = self - other
    return Swift.max(abs(change.x), abs(change.y), abs(change.z), abs(change.w))
  }
}

/// Bounds the time and the size of one export, whatever the scene asks for.
final class TraceBudget {
  static var pointLimit: Int { 100_000 }

  private var steps: Int
  private var points: Int

  /// Both limits grow with the scene, so that only what is unrolled can pass them.
  init(for sampler: TimelineSampler) {
    let size = sampler.store.segments.numbers.count
    (steps, points) = (30_000_000 + 2000 * size, Self.pointLimit + 32 * size)
  }

  func spend(steps count: Int = 0, points pointCount: Int = 0) throws {
    (steps, points) = (steps - count, points - pointCount)
    guard steps < 0 || points < 0 else { return }
    throw TimelineError(
      "the CSS would pass the limit of \(steps < 0 ? "30 million samples" : "\(Self.pointLimit) points"); "
        + "raise the tolerance, select fewer properties, or stop at an earlier time")
  }
}

/// Some components of one property as a function of time: what one CSS property has to follow.
struct PropertyCurve {
  typealias Sample = Reading<CurveValue>

  enum Kind {
    case numbers
    /// The browser rounds it.
    case integer
    /// The browser keeps eight bits for each channel.
    case color
  }

  /// Times are kept to a microsecond, as browsers keep theirs.
  static var instant: Int64 { AnimationTime.ticksPerSecond / 1_000_000 }
  /// The most that eight bits move a channel.
  static var colorRounding: Double { 0.5 / 255 }

  let sampler: TimelineSampler
  let name: String
  let property: Int
  let components: [Int]
  let kind: Kind
  let budget: TraceBudget

  /// The value at a time or, with a `side` of -1, the one that it arrives with. An angle is not wrapped.
  /// `cost` is how many animations are stacked there.
  func value(at time: Int64, side: Int8 = 0, cost: Int = 1) throws -> CurveValue {
    try budget.spend(steps: cost)
    let form = sampler.tracks.form(of: property)
    var value = Blend.with(form, observer: IgnoredBoundaries()) { blend in
      var value = CurveValue.zero
      sampler.tracks.walk(property, at: ClockReading(ticks: time, side: side), &blend)
      if form.base == .angle, form.bounds == nil {
        blend.combine()
      } else {
        blend.finish(bounds: sampler.tracks.boundNumbers, side: 0, isForDisplay: true)
      }
      for lane in components.indices { value[lane] = blend.bottom[components[lane]] }
      return value
    }
    if kind == .color { value *= CurveValue(value.w, value.w, value.w, 1) }
    guard abs(value.x) + abs(value.y) + abs(value.z) + abs(value.w) < 1e15 else {
      throw TimelineError("\(name.quoted) passes the limit of 1e15 for a value in CSS; scale it down or leave it out")
    }
    return value
  }

  /// What a keyframe holds once `value` has been written with so many decimals.
  func written(_ value: CurveValue, decimals: Int) -> CurveValue {
    guard kind == .color else {
      return CurveValue((0..<4).map { value[$0].rounded(decimals: kind == .integer ? 0 : decimals) })
    }
    let alpha = min(max(value.w, 0), 1).rounded(decimals: 4)
    var channels = CurveValue(Self.bytes(of: value) / 255 * alpha)
    channels.w = alpha
    return channels
  }

  /// What a browser shows for an interpolated value, but for the eight bits of a colour.
  func shown(_ value: CurveValue) -> CurveValue {
    switch kind {
    case .numbers: return value
    case .integer: return CurveValue(ValueForm.nearestInteger(value.x), 0, 0, 0)
    case .color:
      guard value.w > 0 else { return .zero }
      return value.clamped(lowerBound: .zero, upperBound: CurveValue(repeating: min(value.w, 1)))
    }
  }

  /// The straight channels of a colour, from 0 to 255.
  static func bytes(of color: CurveValue) -> CurveValue {
    guard color.w > 0 else { return .zero }
    return ((color / color.w).clamped(lowerBound: .zero, upperBound: .one) * 255).rounded(.toNearestOrEven)
  }
}

extension Double {
  /// The fewest decimals, up to 15, at which rounding moves a number by no more than this.
  package var decimalsToKeep: Int { (0..<15).first { 0.5 / Maths.pow(10, Double($0)) <= self } ?? 15 }

  func rounded(decimals: Int) -> Double {
    let scale = Maths.pow(10, Double(decimals))
    return abs(self * scale) < 0x1p52 ? (self * scale).rounded() / scale + 0 : self
  }
}
