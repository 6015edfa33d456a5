/// Reads JSON, with comments and trailing commas, onto a tape. It loops rather than recurses, so depth costs no stack.
///
/// The parser is our own because in Swift 6.3.1 `JSONDecoder` with `allowsJSON5` traps on `{"a":1e+}`, gives no line
/// or column, lets duplicate keys pass, and takes seconds for 20 MB of untyped JSON.
struct JSONParser: ~Copyable {
  /// A group takes two levels of brackets, and the innermost animation a few more.
  static var depthLimit: Int { 2 * Limits.nesting + 16 }

  var tape: JSONTape
  var position = 0
  /// Whether the last of a repeated key wins. The others are then turned into `null`, which no lookup matches.
  private let toleratesRepeatedKeys: Bool
  /// What the first repeated key would have thrown.
  private(set) var repeatedKey: TimelineError?

  init(tape: consuming JSONTape, toleratesRepeatedKeys: Bool) {
    self.tape = tape
    self.toleratesRepeatedKeys = toleratesRepeatedKeys
  }

  /// The byte at `position`, or 0 at the end.
  @inline(__always) var current: UInt8 { byte(at: position) }

  @inline(__always) func byte(at index: Int) -> UInt8 { index < tape.text.count ? tape.text[index] : 0 }

  mutating func parse() throws {
    // Pages that are never written cost nothing, and few files have more tokens than this.
    tape.tokens.reserve(tape.text.count / 3)
    // An open container's payload is its parent's index plus one, so the tape is its own stack.
    var open = -1
    var depth = 0
    var inObject = false
    try skipSpace()
    while true {
      if open >= 0, current == (inObject ? UInt8(ascii: "}") : UInt8(ascii: "]")) {
        let token = tape.tokens[open]
        tape.tokens[open] = JSONToken(token.tag, offset: Int(token.offset), payload: tape.tokens.count)
        if inObject { try checkKeys(ofObjectAt: open) }
        position &+= 1
        depth &-= 1
        open = token.payload &- 1
        inObject = open >= 0 && tape.tokens[open].tag == .object
      } else {
        if inObject {
          guard current == UInt8(ascii: "\"") else { throw unexpected(.key, in: open) }
          try scanString()
          try skipSpace()
          guard current == UInt8(ascii: ":") else { throw unexpected(.colon, in: open) }
          position &+= 1
          try skipSpace()
        }
        let first = current
        if first == UInt8(ascii: "\"") {
          try scanString()
        } else if first.isDigit || first == UInt8(ascii: "-") {
          try scanNumber(in: open)
        } else if first == UInt8(ascii: "{") || first == UInt8(ascii: "[") {
          guard depth < Self.depthLimit else {
            throw error("the nesting passes the limit of 128 groups (\(Self.depthLimit) brackets) deep; flatten it")
          }
          inObject = first == UInt8(ascii: "{")
          tape.tokens.append(JSONToken(inObject ? .object : .array, offset: position, payload: open &+ 1))
          open = tape.tokens.count &- 1
          depth &+= 1
          position &+= 1
          try skipSpace()
          continue
        } else if !(scanWord("true", as: .yes) || scanWord("false", as: .no) || scanWord("null", as: .null)) {
          throw unexpected(.value, in: open)
        }
      }
      try skipSpace()
      if open < 0 { break }
      if current == UInt8(ascii: ",") {
        position &+= 1
        try skipSpace()
      } else if current != (inObject ? UInt8(ascii: "}") : UInt8(ascii: "]")) {
        throw unexpected(.separator, in: open)
      }
    }
    guard position == tape.text.count else { throw unexpected(.end, in: open) }
  }

  @inline(__always) private mutating func skipSpace() throws {
    var index = position
    var next = byte(at: index)
    while next == 32 || next == 10 || next == 13 || next == 9 {
      index &+= 1
      next = byte(at: index)
    }
    position = index
    if next == UInt8(ascii: "/") || next >= 0x80 { try skipCommentsAndWideSpace() }
  }

