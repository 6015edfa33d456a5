extension SeekIndex {
  /// The arrays that a seek's loops read, unchecked. It is valid only during `withView`.
  private struct View {
    let entries: UnsafeBufferPointer<Entry>
    let hints: UnsafeBufferPointer<UInt16>
    let keys: UnsafeBufferPointer<Key>
    let numbers: UnsafeBufferPointer<Double>
    let tables: UnsafeBufferPointer<CurveTable>
  }

  /// What one of a seek's loops hands to the next.
  private struct Found {
    /// A guess at the segment's position among the keys.
    var position: Int32
    /// It is one number that a table eases, and the fields below are set.
    var isTabled: Bool
    var from: Double
    var change: Double
    var table: CurveTable
    var elapsed: Double
    var length: Double
    var cell: UnsafePointer<BezierCell>
    var fraction: Double
  }

  /// Writes the columns of some properties at any time, with no state.
  ///
  /// It runs short loops over a chunk of properties, so that their waits for memory overlap: one guesses the segments,
  /// one measures those that a table eases, and one evaluates them.
  @inline(never) func seek(_ properties: Range<Int>, in store: TrackStore, to time: Int64, into output: Lanes) {
    withView(of: store.segments) { view in
      withUnsafeTemporaryAllocation(of: Found.self, capacity: 16) { found in
        var column = 0
        for first in stride(from: properties.lowerBound, to: properties.upperBound, by: found.count) {
          let chunk = first..<min(first + found.count, properties.upperBound)
          Self.guess(chunk, in: view, at: time, into: found)
          Self.measure(chunk, in: view, at: time, found)
          for index in 0..<chunk.count {
            let eased = found[index].isTabled ? found[index].cell.pointee.value(at: found[index].fraction) : .nan
            if _fastPath(!Maths.isMissing(eased)) {
              output[column] = found[index].from + found[index].change * eased
              column &+= 1
            } else {
              let lanes = Lanes(rebasing: output[column...])
              column &+= write(first &+ index, in: store, near: Int(found[index].position), at: time, into: lanes)
            }
          }
        }
      }
    }
  }

  @inline(__always) private func withView(of store: SegmentStore, _ body: (View) -> Void) {
    entries.withUnsafeBufferPointer { entries in
      hints.withUnsafeBufferPointer { hints in
        store.keys.withUnsafeBufferPointer { keys in
          store.numbers.withUnsafeBufferPointer { numbers in
            store.tables.withTables {
              body(View(entries: entries, hints: hints, keys: keys, numbers: numbers, tables: $0))
            }
          }
        }
      }
    }
  }

  @inline(never) private static func guess(
    _ properties: Range<Int>, in view: View, at time: Int64, into found: UnsafeMutableBufferPointer<Found>
  ) {
    for index in 0..<properties.count {
      let entry = view.entries[properties.lowerBound &+ index]
      let local = time &- entry.origin
      let slice = min(UInt64(bitPattern: local) &>> UInt64(entry.sliceBits), UInt64(entry.lastSlice))
      var position = Int32(view.hints[Int(entry.firstHint) &+ Int(truncatingIfNeeded: slice)])
      if entry.keys.count > 1 {
        position &+= view.keys[entry.keys.first.index &+ Int(position) &+ 1].time <= local ? 1 : 0
      }
      found[index].position = position
    }
  }

  /// Only takes a guess that was right, and a segment that is under way. The finder has the rules for all the rest.
  @inline(never) private static func measure(
    _ properties: Range<Int>, in view: View, at time: Int64, _ found: UnsafeMutableBufferPointer<Found>
  ) {
    for index in 0..<properties.count {
      let (entry, position) = (view.entries[properties.lowerBound &+ index], Int(found[index].position))
      found[index].isTabled = false
      guard position &+ 1 < entry.keys.count, entry.width == 1 else { continue }
      let (key, next) = (
        view.keys[entry.keys.first.index &+ position], view.keys[entry.keys.first.index &+ position &+ 1]
      )
      let (elapsed, length) = (time &- entry.origin &- key.time, next.time &- key.time)
      guard UInt64(bitPattern: elapsed) < UInt64(bitPattern: length), key.shape.kind == .tabled,
        key.route.kind == .straight
      else { continue }
      let (from, to) = (
        view.numbers[entry.keys.values.index &+ position], view.numbers[entry.keys.values.index &+ position &+ 1]
      )
      found[index].isTabled = true
      found[index].from = from
      found[index].change = to - from
      found[index].table = view.tables[key.shape.index]
      found[index].elapsed = Double(elapsed)
      found[index].length = Double(length)
    }
    for index in 0..<properties.count where found[index].isTabled {
      (found[index].cell, found[index].fraction) = found[index].table
        .locate(found[index].elapsed * TabledSegment.scale(length: found[index].length))
    }
  }

  /// Returns the property's number of columns.
  @inline(never) private func write(
    _ property: Int, in store: TrackStore, near guess: Int, at time: Int64, into lanes: Lanes
  )
    -> Int
  {
    let entry = entries[property]
    guard entry.keys.count > 0, time >= entry.origin else {
      store.withValue(of: property, at: time) { value in
        for component in value.indices { lanes[component] = value[component] }
      }
      return Int(entry.width)
    }
    var (reading, ignored) = (ClockReading(ticks: time - entry.origin), IgnoredBoundaries())
    let form = ValueForm(base: .vector, componentCount: Int(entry.width))
    store.segments.evaluate(
      store.segments.segment(in: entry.keys, form, near: guess, at: &reading, &ignored), into: lanes)
    return Int(entry.width)
  }
}
