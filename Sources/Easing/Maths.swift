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
  @usableFromInline package static func acos(_ x: Double) -> Double { cAcos(x) }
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

  /// Adding this to a number below 2^51 in size rounds it to a whole one, which the sum's low bits then hold.
  /// Unlike `rounded()`, that needs no library call on baseline x86-64, so it vectorises.
  @inlinable @inline(__always)
  static var roundingShift: Double { 0x1.8p52 }

  /// How far from a jump a progress still counts as on it: a progress is a product of rounded numbers.
  static var jumpTolerance: Double { 4 * .ulpOfOne }
}

// Inside `Maths` its own members hide the C functions.
private func cSin(_ x: Double) -> Double { sin(x) }
private func cCos(_ x: Double) -> Double { cos(x) }
private func cAcos(_ x: Double) -> Double { acos(x) }
private func cCbrt(_ x: Double) -> Double { cbrt(x) }
private func cExp(_ x: Double) -> Double { exp(x) }
private func cExpm1(_ x: Double) -> Double { expm1(x) }
private func cLog(_ x: Double) -> Double { log(x) }
private func cLog1p(_ x: Double) -> Double { log1p(x) }
private func cAtan2(_ y: Double, _ x: Double) -> Double { atan2(y, x) }
private func cPow(_ x: Double, _ y: Double) -> Double { pow(x, y) }
