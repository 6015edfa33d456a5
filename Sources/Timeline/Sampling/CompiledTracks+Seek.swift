extension CompiledTracks {
  /// Writes the columns of some properties at any time, with no state.
  ///
  /// It runs short loops over a chunk of properties, so that their waits for memory overlap: one guesses the segments,
  /// one checks and measures them, and one evaluates them. What is not a `KeyRun` goes the general way.
  @inline(never) func seek(_ properties: Range<Int>, to time: Int64, into output: Lanes) {
    withUnsafeTemporaryAllocation(of: Found.self, capacity: 32) { found in
      var column = 0
      for first in stride(from: properties.lowerBound, to: properties.upperBound, by: found.count) {
        let chunk = first..<min(first + found.count, properties.upperBound)
        guess(chunk, at: time, into: found)
        measure(chunk, at: time, found)
        column = write(chunk, found, at: time, into: output, from: column)
      }
    }
  }

  private struct Found {
    /// The segment's position in a sole run; a guess until `isTabled`.
    var position: Int32
    /// It is one number that a table eases, and the fields below are set.
    var isTabled = false
    var from = 0.0
    var change = 0.0
    /// What `CurveTables.locate` gives. Until the last loop of `measure` they hold its anchor and position.
    var place = 0.0
    var fraction = 0.0
  }

  @inline(never) private func guess(_ properties: Range<Int>, at time: Int64, into found: Slab<Found>) {
    // These outlive the call, and are never written to.
    let (runs, hints) = (keyRuns.runs.withUnsafeBufferPointer { $0 }, keyRuns.hints.withUnsafeBufferPointer { $0 })
    let keys = store.keys.withUnsafeBufferPointer { $0 }
    for index in 0..<properties.count {
      let run = runs[properties.lowerBound &+ index]
      let local = time &- run.origin
      let slice = min(UInt64(bitPattern: local) &>> UInt64(run.sliceBits), UInt64(run.lastSlice))
      var position = Int32(hints[Int(run.firstHint) &+ Int(truncatingIfNeeded: slice)])
      if run.keyCount > 1 { position &+= keys[Int(run.firstKey &+ position) &+ 1].time <= local ? 1 : 0 }
      found[index].position = position
    }
  }

  @inline(never) private func measure(_ properties: Range<Int>, at time: Int64, _ found: Slab<Found>) {
    let (runs, keys) = (keyRuns.runs.withUnsafeBufferPointer { $0 }, store.keys.withUnsafeBufferPointer { $0 })
    let numbers = store.numbers.withUnsafeBufferPointer { $0 }
    for index in 0..<properties.count {
      let (run, position) = (runs[properties.lowerBound &+ index], found[index].position)
      found[index].isTabled = false
      guard position &+ 1 < run.keyCount, run.width == 1 else { continue }
      let key = Int(run.firstKey &+ position)
      let (elapsed, length) = (time &- run.origin &- keys[key].time, keys[key &+ 1].time &- keys[key].time)
      guard UInt64(bitPattern: elapsed) < UInt64(bitPattern: length), keys[key].shape.kind == .table,
        keys[key].geometry.kind == .straight
      else { continue }
      let (from, to) = (numbers[Int(run.values &+ position)], numbers[Int(run.values &+ position) &+ 1])
      (found[index].isTabled, found[index].from, found[index].change) = (true, from, to - from)
      (found[index].place, found[index].fraction) = (
        CurveTables.anchor(ofTable: keys[key].shape.index), Double(elapsed) * Kernel.tableScale(length: Double(length))
      )
    }
    for index in 0..<properties.count where found[index].isTabled {
      (found[index].place, found[index].fraction) = CurveTables.locate(found[index].fraction, from: found[index].place)
    }
  }

  /// Returns the column after the last one written.
  @inline(never)
  private func write(
    _ properties: Range<Int>, _ found: Slab<Found>, at time: Int64, into output: Lanes, from column: Int
  ) -> Int {
    let cells = store.curves.cells.withUnsafeBufferPointer { $0 }
    var column = column
    for index in 0..<properties.count {
      if found[index].isTabled {
        let eased = cells[CurveTables.cell(at: found[index].place)].value(at: found[index].fraction)
        if _fastPath(!eased.isNaN) {
          output[column] = Kernel.mix(from: found[index].from, change: found[index].change, eased: eased)
          column &+= 1
          continue
        }
      }
      column &+= write(
        properties.lowerBound &+ index, near: found[index].position, at: time,
        into: Lanes(rebasing: output[column...]))
    }
    return column
  }

  /// Returns the property's number of columns.
  @inline(never) private func write(_ property: Int, near guess: Int32, at time: Int64, into lanes: Lanes) -> Int {
    let run = keyRuns.runs[property].keyCount > 0 ? keyRuns.runs[property] : store.keyRun(of: property, at: time)
    let width = Int(run.width)
    guard let segment = segment(in: run, near: Int(guess), at: time) else {
      withValue(of: property, at: time) { _ = lanes.update(fromContentsOf: $0) }
      return width
    }
    let key = store.keys[segment.key]
    if key.shape.kind == .hold {
      for lane in 0..<width { lanes[lane] = store.numbers[segment.values + lane] }
    } else if key.shape.kind.isBatched, key.geometry.kind == .straight {
      let eased = store.progress(of: key.shape, in: segment, at: ClockReading(ticks: time))
      for lane in 0..<width {
        let (from, to) = (store.numbers[segment.values + lane], store.numbers[segment.values + width + lane])
        lanes[lane] = Kernel.mix(from: from, change: to - from, eased: eased)
      }
    } else {
      store.evaluate(
        segment, of: StackEntry(activation: 0), store.forms[property], at: ClockReading(ticks: time), into: lanes,
        rates: nil)
    }
    return width
  }

  /// `nil` if the property needs the general way.
  @inline(__always) private func segment(in run: KeyRun, near guess: Int, at time: Int64) -> Segment? {
    guard run.keyCount > 0 else { return nil }
    let (keys, local) = (store.keys.withUnsafeBufferPointer { $0 }, time &- run.origin)
    let (first, last) = (Int(run.firstKey), Int(run.firstKey &+ run.keyCount) &- 1)
    var key = first &+ guess
    if keys[key].time > local || (key < last && keys[key &+ 1].time <= local) {
      key = TrackStore.last(from: first, count: Int(run.keyCount), atOrBefore: local) { keys[$0].time }
    }
    guard keys[key].time <= local, key < last || key == first || !keys[key &- 1].shape.kind.mayEndOffTarget else {
      return nil
    }
    return Segment(
      key: key, values: Int(run.values) &+ (key &- first) &* Int(run.width), elapsed: local &- keys[key].time,
      length: key == last ? 0 : keys[key &+ 1].time &- keys[key].time)
  }
}
