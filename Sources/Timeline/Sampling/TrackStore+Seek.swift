extension TrackStore {
  @inline(__always) func decider(of track: Int, at moment: Moment, _ horizon: inout Horizon) -> Decider {
    guard let hit = topmost(of: track, at: moment, &horizon) else { return .base }
    return hit.entry.isAdditive ? .stack : .animation(hit)
  }

  @inline(__always) func warm(_ property: Int, _ slot: SegmentCache.Slot, canStep: Bool) -> Int64 {
    if canStep {
      let ahead = Int(slot.isBackwards ? max(slot.firstKey - slot.key, -1) : min(slot.lastKey - slot.key, 2))
      return keys[Int(slot.key) &+ ahead].time &+ bits(at: Int(slot.values) &+ (ahead &+ 1) &* slot.keyStride &- 1)
    }
    var track = tracks[property]
    while track.stack.count > 0 {
      let entry = entries[Int(track.stack.first)]
      guard entry.isGroup else { return keys[Int(entry.content)].time &+ bits(at: Int(entry.values)) }
      track = tracks[Int(entry.content)]
    }
    return 0
  }

  @inline(__always) private func bits(at index: Int) -> Int64 { Int64(bitPattern: numbers[index].bitPattern) }

  /// Writes the columns of some properties at any time, with no state.
  ///
  /// Plain keyframes that lie on top of their stack are read here, in two short loops whose waits for memory overlap:
  /// one finds a chunk's segments, and one evaluates them. Anything else goes the general way.
  @inline(never) func seek(_ properties: Range<Int>, to time: Int64, into output: Lanes) {
    withUnsafeTemporaryAllocation(of: Found.self, capacity: 32) { found in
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
    var key: Int32
    var values: Int32
    var elapsed: Int64
    /// Zero after the last key.
    var length: Int64
  }

  @inline(never) private func find(_ properties: Range<Int>, at time: Int64, into found: Slab<Found>) {
    // The store outlives this call, and is never written to.
    let (forms, tracks) = (forms.withUnsafeBufferPointer { $0 }, tracks.withUnsafeBufferPointer { $0 })
    let (entries, keys) = (entries.withUnsafeBufferPointer { $0 }, keys.withUnsafeBufferPointer { $0 })
    for property in properties {
      let (run, place) = (tracks[property].stack, property &- properties.lowerBound)
      found[place] = Found(key: -1, values: 0, elapsed: 0, length: 0)
      guard run.count > 0, tracks[property].early.count == 0, forms[property].isPlain else { continue }
      let entry = entries[
        Self.last(from: Int(run.first), count: Int(run.count), atOrBefore: time) { entries[$0].activation }]
      guard entry.clock < 0, !entry.isAdditive, entry.activation <= time else { continue }
      let local = time &- entry.origin
      let key = Self.last(from: Int(entry.content), count: Int(entry.keyCount), atOrBefore: local) { keys[$0].time }
      let position = Int32(truncatingIfNeeded: key) &- entry.content
      let isLast = position &+ 1 == entry.keyCount
      if keys[key].time > local || (isLast && position > 0 && keys[key &- 1].shape.kind.mayEndOffTarget) { continue }
      found[place] = Found(
        key: Int32(truncatingIfNeeded: key), values: entry.values &+ position &* forms[property].keyStride,
        elapsed: local &- keys[key].time, length: isLast ? 0 : keys[key &+ 1].time &- keys[key].time)
    }
  }

  /// Returns the column after the last one written.
  @inline(never)
  private func write(
    _ properties: Range<Int>, _ found: Slab<Found>, at time: Int64, into output: Lanes, from column: Int
  ) -> Int {
    let (forms, keys) = (forms.withUnsafeBufferPointer { $0 }, keys.withUnsafeBufferPointer { $0 })
    let (numbers, cells) = (numbers.withUnsafeBufferPointer { $0 }, curves.cells.withUnsafeBufferPointer { $0 })
    var end = column
    for property in properties {
      let (segment, width, column) = (
        found[property &- properties.lowerBound], Int(forms[property].componentCount), end
      )
      end &+= width
      let key = segment.key < 0 ? Key(time: 0) : keys[Int(segment.key)]
      let (from, elapsed, length) = (Int(segment.values), Double(segment.elapsed), Double(segment.length))
      var eased = Double.nan
      if key.shape.kind == .table, key.geometry.kind == .straight {
        let table = cells.baseAddress.unsafelyUnwrapped + key.shape.index &* CurveTables.stride
        eased = CurveTables.lookUp(elapsed * Kernel.tableScale(length: length), in: table)
      }
      if !eased.isNaN, width == 1 {
        output[column] = Kernel.mix(from: numbers[from], change: numbers[from &+ 1] - numbers[from], eased: eased)
      } else if segment.key >= 0, key.shape.kind == .hold {
        for lane in 0..<width { output[column &+ lane] = numbers[from &+ lane] }
      } else if key.shape.kind == .linear, key.geometry.kind == .straight {
        for lane in 0..<width {
          let change = numbers[from &+ width &+ lane] - numbers[from &+ lane]
          output[column &+ lane] = Kernel.linear(
            from: numbers[from &+ lane], change: change, elapsed: elapsed, length: length)
        }
      } else {
        write(property, segment, at: time, into: Lanes(rebasing: output[column...]))
      }
    }
    return end
  }

  @inline(never) private func write(_ property: Int, _ found: Found, at time: Int64, into lanes: Lanes) {
    guard found.key >= 0 else { return withValue(of: property, at: time) { _ = lanes.update(fromContentsOf: $0) } }
    let segment = Segment(key: Int(found.key), values: Int(found.values), elapsed: found.elapsed, length: found.length)
    evaluate(segment, of: StackEntry(activation: 0), forms[property], at: Moment(ticks: time), into: lanes, rates: nil)
  }
}
