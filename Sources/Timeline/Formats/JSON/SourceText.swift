/// A text file as UTF-8, whatever it was saved as, with the means to turn a byte offset into a line and column.
package struct SourceText: Sendable {
  private static let blockSize = 4096

  package let fileName: String
  /// The text without its byte-order mark. Whoever parses it checks that it is valid UTF-8.
  package let bytes: [UInt8]
  /// The position at the start of each block, so that a million warnings do not each read the whole file.
  private var checkpoints: [(line: Int, column: Int)] = [(1, 1)]

  /// If the text is another with tokens put in: that one, in which places are reported.
  var origin: TextOrigin?

  /// Takes UTF-8 or UTF-16, with or without a byte-order mark.
  package init(_ input: [UInt8], fileName: String) throws {
    func refusal(_ message: String) -> TimelineError {
      TimelineError(message, at: TextLocation(file: fileName, line: 1, column: 1))
    }
    guard input.count <= Limits.inputBytes else {
      throw refusal("the input is larger than the limit of 256 MB; split it into smaller files")
    }
    self.fileName = fileName
    let zeros = input.prefix(4).map { $0 == 0 }
    if input.starts(with: [0xFF, 0xFE, 0, 0]) || input.starts(with: [0, 0, 0xFE, 0xFF])
      || zeros == [false, true, true, true] || zeros == [true, true, true, false]
    {
      throw refusal("the file is binary or in the UTF-32 encoding; save it as UTF-8 text")
    }
    var isWhole = true
    if input.starts(with: [0xEF, 0xBB, 0xBF]) {
      bytes = Array(input.dropFirst(3))
    } else if input.starts(with: [0xFF, 0xFE]) || zeros.starts(with: [false, true]) {
      (bytes, isWhole) = Self.transcode(utf16: input, highByte: 1)
    } else if input.starts(with: [0xFE, 0xFF]) || zeros.starts(with: [true, false]) {
      (bytes, isWhole) = Self.transcode(utf16: input, highByte: 0)
    } else {
      bytes = input
    }
    var position = (line: 1, column: 1)
    for end in stride(from: Self.blockSize, through: bytes.count, by: Self.blockSize) {
      position = advance(position, over: end - Self.blockSize..<end)
      checkpoints.append(position)
    }
    guard isWhole else {
      throw error("the UTF-16 text is cut off or damaged here; save the file again as UTF-8", at: bytes.count)
    }
  }

  /// Lines and columns count from 1, and a column is a Unicode scalar.
  package func location(at offset: Int) -> TextLocation {
    if let origin { return origin.location(at: offset) }
    let end = min(max(offset, 0), bytes.count)
    let block = end / Self.blockSize
    let position = advance(checkpoints[block], over: block * Self.blockSize..<end)
    return TextLocation(file: fileName, line: position.line, column: position.column)
  }

  package func error(_ message: String, at offset: Int) -> TimelineError {
    TimelineError(message + (origin?.remark(at: offset) ?? ""), at: location(at: offset))
  }

  /// Every file is counted through once, so the usual cases take eight bytes at a time.
  private func advance(_ start: (line: Int, column: Int), over range: Range<Int>) -> (line: Int, column: Int) {
    func endsLine(_ index: Int) -> Bool {
      bytes[index] == 10 || (bytes[index] == 13 && (index + 1 == bytes.count || bytes[index + 1] != 10))
    }
    // A byte is below 14 if adding 114 to its low seven bits leaves the top one clear.
    let controls = count(in: range) { ~((($0 & Self.lanes(0x7F)) &+ Self.lanes(114)) | $0) }
    var (line, column, lineStart) = (start.line, start.column, range.lowerBound)
    if controls > 0 {
      func occurrences(of byte: UInt64) -> Int {
        count(in: range) { word in
          let difference = word ^ Self.lanes(byte)
          return ~(((difference & Self.lanes(0x7F)) &+ Self.lanes(0x7F)) | difference)
        }
      }
      let feeds = occurrences(of: 10)
      line += feeds == controls || occurrences(of: 13) == 0 ? feeds : range.reduce(0) { $0 + (endsLine($1) ? 1 : 0) }
      if let last = range.last(where: endsLine) { (column, lineStart) = (1, last + 1) }
    }
    let continuations = count(in: lineStart..<range.upperBound) { $0 & ~($0 << 1) }
    return (line, column + range.upperBound - lineStart - continuations)
  }

  @inline(__always) private static func lanes(_ byte: UInt64) -> UInt64 { byte &* 0x0101_0101_0101_0101 }

  /// How many bytes `mark` gives a top bit, when handed eight at a time.
  @inline(__always) private func count(in range: Range<Int>, marking mark: (UInt64) -> UInt64) -> Int {
    bytes.withUnsafeBytes { text in
      var (index, total) = (range.lowerBound, 0)
      while index &+ 8 <= range.upperBound {
        let marks = mark(text.loadUnaligned(fromByteOffset: index, as: UInt64.self)) >> 7 & Self.lanes(1)
        total &+= Int(truncatingIfNeeded: Self.lanes(marks) >> 56)
        index &+= 8
      }
      for byte in text[index..<range.upperBound] { total &+= Int(mark(UInt64(byte)) >> 7 & 1) }
      return total
    }
  }

  /// Stops at the first fault, so that the end of the result is the place to report.
  private static func transcode(utf16 input: [UInt8], highByte: Int) -> (bytes: [UInt8], isWhole: Bool) {
    let units = (0..<input.count / 2).lazy.map { index in
      UInt16(input[2 * index + highByte]) << 8 | UInt16(input[2 * index + 1 - highByte])
    }
    var output: [UInt8] = []
    output.reserveCapacity(units.count)
    let text = units.dropFirst(units.first == 0xFEFF ? 1 : 0)
    let failed = Swift.transcode(text.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: true) {
      output.append($0)
    }
    return (output, !failed && input.count.isMultiple(of: 2))
  }
}
