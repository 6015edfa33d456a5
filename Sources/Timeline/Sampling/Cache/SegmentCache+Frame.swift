// Writes one frame: all its columns, or those that have changed.
extension SegmentCache {
  @inline(__always) var now: Double { Double(time - epoch) }

  /// Writes every column.
  @inline(__always) func writeAll(into output: Lanes, _ source: some SegmentSource) {
    if flatColumnCount > 0 { writeLinear(into: output) }
    writeBatches(into: output, source)
  }

  /// Lends `write` a row of `Double`s, and rounds what it leaves there into `output`.
  func narrow(into output: UnsafeMutableBufferPointer<Float>, _ write: (Lanes) -> Void) {
    var doubles: [Double] = []
    swap(&doubles, &scratch)
    doubles.fill(count: columnCount) { lanes in
      write(lanes)
      for column in lanes.indices { output[column] = Float(lanes[column]) }
    }
    scratch = doubles
  }

  /// Writes the columns that may have changed since the last call, and returns their properties.
  func update(_ values: inout [Double], _ source: some SegmentSource) -> [Int] {
    var list: [Int] = []
    swap(&list, &changed)
    list.removeAll(keepingCapacity: true)
    let isCurrent = hasUpdated && values.count == columnCount
    values.fill(count: columnCount) { output in
      guard !isCurrent else { return writeChanges(into: output, listing: &list, source) }
      writeAll(into: output, source)
      list += 0..<propertyCount
    }
    for property in settled { slots[Int(property)].isSettled = false }
    settled.removeAll(keepingCapacity: true)
    (changed, hasUpdated) = (list, true)
    return list
  }

  private func writeChanges(into output: Lanes, listing changed: inout [Int], _ source: some SegmentSource) {
    let now = now
    for property in settled where slots[Int(property)].kind == .still {
      let slot = slots[Int(property)]
      let columns = Int(slot.column)..<Int(slot.column + slot.width)
      guard columns.contains(where: { output[$0] != from[$0] }) else { continue }
      for column in columns { output[column] = from[column] }
      changed.append(Int(property))
    }
    for row in 0..<moving.count {
      let slot = slots[Int(moving.members[row])]
      changed.append(Int(moving.members[row]))
      guard slot.kind == .linear else { continue }
      for column in Int(slot.column)..<Int(slot.column + slot.width) {
        output[column] = Kernel.linear(
          from: from[column], change: change[column], elapsed: now - origin[column], length: length[column])
      }
    }
    writeBatches(into: output, source)
  }

  @inline(never) private func writeLinear(into output: Lanes) {
    let (now, from, change, origin, length) = (now, from, change, origin, length)
    for column in 0..<columnCount {
      output[column] = Kernel.linear(
        from: from[column], change: change[column], elapsed: now - origin[column], length: length[column])
    }
  }

  @inline(__always) private func writeBatches(into output: Lanes, _ source: some SegmentSource) {
    if tables.count > 0 { writeTables(into: output, source.curves) }
    if beziers.count > 0 { writeBeziers(into: output) }
    if springs.count > 0 { writeSprings(into: output) }
    if slerps.count > 0 { writeSlerps(into: output) }
    if loners.count > 0 { writeLoners(into: output, source) }
  }

  @inline(never) private func writeLoners(into output: Lanes, _ source: some SegmentSource) {
    let time = time
    for row in 0..<loners.count {
      let property = Int(loners.members[row])
      let lanes = Lanes(rebasing: output[Int(slots[property].column)...])
      if slots[property].kind == .leader, let index = source.lockstep(of: property) {
        source.locksteps[index].write(at: time, into: lanes, scratch: chunkScratch)
        continue
      }
      guard slots[property].kind == .single else {
        source.withValue(of: property, at: time) { _ = lanes.update(fromContentsOf: $0) }
        continue
      }
      let (hit, since) = (singles[property].hit, singles[property].time)
      var segment = singles[property].segment
      segment.elapsed += hit.moment.rate < 0 ? since - time : time - since
      let form = source.form(of: property)
      source.withStore(of: property) { store in
        if form.showsLanes {
          return store.evaluate(segment, of: hit.entry, form, at: hit.moment, into: lanes, rates: nil)
        }
        Blend.with(form, rates: false) { blend in
          store.evaluate(segment, of: hit.entry, form, at: hit.moment, into: blend.bottom, rates: nil)
          blend.finish(bounds: source.boundNumbers, side: 0, isForDisplay: true)
          for component in 0..<Int(form.componentCount) { lanes[component] = blend.bottom[component] }
        }
      }
    }
  }
}
