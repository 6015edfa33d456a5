/// The row that each keyframe will need, worked out in advance and kept in order of time.
///
/// Stepping to a key reads half a dozen scattered lines of memory, and copying its row from here reads one. Without
/// this the `linear` benchmark takes 3.7 times as long. It serves keyframes that have no clock of
/// their own, for as long as the same lanes move from one segment to the next, each by a single row. There is a *list* of
/// rows for the root's time, and one for the time inside each group that has a clock and enough such animations.
struct ReplacementRows: Sendable {
  /// Keys whose rows replace each other.
  struct Run: Sendable {
    @Packed var lastKey: ID<Key>? = nil
    var animation = ID<Animation>(0)
  }

  struct Animation: Sendable {
    var list: Int32
    var firstSlot: ID<RowSlot>
    /// Its start, in its list's time.
    var origin: Int64
  }

  /// Following a list costs about as much as stepping two animations.
  private static var leastInGroup: Int { 4 }

  private(set) var animations: [Animation] = []
  /// Where each list's records begin, and then where the last one's end.
  private var listStarts = [0]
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
    var groups = Array(repeating: [(entry: ID<StackEntry>, property: Int32)](), count: store.clocks.all.count + 1)
    func collect(_ track: ID<Track>, of property: Int, inside scope: ID<Clock>?) {
      for index in store.tracks[track].stack.indices {
        let entry = store.entries[index]
        if let inner = entry.innerTrack { collect(inner, of: property, inside: entry.clock) }
        guard !entry.ownsClock, entry.origin >= 0, entry.keys.count > 2 else { continue }
        groups[((entry.clock ?? scope)?.index ?? -1) + 1].append((ID(index), Int32(property)))
      }
    }
    // A colour or a rotation mixes its lanes together.
    for (property, form) in store.forms.enumerated() where form.base != .color && form.base != .quaternion {
      if !isServed(property) { collect(ID(property), of: property, inside: nil) }
    }
    var recorder = RowRecorder()
    var starts = [Start]()
    for (index, group) in groups.enumerated() where group.count >= (index == 0 ? 1 : Self.leastInGroup) {
      for (entry, property) in group {
        add(store.entries[entry], store.forms[Int(property)], in: store.segments, with: &recorder, to: &starts)
      }
      starts[listStarts[listCount]...].sort { $0.time < $1.time }
      listStarts.append(starts.count)
    }
    arrange(starts)
  }

  var listCount: Int { listStarts.count - 1 }

  @inline(__always) func run(from key: ID<Key>) -> Run { runs.isEmpty ? Run() : runs[key.index] }

  /// The position of a list's first row after a time.
  func position(in list: Int, after time: Int64) -> Int {
    (listStarts[list]..<listStarts[list + 1]).bisect { records[$0 * stride] > time }
  }

  /// Never, past the end of the list.
  @inline(__always) func time(at position: Int, in list: Int) -> Int64 {
    position < listStarts[list &+ 1] ? Int64(bitPattern: records[position &* stride]) : Ticks.never
  }

  /// Puts a list's rows into the batches, from a position through a time. Their register counts from `epoch`.
  @inline(__always) func apply(
    _ list: Int, from position: inout Int, through time: Int64, epoch: Int64, to batches: inout Batches
  ) {
    records.withView { records in
      let end = listStarts[list &+ 1]
      while position < end, Int64(bitPattern: records[position &* stride]) <= time {
        let record = records.advanced(by: position &* stride)
        batches.replace(
          ID(Int(Int32(truncatingIfNeeded: record[1]))), by: kinds[Int(truncatingIfNeeded: record[1] >> 32)],
          words: record.advanced(by: 2), from: Double(Int64(bitPattern: record[0]) &- epoch))
        position &+= 1
      }
    }
  }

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
    animations.append(Animation(list: Int32(listCount), firstSlot: ID(slotCount), origin: entry.origin))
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
    for key in keys { runs[key] = Run(lastKey: ID(keys.upperBound - 1), animation: ID(animations.count)) }
  }

  /// Puts the records in order, each after its time and as long as the longest.
  private mutating func arrange(_ order: [Start]) {
    records += repeatElement(0, count: stride)
    var arranged: [UInt64] = []
    arranged.fill(count: order.count * stride) { arranged in
      for (position, item) in order.enumerated() {
        arranged[position &* stride] = item.time
        for word in 1..<stride { arranged[position &* stride &+ word] = records[item.offset &+ word &- 1] }
      }
    }
    records = arranged
  }
}
