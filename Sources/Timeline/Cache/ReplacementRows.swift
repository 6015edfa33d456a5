/// The rows that take over from others as time passes, worked out when a timeline is compiled and kept in order of time.
///
/// A step to the next key reads half a dozen scattered lines of memory, which costs more than a hundred frames of a
/// straight line do. Reading a finished row from here costs a tenth of that. It serves keyframes that are under no
/// clock, for as long as the same lanes move from one segment to the next, each by a single row.
struct ReplacementRows: Sendable {
  /// Keys whose rows replace each other.
  struct Run: Sendable {
    @Packed var lastKey: ID<Key>? = nil
    var firstSlot = ID<RowSlot>(0)
  }

  private(set) var slotCount = 0
  private var kinds: [RowKind] = []
  /// The number of words in each of those kinds.
  private var wordCounts: [Int] = []
  /// For each row: its time, its slot with its kind in the upper half, and its words.
  private var records: [UInt64] = []
  private var stride = 2
  /// For each key, the run that it is in. Empty if there is none.
  private var runs: [Run] = []

  /// Leaves out the properties for which `isServed`.
  init(for store: TrackStore, except isServed: (Int) -> Bool) {
    var (recorder, starts) = (RowRecorder(), [Start]())
    // A colour or a rotation mixes its lanes together.
    for (property, form) in store.forms.enumerated() where form.base != .color && form.base != .quaternion {
      for index in store.tracks[property].stack.indices {
        let entry = store.entries[index]
        guard entry.clock == nil, entry.origin >= 0, entry.keys.count > 2, !isServed(property) else { continue }
        add(entry, form, in: store.segments, with: &recorder, to: &starts)
      }
    }
    arrange(Self.sorted(starts))
  }

  @inline(__always) func run(from key: ID<Key>) -> Run { runs.isEmpty ? Run() : runs[key.index] }

  /// A row's time, and where its record begins before they are put in order.
  private typealias Start = (time: UInt64, offset: Int)

  private mutating func add(
    _ entry: StackEntry, _ form: ValueForm, in store: SegmentStore, with recorder: inout RowRecorder,
    to starts: inout [Start]
  ) {
    let last = entry.keys.indices.upperBound - 1
    var runStart = entry.keys.first.index
    for key in entry.keys.first.index..<last {
      let segment = store.segment(leaving: ID(key), in: entry.keys, form)
      let isUsable = segment.length > 0 && segment.length < FollowedClock.reach && segment.shape.kind != .hold
      guard recorder.record(isUsable ? segment : nil, in: store), key > runStart else {
        markRun(runStart..<key, in: store)
        runStart = key
        continue
      }
      if starts.isEmpty {
        // Only the pages that get written cost memory.
        starts.reserveCapacity(store.keys.count - key)
        records.reserveCapacity(5 * (store.keys.count - key))
      }
      for row in recorder.rows {
        let kind = kinds.firstIndex(of: row.kind) ?? add(row.kind)
        starts.append((UInt64(entry.origin + store.keys[key].time), records.count))
        records.append(UInt64(slotCount + row.lane) | UInt64(kind) << 32)
        for word in 0..<wordCounts[kind] { records.append(row.words[word]) }
      }
    }
    markRun(runStart..<last, in: store)
    slotCount += form.laneCount
  }

  private mutating func add(_ kind: RowKind) -> Int {
    wordCounts.append(kind.type.wordCount)
    stride = max(stride, 2 + kind.type.wordCount)
    return kinds.add(kind).index
  }

  private mutating func markRun(_ keys: Range<Int>, in store: SegmentStore) {
    guard keys.count > 1 else { return }
    if runs.isEmpty { runs = Array(repeating: Run(), count: store.keys.count) }
    for key in keys { runs[key] = Run(lastKey: ID(keys.upperBound - 1), firstSlot: ID(slotCount)) }
  }

  /// A radix sort, which takes a fifth of the time of comparing.
  private static func sorted(_ starts: [Start]) -> [Start] {
    var (order, spare) = (starts, starts)
    let varying = starts.reduce(0) { $0 | $1.time ^ starts[0].time }
    for shift in Swift.stride(from: varying.trailingZeroBitCount, to: 64 - varying.leadingZeroBitCount, by: 10) {
      var places = Array(repeating: 0, count: 1025)
      for item in order { places[Int(item.time &>> shift & 1023) + 1] += 1 }
      for digit in 1..<1024 { places[digit] += places[digit - 1] }
      for item in order {
        spare[places[Int(item.time &>> shift & 1023)]] = item
        places[Int(item.time &>> shift & 1023)] += 1
      }
      swap(&order, &spare)
    }
    return order
  }

  /// Puts the records in order, each after its time and as long as the longest.
  private mutating func arrange(_ order: [Start]) {
    records += repeatElement(0, count: stride)
    records = Array(unsafeUninitializedCapacity: order.count * stride) { [records, stride] arranged, count in
      for item in order {
        arranged[count] = item.time
        for word in 1..<stride { arranged[count &+ word] = records[item.offset &+ word &- 1] }
        count &+= stride
      }
    }
  }
}

extension ReplacementRows {
  /// A cursor's place among the rows.
  struct Place {
    private var start = 0
    /// The time of the row there.
    private var next = Ticks.never

    /// Goes to the first row after a time.
    mutating func skip(to time: Int64, in rows: ReplacementRows) {
      start = rows.stride * (0..<rows.records.count / rows.stride).bisect { rows.records[$0 * rows.stride] > time }
      next = start < rows.records.count ? Int64(rows.records[start]) : Ticks.never
    }

    @inline(__always) func isDue(by time: Int64) -> Bool { next <= time }

    /// Puts the rows that are due into the batches, unless they are more than `limit`. Returns whether it did.
    @inline(never) mutating func apply(
      _ rows: ReplacementRows, through time: Int64, epoch: Int64, limit: Int, to batches: inout Batches
    ) -> Bool {
      rows.records.withUnsafeBufferPointer { records in
        @inline(__always) func due(_ start: Int) -> Int64 {
          start < records.count ? Int64(bitPattern: records[start]) : Ticks.never
        }
        guard due(start + limit * rows.stride) > time else { return false }
        while due(start) <= time {
          let (slot, kind) = (Int32(truncatingIfNeeded: records[start &+ 1]), records[start &+ 1] >> 32)
          batches.replace(
            ID(Int(slot)), by: rows.kinds[Int(truncatingIfNeeded: kind)],
            words: records.baseAddress.unsafelyUnwrapped + start + 2, from: Double(due(start) &- epoch))
          start &+= rows.stride
        }
        next = due(start)
        return true
      }
    }
  }
}
