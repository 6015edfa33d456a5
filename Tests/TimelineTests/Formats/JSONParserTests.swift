import Testing
import Timeline

@testable import TimelineCore
@testable import TimelineFormats

@Suite struct JSONParserTests {
  /// The values in a compact form, so that a test can state all of them.
  private func outline(_ bytes: [UInt8]) throws -> String {
    func outline(_ value: JSONValue) -> String {
      switch value.kind {
      case .array: "[" + value.elements.map(outline).joined(separator: " ") + "]"
      case .object: "{" + value.members.map { "\(outline($0.key))=\(outline($0.value))" }.joined(separator: " ") + "}"
      case .string: "<\(value.string ?? "")>"
      case .number: value.number?.description ?? "overflow"
      case .boolean, .null: value.summary
      }
    }
    return try SourceText(bytes, fileName: "f").withJSON(outline)
  }

  private func failure(_ bytes: [UInt8]) -> String {
    thrown(TimelineError.self) { try outline(bytes) }?.description ?? ""
  }

  private let sample = #"{"a": [1, -2.5e1, true, null, {}], "é😀": "x\n\u00e9\ud83d\ude00\"", "b": {"a": []}}"#
  private let expected = "{<a>=[1.0 -25.0 true null {}] <é😀>=<x\né😀\"> <b>={<a>=[]}}"

  @Test func readsEveryKindOfValue() throws {
    #expect(try outline(Array(sample.utf8)) == expected)
  }

  @Test func readsUTF8AndUTF16WithOrWithoutAMark() throws {
    for text in [sample, "\u{FEFF}" + sample] {
      #expect(try outline(Array(text.utf8)) == expected)
      #expect(try outline(text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }) == expected)
      #expect(try outline(text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }) == expected)
    }
  }

  @Test func skipsCommentsTrailingCommasAndPastedSpaces() throws {
    let text = "// a\r{ /* \"x\": 1, **/ \"u\"/**/:\u{A0}[\"//\", 2,], // b\r\n} // c"
    #expect(try outline(Array(text.utf8)) == "{<u>=[<//> 2.0]}")
  }

  @Test(arguments: [
    ("", "1:1", "empty"), ("{\"a\": [1,\n 2", "2:3", "truncated"), ("{\"a\": \"b", "1:7", "truncated"),
    ("{\"a\":1e+}", "1:6", "not a JSON number"), ("[01]", "1:2", "not a JSON number"), ("[.5]", "1:2", "like 0.5"),
    ("{\"a\": 0,5}", "1:7", "decimal comma; write 0.5"), ("{“a”: 1}", "1:2", "curly quote"),
    ("{\"a”: 1,\n}", "1:4", "curly quote"), ("{\"a”: 1, \"b\": 2}", "1:4", "curly quote"),
    ("{'a': 1}", "1:2", "single quotes"), ("{a: 1}", "1:2", "needs double quotes"), ("[NaN]", "1:2", "finite"),
    ("[True]", "1:2", "lower case"), ("[200ms]", "1:2", "\"200ms\""), ("[1 2]", "1:4", "add a comma"),
    ("[1,,2]", "1:4", "expected a value"), ("[1}", "1:3", "']'"), ("{} {}", "1:4", "after the end"),
    ("{\"a\":}", "1:6", "expected a value"), ("[\"\\q\"]", "1:3", "escape"), ("[1] /* x", "1:5", "never ends"),
    ("{\"é\": 1,\r\n\"é😀\": 2, \"\\u00e9\": 3}", "2:10", "duplicate key \"é\", first used on line 1"),
  ])
  func namesThePlaceAndCauseOfAFault(text: String, place: String, cause: String) {
    let message = failure(Array(text.utf8))
    #expect(message.hasPrefix("f:\(place): error: ") && message.contains(cause), "\(message)")
  }

  @Test func namesOtherEncodings() {
    #expect(
      failure(Array("[\"caf".utf8) + [0xE9] + Array("\"]".utf8)).hasPrefix("f:1:6: error: the byte 0xE9 is not UTF-8"))
    #expect(failure([0xFF, 0xFE, 0, 0, 0x7B, 0, 0, 0]).contains("UTF-32"))
    #expect(failure([0xFF, 0xFE, 0x7B, 0, 0x7D]).contains("cut off"))
  }

  @Test func refusesEveryTruncation() {
    for count in 0..<sample.utf8.count { #expect(failure(Array(sample.utf8.prefix(count))).hasPrefix("f:1:")) }
  }

  @Test func findsADuplicateAmongManyKeys() throws {
    let members = (0..<500).map { "\"k\($0)\": 0,\n" }.joined()
    #expect(try outline(Array("{\(members)}".utf8)).hasSuffix("<k499>=0.0}"))
    #expect(
      failure(Array("{\(members)\"k77\": 1}".utf8)).hasPrefix(
        "f:501:1: error: duplicate key \"k77\", first used on line 78"))
  }

  @Test func refusesDeepNestingWithoutRecursing() {
    #expect(failure(Array(repeating: UInt8(ascii: "["), count: 20_000)).contains("limit of 128"))
  }

  @Test(arguments: ["\n", "\r\n", "\r"]) func countsLinesAndColumnsAcrossBlocks(lineEnd: String) throws {
    let line = String(repeating: "é", count: 2047) + "x" + lineEnd
    let source = try SourceText(Array((line + line + String(repeating: "😀", count: 3000)).utf8), fileName: "f")
    #expect(source.location(at: line.utf8.count).description == "f:2:1")
    #expect(source.location(at: source.bytes.count).description == "f:3:3001")
  }

  @Test func writesShortValuesOnOneLineAndBreaksLongOnes() throws {
    let long = JSONTree.string(String(repeating: "x", count: 100))
    let tree: JSONTree = ["a\"\n\u{1}": [1, .number(-0.0), ["b": true]], "c": [["d": long], ["d": long]], "e": []]
    let row = "{ \"d\": \"\(String(repeating: "x", count: 100))\" }"
    #expect(
      try tree.text() == """
        {
          "a\\"\\n\\u0001": [1, -0.0, { "b": true }],
          "c": [
            \(row),
            \(row)
          ],
          "e": []
        }

        """)
  }
}
