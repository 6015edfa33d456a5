import Timeline

/// Up to four numbers that an export interpolates together. A CSS colour is premultiplied, as browsers mix it.
typealias CurveValue = SIMD4<Double>

extension CurveValue {
  var numbers: [Double] { [x, y, z, w] }

  /// The largest difference between two values in any one number.
  func distance(to other: Self) -> Double {
    let change = self - other
    return Swift.max(abs(change.x), abs(change.y), abs(change.z), abs(change.w))
  }
}

/// Bounds the time and the size of one export, whatever the scene asks for.
final class TraceBudget {
  static var pointLimit: Int { 100_000 }

  private let subject: String
  private let remedy: String
  private var steps: Int
  private var points: Int

  /// Both limits grow with the scene, so that only what is unrolled can pass them. `passes` is how often each property
  /// may be traced.
  init(
    for sampler: TimelineSampler, passes: Int = 1, subject: String = "the CSS",
    remedy: String = "raise the tolerance, select fewer properties, or stop at an earlier time"
  ) {
    self.subject = subject
    self.remedy = remedy
    let size = passes * sampler.inspector.numberCount
    steps = 30_000_000 + 2000 * size
    points = Self.pointLimit + 32 * size
  }

  func spend(steps count: Int = 0, points pointCount: Int = 0) throws {
    steps = steps - count
    points = points - pointCount
    guard steps < 0 || points < 0 else { return }
    throw TimelineError(
      "\(subject) would pass the limit of \(steps < 0 ? "30 million samples" : "\(Self.pointLimit) points"); \(remedy)")
  }
}

/// Some components of one property, or a formula over several, as a function of time: what one property of an export
/// has to follow.
struct PropertyCurve {
  typealias Sample = Reading<CurveValue>
  typealias Input = (property: Int, components: [Int])

  enum Kind {
    case numbers
    /// The browser rounds it.
    case integer
    /// The browser keeps eight bits for each channel.
    case color
  }

  /// Times are kept to a microsecond, as browsers keep theirs.
  static var instant: Int64 { Ticks.perMicrosecond }
  /// The most that eight bits move a channel.
  static var colorRounding: Double { 0.5 / 255 }

  let sampler: TimelineSampler
  let name: String
  let inputs: [Input]
  let kind: Kind
  let budget: TraceBudget
  /// Makes the value from those of the inputs. Without it there is one input.
  var formula: (([CurveValue]) -> CurveValue)?

  /// The value at a time or, with a `side` of -1, the one that it arrives with. An angle is not wrapped.
  /// `cost` is how many animations are stacked there.
  func value(at time: Int64, side: Int8 = 0, cost: Int = 1) throws -> CurveValue {
    try budget.spend(steps: max(cost, inputs.count))
    var value =
      formula?(inputs.map { self.value(of: $0, at: time, side: side) }) ?? value(of: inputs[0], at: time, side: side)
    if kind == .color { value *= CurveValue(value.w, value.w, value.w, 1) }
    guard abs(value.x) + abs(value.y) + abs(value.z) + abs(value.w) < 1e15 else {
      throw TimelineError(
        "\(name.quoted) passes the limit of 1e15 for an exported value; scale it down or leave it out")
    }
    return value
  }

  private func value(of input: Input, at time: Int64, side: Int8) -> CurveValue {
    var value = CurveValue.zero
    sampler.inspector.withValue(of: input.property, at: time, side: side, wrapsAngles: false) { components in
      for (lane, component) in input.components.enumerated() { value[lane] = components[component] }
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
