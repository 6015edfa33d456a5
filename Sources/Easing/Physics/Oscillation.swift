/// A damped oscillation, exp(-decay t) (cosineWeight cos(frequency t) + sineWeight sin(frequency t)).
///
/// It is evaluated without a branch or a library call, so that loops over springs vectorise. The exponential and the
/// tangent of the half angle are each a minimax ratio of short polynomials, and one division serves both. The error
/// is about 1e-12 of the weights, and the sine keeps its relative precision near 0, as heavy damping needs.
///
/// A batch runs each step as a loop of its own, since one long chain stalls the processor.
@usableFromInline
package struct Oscillation: BitwiseCopyable, Sendable {
  @usableFromInline package typealias Envelope = (numerator: Double, denominator: Double)
  /// The sine and cosine of half the phase, both times the same unknown factor of about 1 in size.
  @usableFromInline package typealias HalfAngle = (sine: Double, cosine: Double)

  /// Of the envelope in a second, so never positive.
  @usableFromInline package var doublings: Double
  /// In a second.
  @usableFromInline package var turns: Double
  @usableFromInline package var cosineWeight: Double
  @usableFromInline package var sineWeight: Double

  @inlinable @inline(__always)
  package init(doublings: Double, turns: Double, cosineWeight: Double, sineWeight: Double) {
    self.doublings = doublings
    self.turns = turns
    self.cosineWeight = cosineWeight
    self.sineWeight = sineWeight
  }

  /// `decay` is per second, and `frequency` in radians a second.
  @inlinable @inline(__always)
  package init(decay: Double, frequency: Double, cosineWeight: Double, sineWeight: Double) {
    self.init(
      doublings: decay * Maths.doublingsPerDecay, turns: frequency * (0.5 / .pi), cosineWeight: cosineWeight,
      sineWeight: sineWeight)
  }

  /// The change since time 0, and exactly 0 then. `seconds` is not negative.
  @inlinable @inline(__always)
  package func offset(at seconds: Double) -> Double { offset(ofValue: value(at: seconds)) }

  @inlinable @inline(__always)
  package func offset(ofValue value: Double) -> Double { value - cosineWeight }

  @inlinable @inline(__always)
  func value(at seconds: Double) -> Double {
    let (fraction, power) = Maths.splitPowerOfTwo(doublings * seconds)
    return value(Self.envelope(fraction: fraction, power: power), Self.halfAngle(phase: phase(at: seconds)))
  }

  /// In turns, from -0.5 to 0.5.
  @inlinable @inline(__always)
  package func phase(at seconds: Double) -> Double { Self.phase(turns: turns * seconds) }

  @inlinable @inline(__always)
  static func phase(turns: Double) -> Double {
    let bounded = turns < 0x1p51 ? turns : 0x1p51
    return bounded - ((bounded + Maths.roundingShift) - Maths.roundingShift)
  }

  @inlinable @inline(__always)
  package static func envelope(fraction: Double, power: Double) -> Envelope {
    let (odd, even) = envelopeParts(fraction: fraction)
    return ((even + odd) * power, even - odd)
  }

  /// 2^x is (even + odd) / (even - odd), for x within a half of 0.
  @inlinable @inline(__always)
  static func envelopeParts(fraction x: Double) -> (odd: Double, even: Double) {
    let square = x * x
    let odd: Double = x * (0.3465735902798734 + square * 0.003963302926411789)
    let even: Double = 1 + square * (0.05147342609947964 + square * 0.00013725462544864956)
    return (odd, even)
  }

  @inlinable @inline(__always)
  package static func halfAngle(phase x: Double) -> HalfAngle {
    let square = x * x
    let sineTail: Double = -3.984994062907075 + square * (0.8668326867476626 + square * -0.023400356720211336)
    let cosineTail: Double = -4.558331140166421 + square * (2.284350962189121 + square * -0.2041056060776068)
    return (x * (.pi + square * sineTail), 1 + square * cosineTail)
  }

  @inlinable @inline(__always)
  package func value(_ envelope: Envelope, _ angle: HalfAngle) -> Double {
    let (sineSquared, cosineSquared) = (angle.sine * angle.sine, angle.cosine * angle.cosine)
    let wave = cosineWeight * (cosineSquared - sineSquared) + (sineWeight + sineWeight) * (angle.sine * angle.cosine)
    return wave * (envelope.numerator / (envelope.denominator * (cosineSquared + sineSquared)))
  }
}
