#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#elseif canImport(Android)
  import Android
#elseif canImport(WASILibc)
  import WASILibc
#elseif canImport(ucrt)
  import ucrt
#endif

/// The C maths library under one name on every platform, and the inlined pieces that batch loops use in its place.
@usableFromInline
package enum Maths {
  @usableFromInline package static func sin(_ x: Double) -> Double { cSin(x) }
  @usableFromInline package static func cos(_ x: Double) -> Double { cCos(x) }
  @usableFromInline package static func cbrt(_ x: Double) -> Double { cCbrt(x) }
  @usableFromInline package static func exp(_ x: Double) -> Double { cExp(x) }
  @usableFromInline package static func expm1(_ x: Double) -> Double { cExpm1(x) }
  @usableFromInline package static func log(_ x: Double) -> Double { cLog(x) }
  @usableFromInline package static func log1p(_ x: Double) -> Double { cLog1p(x) }
  @usableFromInline package static func atan2(_ y: Double, _ x: Double) -> Double { cAtan2(y, x) }
  @usableFromInline package static func pow(_ x: Double, _ y: Double) -> Double { cPow(x, y) }

  /// sin(x) / x from the square of x, within 1e-13 for |x| up to pi / 2, and exactly 1 at 0. A minimax fit.
  @inlinable @inline(__always)
  package static func sincOfSquare(_ x2: Double) -> Double {
    let x4 = x2 * x2
    let low: Double = -0.16666666666528399 + x2 * 0.008333333322429873
    let middle: Double = -0.00019841266976728072 + x2 * 2.7556972994854458e-06
    let high: Double = -2.503092473115288e-08 + x2 * 1.5419452811799958e-10
    return 1 + x2 * (low + x4 * (middle + x4 * high))
  }

  /// 2^x - 1 for x up to 1000, within 3e-15 of its size, and exactly 0 at 0. A Chebyshev fit between whole powers.
  @inlinable @inline(__always)
  package static func exp2Minus1(_ x: Double) -> Double { exp2Minus1(split: splitPowerOfTwo(x)) }

  @inlinable @inline(__always)
  static func exp2Minus1(split: (rest: Double, power: Double)) -> Double {
    let (rest, power) = split
    let square = rest * rest
    let first: Double = 0.6931471805599462 + rest * 0.24022650695910075
    let second: Double = 0.05550410866465167 + rest * 0.009618129107618665
    let third: Double = 0.0013333558200794592 + rest * 0.00015403530424776529
    let fourth: Double = 1.5252672924850737e-05 + rest * 1.3215451633221434e-06
    let fifth: Double = 1.0205905413765595e-07 + rest * 7.070977866508138e-09
    let tail: Double = third + square * (fourth + square * fifth)
    return power * rest * (first + square * second + square * square * tail) + (power - 1)
  }

  /// Powers of two stop falling at 2^-200, well clear of slow subnormal numbers.
  @inlinable @inline(__always)
  static func boundedExponent(_ x: Double) -> Double { x > -200 ? x : -200 }

  /// 2^x as 2^rest, with `rest` within a half of 0, times a whole power of two.
  @inlinable @inline(__always)
  package static func splitPowerOfTwo(_ x: Double) -> (rest: Double, power: Double) {
    let bounded = boundedExponent(x)
    // The bias of a Double's exponent is added here, so that the low bits need only be moved into place.
    let shift = roundingShift + 1023
    let shifted = bounded + shift
    return (bounded - (shifted - shift), Double(bitPattern: shifted.bitPattern &<< 52))
  }

  /// The nearest whole number, a half going to the even one, without the library call of `rounded()`.
  @inlinable @inline(__always)
  package static func nearestWhole(_ x: Double) -> Double {
    let shift = Double(signOf: x, magnitudeOf: abs(x) < 0x1p52 ? 0x1p52 : 0)
    return (x + shift) - shift
  }

  /// `isNaN` as one comparison. The standard library's takes the bits apart.
  @inlinable @inline(__always)
  package static func isNaN(_ x: Double) -> Bool { !(x == x) }

  /// The root, or 0 for a negative number. A bare `squareRoot()` keeps a branch for those, and does not vectorise.
  @inlinable @inline(__always)
  package static func root(_ x: Double) -> Double { abs(x > 0 ? x : 0).squareRoot() }

  /// Adding this to a number below 2^51 in size rounds it to a whole one, which the sum's low bits then hold.
  /// Unlike `rounded()`, that needs no library call on baseline x86-64, so it vectorises.
  @inlinable @inline(__always)
  package static var roundingShift: Double { 0x1.8p52 }

  /// Turns a natural rate of decay into doublings.
  @inlinable @inline(__always)
  static var doublingsPerDecay: Double { -1.4426950408889634 }

  /// How far from a jump a progress still counts as on it: a progress is a product of rounded numbers.
  @inlinable @inline(__always)
  static var jumpTolerance: Double { 4 * .ulpOfOne }
}

// Inside `Maths` its own members hide the C functions.
private func cSin(_ x: Double) -> Double { sin(x) }
private func cCos(_ x: Double) -> Double { cos(x) }
private func cCbrt(_ x: Double) -> Double { cbrt(x) }
private func cExp(_ x: Double) -> Double { exp(x) }
private func cExpm1(_ x: Double) -> Double { expm1(x) }
private func cLog(_ x: Double) -> Double { log(x) }
private func cLog1p(_ x: Double) -> Double { log1p(x) }
private func cAtan2(_ y: Double, _ x: Double) -> Double { atan2(y, x) }
private func cPow(_ x: Double, _ y: Double) -> Double { pow(x, y) }
