/// When each entry of a tall stack can show, so that a walk skips the others without reading their clocks.
///
/// It is a Fenwick tree: the entry at height h, counted from 1, also keeps a span that holds those of the last
/// `h & -h` entries. Entries that show in order, or in reverse order, are skipped in logarithmic time.
struct SpanIndex: Sendable {
  /// In the time of the track's scope.
  struct Span: Sendable {
    var from: Int64
    var until = Ticks.never

    @inline(__always) fileprivate func excludes(_ reading: ClockReading, _ observer: inout some BoundaryObserver)
      -> Bool
    {
      guard reading.ticks < from || reading.boundaryTick >= until else { return false }
      observer.note(reading.ticks < from ? from : until, at: reading)
      return true
    }
  }

  /// A stack with fewer entries than this is walked as fast without.
  static var leastHeight: Int32 { 16 }

  private var spans: [(own: Span, block: Span)] = []

  var count: Int { spans.count }

  mutating func append(_ span: Span) {
    let height = spans.count + 1
    var block = span
    var below = height - 1
    while below > height & (height - 1) {
      block = Span(
        from: min(block.from, spans[below - 1].block.from), until: max(block.until, spans[below - 1].block.until))
      below &= below - 1
    }
    spans.append((span, block))
  }

  /// The height of the highest entry, from `height` down, that may show; `floor` or less if none above that does.
  @inline(never) func highestShown(
    from height: Int, above floor: Int, at reading: ClockReading, _ observer: inout some BoundaryObserver
  ) -> Int {
    var height = height
    while height > floor {
      if spans[height - 1].block.excludes(reading, &observer) {
        height &= height - 1
      } else if spans[height - 1].own.excludes(reading, &observer) {
        height -= 1
      } else {
        break
      }
    }
    return height
  }
}
