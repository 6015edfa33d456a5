// The loops of one frame. Those that the compiler can vectorise work on a chunk, which is then scattered to its columns.
extension SegmentCache {
  /// Small enough that a chunk's rows stay in the first-level cache from one of its loops to the next.
  @inline(__always) static var chunk: Int { 128 }

  @inline(__always) private var now: Double { Double(time - epoch) }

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

  /// A row's tag is the first cell of its table.
  @inline(never) private func writeTables(into output: Lanes, _ curves: CurveTables) {
    let (now, batch) = (now, tables)
    let (origin, scale, from, change) = (batch[Field.origin], batch[Field.scale], batch[Field.from], batch[Field.own])
    // The tables outlive this call.
    let cells = curves.cells.withUnsafeBufferPointer { $0.baseAddress.unsafelyUnwrapped }
    forEachChunk(of: batch) { first, count, fractions, places, _ in
      for index in 0..<count {
        let row = first &+ index
        let (cell, fraction) = CurveTables.split((now - origin[row]) * scale[row])
        fractions[index] = fraction
        places[index] = Double(carrying: cell &+ Int(batch.tags[row]))
      }
      for index in 0..<count {
        let (row, cell) = (first &+ index, places[index].carriedIndex)
        var eased = cells[cell].value(at: fractions[index])
        if _slowPath(eased.isNaN) {
          eased = curves.solve(table: Int(batch.tags[row]) / CurveTables.stride, at: (now - origin[row]) * scale[row])
        }
        output[Int(batch.members[row])] = Kernel.mix(from: from[row], change: change[row], eased: eased)
      }
    }
  }

  @inline(never) private func writeBeziers(into output: Lanes) {
    let (now, batch, seeds) = (now, beziers, BezierSeeds.shared)
    let (origin, scale, from, change) = (batch[Field.origin], batch[Field.scale], batch[Field.from], batch[Field.own])
    let (x1, y1, x2, y2) = (batch[Field.own + 1], batch[Field.own + 2], batch[Field.own + 3], batch[Field.own + 4])
    @inline(__always) func curve(_ row: Int) -> UnitBezier {
      UnitBezier(x1: x1[row], y1: y1[row], x2: x2[row], y2: y2[row])
    }
    forEachChunk(of: batch) { first, count, progress, rough, eased in
      for index in 0..<count {
        let row = first &+ index
        progress[index] = (now - origin[row]) * scale[row]
        let (entry, fraction) = BezierSeeds.place(row: batch.tags[row], progress: progress[index])
        (rough[index], eased[index]) = (fraction, Double(carrying: entry))
      }
      for index in 0..<count { rough[index] = seeds.seed(entry: eased[index].carriedIndex, fraction: rough[index]) }
      for index in 0..<count {
        rough[index] = BezierPolynomial(curve(first &+ index)).improved(rough[index], progress: progress[index])
      }
      for index in 0..<count {
        eased[index] = BezierPolynomial(curve(first &+ index)).finished(rough: rough[index], progress: progress[index])
      }
      for index in 0..<count {
        let row = first &+ index
        var value = eased[index]
        if _slowPath(value.isNaN) { value = curve(row).retried(from: rough[index], at: progress[index]) }
        output[Int(batch.members[row])] = Kernel.mix(from: from[row], change: change[row], eased: value)
      }
    }
  }

  @inline(never) private func writeSprings(into output: Lanes) {
    let (now, batch) = (now, springs)
    let (origin, scale, from) = (batch[Field.origin], batch[Field.scale], batch[Field.from])
    let (decay, frequency, cosine, sine) = (
      batch[Field.own], batch[Field.own + 1], batch[Field.own + 2], batch[Field.own + 3]
    )
    forEachChunk(of: batch) { first, count, values, _, _ in
      for index in 0..<count {
        let row = first &+ index
        let wave = Oscillation(
          decay: decay[row], frequency: frequency[row], cosineWeight: cosine[row], sineWeight: sine[row])
        values[index] = from[row] + wave.offset(at: (now - origin[row]) * scale[row])
      }
      for index in 0..<count { output[Int(batch.members[first &+ index])] = values[index] }
    }
  }

  /// A slerp's fields are its signed length, then the numbers of its first key, then the lanes of its second.
  @inline(never) private func writeSlerps(into output: Lanes) {
    let (now, batch) = (now, slerps)
    let (origin, length, angle, sinc) = (
      batch[Field.origin], batch[Field.scale], batch[Field.from + 4], batch[Field.from + 5]
    )
    forEachChunk(of: batch) { first, count, leaving, arriving, _ in
      for index in 0..<count {
        let row = first &+ index
        let slerp = Slerp(angleSquared: angle[row], inverseSinc: sinc[row])
        (leaving[index], arriving[index]) = slerp.weights(within: (now - origin[row]) / length[row])
      }
      for index in 0..<count {
        let (row, column) = (first &+ index, Int(batch.members[first &+ index]))
        for lane in 0..<4 {
          output[column &+ lane] = Kernel.mix(
            from: batch[Field.from + lane][row], to: batch[Field.from + 6 + lane][row],
            weights: (leaving[index], arriving[index]))
        }
      }
    }
  }

  /// Lends `body` each chunk's first row and row count, and three runs of scratch.
  @inline(__always) private func forEachChunk(of batch: Batch, _ body: (Int, Int, Lanes, Lanes, Lanes) -> Void) {
    let (scratch, size) = (chunkScratch, Self.chunk)
    for first in stride(from: 0, to: batch.count, by: size) {
      body(
        first, min(size, batch.count - first), scratch, Lanes(rebasing: scratch[size...]),
        Lanes(rebasing: scratch[(2 * size)...]))
    }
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

/// An index kept in the bits of a scratch number, from one loop to the next.
extension Double {
  @inline(__always) fileprivate init(carrying index: Int) { self.init(bitPattern: UInt64(truncatingIfNeeded: index)) }

  @inline(__always) fileprivate var carriedIndex: Int { Int(truncatingIfNeeded: bitPattern) }
}
