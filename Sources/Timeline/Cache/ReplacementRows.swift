/// The rows that take over from others as time passes, worked out when a timeline is compiled and kept in order of time.
///
/// A step to the next key reads half a dozen scattered lines of memory, which costs more than a hundred frames of a
/// straight line do. Reading a finished row from here costs a tenth of that. It serves the keyframes of a plain
/// property's only animation, for as long as each segment has rows of the same types as the one before.
struct ReplacementRows: Sendable {
  /// The rows of one type. Each is its time, its column, and its words.
  struct List: Sendable {
    let type: ObjectIdentifier
    let variant: UInt8
    let stride: Int
    fileprivate(set) var records: [UInt64] = []

    var count: Int { records.count / stride }

    @inline(__always) func time(at position: Int) -> Int64 { Int64(bitPattern: records[position &* stride]) }
  }

  private(set) var lists: [List] = []
  /// For each key, the last key up to which rows replace each other; 0 for none. Empty if there are no lists.
  private var lastKeys: [Int32] = []

  /// Leaves out the properties for which `isServed`.
  init(for store: TrackStore, except isServed: (Int) -> Bool) {
    var (recorder, column) = (RowRecorder(), 0)
    for (property, form) in store.forms.enumerated() {
      defer { column += form.componentCount }
      guard form.isPlain, let entry = store.soleUntimedEntry(of: property), entry.keys.count > 2, !isServed(property)
      else { continue }
      add(entry, form, from: column, in: store.segments, with: &recorder)
    }
    for index in lists.indices { lists[index].sort() }
  }

  @inline(__always) func lastKey(after key: ID<Key>) -> ID<Key>? {
    lastKeys.isEmpty || lastKeys[key.index] == 0 ? nil : ID(Int(lastKeys[key.index]))
  }

  private mutating func add(
    _ entry: StackEntry, _ form: ValueForm, from column: Int, in store: SegmentStore, with recorder: inout RowRecorder
  ) {
    let last = entry.keys.indices.upperBound - 1
    var runStart = entry.keys.first.index
    for key in entry.keys.first.index..<last {
      let segment = store.segment(leaving: ID(key), in: entry.keys, form)
      let isUsable = segment.length > 0 && segment.length < FollowedClock.reach && segment.shape.kind != .hold
      guard recorder.record(isUsable ? segment : nil, in: store), key > runStart else {
        mark(runStart..<key, in: store)
        runStart = key
        continue
      }
      for row in recorder.rows {
        let time = UInt64(bitPattern: entry.origin + store.keys[key].time)
        let list = list(for: row.kind, keyCount: store.keys.count - key)
        lists[list].records.append(time)
        lists[list].records.append(UInt64(column + row.kind.lane))
        row.words.append(row.kind.wordCount, to: &lists[list].records)
      }
    }
    mark(runStart..<last, in: store)
  }

  private mutating func mark(_ keys: Range<Int>, in store: SegmentStore) {
    guard keys.count > 1 else { return }
    if lastKeys.isEmpty { lastKeys = Array(repeating: 0, count: store.keys.count) }
    for key in keys { lastKeys[key] = Int32(keys.upperBound - 1) }
  }

  private mutating func list(for kind: RowRecorder.Kind, keyCount: Int) -> Int {
    if let index = lists.firstIndex(where: { $0.type == kind.type && $0.variant == kind.variant }) { return index }
    lists.append(List(type: kind.type, variant: kind.variant, stride: 2 + kind.wordCount))
    // Only the pages that get written cost memory.
    lists[lists.count - 1].records.reserveCapacity(keyCount * (2 + kind.wordCount))
    return lists.count - 1
  }
}

extension ReplacementRows.List {
  /// A radix sort, which takes a fifth of the time of comparing.
  fileprivate mutating func sort() {
    var order = (0..<count).map { (time: records[$0 * stride], position: Int32($0)) }
    var spare = order
    let varying = order.reduce(0) { $0 | $1.time ^ order[0].time }
    for shift in Swift.stride(from: varying.trailingZeroBitCount, to: 64 - varying.leadingZeroBitCount, by: 10) {
      var starts = Array(repeating: 0, count: 1025)
      for item in order { starts[Int(item.time &>> shift & 1023) + 1] += 1 }
      for digit in 1..<1024 { starts[digit] += starts[digit - 1] }
      for item in order {
        spare[starts[Int(item.time &>> shift & 1023)]] = item
        starts[Int(item.time &>> shift & 1023)] += 1
      }
      swap(&order, &spare)
    }
    records = Array(unsafeUninitializedCapacity: records.count) { [records] sorted, count in
      for item in order {
        for word in 0..<stride { sorted[count &+ word] = records[Int(item.position) &* stride &+ word] }
        count &+= stride
      }
    }
  }
}

/// A cursor's place in each list of `ReplacementRows`.
struct ReplacementPlaces: ~Copyable {
  private var positions = Buffer<Int>()
  /// The earliest time of any row at those positions.
  private var next = Ticks.never

  /// Goes to the first rows after a time.
  mutating func skip(to time: Int64, in rows: ReplacementRows) {
    positions.truncate()
    next = Ticks.never
    for list in rows.lists {
      let position = (0..<list.count).bisect { list.time(at: $0) > time }
      positions.append(position)
      if position < list.count { next = min(next, list.time(at: position)) }
    }
  }

  @inline(__always) func isDue(by time: Int64) -> Bool { next <= time }

  /// Puts the rows that are due into the batches. Returns `false`, with that undone, if they are more than `limit`.
  @inline(never) mutating func apply(
    _ rows: ReplacementRows, through time: Int64, epoch: Int64, limit: Int, to batches: borrowing Batches
  ) -> Bool {
    next = Ticks.never
    for index in positions.indices {
      let isApplied = rows.lists[index].records.withUnsafeBufferPointer { records in
        let (stride, batch) = (
          rows.lists[index].stride, batches.outputBatch(of: rows.lists[index].type, rows.lists[index].variant)
        )
        var start = positions[index] &* stride
        if start + limit * stride < records.count, Int64(bitPattern: records[start + limit * stride]) <= time {
          return false
        }
        while start < records.count, Int64(bitPattern: records[start]) <= time {
          let (column, origin) = (
            Int(truncatingIfNeeded: records[start &+ 1]), Int64(bitPattern: records[start]) &- epoch
          )
          batch?.overwrite(
            at: batches.row(writing: column), ifWriting: column, origin: Double(origin),
            words: records.baseAddress.unsafelyUnwrapped + start + 2)
          start &+= stride
          positions[index] &+= 1
        }
        if start < records.count { next = min(next, Int64(bitPattern: records[start])) }
        return true
      }
      guard isApplied else { return false }
    }
    return true
  }
}
