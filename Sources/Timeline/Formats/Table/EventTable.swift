/// A sampler's events as a table of text, with the columns `time`, `event` and `id`.
///
/// Rows are made as they are written, so memory does not grow with their number.
public struct EventTable: Sendable {
  private let sampler: TimelineSampler
  private let window: ClosedRange<AnimationTime>
  private let format: TableFormat
  private let places: DecimalWriter.Places?
  private let keepsDecimalPoint: Bool

  /// Creates a table.
  ///
  /// - Parameters:
  ///   - sampler: The source of the events.
  ///   - window: The times to report, both ends included.
  ///   - format: How the table is written.
  ///   - decimals: The most decimals that a time has, from 0 to 17; nil for as many as it takes to read back exactly.
  ///   - keepsDecimalPoint: Whether a whole time is written as `1.0`.
  /// - Throws: A ``TimelineError`` if `decimals` is out of range.
  public init(
    _ sampler: TimelineSampler, in window: ClosedRange<AnimationTime>, format: TableFormat = .csv, decimals: Int? = 6,
    keepsDecimalPoint: Bool = true
  ) throws {
    self.sampler = sampler
    self.window = window
    self.format = format
    places = try .checked(decimals)
    self.keepsDecimalPoint = keepsDecimalPoint
  }

  /// Hands the table to `output` in order, a piece at a time. A piece is valid only during its call.
  public func write(to output: (UnsafeRawBufferPointer) throws -> Void) rethrows {
    try writeWithProgress { piece, _ in try output(piece) }
  }

  /// Also gives the time that each piece has reached.
  package func writeWithProgress(to output: (UnsafeRawBufferPointer, AnimationTime) throws -> Void) rethrows {
    let columns = ["time", "event", "id"]
    var prefixes = columns.map { _ in [UInt8]() }
    for index in columns.indices {
      format.appendPrefix(ofColumn: columns[index], isFirst: index == 0, to: &prefixes[index])
    }
    var text = format.opening(columns: columns)
    var events = sampler.events(in: window).makeIterator()
    var next = events.next()
    while let event = next {
      next = events.next()
      text += prefixes[0]
      DecimalWriter.withText(event.time.tableSeconds, places: places, keepsPoint: keepsDecimalPoint) { text += $0 }
      text += prefixes[1]
      format.append(text: event.kind.description, to: &text)
      text += prefixes[2]
      format.append(text: event.id, to: &text)
      format.rowEnding(isLast: next == nil).withUTF8Buffer { text += $0 }
      guard text.count >= 1 << 16 else { continue }
      try text.withUnsafeBytes { try output($0, event.time) }
      text.removeAll(keepingCapacity: true)
    }
    try (text + format.closing).withUnsafeBytes { try output($0, window.upperBound) }
  }
}
