/// Writes numbers as text into memory. Each method returns the end of what it wrote.
///
/// Digits are stored eight at a time, so `room` bytes must be writable, though fewer are kept. Nothing reads `-0`
/// or has trailing zeros, but for the `.0` that `keepsPoint` puts after a whole number.
/// An infinity is written as the largest number, and NaN as 0.
enum DecimalWriter {
  typealias Cursor = UnsafeMutableRawPointer

  static var room: Int { 48 }
  static var mostDecimals: Int { 17 }
  private static var asciiZeros: UInt64 { 0x3030_3030_3030_3030 }

  /// A number of decimal places, with what can be worked out once for a whole table.
  struct Places: Sendable {
    let count: Int
    let scale: Double
    let unit: UInt64
    /// Brings a fraction of `count` digits to six, or to seventeen if it has more than six.
    let padding: UInt64
    /// The scaled size below which the tables serve: with more than six places, only what rounds to 0. It is a tie.
    let quickLimit: Double
    let triples = DigitTriples.shared

    init(_ count: Int) {
      self.count = count
      scale = PowersOfTen.exact[count]
      unit = UInt64(scale)
      padding = UInt64(PowersOfTen.exact[(count <= 6 ? 6 : 17) - count])
      quickLimit = count <= 6 ? 1e9 * scale - 0.5 : 0.5
    }

    /// More millionths than any number below the quick limit has.
    @inline(__always) static var unsure: Double { 2e15 }

    /// The rounded magnitude in millionths, without a branch; `unsure` for a tie or past the quick limit.
    @inline(__always) func millionths(of value: Double) -> UInt64 {
      // Adding 2^52 rounds to a whole number and leaves it in the low bits, with no call and no range check. Rounding
      // is monotonic, so the product is on the right side of a half unless it has landed on it.
      let product = abs(value) * scale
      let scaled = product < quickLimit ? product : quickLimit
      let rounded = (scaled + 0x1p52) - 0x1p52
      let untied = abs(scaled - rounded) < 0.5 ? rounded * Double(padding) : Self.unsure
      return (untied + 0x1p52).significandBitPattern
    }
  }

  /// With no places, the shortest text that round-trips.
  static func write(_ value: Double, places: Places?, keepsPoint: Bool, to start: Cursor) -> Cursor {
    guard let places else { return writeShortest(value, keepsPoint: keepsPoint, to: start) }
    return write(value, millionths: places.millionths(of: value), places: places, keepsPoint: keepsPoint, to: start)
  }

