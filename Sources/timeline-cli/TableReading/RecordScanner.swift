import Timeline

/// Cuts delimited text into records of cells, with RFC 4180's quoting and any line ends.
struct RecordScanner {
  let text: Bytes
  let delimiter: UInt8
  var position: Int
  /// Where a quote that is never closed was opened, if the last record has one.
  private(set) var openQuote: Int?
  /// The cells of the last record, without their quotes, end to end.
  private var bytes: [UInt8] = []
  private var cells: [(offset: Int, range: Range<Int>)] = []

  init(_ text: Bytes, delimiter: UInt8, at position: Int) {
    self.text = text
    self.delimiter = delimiter
    self.position = position
  }

  var count: Int { cells.count }

  /// Where a cell begins in the text.
  func offset(of cell: Int) -> Int { cells[cell].offset }
  func isBlank(_ cell: Int) -> Bool { bytes[cells[cell].range].allSatisfy { $0 == 32 || $0 == 9 } }
  func string(_ cell: Int) -> String { String(decoding: bytes[cells[cell].range], as: UTF8.self) }

  func withBytes<Result>(of cell: Int, _ body: (Bytes) -> Result) -> Result {
    bytes.withView { body(Bytes(rebasing: $0[cells[cell].range])) }
  }

  /// Reads the next record; false at the end of the text. Cells past the limit of columns are dropped.
  mutating func advance() -> Bool {
    guard position < text.count else { return false }
    bytes.removeAll(keepingCapacity: true)
    cells.removeAll(keepingCapacity: true)
    while true {
      let (offset, first) = (position, bytes.count)
      scanCell()
      if cells.count < 2 * Limits.columns + 3 { cells.append((offset, first..<bytes.count)) }
      guard position < text.count else { return true }
      position += 1
      if text[position - 1] == delimiter { continue }
      if text[position - 1] == 13, position < text.count, text[position] == 10 { position += 1 }
      return true
    }
  }

  private mutating func scanCell() {
    let quote = UInt8(ascii: "\"")
    if let opening = text[position...].firstIndex(where: { $0 != 32 }), text[opening] == quote {
      position = opening + 1
      while true {
        guard let closing = text[position...].firstIndex(of: quote) else {
          openQuote = opening
          position = text.count
          return
        }
        let isDoubled = closing + 1 < text.count && text[closing + 1] == quote
        bytes += text[position..<closing + (isDoubled ? 1 : 0)]
        position = closing + (isDoubled ? 2 : 1)
        if !isDoubled { break }
      }
      while position < text.count, text[position] == 32 { position += 1 }
    }
    let start = position
    while position < text.count, text[position] != delimiter, text[position] != 10, text[position] != 13 {
      position += 1
    }
    bytes += text[start..<position]
  }
}

/// Finds the header of delimited text, which titles and notes may come before.
enum HeaderRow {
  static var searchedLines: Int { 32 }

  /// A scanner that has just read the header: the first line to name both a frame and a time, or else a time and more,
  /// or else a frame and more.
  static func find(in text: Bytes) -> RecordScanner? {
    var start = 0
    var withTime: RecordScanner?
    var withFrame: RecordScanner?
    for _ in 0..<searchedLines {
      guard let first = text[start...].firstIndex(where: { $0 != 10 && $0 != 13 }) else { break }
      for delimiter in ",;\t|".utf8 {
        var scanner = RecordScanner(text, delimiter: delimiter, at: first)
        guard scanner.advance(), scanner.count > 1 else { continue }
        let headings = (0..<scanner.count).lazy.filter { [scanner] cell in
          scanner.withBytes(of: cell) { $0.count < 32 && $0.first?.isDigit == false }
        }.map { [scanner] in ColumnHeading(scanner.string($0)) }
        let hasTime = headings.contains { $0.asTime != nil }
        let hasFrame = headings.contains(where: \.isFrame)
        if hasTime, hasFrame { return scanner }
        if hasTime { withTime = withTime ?? scanner }
        if hasFrame { withFrame = withFrame ?? scanner }
      }
      start = text[first...].firstIndex { $0 == 10 || $0 == 13 } ?? text.count
    }
    return withTime ?? withFrame
  }
}
