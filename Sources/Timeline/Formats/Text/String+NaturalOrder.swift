extension String {
  /// Bytes that sort as people expect: runs of digits by value, and ASCII letters whatever their case. The text
  /// itself follows, to settle ties.
  var naturalKey: [UInt8] {
    var key: [UInt8] = []
    key.reserveCapacity(2 * utf8.count + 8)
    var rest = utf8[...]
    while let byte = rest.first {
      if byte.isDigit {
        let run = rest.prefix(while: \.isDigit)
        let digits = run.drop { $0 == UInt8(ascii: "0") }
        key.append(UInt8(ascii: "0"))
        key.append(UInt8(clamping: digits.count))
        key += digits
        rest = rest[run.endIndex...]
      } else {
        key.append(byte &- UInt8(ascii: "A") < 26 ? byte | 0x20 : byte)
        rest.removeFirst()
      }
    }
    key.append(0)
    key += utf8
    return key
  }
}
