/// Keeps the rows of a segment whose lanes come straight from time, for `ReplacementRows`.
struct RowRecorder: RowSink {
  struct Kind: Equatable {
    var lane: Int
    var type: ObjectIdentifier
    var variant: UInt8
    var wordCount: Int
  }

  private(set) var rows: [(kind: Kind, words: Words)] = []
  private var count = 0
  /// Whether the segment's rows so far are of the kinds that the last one's were.
  private var isAlike = false
  /// Whether they all come straight from time.
  private var isDirect = false

  var direction: Double { 1 }

  /// Takes the next segment, or `nil` for one that cannot be recorded. Returns whether its rows can be written over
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

  @inline(__always) mutating func set<Element: ScalarRow>(lane: Int, by row: Element) {
    let kind = Kind(
      lane: lane, type: ObjectIdentifier(Element.self), variant: row.variant, wordCount: Element.wordCount)
    isAlike = isAlike && count < rows.count && rows[count].kind == kind
    if count < rows.count { rows[count] = (kind, Words(row)) } else { rows.append((kind, Words(row))) }
    count += 1
  }

  mutating func set(lane: Int, by row: some Row, of input: Void) { isDirect = false }

  func number(by row: some ScalarRow) {}

  func number(by row: some Row, of input: Void) {}

  @inline(__always) mutating func add(_ segment: Segment, in store: SegmentStore) {
    segment.shape.kind.type.record(segment, in: store, with: &self)
  }
}
