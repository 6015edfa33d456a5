/// Powers of ten in the forms that reading and writing decimals need.
package enum PowersOfTen {
  /// The exponents that `significands` covers.
  package static var range: ClosedRange<Int> { -342...324 }

  /// 10^0 to 10^22, the ones that a `Double` holds exactly.
  package static let exact: [Double] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
    1e21, 1e22,
  ]

  /// The leading 128 bits of each power, rounded down; exact from 10^0 to 10^55. Worked out on first use, in some
  /// tens of microseconds, from the powers of five, which have the same bits.
  package static let significands: [(high: UInt64, low: UInt64)] = {
    var table = [(high: UInt64, low: UInt64)](repeating: (0, 0), count: range.count)
    func leadingBits(_ words: [UInt64]) -> (high: UInt64, low: UInt64) {
      let (top, shift) = (words.count - 1, words[words.count - 1].leadingZeroBitCount)
      return (
        words[top] << shift | words[top - 1] >> (64 - shift), words[top - 1] << shift | words[top - 2] >> (64 - shift)
      )
    }
    var words: [UInt64] = [0, 0, 1]
    for exponent in 0...range.upperBound {
      table[exponent - range.lowerBound] = leadingBits(words)
      var carry: UInt64 = 0
      for index in words.indices {
        let product = words[index].multipliedFullWidth(by: 5)
        let sum = product.low.addingReportingOverflow(carry)
        words[index] = sum.partialValue
        carry = product.high + (sum.overflow ? 1 : 0)
      }
      if carry > 0 { words.append(carry) }
    }
    // Rounding down after each division by five is the same as rounding down once.
    words = Array(repeating: 0, count: 15) + [1]
    for exponent in (range.lowerBound..<0).reversed() {
      var remainder: UInt64 = 0
      for index in words.indices.reversed() {
        (words[index], remainder) = UInt64(5).dividingFullWidth((remainder, words[index]))
      }
      if words.last == 0 { words.removeLast() }
      table[exponent - range.lowerBound] = leadingBits(words)
    }
    return table
  }()

  /// floor(log2(10^exponent)), for exponents in `range`.
  @inline(__always) package static func binaryExponent(_ exponent: Int) -> Int { (exponent &* 1_741_647) >> 19 }

  /// The leading 128 bits of a 192-bit product.
  @inline(__always) package static func multiply(_ power: (high: UInt64, low: UInt64), by factor: UInt64) -> (
    high: UInt64, low: UInt64
  ) {
    let upper = power.high.multipliedFullWidth(by: factor)
    let sum = upper.low.addingReportingOverflow(power.low.multipliedFullWidth(by: factor).high)
    return (upper.high &+ (sum.overflow ? 1 : 0), sum.partialValue)
  }
}
