/// Neighbouring properties whose linear keyframes all fall at the same times, as baked and captured animations' do.
///
/// They change segment every few frames, and following each alone would mostly wait for memory. So their values are kept
/// a second time, a row for each key, and a frame is one search and a pass over two rows.
struct SharedKeyTimes: Sendable {
  /// Fewer gain too little to be worth the memory.
  private static var leastProperties: Int { 4 }
  private static var leastKeys: Int32 { 16 }

  let properties: Range<Int>
  private let times: [Int64]
  private let columnCount: Int
  /// Where each quaternion begins in a row.
  private let quaternions: [Int]
  /// For each key: every column, then each quaternion's squared angle, then each one's inverse sinc.
  private let rows: [Double]

  /// The root times at which a segment is under way.
  var span: Range<Int64> { times[0]..<times[times.count - 1] }

  /// Every run of properties that moves in lockstep, in order.
  static func all(in store: TrackStore) -> [SharedKeyTimes] {
    var (all, first) = ([SharedKeyTimes](), 0)
    while first < store.forms.count {
      var end = first + 1
      if let leader = store.linearKeys(of: first) {
        while end < store.forms.count, let next = store.linearKeys(of: end), store.hasSameTimes(leader, next) {
          end += 1
        }
      }
      if end - first >= leastProperties { all.append(SharedKeyTimes(first..<end, in: store)) }
      first = end
    }
    return all
  }

  private init(_ properties: Range<Int>, in store: TrackStore) {
    let entries = properties.map { store.entries[Int(store.tracks[$0].stack.first)] }
    let times = (0..<Int(entries[0].keyCount)).map { entries[0].origin + store.keys[Int(entries[0].content) + $0].time }
    let forms = store.forms[properties]
    let (columnCount, turnCount) = (forms.reduce(0) { $0 + Int($1.laneCount) }, forms.count { $0.base == .quaternion })
    let width = columnCount + 2 * turnCount
    var (rows, quaternions, column) = (Array(repeating: 0.0, count: times.count * width), [Int](), 0)
    for (entry, form) in zip(entries, forms) {
      for key in times.indices {
        let (source, row) = (Int(entry.values) + key * Int(form.keyStride), key * width)
        for lane in 0..<Int(form.laneCount) { rows[row + column + lane] = store.numbers[source + lane] }
        guard form.base == .quaternion else { continue }
        rows[row + columnCount + quaternions.count] = store.slerp(at: source).angleSquared
        rows[row + columnCount + turnCount + quaternions.count] = store.slerp(at: source).inverseSinc
      }
      if form.base == .quaternion { quaternions.append(column) }
      column += Int(form.laneCount)
    }
    (self.properties, self.times, self.columnCount) = (properties, times, columnCount)
    (self.quaternions, self.rows) = (quaternions, rows)
  }

  /// Writes all the columns at a time within `span`. `scratch` holds two chunks.
  @inline(never) func write(at time: Int64, into output: Lanes, scratch: Lanes) {
    let key = TrackStore.last(from: 0, count: times.count, atOrBefore: time) { times[$0] }
    let (elapsed, length) = (Double(time - times[key]), Double(times[key + 1] - times[key]))
    let (width, chunk, progress) = (columnCount + 2 * quaternions.count, SegmentCache.chunk, elapsed / length)
    rows.withUnsafeBufferPointer { rows in
      let from = rows.baseAddress.unsafelyUnwrapped + key * width
      let to = from + width
      for column in 0..<columnCount {
        output[column] = Kernel.mix(from: from[column], change: to[column] - from[column], eased: progress)
      }
      for first in stride(from: 0, to: quaternions.count, by: chunk) {
        let (count, angles) = (min(chunk, quaternions.count - first), from + columnCount + first)
        let sincs = angles + quaternions.count
        for index in 0..<count {
          let slerp = Slerp(angleSquared: angles[index], inverseSinc: sincs[index])
          (scratch[index], scratch[chunk &+ index]) = slerp.weights(within: progress)
        }
        for index in 0..<count {
          let (column, weights) = (quaternions[first &+ index], (scratch[index], scratch[chunk &+ index]))
          for lane in 0..<4 {
            output[column &+ lane] = Kernel.mix(from: from[column &+ lane], to: to[column &+ lane], weights: weights)
          }
        }
      }
    }
  }

  fileprivate static func qualifies(_ entry: StackEntry) -> Bool {
    entry.keyCount >= leastKeys && entry.clock < 0 && !entry.isAdditive && entry.origin == entry.activation
  }
}

extension TrackStore {
  /// The property's only animation, if that is a long run of plain linear keyframes.
  fileprivate func linearKeys(of property: Int) -> StackEntry? {
    let (track, form) = (tracks[property], forms[property])
    guard track.stack.count == 1, track.early.count == 0, form.isPlain || form.base == .quaternion else { return nil }
    let entry = entries[Int(track.stack.first)]
    guard SharedKeyTimes.qualifies(entry) else { return nil }
    let segments = keys[Int(entry.content)..<Int(entry.content + entry.keyCount - 1)]
    return segments.allSatisfy { $0.shape.kind == .linear && $0.geometry.kind == .straight } ? entry : nil
  }

  fileprivate func hasSameTimes(_ first: StackEntry, _ second: StackEntry) -> Bool {
    first.origin == second.origin && first.keyCount == second.keyCount
      && (0..<Int(first.keyCount)).allSatisfy {
        keys[Int(first.content) + $0].time == keys[Int(second.content) + $0].time
      }
  }
}
