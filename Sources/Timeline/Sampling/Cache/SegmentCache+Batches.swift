// Each kind's loops. They take a chunk of rows through short steps, most of which the compiler vectorises.
extension SegmentCache {
  /// Small enough that a chunk's rows stay in the first-level cache from one of its loops to the next.
  @inline(__always) static var chunk: Int { 128 }

  /// A row's own fields are its change, and its table's anchor.
  @inline(never) func writeTables(into output: Lanes, _ curves: CurveTables) {
    let (now, batch, misses) = (now, tables, chunkIndices)
    let (origin, scale, from) = (batch[Field.origin], batch[Field.scale], batch[Field.from])
    let (change, anchor) = (batch[Field.own], batch[Field.own + 1])
    // The tables outlive this call.
    let cells = curves.cells.withUnsafeBufferPointer { $0 }
    forEachChunk(of: batch) { first, count, fractions, places, _ in
      for index in 0..<count {
        let row = first &+ index
        (places[index], fractions[index]) = CurveTables.locate((now - origin[row]) * scale[row], from: anchor[row])
      }
      let missCount = Self.mixCells(
        cells, count: count, places: places, fractions: fractions, from: from + first, change: change + first,
        columns: batch.members + first, into: output, misses: misses)
      for miss in 0..<missCount {
        let row = first &+ Int(misses[miss])
        let eased = curves.solve(table: CurveTables.table(atAnchor: anchor[row]), at: (now - origin[row]) * scale[row])
        output[Int(batch.members[row])] = Kernel.mix(from: from[row], change: change[row], eased: eased)
      }
    }
  }

  /// Returns how many cells had no value, which it lists in `misses`. Solving them in this loop, with a call and a
  /// branch, makes a frame a fifth slower.
  @inline(never) private static func mixCells(
    _ cells: UnsafeBufferPointer<BezierCell>, count: Int, places: Lanes, fractions: Lanes,
    from: UnsafePointer<Double>, change: UnsafePointer<Double>, columns: UnsafePointer<Int32>, into output: Lanes,
    misses: Slab<Int32>
  ) -> Int {
    var missCount = 0
    for index in 0..<count {
      let eased = cells[CurveTables.cell(at: places[index])].value(at: fractions[index])
      output[Int(columns[index])] = Kernel.mix(from: from[index], change: change[index], eased: eased)
      misses[missCount] = Int32(truncatingIfNeeded: index)
      missCount &+= eased.isNaN ? 1 : 0
    }
    return missCount
  }

  /// A row's own fields are its change and its curve, and its tag is its row of seeds.
  @inline(never) func writeBeziers(into output: Lanes) {
    let (now, batch, seeds, entries) = (now, beziers, BezierSeeds.shared, chunkIndices)
    let (origin, scale, from, change) = (batch[Field.origin], batch[Field.scale], batch[Field.from], batch[Field.own])
    let (x1, y1, x2, y2) = (batch[Field.own + 1], batch[Field.own + 2], batch[Field.own + 3], batch[Field.own + 4])
    let (target, cx, spread, rough) = (chunkFloats[0], chunkFloats[1], chunkFloats[2], chunkFloats[3])
    let mixed = scratch(3)
    @inline(__always) func curve(_ row: Int) -> UnitBezier {
      UnitBezier(unchanged: (x1[row], y1[row], x2[row], y2[row]))
    }
    forEachChunk(of: batch) { first, count, progress, parameters, eased in
      for index in 0..<count {
        progress[index] = (now - origin[first &+ index]) * scale[first &+ index]
        target[index] = Float(progress[index])
      }
      for index in 0..<count {
        let curve = RoughBezier(x1: x1[first &+ index], x2: x2[first &+ index])
        (cx[index], spread[index]) = (curve.cx, curve.spread)
      }
      for index in 0..<count {
        entries[index] = BezierSeeds.entry(row: batch.tags[first &+ index], progress: target[index])
      }
      for index in 0..<count { rough[index] = seeds[entries[index]] }
      for _ in 0..<2 {
        for index in 0..<count {
          rough[index] = RoughBezier(cx: cx[index], spread: spread[index])
            .improved(rough[index], progress: target[index])
        }
      }
      for index in 0..<count {
        (parameters[index], eased[index]) = BezierPolynomial(curve(first &+ index))
          .polished(Double(rough[index]), progress: progress[index])
      }
      batch.write(from: first, count: count, into: output, through: mixed) { index in
        let row = first &+ index
        eased[index] = BezierPolynomial(curve(row)).value(at: parameters[index], margin: eased[index])
        return Kernel.mix(from: from[row], change: change[row], eased: eased[index])
      }
      for index in 0..<count where _slowPath(eased[index].isNaN) {
        let row = first &+ index
        let value = curve(row).retried(from: parameters[index], at: progress[index])
        output[Int(batch.members[row])] = Kernel.mix(from: from[row], change: change[row], eased: value)
      }
    }
  }

  /// A row's own fields are those of its `Oscillation`.
  @inline(never) func writeSprings(into output: Lanes) {
    let (now, batch) = (now, springs)
    let (origin, scale, from) = (batch[Field.origin], batch[Field.scale], batch[Field.from])
    let (doublings, turns, cosine, sine) = (
      batch[Field.own], batch[Field.own + 1], batch[Field.own + 2], batch[Field.own + 3]
    )
    let (sines, cosines) = (scratch(3), scratch(4))
    @inline(__always) func wave(_ row: Int) -> Oscillation {
      Oscillation(doublings: doublings[row], turns: turns[row], cosineWeight: cosine[row], sineWeight: sine[row])
    }
    forEachChunk(of: batch) { first, count, values, uppers, lowers in
      for index in 0..<count {
        let (wave, seconds) = (wave(first &+ index), (now - origin[first &+ index]) * scale[first &+ index])
        ((uppers[index], lowers[index]), sines[index]) = (wave.exponent(at: seconds), wave.phase(at: seconds))
      }
      for index in 0..<count {
        (uppers[index], lowers[index]) = Oscillation.envelope(fraction: uppers[index], power: lowers[index])
      }
      for index in 0..<count { (sines[index], cosines[index]) = Oscillation.halfAngle(phase: sines[index]) }
      batch.write(from: first, count: count, into: output, through: values) { index in
        let wave = wave(first &+ index)
        let value = wave.value((uppers[index], lowers[index]), (sines[index], cosines[index]))
        return from[first &+ index] + wave.offset(ofValue: value)
      }
    }
  }

  /// A slerp's fields are its signed length, then the numbers of its first key, then the lanes of its second.
  @inline(never) func writeSlerps(into output: Lanes) {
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
    let runs = (scratch(0), scratch(1), scratch(2))
    for first in stride(from: 0, to: batch.count, by: Self.chunk) {
      body(first, min(Self.chunk, batch.count - first), runs.0, runs.1, runs.2)
    }
  }

  @inline(__always) private func scratch(_ run: Int) -> Lanes { Lanes(rebasing: chunkScratch[(run * Self.chunk)...]) }
}
