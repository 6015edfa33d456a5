extension JSONParser {
  /// Scans the string whose opening quote is at `position`.
  @inline(__always) mutating func scanString() throws {
    var end = position &+ 1
    var next = byte(at: end)
    while Int8(bitPattern: next) >= 0x20, next != UInt8(ascii: "\""), next != UInt8(ascii: "\\") {
      end &+= 1
      next = byte(at: end)
    }
    guard next == UInt8(ascii: "\"") else { return try scanUnusualString() }
    tape.tokens.append(JSONToken(.string, offset: position, payload: end &- position &- 1))
    position = end &+ 1
  }

  /// Handles escapes, text beyond ASCII, and every fault.
  @inline(never) private mutating func scanUnusualString() throws {
    let start = position
    var firstUnescaped: Int?
    position += 1
    while current != UInt8(ascii: "\"") {
      if current == UInt8(ascii: "\\"), position + 1 < tape.text.count {
        if firstUnescaped == nil {
          firstUnescaped = tape.unescaped.count
          for index in start + 1..<position { tape.unescaped.append(tape.text[index]) }
        }
        for unit in try scanEscape().utf8 { tape.unescaped.append(unit) }
        continue
      }
      guard position < tape.text.count, current != 10, current != 13 else { throw unclosedString(from: start) }
      guard current >= 0x20 || current == 9 else {
        throw error("a string holds the control character \(Self.codePoint(Unicode.Scalar(current))); remove it")
      }
      guard let width = current < 0x80 ? 1 : scalar(at: position).map(UTF8.width) else { throw wrongEncoding() }
      if firstUnescaped != nil { for index in position..<position + width { tape.unescaped.append(tape.text[index]) } }
      position += width
    }
    if let firstUnescaped {
      tape.tokens.append(JSONToken(.escapedString, offset: start, payload: tape.unescapedRanges.count))
      tape.unescapedRanges.append(firstUnescaped..<tape.unescaped.count)
    } else {
      tape.tokens.append(JSONToken(.string, offset: start, payload: position - start - 1))
    }
    position += 1
  }

  private mutating func scanEscape() throws -> Unicode.Scalar {
    if let unit = escapedUnit(at: position) {
      position += 6
      if unit & 0xFC00 == 0xD800, let low = escapedUnit(at: position), low & 0xFC00 == 0xDC00 {
        position += 6
        return Unicode.Scalar(0x10000 + (unit & 0x3FF) << 10 + low & 0x3FF) ?? "\u{FFFD}"
      }
      // JavaScript writes half a pair when it cuts a name short.
      return Unicode.Scalar(unit) ?? "\u{FFFD}"
    }
    let letter = Unicode.Scalar(byte(at: position + 1))
    let meaning: Unicode.Scalar
    switch letter {
    case "\"", "\\", "/": meaning = letter
    case "b": meaning = "\u{8}"
    case "f": meaning = "\u{C}"
    case "n": meaning = "\n"
    case "r": meaning = "\r"
    case "t": meaning = "\t"
    case "u": throw error(#"\u needs four hexadecimal digits, as in \u00e9; for a backslash itself write \\"#)
    default: throw error(#"this is not an escape of JSON; for a backslash itself write \\"#)
    }
    position += 2
    return meaning
  }

  /// The code unit of a `\uXXXX` at `index`.
  private func escapedUnit(at index: Int) -> UInt32? {
    guard byte(at: index) == UInt8(ascii: "\\"), byte(at: index + 1) == UInt8(ascii: "u") else { return nil }
    var unit: UInt32 = 0
    for place in index + 2..<index + 6 {
      guard let digit = byte(at: place).hexadecimalValue else { return nil }
      unit = unit << 4 | digit
    }
    return unit
  }

  /// The scalar that begins at `index`, or nil if the bytes there are not UTF-8.
  func scalar(at index: Int) -> Unicode.Scalar? {
    var bytes = tape.text[index...].makeIterator()
    var decoder = UTF8()
    guard case .scalarValue(let scalar) = decoder.decode(&bytes) else { return nil }
    return scalar
  }
}