  /// Text pasted from a web page brings no-break and zero-width spaces, which can only mean a space.
  @inline(never) private mutating func skipCommentsAndWideSpace() throws {
    while true {
      if current == UInt8(ascii: "/"), byte(at: position + 1) == UInt8(ascii: "/") {
        while position < tape.text.count, current != 10, current != 13 { position += 1 }
      } else if current == UInt8(ascii: "/"), byte(at: position + 1) == UInt8(ascii: "*") {
        var end = position + 2
        while byte(at: end) != UInt8(ascii: "*") || byte(at: end + 1) != UInt8(ascii: "/") {
          guard end < tape.text.count else { throw error("this comment never ends; close it with */") }
          end += 1
        }
        position = end + 2
      } else if current == 32 || current == 10 || current == 13 || current == 9 {
        position += 1
      } else if current >= 0x80, let scalar = scalar(at: position),
        scalar.properties.isWhitespace || scalar == "\u{FEFF}" || scalar == "\u{200B}"
      {
        position += UTF8.width(scalar)
      } else {
        return
      }
    }
  }

  private mutating func scanWord(_ word: StaticString, as tag: JSONToken.Tag) -> Bool {
    for index in 0..<word.utf8CodeUnitCount where byte(at: position + index) != word.utf8Start[index] { return false }
    tape.tokens.append(JSONToken(tag, offset: position))
    position += word.utf8CodeUnitCount
    return true
  }

  @inline(__always) private mutating func scanNumber(in open: Int) throws {
    let first = current == UInt8(ascii: "-") ? position &+ 1 : position
    var end = endOfDigits(from: first)
    var isValid = end > first && (end == first &+ 1 || byte(at: first) != UInt8(ascii: "0"))
    if byte(at: end) == UInt8(ascii: ".") {
      let digits = end &+ 1
      end = endOfDigits(from: digits)
      isValid = isValid && end > digits
    }
    if byte(at: end) | 0x20 == UInt8(ascii: "e") {
      let sign = byte(at: end &+ 1)
      let digits = end &+ (sign == UInt8(ascii: "-") || sign == UInt8(ascii: "+") ? 2 : 1)
      end = endOfDigits(from: digits)
      isValid = isValid && end > digits
    }
    guard isValid else { throw malformedNumber(endingAt: end, in: open) }
    tape.tokens.append(JSONToken(.number, offset: position, payload: end &- position))
    position = end
  }

  @inline(__always) private func endOfDigits(from start: Int) -> Int {
    var index = start
    while byte(at: index).isDigit { index &+= 1 }
    return index
  }

  /// Small objects compare every pair of keys; large ones hash them.
  @inline(__always) private mutating func checkKeys(ofObjectAt object: Int) throws {
    let end = tape.tokens.count
    var key = object &+ 1
    var seen = 0
    while key < end {
      if seen == 24 { return try checkManyKeys(ofObjectAt: object) }
      let name = tape.bytes(at: key)
      var earlier = object &+ 1
      while earlier < key {
        if name.hasSameBytes(as: tape.bytes(at: earlier)) { try supersede(earlier, by: key) }
        earlier = tape.next(after: earlier &+ 1)
      }
      key = tape.next(after: key &+ 1)
      seen &+= 1
    }
  }

  @inline(never) private mutating func checkManyKeys(ofObjectAt object: Int) throws {
    var keysByName: [[UInt8]: Int] = [:]
    var key = object + 1
    while key < tape.tokens.count {
      if let earlier = keysByName.updateValue(key, forKey: Array(tape.bytes(at: key))) {
        try supersede(earlier, by: key)
      }
      key = tape.next(after: key + 1)
    }
  }

  @inline(never) private mutating func supersede(_ earlier: Int, by key: Int) throws {
    guard tape.tokens[earlier].tag != .null, tape.tokens[key].tag != .null else { return }
    let error = repeatedKey ?? duplicate(key, of: earlier)
    guard toleratesRepeatedKeys else { throw error }
    repeatedKey = error
    tape.tokens[earlier] = JSONToken(.null, offset: Int(tape.tokens[earlier].offset))
  }
}
