// The loops of one frame. Those that the compiler can vectorise work on a chunk, which is then scattered to its columns.
extension SegmentCache {
  /// Small enough that a chunk's scratch stays on the stack and in the first-level cache.
  @inline(__always) private static var chunk: Int { 64 }

  @inline(__always) private var now: Double { Double(time - epoch) }

  /// Writes every column.
  @inline(__always) func writeAll(into output: Lanes, _ source: some SegmentSource) {
    if tables.count + beziers.count + springs.count < columnCount { writeLinear(into: output) }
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
        output[column] = Kernel.linear(from: from[column], slope: slope[column], elapsed: now - origin[column])
      }
    }
    writeBatches(into: output, source)
  }

  @inline(never) private func writeLinear(into output: Lanes) {
    let (now, from, slope, origin) = (now, from, slope, origin)
    for column in 0..<columnCount {
      output[column] = Kernel.linear(from: from[column], slope: slope[column], elapsed: now - origin[column])
    }
  }

  @inline(__always) private func writeBatches(into output: Lanes, _ source: some SegmentSource) {
    if tables.count > 0 { writeTables(into: output, source.curves) }
    if beziers.count > 0 { writeBeziers(into: output) }
    if springs.count > 0 { writeSprings(into: output) }
    if slerps.count > 0 { writeSlerps(into: output) }
    if loners.count > 0 { writeLoners(into: output, source) }
  }

  @inline(never) private func writeTables(into output: Lanes, _ curves: CurveTables) {
    let (now, batch) = (now, tables)
    let (origin, scale, from, change) = (batch[Field.origin], batch[Field.scale], batch[Field.from], batch[Field.own])
    curves.cells.withUnsafeBufferPointer { cells in
      let cells = cells.baseAddress.unsafelyUnwrapped
      for row in 0..<batch.count {
        let (position, table) = ((now - origin[row]) * scale[row], Int(batch.tags[row]))
        var eased = CurveTables.lookUp(position, in: cells + table &* CurveTables.stride)
        if _slowPath(eased.isNaN) { eased = curves.solve(table: table, at: position) }
        output[Int(batch.members[row])] = Kernel.mix(from: from[row], change: change[row], eased: eased)
      }
    }
  }

  @inline(never) private func writeBeziers(into output: Lanes) {
    let (now, batch, seeds) = (now, beziers, BezierSeeds.shared)
    let (origin, scale, from, change) = (batch[Field.origin], batch[Field.scale], batch[Field.from], batch[Field.own])
    let (x1, y1, x2, y2) = (batch[Field.own + 1], batch[Field.own + 2], batch[Field.own + 3], batch[Field.own + 4])
    forEachChunk(of: batch) { first, count, progress, eased in
      for index in 0..<count {
        let row = first &+ index
        progress[index] = (now - origin[row]) * scale[row]
        eased[index] = seeds.seed(row: batch.tags[row], progress: progress[index])
      }
      for index in 0..<count {
        let row = first &+ index
        let curve = BezierPolynomial(UnitBezier(x1: x1[row], y1: y1[row], x2: x2[row], y2: y2[row]))
        eased[index] = curve.refined(seed: eased[index], progress: progress[index])
      }
      for index in 0..<count {
        let row = first &+ index
        var value = eased[index]
        if _slowPath(value.isNaN) {
          value = UnitBezier(x1: x1[row], y1: y1[row], x2: x2[row], y2: y2[row]).solved(at: progress[index])
        }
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
    forEachChunk(of: batch) { first, count, values, _ in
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
    forEachChunk(of: batch) { first, count, leaving, arriving in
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

  /// Lends `body` each chunk's first row and row count, and two runs of scratch.
  @inline(__always) private func forEachChunk(of batch: Batch, _ body: (Int, Int, Lanes, Lanes) -> Void) {
    withUnsafeTemporaryAllocation(of: Double.self, capacity: 2 * Self.chunk) { scratch in
      for first in stride(from: 0, to: batch.count, by: Self.chunk) {
        body(first, min(Self.chunk, batch.count - first), scratch, Lanes(rebasing: scratch[Self.chunk...]))
      }
    }
  }

  @inline(never) private func writeLoners(into output: Lanes, _ source: some SegmentSource) {
    let time = time
    for row in 0..<loners.count {
      let property = Int(loners.members[row])
      let lanes = Lanes(rebasing: output[Int(slots[property].column)...])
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
