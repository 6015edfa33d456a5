/// The text of 0 to 999 in each place that it can take in a number with six decimals: 12 KB, made on first use.
///
/// An entry has the digits in its three low bytes, and in the top one how long the text is if it ends with them.
struct DigitTriples: @unchecked Sendable {
  static let shared = DigitTriples()

  /// Never changed and never freed.
  private let entries: BufferView<UInt32>

  private init() {
    var table = [UInt32](repeating: 0, count: 3000)
    for number in 0..<UInt32(1000) {
      let digits = 0x303030 | number / 100 | (number / 10 % 10) << 8 | (number % 10) << 16
      let width: UInt32 = number < 10 ? 1 : number < 100 ? 2 : 3
      let kept: UInt32 = number % 100 == 0 ? 1 : number % 10 == 0 ? 2 : 3
      table[Int(number)] = digits >> (24 - 8 * width) | width << 24
      table[Int(number) + 1000] = digits | (number == 0 ? 0 : 1 + kept) << 24
      table[Int(number) + 2000] = digits | (number == 0 ? 0 : 4 + kept) << 24
    }
    entries = .permanentCopy(of: table)
  }

  /// Without leading zeros.
  @inline(__always) func whole(_ number: UInt32) -> UInt32 { entries[Int(truncatingIfNeeded: number)] }

  /// The length counts from the decimal point, leaves out trailing zeros, and is 0 for 0.
  @inline(__always) func firstDecimals(_ number: UInt32) -> UInt32 { entries[Int(truncatingIfNeeded: number) &+ 1000] }

  /// As `firstDecimals`, for the three that follow them.
  @inline(__always) func secondDecimals(_ number: UInt32) -> UInt32 { entries[Int(truncatingIfNeeded: number) &+ 2000] }
}
