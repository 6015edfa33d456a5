/// The shortest decimal that rounds to a number's magnitude, and of those the nearest, padded with zeros to 16 or 17
/// digits. Infinity counts as the largest number, and NaN as 0.
///
/// Both ways to it scale by the power of ten that makes the rounding interval between one and ten units wide. It then
/// holds at most one multiple of ten, and failing that, one of the two nearest integers.
struct ShortestDecimal {
  typealias Powers = BufferView<(high: UInt64, low: UInt64)>

  var significand: UInt64
  var exponent: Int

  /// One product decides, unless it lands too near a boundary to tell. `powers` is `PowersOfTen.significands`.
  @inline(__always) init(_ value: Double, powers: Powers) {
    let field = Int(truncatingIfNeeded: value.bitPattern >> 52) & 0x7ff
    let (tens, shift) = Self.scaling(twos: field &- 1075, isLopsided: false)
    let power = powers[0 &- tens &- PowersOfTen.range.lowerBound]
    let scaled = PowersOfTen.multiply(power, by: (value.significandBitPattern | 1 << 52) &<< shift)
    let tenBelow = scaled.high / 10 &* 10
    // With 60 bits after the point, and each less than two too small.
    let (past, reach) = ((scaled.high &- tenBelow) &* (1 << 60) &+ scaled.low >> 4, power.high &>> (5 &- shift))
    let (missBelow, missAbove) = (past &- reach, 10 << 60 &- past &- reach)
    let isClear = missBelow &+ 2 > 4 && missAbove &+ 2 > 4 && scaled.low &- 1 << 63 &+ 2 > 4
    guard _fastPath(isClear && value.significandBitPattern != 0 && field != 0 && field != 0x7ff) else {
      let exact = Self(exactly: value)
      significand = exact.significand
      exponent = exact.exponent
      return
    }
    let fitsAbove = Self.bit(10 << 60 &- past < reach)
    let hasTen = 0 &- (Self.bit(past < reach) | fitsAbove)
    significand = (tenBelow &+ 10 &* fitsAbove) & hasTen | (scaled.high &+ scaled.low >> 63) & ~hasTen
    exponent = tens
  }

  /// Giulietti's Schubfach method, which scales both ends of the interval too.
  @inline(never) init(exactly value: Double) {
    significand = 0
    exponent = -15
    guard abs(value) > 0 else { return }
    let number = min(abs(value), .greatestFiniteMagnitude)
    let field = Int(truncatingIfNeeded: number.bitPattern >> 52)
    let binary = field == 0 ? number.significandBitPattern : number.significandBitPattern | 1 << 52
    // Below a power of two the neighbour is half as far, and the interval three quarters as wide.
    let isLopsided = number.significandBitPattern == 0 && field > 1
    let (tens, shift) = Self.scaling(twos: max(field, 1) &- 1075, isLopsided: isLopsided)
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

    let (below, tenBelow) = (exact / 4, exact / 40 &* 10)
    if 4 &* tenBelow &+ 40 <= highest {
      significand = tenBelow &+ 10
    } else if 4 &* tenBelow >= lowest {
      significand = tenBelow
    } else {
      let isNearerAbove = exact & 3 &+ below & 1 > 2
      significand = below &+ Self.bit(4 &* below &+ 4 <= highest && (4 &* below < lowest || isNearerAbove))
    }
    exponent = tens
    while significand < 1_000_000_000_000_000 {
      significand = significand &* 10
      exponent = exponent &- 1
    }
  }

  /// Exactly 17 digits, and how many of them come before the point.
  @inline(__always) var padded: (digits: UInt64, wholeCount: Int) {
    let isShort = (significand &- 10_000_000_000_000_000) >> 63
    return (significand &* (1 &+ 9 &* isShort), exponent &+ 17 &- Int(truncatingIfNeeded: isShort))
  }

  /// The power of ten to divide by, and the shift of 1 to 4 that leaves the product's point between its two words.
  @inline(__always) private static func scaling(twos: Int, isLopsided: Bool) -> (tens: Int, shift: UInt64) {
    let tens = (twos &* 1_262_611 &- (isLopsided ? 524_031 : 0)) >> 22
    return (tens, UInt64(truncatingIfNeeded: twos &+ PowersOfTen.binaryExponent(0 &- tens) &+ 1))
  }

  /// Tests are combined as bits, because a processor cannot predict them.
  @inline(__always) private static func bit(_ condition: Bool) -> UInt64 { condition ? 1 : 0 }
}
