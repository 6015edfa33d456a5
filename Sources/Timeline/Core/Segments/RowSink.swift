/// Takes the rows that make up a segment's lanes: to apply them at once, or to keep them for a cursor.
protocol RowSink {
  /// A number that one row hands to another.
  associatedtype Number

  /// 1, or -1 if timed rows will be given a time that falls from 0.
  var direction: Double { get }

  mutating func set(lane: Int, to constant: Double)
  mutating func set(lane: Int, by row: some ScalarRow)
  /// The row may write the following lanes too.
  mutating func set(lane: Int, by row: some Row, of input: Number)
  mutating func number(by row: some ScalarRow) -> Number
  mutating func number(by row: some Row, of input: Number) -> Number
  /// Has the segment's kind add its rows.
  mutating func add(_ segment: Segment, in store: SegmentStore)
}

/// Applies rows at once, for a single read.
struct RowEvaluator: RowSink {
  let elapsed: Double
  let lanes: Lanes

  @inline(__always) var direction: Double { 1 }

  @inline(__always) func set(lane: Int, to constant: Double) { lanes[lane] = constant }

  @inline(__always) func set(lane: Int, by row: some ScalarRow) { lanes[lane] = row.value(at: elapsed) }

  @inline(__always) func set(lane: Int, by row: some Row, of input: Double) {
    var row = row
    var input = input
    Lanes.with(&input) { row.apply(to: $0, writing: lanes.advanced(by: lane)) }
  }

  @inline(__always) func number(by row: some ScalarRow) -> Double { row.value(at: elapsed) }

  @inline(__always) func number(by row: some Row, of input: Double) -> Double {
    var result = 0.0
    Lanes.with(&result) { RowEvaluator(elapsed: 0, lanes: $0).set(lane: 0, by: row, of: input) }
    return result
  }

  @inline(__always) mutating func add(_ segment: Segment, in store: SegmentStore) {
    segment.shape.kind.type.evaluate(segment, in: store, with: &self)
  }
}

/// Replaces the rows of one owner in a cursor's batches. A row of the same type as the one that it replaces is
/// written over it, which is the usual case when a key is passed.
struct RowLoader: RowSink {
  private let batches: UnsafeMutablePointer<Batches>
  private var list: RowList
  private var last: ID<RowLink>?
  private var usedScratch: Int32 = 0

  /// Where lane 0 goes.
  var target = Destination.register(0)
  /// The register of the clock that timed rows read, and what it reads when their segment begins.
  var clock: Int32 = 0
  var origin = 0.0
  var direction = 1.0
  /// The slot of lane 0, if `ReplacementRows` is going to replace these rows.
  var firstSlot: ID<RowSlot>?
  /// Whether a column was given a constant.
  private(set) var hasStillColumn = false

  /// Whether any row has been added.
  var hasRows: Bool { last != nil }

  /// Lends `body` a loader, and then removes whatever rows of the list it did not replace.
  @inline(__always) static func replace<Result>(
    _ list: inout RowList, in batches: inout Batches, _ body: (inout RowLoader) -> Result
  ) -> Result {
    withUnsafeMutablePointer(to: &batches) { batches in
      var loader = RowLoader(batches: batches, list: list)
      let result = body(&loader)
      batches.pointee.removeRows(after: loader.last, in: &loader.list)
      list = loader.list
      return result
    }
  }

  private init(batches: UnsafeMutablePointer<Batches>, list: RowList) {
    self.batches = batches
    self.list = list
  }

  @inline(__always) mutating func set(lane: Int, to constant: Double) {
    batches.pointee.constants(at: target)[lane] = constant
    if target.isOutput { hasStillColumn = true }
  }

  @inline(__always) mutating func set(lane: Int, by row: some ScalarRow) {
    put(row, reading: clock, writing: target.advanced(by: lane), slot: firstSlot.map { ID($0.index &+ lane) })
  }

  @inline(__always) mutating func set(lane: Int, by row: some Row, of input: Int32) {
    put(row, reading: input, writing: target.advanced(by: lane))
  }

  @inline(__always) mutating func number(by row: some ScalarRow) -> Int32 {
    let place = makeScratch(1)
    put(row, reading: clock, writing: place)
    return place.index
  }

  @inline(__always) mutating func number(by row: some Row, of input: Int32) -> Int32 {
    let place = makeScratch(1)
    put(row, reading: input, writing: place)
    return place.index
  }

  @inline(__always) mutating func add(_ segment: Segment, in store: SegmentStore) {
    segment.shape.kind.type.load(segment, in: store, with: &self)
  }

  /// Registers that are the owner's until its rows are next replaced.
  @inline(__always) mutating func makeScratch(_ count: Int) -> Destination {
    // A block that is outgrown is never reused, so what was taken from it stays valid.
    batches.pointee.reserve(Int(usedScratch) &+ count, in: &list.scratch)
    defer { usedScratch &+= Int32(truncatingIfNeeded: count) }
    return Destination(index: list.scratch.first &+ usedScratch, isOutput: false)
  }

  @inline(__always) private mutating func put(
    _ row: some Row, reading source: Int32, writing place: Destination, slot: ID<RowSlot>? = nil
  ) {
    last = batches.pointee.put(row, reading: source, from: origin, writing: place, in: &list, after: last, slot: slot)
  }
}
