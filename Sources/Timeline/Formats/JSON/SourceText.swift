/// A text file as UTF-8, whatever it was saved as, with the means to turn a byte offset into a line and column.
package struct SourceText: Sendable {
  private static let blockSize = 4096

  package let fileName: String
  /// The text without its byte-order mark. Whoever parses it checks that it is valid UTF-8.
  package let bytes: [UInt8]
  /// The position at the start of each block, so that a million warnings do not each read the whole file.
  private var checkpoints: [(line: Int, column: Int)] = [(1, 1)]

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
    let end = min(max(offset, 0), bytes.count)
    let block = end / Self.blockSize
    let position = advance(checkpoints[block], over: block * Self.blockSize..<end)
    return TextLocation(file: fileName, line: position.line, column: position.column)
  }

  package func error(_ message: String, at offset: Int) -> TimelineError {
    TimelineError(message, at: location(at: offset))
  }

  /// The counting loops are free of branches and use narrow sums, so that they vectorise. At most one block.
  private func advance(_ start: (line: Int, column: Int), over range: Range<Int>) -> (line: Int, column: Int) {
    bytes.withUnsafeBufferPointer { text in
      func endsLine(_ index: Int) -> Bool {
        text[index] == 10 || (text[index] == 13 && (index + 1 == text.count || text[index + 1] != 10))
      }
      var controls: UInt16 = 0
      for index in range { controls &+= text[index] < 14 ? 1 : 0 }
      var (line, column, lineStart) = (start.line, start.column, range.lowerBound)
      if controls > 0 {
        var (feeds, returns): (UInt16, UInt16) = (0, 0)
        for index in range {
          feeds &+= text[index] == 10 ? 1 : 0
          returns &+= text[index] == 13 ? 1 : 0
        }
        line += returns == 0 ? Int(feeds) : range.reduce(0) { $0 + (endsLine($1) ? 1 : 0) }
        if let last = range.last(where: endsLine) { (column, lineStart) = (1, last + 1) }
      }
      var scalars: UInt16 = 0
      for index in lineStart..<range.upperBound { scalars &+= text[index] & 0xC0 != 0x80 ? 1 : 0 }
      return (line, column + Int(scalars))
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
