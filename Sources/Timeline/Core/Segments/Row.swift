/// One step in working out a value, with all the numbers that it needs.
///
/// A single read makes a row and applies it at once. A cursor keeps the rows of each type together in a `Batch`, and
/// applies them in a loop. Both run the same arithmetic, so their results are identical.
protocol Row: BitwiseCopyable {
  /// Rows read only what those of earlier stages wrote.
  static var stage: RowStage { get }
  /// Whether a batch keeps an array for each field, so that its loops vectorise, rather than one of whole rows.
  static var isStoredByField: Bool { get }
  /// Its size in 64-bit words. Swift 6.0 crashes on a call through `any Row.Type` unless this is a requirement.
  static var wordCount: Int { get }
  /// Rows of one type that need different loops have different variants.
  var variant: UInt8 { get }
  /// Reads one or more neighbouring numbers, and writes some. It may change the row, to start from its last answer,
  /// but that must not change what it writes.
  mutating func apply(to input: Lanes, writing output: Lanes)
  /// Applies all the rows of a batch. Long chains of dependent steps are better split into several loops.
  static func run(_ batch: Batch, in frame: FrameMemory)
}

extension Row {
  @inline(__always) static var isStoredByField: Bool { false }
  @inline(__always) static var wordCount: Int { (MemoryLayout<Self>.stride + 7) / 8 }
  @inline(__always) var variant: UInt8 { 0 }

  static func run(_ batch: Batch, in frame: FrameMemory) { batch.apply(Self.self, in: frame) }
}

/// What the rows of one batch have in common.
struct RowKind: Equatable, @unchecked Sendable {
  let type: any Row.Type
  let variant: UInt8

  @inline(__always) init<Element: Row>(of row: Element) {
    type = Element.self
    variant = row.variant
  }

  @inline(__always) static func == (left: RowKind, right: RowKind) -> Bool {
    ObjectIdentifier(left.type) == ObjectIdentifier(right.type) && left.variant == right.variant
  }
}

/// The order in which a frame runs its batches.
enum RowStage: Comparable {
  /// From time to a lane, or to a progress.
  case time
  /// From a progress to an eased one.
  case easing
  /// From an eased progress to the parameter of a path.
  case arcLength
  /// From an eased progress or a parameter to lanes.
  case route
  /// What is done to one animation's lanes.
  case adjustment
  case sum
  /// From lanes to components.
  case conversion
  case bounds
  case rounding
}

/// A row from one number to another, of at most eight fields, whose loops vectorise.
protocol ScalarRow: Row {
  /// In the first stage, `input` is the ticks since the segment began. They fall from 0 if it was made for a clock
  /// that runs backwards.
  func value(at input: Double) -> Double
  /// Writes the values of a chunk of rows.
  static func evaluate(_ chunk: Chunk<Self>)
}

extension ScalarRow {
  static var stage: RowStage { .time }
  @inline(__always) static var isStoredByField: Bool { true }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    output[0] = value(at: input[0])
  }

  @inline(__always) static func evaluate(_ chunk: Chunk<Self>) {
    for index in chunk.indices { chunk.results[index] = chunk[index].value(at: chunk.input(index)) }
  }

  static func run(_ batch: Batch, in frame: FrameMemory) { batch.evaluate(Self.self, in: frame) }
}

extension Lanes {
  /// The first four.
  @inline(__always) var four: SIMD4<Double> { SIMD4(self[0], self[1], self[2], self[3]) }

  @inline(__always) func write(_ four: SIMD4<Double>) {
    for lane in 0..<4 { self[lane] = four[lane] }
  }
}
