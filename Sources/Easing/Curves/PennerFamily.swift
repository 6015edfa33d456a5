/// The ease-in of each Penner family over 0...1, with the constants of easings.net.
///
/// `isHalf` says that it serves as half of an ease-in-out, where back and elastic have other constants.
@usableFromInline
package enum PennerFamily: UInt8, BitwiseCopyable, CaseIterable, Sendable {
  case sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce

  /// Expo and elastic double ten times over their length.
  private static let growth = 10 * 0.6931471805599453

  @inlinable static func overshoot(isHalf: Bool) -> Double { isHalf ? 1.70158 * 1.525 : 1.70158 }

  @inlinable static func elasticTurns(isHalf: Bool) -> Double { isHalf ? 10 / 4.5 : 10 / 3 }

  private static func elasticFrequency(isHalf: Bool) -> Double { 20 * .pi / (isHalf ? 4.5 : 3) }

  /// Bounce is four parabolas, measured in elevenths of its length: where each begins, and half its width.
  private static var arcs: [(start: Double, radius: Double)] { [0, 0.1, 0.3, 0.7].map(arc(at:)) }

  @inlinable @inline(__always) static func arc(at x: Double) -> (start: Double, radius: Double) {
    let elevenths = 11 * x
    let start: Double = (elevenths >= 1 ? 1 : 0) + (elevenths >= 3 ? 2 : 0) + (elevenths >= 7 ? 4 : 0)
    return (start, (start + 1) / 2)
  }

  /// With the maths library's precision.
  package func value(at x: Double, isHalf: Bool) -> Double {
    switch self {
    case .sine: 1 - Maths.cos(x * .pi / 2)
    case .expo: Maths.expm1(Self.growth * x) / 1023
    case .elastic: Maths.exp(Self.growth * (x - 1)) * Maths.cos(Self.elasticFrequency(isHalf: isHalf) * (x - 1))
    default: quickValue(at: x, isHalf: isHalf)
    }
  }

  /// Within 2e-13, with no branch or library call once the family is known, so that a loop over it vectorises.
  @inlinable @inline(__always) package func quickValue(at x: Double, isHalf: Bool) -> Double {
    switch self {
    case .sine:
      let square = (x * (.pi / 4)) * (x * (.pi / 4))
      let sinc = Maths.sincOfSquare(square)
      return 2 * square * sinc * sinc
    case .quad: return x * x
    case .cubic: return x * x * x
    case .quart: return (x * x) * (x * x)
    case .quint: return (x * x) * (x * x) * x
    case .expo: return Maths.exp2Minus1(10 * x) * (1.0 / 1023)
    case .circ: return 1 - Maths.root((1 - x) * (1 + x))
    case .back: return x * x * (x + Self.overshoot(isHalf: isHalf) * (x - 1))
    case .elastic:
      let angle = 2 * .pi * (0.25 - abs(Oscillation.phase(turns: Self.elasticTurns(isHalf: isHalf) * (1 - x))))
      return (1 + Maths.exp2Minus1(10 * (x - 1))) * angle * Maths.sincOfSquare(angle * angle)
    case .bounce:
      let arc = Self.arc(at: x)
      let along = 11 * x - arc.start
      return along * (2 * arc.radius - along) / 16
    }
  }

  var name: String {
    ["sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"][Int(rawValue)]
  }

  func slope(at x: Double, isHalf: Bool, fromLeft: Bool) -> Double {
    switch self {
    case .sine: return Maths.sin(x * .pi / 2) * .pi / 2
    case .quad: return 2 * x
    case .cubic: return 3 * x * x
    case .quart: return 4 * x * x * x
    case .quint: return 5 * (x * x) * (x * x)
    case .expo: return Self.growth * Maths.exp(Self.growth * x) / 1023
    case .circ: return x / ((1 - x) * (1 + x)).squareRoot()
    case .back: return x * (3 * x + Self.overshoot(isHalf: isHalf) * (3 * x - 2))
    case .elastic:
      let frequency = Self.elasticFrequency(isHalf: isHalf)
      let angle = frequency * (x - 1)
      return Maths.exp(Self.growth * (x - 1)) * (Self.growth * Maths.cos(angle) - frequency * Maths.sin(angle))
    case .bounce:
      let arc = Self.arc(at: x + (fromLeft ? -Maths.jumpTolerance : Maths.jumpTolerance))
      return (arc.start + arc.radius - 11 * x) * 11 / 8
    }
  }

  /// In no order.
  func turningPoints(isHalf: Bool) -> [Double] {
    switch self {
    case .back:
      let overshoot = Self.overshoot(isHalf: isHalf)
      return [2 * overshoot / (3 * (overshoot + 1))]
    case .elastic:
      let frequency = Self.elasticFrequency(isHalf: isHalf)
      let lead = Maths.atan2(Self.growth, frequency)
      return Array(stride(from: 1 - (.pi - lead) / frequency, to: 0, by: -.pi / frequency))
    case .bounce: return corners + Self.arcs.dropLast().map { ($0.start + $0.radius) / 11 }
    default: return []
    }
  }

  var corners: [Double] { self == .bounce ? Self.arcs.dropFirst().map { $0.start / 11 } : [] }
}
