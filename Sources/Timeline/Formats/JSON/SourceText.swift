/// A text file as UTF-8, whatever it was saved as, with the means to turn a byte offset into a line and column.
package struct SourceText: Sendable {
  private typealias Position = (line: Int, column: Int)

  private static let blockSize = 4096

  package let fileName: String
  /// The text without its byte-order mark. Whoever parses it checks that it is valid UTF-8.
  package let bytes: [UInt8]
  /// The position at the start of each block, so that a million warnings do not each read the whole file.
  private let checkpoints: Lazy<[Position]>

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
    checkpoints = Lazy { [bytes] in
      stride(from: Self.blockSize, through: bytes.count, by: Self.blockSize).reduce(into: [(1, 1)]) { all, end in
        all.append(Self.advance(all[all.count - 1], over: end - Self.blockSize..<end, of: bytes))
      }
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
    let position = Self.advance(checkpoints.value[block], over: block * Self.blockSize..<end, of: bytes)
    return TextLocation(file: fileName, line: position.line, column: position.column)
  }

  package func error(_ message: String, at offset: Int) -> TimelineError {
    TimelineError(message + (origin?.remark(at: offset) ?? ""), at: location(at: offset))
  }

  private static func advance(_ start: Position, over range: Range<Int>, of bytes: [UInt8]) -> Position {
    range.reduce(start) { position, index in
      let endsLine = bytes[index] == 10 || (bytes[index] == 13 && (index + 1 == bytes.count || bytes[index + 1] != 10))
      if endsLine { return (position.line + 1, 1) }
      return (position.line, position.column + (UTF8.isContinuation(bytes[index]) ? 0 : 1))
    }
  }

  /// Stops at the first fault, so that the end of the result is the place to report.
  private static func transcode(utf16 input: [UInt8], highByte: Int) -> (bytes: [UInt8], isWhole: Bool) {
    let units = (0..<input.count / 2).lazy.map { (index: Int) -> UInt16 in
      let first: Int = 2 * index
      let high = UInt16(input[first + highByte])
      let low = UInt16(input[first + 1 - highByte])
      return high << 8 | low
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
