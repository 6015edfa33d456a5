extension Double {
  /// Reads a decimal such as `-1.5e3`, `+2` or `.5`, with any spaces around it, correctly rounded in every locale.
  ///
  /// Too large a number gives an infinity. Hexadecimal, `nan` and `inf` are not numbers here.
  package init?(decimal text: Bytes) {
    var start = 0
    var end = text.count
    while start < end, text[start] == 32 || text[start] == 9 { start &+= 1 }
    while start < end, text[end &- 1] == 32 || text[end &- 1] == 9 { end &-= 1 }
    guard start < end else { return nil }
    let isNegative = text[start] == UInt8(ascii: "-")
    if isNegative || text[start] == UInt8(ascii: "+") { start &+= 1 }

    var index = start
    var significand = UInt64(0)
    var exponent = 0
    while index < end, text[index].isDigit {
      significand = significand &* 10 &+ UInt64(text[index] & 15)
      index &+= 1
    }
    var digits = index &- start
    if index < end, text[index] == UInt8(ascii: ".") {
      index &+= 1
      while index < end, text[index].isDigit {
        significand = significand &* 10 &+ UInt64(text[index] & 15)
        index &+= 1
      }
      exponent = start &+ digits &+ 1 &- index
      digits &-= exponent
    }
    guard digits > 0 else { return nil }
    let hasWrapped = digits > 19 && Self.hasTwentyDigits(Bytes(rebasing: text[start..<index]))
    if index < end {
      guard let written = Self.exponent(Bytes(rebasing: text[index..<end])) else { return nil }
      exponent &+= written
    }
    guard
      let magnitude = (hasWrapped ? nil : Self.nearest(significand, timesTenTo: exponent))
        ?? Self.readSlowly(Bytes(rebasing: text[start..<end]))
    else { return nil }
    self = isNegative ? -magnitude : magnitude
  }

  /// Leading zeros do not count.
  @inline(never) private static func hasTwentyDigits(_ text: Bytes) -> Bool {
    text.drop { $0 <= UInt8(ascii: "0") }.reduce(0) { $0 + ($1.isDigit ? 1 : 0) } >= 20
  }

  @inline(never) private static func readSlowly(_ text: Bytes) -> Double? {
    Double(String(decoding: text, as: UTF8.self))
  }

  /// Reads `e-12`. It saturates far beyond anything that the digits of a file could make up for.
  @inline(never) private static func exponent(_ text: Bytes) -> Int? {
    guard text.count > 1, text[0] | 0x20 == UInt8(ascii: "e") else { return nil }
    let isNegative = text[1] == UInt8(ascii: "-")
    let digits = text.dropFirst(isNegative || text[1] == UInt8(ascii: "+") ? 2 : 1)
    guard !digits.isEmpty, digits.allSatisfy(\.isDigit) else { return nil }
    let size = Int(digits.reduce(0 as Int64) { Swift.min($0 * 10 + Int64($1 & 15), 1 << 30) })
    return isNegative ? -size : size
  }

  /// Nil for the few that need more than 128 bits to decide: near ties, subnormals and overflows.
  @inline(__always) private static func nearest(_ significand: UInt64, timesTenTo exponent: Int) -> Double? {
    if significand == 0 { return 0 }
    if significand <= 1 << 53, exponent >= -22, exponent <= 22 {
      // Both operands are exact, so the one operation rounds correctly.
      let exact = Double(Int64(truncatingIfNeeded: significand))
      return exponent < 0 ? exact / PowersOfTen.exact[-exponent] : exact * PowersOfTen.exact[exponent]
    }
    guard PowersOfTen.range.contains(exponent) else { return nil }
    let zeros = significand.leadingZeroBitCount
    let power = PowersOfTen.significands[exponent &- PowersOfTen.range.lowerBound]
    // The true product exceeds this one by less than two in its last place.
    let product = PowersOfTen.multiply(power, by: significand &<< zeros)
    let spare = 10 &+ Int(product.high >> 63)
    let (half, rest) = (UInt64(1) &<< (spare &- 1), product.high & (1 &<< spare &- 1))
    if (rest == half && product.low == 0) || (rest == half &- 1 && product.low >= .max - 1) { return nil }
    let biased = PowersOfTen.binaryExponent(exponent) &- zeros &+ spare &+ 1076
    guard biased > 0, biased < 2046 else { return nil }
    // The leading bit adds one to the exponent field, as does a carry out of the rounding.
    let rounded = product.high &>> spare &+ (rest >= half ? 1 : 0)
    return Double(bitPattern: UInt64(truncatingIfNeeded: biased &- 1) << 52 &+ rounded)
  }
}

extension UInt8 {
  @inlinable @inline(__always) package var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
}