  static func withText<Result>(
    _ value: Double, places: Places?, keepsPoint: Bool = false, _ body: (Bytes) -> Result
  ) -> Result {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: room) { buffer in
      let start = Cursor(buffer.baseAddress.unsafelyUnwrapped)
      let end = write(value, places: places, keepsPoint: keepsPoint, to: start)
      return body(Bytes(buffer).first(end - start))
    }
  }

  /// Rounds the exact binary value to `places`, ties to even, as `printf` does.
  @inline(__always) static func write(
    _ value: Double, millionths: UInt64, places: Places, keepsPoint: Bool, to start: Cursor
  ) -> Cursor {
    // Each store runs past what it keeps, and the next one overwrites the excess.
    start.storeBytes(of: UInt8(ascii: "-"), as: UInt8.self)
    var point = start + Int(truncatingIfNeeded: (value.bitPattern & (0 &- millionths)) >> 63)
    let (thousandths, rest): (UInt32, UInt32)
    if millionths < 1_000_000_000 {
      let small = UInt32(truncatingIfNeeded: millionths)
      let whole = small / 1_000_000
      thousandths = small / 1000 &- whole &* 1000
      rest = small % 1000
      let digits = places.triples.whole(whole)
      point.storeBytes(of: digits.littleEndian, as: UInt32.self)
      point += Int(digits >> 24)
    } else {
      guard millionths != UInt64(Places.unsure) else {
        return writeExactly(value, places: places, keepsPoint: keepsPoint, to: start)
      }
      (thousandths, rest) = UInt32(truncatingIfNeeded: millionths % 1_000_000).quotientAndRemainder(dividingBy: 1000)
      point = write(millionths / 1_000_000, to: point)
    }
    let (first, second) = (places.triples.firstDecimals(thousandths), places.triples.secondDecimals(rest))
    point.storeBytes(of: (first << 8 | UInt32(UInt8(ascii: "."))).littleEndian, as: UInt32.self)
    point.storeBytes(of: second.littleEndian, toByteOffset: 4, as: UInt32.self)
    return point + Int(max(max(first, second) >> 24, keepsPoint ? 2 : 0))
  }

  /// Ties, large numbers and long fractions, by 128-bit arithmetic.
  @inline(never) private static func writeExactly(_ value: Double, places: Places, keepsPoint: Bool, to start: Cursor)
    -> Cursor
  {
    guard abs(value) < 0x1p63 else { return writeShortest(value, keepsPoint: keepsPoint, to: start) }
    var whole = UInt64(abs(value))
    let rest = abs(value) - Double(whole)
    var fraction: UInt64 = 0
    if rest > 0x1p-64 {
      let shift = 52 - Int(rest.exponent)
      let (high, low) = (rest.significandBitPattern | 1 << 52).multipliedFullWidth(by: places.unit)
      fraction = high << (64 - shift) | low >> shift
      let lost = (high << (128 - shift) | low << (64 - shift), low << (128 - shift))
      let isOdd = (places.count == 0 ? whole : fraction) & 1 == 1
      if lost > (1 << 63, 0) || (lost == (1 << 63, 0) && isOdd) { fraction += 1 }
      if fraction == places.unit {
        whole = whole + 1
        fraction = 0
      }
    }
    let point = write(whole, to: value < 0 && whole | fraction != 0 ? put("-", at: start) : start)
    guard fraction != 0 || keepsPoint else { return point }
    let digits = put(".", at: point)
    writeSeventeen(fraction * places.padding * (places.count <= 6 ? 100_000_000_000 : 1), to: digits)
    return digits + significantCount(ofSeventeen: digits)
  }

  /// The fewest digits that read back as the same number.
  private static func writeShortest(_ value: Double, keepsPoint: Bool, to start: Cursor) -> Cursor {
    let padded = PowersOfTen.significands.withView { ShortestDecimal(value, powers: $0) }.padded
    return withUnsafeTemporaryAllocation(byteCount: room, alignment: 1) { buffer in
      let digits = buffer.baseAddress.unsafelyUnwrapped
      writeSeventeen(padded.digits, to: digits)
      return layOut(
        seventeenDigits: digits, wholeCount: padded.wholeCount, isNegative: value < 0, keepsPoint: keepsPoint, to: start
      )
    }
  }

  /// Places the sign and the point: plain from 1e-7 up to 1e21, with an exponent beyond. It reads 32 bytes of digits.
  @inline(__always) static func layOut(
    seventeenDigits digits: UnsafeRawPointer, wholeCount: Int, isNegative: Bool, keepsPoint: Bool, to start: Cursor
  ) -> Cursor {
    let count = significantCount(ofSeventeen: digits)
    let first = put("-", at: start) - (isNegative ? 0 : 1)
    if wholeCount <= 0, wholeCount > -7 {
      store(0, at: first)
      first.storeBytes(of: UInt8(ascii: "."), toByteOffset: 1, as: UInt8.self)
      (first + (2 &- wholeCount)).copyMemory(from: digits, byteCount: 17)
      return first + (2 &- wholeCount &+ count)
    }
    first.copyMemory(from: digits, byteCount: 17)
    if wholeCount > 16, wholeCount <= 21 {
      store(0, at: first + 17)
      return keepsPoint ? put("0", at: put(".", at: first + wholeCount)) : first + wholeCount
    }
    let isPlain = wholeCount > 0 && wholeCount <= 16
    let before = isPlain ? wholeCount : 1
    put(".", at: first + before).copyMemory(from: digits + before, byteCount: 16)
    let end = first + (count > before ? count &+ 1 : keepsPoint && isPlain ? before &+ 2 : before)
    if isPlain { return end }
    return write(UInt64(abs(wholeCount - 1)), to: put(wholeCount > 0 ? "+" : "-", at: put("e", at: end)))
  }

  static func write(_ number: UInt64, to start: Cursor) -> Cursor {
    guard number >= 100_000_000 else { return writeShort(number, to: start) }
    let end = write(number / 100_000_000, to: start)
    store(eightDigits(number % 100_000_000), at: end)
    return end + 8
  }

  /// A number below 10^8.
  @inline(__always) private static func writeShort(_ number: UInt64, to start: Cursor) -> Cursor {
    let digits = number < 10_000 ? spread(number) << 32 : eightDigits(number)
    let zeros = (digits | 1 << 56).trailingZeroBitCount & 56
    store(digits &>> UInt64(truncatingIfNeeded: zeros), at: start)
    return start + (8 &- zeros >> 3)
  }

  private static func writeSeventeen(_ number: UInt64, to start: Cursor) {
    let upper = number / 100_000_000
    start.storeBytes(of: UInt8(truncatingIfNeeded: upper / 100_000_000) | 0x30, as: UInt8.self)
    store(eightDigits(upper % 100_000_000), at: start + 1)
    store(eightDigits(number % 100_000_000), at: start + 9)
  }

  /// How many digits come before the trailing zeros; at least one.
  @inline(__always) private static func significantCount(ofSeventeen digits: UnsafeRawPointer) -> Int {
    @inline(__always) func eight(from offset: Int) -> UInt64 {
      UInt64(littleEndian: digits.loadUnaligned(fromByteOffset: offset, as: UInt64.self)) ^ asciiZeros
    }
    let last = eight(from: 9)
    return last != 0 ? 17 &- last.leadingZeroBitCount >> 3 : 9 &- eight(from: 1).leadingZeroBitCount >> 3
  }

  /// The digits of a number below 10^8, one to a byte, the first in the lowest.
  @inline(__always) private static func eightDigits(_ number: UInt64) -> UInt64 {
    let upper = (number &* 109_951_163) >> 40
    return spread(upper | (number &- upper &* 10_000) << 32)
  }

  /// Splits each half, a number below 10^4, into four digits, dividing all lanes with one multiplication.
  @inline(__always) private static func spread(_ halves: UInt64) -> UInt64 {
    let hundreds = (halves &* 5243) >> 19 & 0x0000_007F_0000_007F
    let pairs = halves << 16 &- hundreds &* (100 << 16 - 1)
    let tens = (pairs &* 103) >> 10 & 0x000F_000F_000F_000F
    return pairs << 8 &- tens &* (10 << 8 - 1)
  }

  @inline(__always) private static func store(_ digits: UInt64, at place: Cursor) {
    place.storeBytes(of: (digits | asciiZeros).littleEndian, as: UInt64.self)
  }

  @inline(__always) static func put(_ character: Unicode.Scalar, at place: Cursor) -> Cursor {
    place.storeBytes(of: UInt8(truncatingIfNeeded: character.value), as: UInt8.self)
    return place + 1
  }
}

extension Double {
  /// The number as a table shows it: rounded to `places` decimals (0 to 17), or else the shortest that round-trips.
  package func decimalText(places: Int? = nil) -> String {
    let rounding = places.map { DecimalWriter.Places(min(max($0, 0), DecimalWriter.mostDecimals)) }
    return DecimalWriter.withText(self, places: rounding) { String(decoding: $0, as: UTF8.self) }
  }
}
