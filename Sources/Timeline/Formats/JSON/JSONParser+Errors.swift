// The parser only notices that something is wrong. These work out what the author probably did.
extension JSONParser {
  enum Expectation {
    case key, colon, value, separator, end
  }

  private static let curlyQuotes = "“”„‟‘’‚«»＂".unicodeScalars

  func error(_ message: String) -> TimelineError { tape.source.error(message, at: position) }

  /// The error for whatever is at `position`, inside the container at index `open` (-1 for none).
  @inline(never) func unexpected(_ expectation: Expectation, in open: Int) -> TimelineError {
    guard position < tape.text.count else { return truncated(in: open) }
    guard let found = scalar(at: position) else { return wrongEncoding() }
    if Self.curlyQuotes.contains(found) { return curlyQuote(at: position) }
    if found == "'" { return error("JSON has no single quotes, and JSON5 is not read; use double quotes (\")") }
    if found == "`" { return error("this looks like a Markdown code fence; remove the lines with backticks") }
    if found == "#" { return error("unexpected '#'; a comment starts with //, and a colour goes in double quotes") }
    let word = word(at: position)
    let shown = !word.isEmpty ? "'\(word)'" : found.value < 32 ? Self.codePoint(found) : "'\(found)'"
    let last = tape.tokens.count > 0 ? tape.tokens[tape.tokens.count - 1] : JSONToken(.null, offset: 0)
    let lastEnd = last.tag == .number ? Int(last.offset) + last.payload : -1
    if expectation != .key, last.tag == .string, let curly = firstCurlyQuote(in: Int(last.offset)..<position),
      !word.isEmpty
    {
      return curlyQuote(at: curly)
    }
    switch expectation {
    case .key where current.isDigit && lastEnd == position - 1:
      let whole = String(decoding: tape.bytes(at: tape.tokens.count - 1).prefix(40), as: UTF8.self)
      return tape.source.error("\(whole),\(word) has a decimal comma; write \(whole).\(word)", at: Int(last.offset))
    case .key where !word.isEmpty:
      return error("the key \(shown) needs double quotes, since JSON5 is not read; write \"\(word)\"")
    case .key:
      return error("expected a key in double quotes or '}', but found \(shown)")
    case .colon:
      return error("expected ':' after the key, but found \(shown)")
    case .value where open < 0:
      return error("this is not a JSON file: it starts with \(shown), where '{' was expected")
    case .value where ["nan", "inf", "infinity"].contains(word.lowercased()):
      return error("\(shown) is not a JSON number; write a finite one")
    case .value where ["true", "false", "null"].contains(word.lowercased()):
      return error("\(shown) must be in lower case; write \(word.lowercased())")
    case .value where found == "." || found == "+":
      return malformedNumber(endingAt: position, in: open)
    case .value:
      return error("expected a value, but found \(shown)" + (word.isEmpty ? "" : "; text goes in double quotes"))
    case .separator where lastEnd == position && !word.isEmpty:
      let text = self.word(at: Int(last.offset))
      return tape.source.error(
        "'\(text)' is not a number; a time with a unit goes in double quotes, as in \"200ms\"", at: Int(last.offset))
    case .separator:
      let opener = tape.tokens[open]
      let (closer, line) = (opener.tag == .object ? "}" : "]", tape.source.location(at: Int(opener.offset)).line)
      return error("expected ',' or '\(closer)', but found \(shown); add a comma, or close the bracket of line \(line)")
    case .end:
      return error("\(shown) comes after the end of the JSON; remove it, or look for a bracket that closes too early")
    }
  }

  @inline(never) func malformedNumber(endingAt end: Int, in open: Int) -> TimelineError {
    guard end < tape.text.count || open < 0 else { return truncated(in: open) }
    return error("'\(word(at: position))' is not a JSON number; write one like 0.5, -12 or 1e-3")
  }

  @inline(never) func duplicate(_ key: Int, of earlier: Int) -> TimelineError {
    let name = String(decoding: tape.bytes(at: key), as: UTF8.self).quoted
    let line = tape.source.location(at: Int(tape.tokens[earlier].offset)).line
    return tape.source.error(
      "duplicate key \(name), first used on line \(line); remove one of them", at: Int(tape.tokens[key].offset))
  }

  func unclosedString(from start: Int) -> TimelineError {
    if let curly = firstCurlyQuote(in: start..<position) { return curlyQuote(at: curly) }
    let message =
      position < tape.text.count
      ? #"this string is not closed on its line; add the closing ", or write a line break as \n"#
      : "the file ends inside this string; it may be truncated, so save or copy it again"
    return tape.source.error(message, at: start)
  }

  func wrongEncoding() -> TimelineError {
    error(
      "the byte 0x\(String(current, radix: 16, uppercase: true)) is not UTF-8; "
        + "the file may be in another encoding, such as Windows-1252, so save it as UTF-8")
  }

  static func codePoint(_ scalar: Unicode.Scalar) -> String {
    "U+" + String(0x10000 + scalar.value, radix: 16, uppercase: true).dropFirst()
  }

  private func truncated(in open: Int) -> TimelineError {
    guard open >= 0 else { return error("the file is empty; expected JSON, starting with '{'") }
    let opener = Int(tape.tokens[open].offset)
    let place = tape.source.location(at: opener)
    return tape.source.error(
      "the file ends before the '\(Unicode.Scalar(tape.text[opener]))' of line \(place.line), column \(place.column) "
        + "is closed; it may be truncated, or need a closing bracket", at: tape.text.count)
  }

  private func curlyQuote(at offset: Int) -> TimelineError {
    tape.source.error("this is a curly quote, as word processors type; replace it with a straight \"", at: offset)
  }

  private func firstCurlyQuote(in range: Range<Int>) -> Int? {
    range.first { tape.text[$0] >= 0xC2 && scalar(at: $0).map(Self.curlyQuotes.contains) == true }
  }

  /// The run of letters, digits and number signs at `start`, cut short for a message.
  private func word(at start: Int) -> String {
    let run = tape.text[start...].prefix(40).prefix { byte in
      byte.isDigit || (byte | 0x20) &- UInt8(ascii: "a") < 26 || "+-._$".utf8.contains(byte)
    }
    return String(decoding: run, as: UTF8.self)
  }
}
