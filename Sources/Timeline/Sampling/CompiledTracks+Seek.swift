/// The keys of an animation that has no clock, replaces what is under it, and is of a plain kind.
struct KeyRun: Sendable {
  /// The root time of its keys' zero.
  var origin: Int64 = 0
  var firstKey: Int32 = 0
  /// Zero if the property's animation is not of this sort.
  var keyCount: Int32 = 0
  var values: Int32 = 0
  /// The property's number of columns, in any case.
  var width: Int32
}

extension TrackStore {
  /// The run on top of a property's stack at a time, or for `nil` the one that is all of its stack.
  @inline(never) func keyRun(of property: Int, at time: Int64?) -> KeyRun {
    let (stack, none) = (tracks[property].stack, KeyRun(width: forms[property].componentCount))
    guard time == nil ? stack.count == 1 : stack.count > 1, tracks[property].early.count == 0, forms[property].isPlain
    else { return none }
    let entry = entries[
      Self.last(from: Int(stack.first), count: Int(stack.count), atOrBefore: time ?? 0) { entries[$0].activation }]
    guard entry.clock < 0, !entry.isAdditive, entry.origin == entry.activation else { return none }
    return KeyRun(
      origin: entry.origin, firstKey: entry.content, keyCount: entry.keyCount, values: entry.values, width: none.width)
  }
}

extension CompiledTracks {
  /// Writes the columns of some properties at any time, with no state.
  ///
  /// It is bound by memory, so it runs two short loops whose waits overlap: one finds a chunk's segments, and one
  /// evaluates them. What is not a `KeyRun` goes the general way.
  @inline(never) func seek(_ properties: Range<Int>, to time: Int64, into output: Lanes) {
    withUnsafeTemporaryAllocation(of: Found.self, capacity: 24) { found in
      var column = 0
      for first in stride(from: properties.lowerBound, to: properties.upperBound, by: found.count) {
        let chunk = first..<min(first + found.count, properties.upperBound)
        find(chunk, at: time, into: found)
        column = write(chunk, found, at: time, into: output, from: column)
      }
    }
  }

  private struct Found {
    /// -1 if the property needs the general way.
    var key: Int32 = -1
    var values: Int32 = 0
    var width: Int32
    /// The first cell of its table, for one number that is eased by a table; else -1.
    var table: Int32 = -1
    var elapsed: Int64 = 0
    /// Zero after the last key.
    var length: Int64 = 0
    /// In cells of the table.
    var position: Double = 0
  }

  @inline(never) private func find(_ properties: Range<Int>, at time: Int64, into found: Slab<Found>) {
    // These outlive the call, and are never written to.
    let (runs, keys) = (soleRuns.withUnsafeBufferPointer { $0 }, store.keys.withUnsafeBufferPointer { $0 })
    for property in properties {
      let run = runs[property].keyCount > 0 ? runs[property] : store.keyRun(of: property, at: time)
      let (local, place) = (time &- run.origin, property &- properties.lowerBound)
      var segment = Found(width: run.width)
      defer { found[place] = segment }
      guard run.keyCount > 0 else { continue }
      let key = TrackStore.last(from: Int(run.firstKey), count: Int(run.keyCount), atOrBefore: local) { keys[$0].time }
      let position = Int32(truncatingIfNeeded: key) &- run.firstKey
      let isLast = position &+ 1 == run.keyCount
      if keys[key].time > local || (isLast && position > 0 && keys[key &- 1].shape.kind.mayEndOffTarget) { continue }
      (segment.key, segment.values) = (Int32(truncatingIfNeeded: key), run.values &+ position &* run.width)
      (segment.elapsed, segment.length) = (local &- keys[key].time, isLast ? 0 : keys[key &+ 1].time &- keys[key].time)
      guard keys[key].shape.kind == .table, keys[key].geometry.kind == .straight, run.width == 1 else { continue }
      segment.table = Int32(truncatingIfNeeded: keys[key].shape.index &* CurveTables.stride)
      segment.position = Double(segment.elapsed) * Kernel.tableScale(length: Double(segment.length))
    }
  }

  /// Returns the column after the last one written.
  @inline(never)
  private func write(
    _ properties: Range<Int>, _ found: Slab<Found>, at time: Int64, into output: Lanes, from column: Int
  ) -> Int {
    let (numbers, cells) = (
      store.numbers.withUnsafeBufferPointer { $0 }, store.curves.cells.withUnsafeBufferPointer { $0 }
    )
    var column = column
    for place in 0..<properties.count {
      let (table, from) = (Int(found[place].table), Int(found[place].values))
      if table >= 0 {
        var eased = CurveTables.lookUp(found[place].position, in: cells.baseAddress.unsafelyUnwrapped + table)
        if _slowPath(eased.isNaN) { eased = solve(table / CurveTables.stride, at: found[place].position) }
        output[column] = Kernel.mix(from: numbers[from], change: numbers[from &+ 1] - numbers[from], eased: eased)
      } else {
        write(properties.lowerBound &+ place, found[place], at: time, into: Lanes(rebasing: output[column...]))
      }
      column &+= Int(found[place].width)
    }
    return column
  }

  @inline(never) private func solve(_ table: Int, at position: Double) -> Double {
    store.curves.solve(table: table, at: position)
  }

  @inline(never) private func write(_ property: Int, _ found: Found, at time: Int64, into lanes: Lanes) {
    guard found.key >= 0 else { return withValue(of: property, at: time) { _ = lanes.update(fromContentsOf: $0) } }
    let segment = Segment(key: Int(found.key), values: Int(found.values), elapsed: found.elapsed, length: found.length)
    let (key, width) = (store.keys[segment.key], Int(found.width))
    if key.shape.kind == .hold {
      for lane in 0..<width { lanes[lane] = store.numbers[segment.values + lane] }
    } else if key.shape.kind == .linear, key.geometry.kind == .straight {
      for lane in 0..<width {
        let (from, to) = (store.numbers[segment.values + lane], store.numbers[segment.values + width + lane])
        lanes[lane] = Kernel.linear(
          from: from, change: to - from, elapsed: Double(found.elapsed), length: Double(found.length))
      }
    } else {
      store.evaluate(
        segment, of: StackEntry(activation: 0), store.forms[property], at: Moment(ticks: time), into: lanes, rates: nil)
    }
  }
}
