/// JSON to be written, laid out as a person would: whatever fits on a line stays on one.
package enum JSONTree: Sendable {
  package typealias Member = (key: String, value: JSONTree)

  case null
  case boolean(Bool)
  /// Written with the fewest digits that read back as the same bits. It must be finite.
  case number(Double)
  case string(String)
  case array([JSONTree])
  case object([Member])
  /// An array whose elements are made as they are written, so that a large file is never a large tree.
  case generated(count: Int, element: @Sendable (Int) throws -> JSONTree)

  /// The text, ending in a line feed. It throws only what a `generated` array throws.
  package func text() throws -> String {
    var layout = Layout()
    try layout.write(self, indent: 0, mayShareLine: false)
    layout.output.append(10)
    return String(decoding: layout.output, as: UTF8.self)
  }

  private struct Layout {
    static let width = 120
    var output: [UInt8] = []
    var lineStart = 0

    mutating func write(_ tree: JSONTree, indent: Int, mayShareLine: Bool = true) throws {
      let start = output.count
      // Deep in a file there is no room left, but a short node is still better on one line.
      if mayShareLine, try writeFlat(tree, before: max(lineStart + Self.width, start + 60)) { return }
      output.removeLast(output.count - start)
      guard let (count, item, brackets) = tree.contents, count > 0 else {
        _ = try writeFlat(tree, before: .max)
        return
      }
      output.append(brackets.open)
      var followsNumber = false
      for index in 0..<count {
        let (key, value) = try item(index)
        if index > 0 { output.append(UInt8(ascii: ",")) }
        let isNumber = if case .number = value { key == nil } else { false }
        if isNumber, followsNumber, output.count - lineStart < Self.width - 26 {
          output.append(32)
        } else {
          newLine(indent: indent + 2)
        }
        followsNumber = isNumber
        writeKey(key)
        try write(value, indent: indent + 2)
      }
      newLine(indent: indent)
      output.append(brackets.close)
    }

    /// Gives up as soon as the text passes `limit`, so that trying costs at most a line.
    private mutating func writeFlat(_ tree: JSONTree, before limit: Int) throws -> Bool {
      switch tree {
      case .null: output += "null".utf8
      case .boolean(let value): output += (value ? "true" : "false").utf8
      case .number(let value): output += (value == 0 && value.sign == .minus ? "-0.0" : value.decimalText()).utf8
      case .string(let text): output.append(jsonString: text)
      case .array, .object, .generated: break
      }
      guard let (count, item, brackets) = tree.contents else { return true }
      let isPadded = brackets.open == UInt8(ascii: "{") && count > 0
      output.append(brackets.open)
      for index in 0..<count {
        if index > 0 { output.append(UInt8(ascii: ",")) }
        if index > 0 || isPadded { output.append(32) }
        guard output.count < limit else { return false }
        let (key, value) = try item(index)
        writeKey(key)
        guard try writeFlat(value, before: limit) else { return false }
      }
      if isPadded { output.append(32) }
      output.append(brackets.close)
      return output.count < limit
    }

    private mutating func writeKey(_ key: String?) {
      guard let key else { return }
      output.append(jsonString: key)
      output += ": ".utf8
    }

    private mutating func newLine(indent: Int) {
      output.append(10)
      lineStart = output.count
      output += repeatElement(32, count: indent)
    }
  }

  private typealias Contents = (
    count: Int, item: (Int) throws -> (key: String?, value: JSONTree), brackets: (open: UInt8, close: UInt8)
  )

  private var contents: Contents? {
    let square = (UInt8(ascii: "["), UInt8(ascii: "]"))
    switch self {
    case .array(let elements): return (elements.count, { (nil, elements[$0]) }, square)
    case .generated(let count, let element): return (count, { (nil, try element($0)) }, square)
    case .object(let members):
      return (members.count, { (members[$0].key, members[$0].value) }, (UInt8(ascii: "{"), UInt8(ascii: "}")))
    case .null, .boolean, .number, .string: return nil
    }
  }
}

extension JSONTree: ExpressibleByStringLiteral, ExpressibleByIntegerLiteral, ExpressibleByBooleanLiteral,
  ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  package init(stringLiteral text: String) { self = .string(text) }
  package init(integerLiteral number: Int) { self = .number(Double(number)) }
  package init(booleanLiteral value: Bool) { self = .boolean(value) }
  package init(arrayLiteral elements: JSONTree...) { self = .array(elements) }
  package init(dictionaryLiteral members: (String, JSONTree)...) { self = .object(members) }
}

extension [UInt8] {
  /// Appends text as a JSON string, quotes included.
  package mutating func append(jsonString text: String) {
    append(UInt8(ascii: "\""))
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "\""), UInt8(ascii: "\\"): self += [UInt8(ascii: "\\"), byte]
      case 10: self += #"\n"#.utf8
      case 9: self += #"\t"#.utf8
      case ..<32: self += ((byte < 16 ? #"\u000"# : #"\u00"#) + String(byte, radix: 16)).utf8
      default: append(byte)
      }
    }
    append(UInt8(ascii: "\""))
  }
}
