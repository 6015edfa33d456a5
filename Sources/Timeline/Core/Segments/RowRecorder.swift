/// Keeps the rows of a segment whose lanes come straight from time, for `ReplacementRows`.
struct RowRecorder: RowSink {
  private(set) var rows: [(lane: Int, kind: RowKind, words: RowWords)] = []
  private var count = 0
  /// Whether the segment's rows so far write the lanes that the last one's did.
  private var isAlike = false
  /// Whether they all come straight from time.
  private var isDirect = false

  var direction: Double { 1 }

  /// Takes the next segment, or `nil` for one that cannot be recorded. Returns whether its rows can take the places of
  /// those of the one before.
  @inline(__always) mutating func record(_ segment: Segment?, in store: SegmentStore) -> Bool {
    isAlike = isDirect
    isDirect = segment != nil
    count = 0
    if let segment { add(segment, in: store) }
    isAlike = isAlike && count == rows.count
    while rows.count > count { rows.removeLast() }
    return isAlike && isDirect && count > 0
  }

  /// A lane that is constant in two segments has one value in both.
  func set(lane: Int, to constant: Double) {}

  @inline(__always) mutating func set(lane: Int, by row: some ScalarRow) {
    isAlike = isAlike && count < rows.count && rows[count].lane == lane
    let recorded = (lane, RowKind(of: row), RowWords(row))
    if count < rows.count { rows[count] = recorded } else { rows.append(recorded) }
    count += 1
  }

  mutating func set(lane: Int, by row: some Row, of input: Void) { isDirect = false }

  func number(by row: some ScalarRow) {}

  func number(by row: some Row, of input: Void) {}

  @inline(__always) mutating func add(_ segment: Segment, in store: SegmentStore) {
    segment.shape.kind.type.record(segment, in: store, with: &self)
  }
}
