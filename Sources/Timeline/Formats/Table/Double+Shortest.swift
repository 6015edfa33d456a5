extension Double {
  /// The shortest decimal that rounds to this positive finite number, and of those the nearest. It may end in zeros.
  ///
  /// This is Giulietti's Schubfach method: scale by the power of ten that makes the rounding interval between one and
  /// ten units wide. It then holds at most one multiple of ten, and failing that, one of the two nearest integers.
  @inline(__always) var shortestDecimal: (significand: UInt64, exponent: Int) {
    let field = Int(truncatingIfNeeded: bitPattern >> 52)
    let binary = field == 0 ? significandBitPattern : significandBitPattern | 1 << 52
    let twos = Swift.max(field, 1) &- 1075
    // Below a power of two the neighbour is half as far, and the interval three quarters as wide.
    let isLopsided = significandBitPattern == 0 && field > 1
    let tens = (twos &* 1_262_611 &- (isLopsided ? 524_031 : 0)) >> 22
    let shift = UInt64(truncatingIfNeeded: twos &+ PowersOfTen.binaryExponent(0 &- tens) &+ 1)
    var power = PowersOfTen.significands[0 &- tens &- PowersOfTen.range.lowerBound]
    power.low &+= tens > 0 || tens < -55 ? 1 : 0

    // In quarter units, made odd if inexact, so that comparing with an even number is exact.
    @inline(__always) func scaled(_ quarters: UInt64) -> UInt64 {
      let product = PowersOfTen.multiply(power, by: quarters &<< shift)
      return product.high | (product.low > 1 ? 1 : 0)
    }
    // A tie rounds to an even significand, so only those own the ends of their interval.
    let lowest = scaled(4 &* binary &- (isLopsided ? 1 : 2)) &+ binary & 1
    let highest = scaled(4 &* binary &+ 2) &- binary & 1
    let exact = scaled(4 &* binary)

    // The tests are combined as bits, because a processor cannot predict them.
    @inline(__always) func bit(_ condition: Bool) -> UInt64 { condition ? 1 : 0 }
    let (below, tenBelow) = (exact / 4, exact / 40 &* 10)
    let isNearerAbove = bit(exact & 3 &+ below & 1 > 2)
    let nearest = below &+ (bit(4 &* below &+ 4 <= highest) & (bit(4 &* below < lowest) | isNearerAbove))
    let fitsAbove = bit(4 &* tenBelow &+ 40 <= highest)
    let hasTen = 0 &- (bit(4 &* tenBelow >= lowest) | fitsAbove)
    return ((tenBelow &+ 10 &* fitsAbove) & hasTen | nearest & ~hasTen, tens)
  }
}
