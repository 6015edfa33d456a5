/// A damped oscillation, exp(-decay t) (cosineWeight cos(frequency t) + sineWeight sin(frequency t)).
///
/// It is evaluated without a branch or a library call, so that loops over springs vectorise. The exponential and the
/// tangent of the half angle are each a minimax ratio of short polynomials, and one division serves both. The error
/// is about 1e-12 of the weights, and the sine keeps its relative precision near 0, as critical damping needs.
@usableFromInline
package struct Oscillation: Sendable {
  /// Per second.
  @usableFromInline package var decay: Double
  /// Radians a second.
  @usableFromInline package var frequency: Double
  @usableFromInline package var cosineWeight: Double
  @usableFromInline package var sineWeight: Double

  @inlinable @inline(__always)
  package init(decay: Double, frequency: Double, cosineWeight: Double, sineWeight: Double) {
    self.decay = decay
    self.frequency = frequency
    self.cosineWeight = cosineWeight
    self.sineWeight = sineWeight
  }

  /// The change since time 0, and exactly 0 then. `seconds` is not negative.
  @inlinable @inline(__always)
  package func offset(at seconds: Double) -> Double { value(at: seconds) - cosineWeight }

  @inlinable @inline(__always)
  func value(at seconds: Double) -> Double {
    let envelope = Self.powerOfTwo(decay * seconds * -1.4426950408889634)
    let (sine, cosine) = Self.halfAngle(turns: frequency * seconds * (0.5 / .pi))
    let (sineSquared, cosineSquared) = (sine * sine, cosine * cosine)
    let wave = cosineWeight * (cosineSquared - sineSquared) + (sineWeight + sineWeight) * (sine * cosine)
    return wave * (envelope.numerator / (envelope.denominator * (cosineSquared + sineSquared)))
  }

  /// 2 to a power, as a ratio. It stops falling at 2^-200, well clear of slow subnormal numbers.
  @inlinable @inline(__always)
  static func powerOfTwo(_ exponent: Double) -> (numerator: Double, denominator: Double) {
    let bounded = exponent > -200 ? exponent : -200
    // The bias of a Double's exponent is added here, so that the low bits need only be moved into place.
    let shift = Maths.roundingShift + 1023
    let shifted = bounded + shift
    let x = bounded - (shifted - shift)
    let square = x * x
    let odd: Double = x * (0.3465735902798734 + square * 0.003963302926411789)
    let even: Double = 1 + square * (0.05147342609947964 + square * 0.00013725462544864956)
    return ((even + odd) * Double(bitPattern: shifted.bitPattern &<< 52), even - odd)
  }

  /// The sine and cosine of half an angle, both times the same unknown factor of about 1 in size.
  @inlinable @inline(__always)
  static func halfAngle(turns: Double) -> (sine: Double, cosine: Double) {
    let bounded = turns < 0x1p51 ? turns : 0x1p51
    let x = bounded - ((bounded + Maths.roundingShift) - Maths.roundingShift)
    let square = x * x
    let sineTail: Double = -3.984994062907075 + square * (0.8668326867476626 + square * -0.023400356720211336)
    let cosineTail: Double = -4.558331140166421 + square * (2.284350962189121 + square * -0.2041056060776068)
    return (x * (.pi + square * sineTail), 1 + square * cosineTail)
  }
}
