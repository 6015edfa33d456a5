/// Makes the pieces of a table, with its own cursor and buffers: one to a thread. It is fastest in ascending order.
package final class FrameWriter {
  private let pieces: FrameTable.Pieces
  private let reader: RowReader
  private let cells: RowWriter
  /// Room for the longest piece that there could be. Only the pages that get written cost memory.
  private let text: UnsafeMutableRawPointer

  package init(_ pieces: FrameTable.Pieces) {
    let table = pieces.table
    self.pieces = pieces
    reader = RowReader(table.source, hasVelocities: table.includesVelocity)
    cells = RowWriter(places: table.places)
    let longestRow = table.columnNames.count * (DecimalWriter.room + 1) + table.prefixes.bytes.count + 4
    text = .allocate(byteCount: longestRow * pieces.rowsInEach, alignment: 16)
  }

  deinit { text.deallocate() }

  package func withText(ofPiece index: Int, _ body: (UnsafeRawBufferPointer) throws -> Void) rethrows {
    let table = pieces.table
    if index == 0 { return try table.format.opening(columns: table.columnNames).withUnsafeBytes(body) }
    if index == pieces.count - 1 { return try table.format.closing.withUnsafeBytes(body) }
    let end = write(rows: pieces.rows(before: index)..<pieces.rows(before: index + 1), of: table)
    try body(UnsafeRawBufferPointer(start: text, count: end - text))
  }

  private func write(rows: Range<Int>, of table: FrameTable) -> DecimalWriter.Cursor {
    let (delimiter, places) = (table.format.delimiter, table.places)
    let (ending, lastEnding) = (table.format.rowEnding(isLast: false), table.format.rowEnding(isLast: true))
    var end = text
    for row in rows {
      let (frame, time, seconds): (Int64, AnimationTime, Double)
      switch table.rows.instants {
      case .frames(let frames, let rate):
        frame = frames.lowerBound + Int64(row)
        time = rate.time(ofFrame: frame)
        seconds = time.seconds
      case .times(let times):
        frame = Int64(row)
        time = times[row]
        seconds = times[row].tableSeconds
      }
      reader.read(at: time)
      let numbers = reader.row
      end = DecimalWriter.write(UInt64(frame), to: Self.writePrefix(0, table.prefixes, to: end))
      let timeCell = Self.writePrefix(1, table.prefixes, to: end)
      end = DecimalWriter.write(seconds, places: places, keepsPoint: table.keepsDecimalPoint, to: timeCell)
      end = writeCells(of: table, from: numbers, delimiter: delimiter, to: end)
      let tail = row == table.rowCount - 1 ? lastEnding : ending
      for index in 0..<tail.utf8CodeUnitCount {
        end = DecimalWriter.put(Unicode.Scalar(tail.utf8Start[index]), at: end)
      }
    }
    return end
  }

  /// Where an export spends its time. It stands alone so that its constants stay in registers.
  @inline(never) private func writeCells(
    of table: FrameTable, from numbers: [Double], delimiter: UInt8?, to start: DecimalWriter.Cursor
  ) -> DecimalWriter.Cursor {
    guard let delimiter else {
      return cells.write(table.sources, keepingPoints: table.keepsPoint, from: numbers, to: start) {
        Self.writePrefix($0 + 2, table.prefixes, to: $1)
      }
    }
    return cells.write(table.sources, keepingPoints: table.keepsPoint, from: numbers, to: start) {
      DecimalWriter.put(Unicode.Scalar(delimiter), at: $1)
    }
  }

  @inline(__always) private static func writePrefix(
    _ column: Int, _ prefixes: (bytes: [UInt8], starts: [Int]), to place: DecimalWriter.Cursor
  ) -> DecimalWriter.Cursor {
    let range = prefixes.starts[column]..<prefixes.starts[column + 1]
    if !range.isEmpty {
      prefixes.bytes.withUnsafeBytes {
        place.copyMemory(from: $0.baseAddress.unsafelyUnwrapped + range.lowerBound, byteCount: range.count)
      }
    }
    return place + range.count
  }
}
