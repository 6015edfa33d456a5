/// A family of motions. Its value is a constant plus multiples of a few curves, so only the curves' parameters need a
/// search. The first parameter is the start, and the second the logarithm of a length of time.
enum MotionModel {
  case tween(EasingCurve)
  /// Further parameters: the handles' places in time, as angles whose squared sines they are.
  case bezier
  case criticalSpring
  /// A further parameter: the damping ratio.
  case spring(hasVelocity: Bool)
  case decay

  static var all: [MotionModel] {
    [.linear, .ease, .easeIn, .easeOut, .easeInOut].map(tween)
      + [.decay, .criticalSpring, .spring(hasVelocity: false), .spring(hasVelocity: true), .bezier]
  }

  /// How many numbers a fit finds.
  var unknownCount: Int {
    switch self {
    case .tween, .decay, .criticalSpring: 4
    case .spring(let hasVelocity): hasVelocity ? 6 : 5
    case .bezier: 8
    }
  }

  /// By how many variances of the noise it must beat the simplest models. Chance alone gains about one for each further
  /// unknown, and seldom these.
  var handicap: Double {
    switch self {
    case .tween, .decay: 0
    // Near critical damping a slight change of the ratio hides a larger one of the response, so it is hardly favoured.
    case .criticalSpring: 3
    case .spring(let hasVelocity): hasVelocity ? 18 : 4
    case .bezier: 24
    }
  }

  var family: MotionFit.Model {
    switch self {
    case .tween, .bezier: .bezier
    case .criticalSpring, .spring: .spring
    case .decay: .decay
    }
  }

  /// Whether a start before the first row can be told from one at it.
  var showsEarlyStart: Bool {
    switch self {
    case .criticalSpring, .spring(hasVelocity: false): true
    case .tween(let easing): !easing.isLinear
    case .bezier, .decay, .spring(hasVelocity: true): false
    }
  }

  /// Where to search from, for a motion that is half way at 0 and rises through its middle three fifths in 1.
  var guesses: [[Double]] {
    func grid(lengths: [Double], halfWayAt shares: [Double], _ others: [[Double]] = [[]]) -> [[Double]] {
      lengths.flatMap { length in shares.flatMap { share in others.map { [-share * length, Maths.log(length)] + $0 } } }
    }
    switch self {
    case .tween: return grid(lengths: [1.7, 2.1, 2.6], halfWayAt: [0.3, 0.4, 0.5, 0.65])
    case .decay: return grid(lengths: [0.7, 1], halfWayAt: [0.5, 0.7])
    case .criticalSpring: return grid(lengths: [2.4, 2.9, 3.5], halfWayAt: [0.27])
    case .spring(let hasVelocity):
      return grid(
        lengths: [1.5, 2, 2.6, 3.2, 3.7, 4.2, 4.7, 5.3, 6, 7, 9, 12],
        halfWayAt: hasVelocity ? [0.07, 0.15, 0.24] : [0.22, 0.27],
        [[0.05], [0.2], [0.45], [0.75], [1.4]])
    case .bezier:
      return grid(
        lengths: [1.7, 2.5, 4, 6, 10], halfWayAt: [0.12, 0.25, 0.5, 0.75],
        [[0.6, 0.95], [0.45, 0.3], [0.9, 0.6], [1.1, 1.2]])
    }
  }

  /// The curves at each time, after the constant.
  func curves(_ parameters: [Double], at times: [Double]) -> [[Double]] {
    let (start, length) = (parameters[0], Self.length(parameters))
    func progress(_ time: Double) -> Double { min(max((time - start) / length, 0), 1) }
    switch self {
    case .tween(let easing): return [times.map { easing.value(at: progress($0)) }]
    case .decay: return [times.map { -Maths.expm1(-max($0 - start, 0) / length) }]
    case .bezier:
      let (x1, x2) = Self.handleTimes(parameters)
      let weights = times.map { BezierWeights.at(progress($0), x1: x1, x2: x2) }
      return [weights.map(\.rest), weights.map(\.handles.x), weights.map(\.handles.y)]
    case .criticalSpring, .spring:
      let spring = SpringModel(response: length, dampingRatio: Self.dampingRatio(parameters))
      let released = times.map { 1 + spring.value(at: $0 - start, displacement: -1) }
      guard case .spring(hasVelocity: true) = self else { return [released] }
      return [released, times.map { spring.value(at: $0 - start, displacement: 0, velocity: 1) }]
    }
  }

  static func length(_ parameters: [Double]) -> Double { Maths.exp(min(max(parameters[1], -7), 9)) }

  static func dampingRatio(_ parameters: [Double]) -> Double { parameters.count > 2 ? abs(parameters[2]) : 1 }

  static func handleTimes(_ parameters: [Double]) -> (Double, Double) {
    let (first, second) = (Maths.sin(parameters[2]), Maths.sin(parameters[3]))
    return (first * first, second * second)
  }
}
