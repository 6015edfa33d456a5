/// One step in working out a value, with all the numbers that it needs.
///
/// A single read makes a row and applies it at once. A cursor keeps the rows of each type together in a `Batch`, and
/// applies them in a loop. The arithmetic is the same, so the bits are.
protocol Row: BitwiseCopyable {
  /// Rows read only what those of earlier stages wrote.
  static var stage: RowStage { get }
  /// Whether a batch keeps an array for each field, so that its loop vectorises, rather than one of whole rows.
  static var isStoredByField: Bool { get }
  /// Rows of one type that need different loops have different variants.
  var variant: UInt8 { get }
  /// Applies all the rows of a batch.
  static func run(_ batch: Batch, in frame: Frame)
}

extension Row {
  @inline(__always) var variant: UInt8 { 0 }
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

/// A row from the time since its segment began to one number.
protocol TimedRow: Row {
  /// `elapsed` is in ticks, and falls from 0 if the segment was made for a clock that runs backwards.
  func value(at elapsed: Double) -> Double
  /// Writes the values of a chunk of rows. Long chains of dependent steps are better split into several loops.
  static func evaluate(_ chunk: Chunk<Self>)
}

extension TimedRow {
  static var stage: RowStage { .time }
  static var isStoredByField: Bool { true }

  @inline(__always) static func evaluate(_ chunk: Chunk<Self>) {
    for index in chunk.indices { chunk.results[index] = chunk[index].value(at: chunk.elapsed(index)) }
  }

  static func run(_ batch: Batch, in frame: Frame) { batch.runInChunks(of: Self.self, in: frame) }
}

/// A row from numbers that other rows wrote to one or more neighbouring numbers.
protocol DerivedRow: Row {
  /// It may change the row, to start from its last answer, but that must not change what it writes.
  mutating func apply(to input: UnsafePointer<Double>, writing output: UnsafeMutablePointer<Double>)
}

extension DerivedRow {
  static var isStoredByField: Bool { false }

  static func run(_ batch: Batch, in frame: Frame) {
    batch.forEachRow(of: Self.self, in: frame) { $0.apply(to: $1, writing: $2) }
  }
}

extension UnsafePointer<Double> {
  /// The four numbers from here on.
  @inline(__always) var four: SIMD4<Double> { SIMD4(self[0], self[1], self[2], self[3]) }
}

extension UnsafeMutablePointer<Double> {
  @inline(__always) func write(_ four: SIMD4<Double>) {
    for lane in 0..<4 { self[lane] = four[lane] }
  }
}
