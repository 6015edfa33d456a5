import Timeline

// A table against a scene. The table's times are rounded, and at a jump the last tick matters. So its exact instants are
// recovered from its frame numbers where they can be, and only otherwise is a row allowed any value near its time.
extension Comparison {
  private enum Instants {
    case frames(FrameRate)
    case asPrinted
    case anyNearby
  }

  func differences(_ table: RecordedTable, _ source: SceneColumns) throws -> Differences {
    let scene = ComparedScene(
      source, hasVelocities: table.columnNames.contains { $0.trimmingSpaces.hasSuffix(".velocity") })
    let columns = try ColumnPairs(
      table.columnNames, scene.names, required: source.count, patterns: patterns, areRetyped: table.hasRetypedHeader)
    let rates = table.possibleRates(preferring: rate)
    // Two rows from frame 0 fit some rate by chance, though their times may have been chosen one by one.
    let isSurelyFrames = !rates.isEmpty && (table.frames.count > 2 || table.frames[0] > 0)
    let readings = rates.map(Instants.frames) + [isSurelyFrames ? .asPrinted : .anyNearby]
    var best: Differences?
    for reading in readings where best?.cellCount != 0 {
      best = differences(table, scene, columns, at: reading, fewerThan: best?.cellCount ?? .max) ?? best
    }
    var found = best ?? Differences()
    // Rows that were chosen one by one never claimed to reach the end.
    let hasChosenTimes = rates.isEmpty && !table.frames.isEmpty && table.times != [0]
    if to == nil, !hasChosenTimes, let last = table.times.max() {
      let end = AnimationTime(seconds: last + table.timeRounding)
      found.laterMovement = firstMovement(in: scene, of: source.sampler, columns, after: end, at: rates.first ?? rate)
    }
    return found
  }

  /// The first column to move after a table's end, as far as a table of the whole scene would go.
  private func firstMovement(
    in scene: ComparedScene, of sampler: TimelineSampler, _ columns: ColumnPairs, after tableEnd: AnimationTime,
    at rate: FrameRate
  ) -> (column: String, seconds: Double)? {
    let end = sampler.duration.isFinite ? sampler.duration : sampler.previewDuration
    guard end > tableEnd else { return nil }
    let frameCount = (end - tableEnd).seconds * rate.framesPerSecond
    // A scene may rest for years, so the reads are bounded.
    let count = Int(min(max(frameCount, 1), 100_000).rounded(.up)) + 1
    var last: [Double] = []
    var later: [Double] = []
    scene.sample(at: tableEnd, into: &last)
    for step in 1...count {
      let time = tableEnd + AnimationTime(ticks: Ticks.part(Double(step) / Double(count), of: (end - tableEnd).ticks))
      scene.sample(at: time, into: &later)
      let moved = columns.pairs.first {
        gap((last[$0.right], later[$0.right]), allowing: 0, wraps: scene.wraps[$0.right]) != nil
      }
      if let moved { return (moved.name, time.seconds) }
    }
    return nil
  }

  /// Gives up, with nil, once `fewerThan` values have differed.
  private func differences(
    _ table: RecordedTable, _ scene: ComparedScene, _ columns: ColumnPairs, at instants: Instants, fewerThan: Int64
  ) -> Differences? {
    let (rows, rounding) = (rows(of: table), table.rounding)
    var found = Differences(rowCount: Int64(rows.count), columnCount: columns.pairs.count, extraColumns: columns.extra)
    var (live, nearby) = ([Double](), Array(repeating: [Double](), count: 17))
    // Another release or another platform's maths library may have made the table, and their last digits differ.
    let drifts = table.columnNames.indices.map { column in
      1e-12 * table.times.indices.reduce(0) { max($0, abs(table[$1, column])) }
    }
    for row in rows {
      if row % 256 == 0 { progress(Double(row) / Double(table.times.count)) }
      var (time, isExact, hasNearby) = (AnimationTime(seconds: table.times[row]), true, false)
      if case .frames(let rate) = instants { time = rate.time(ofFrame: table.frames[row]) }
      if case .anyNearby = instants { isExact = false }
      scene.sample(at: time, into: &live)
      for pair in columns.pairs {
        let (values, wraps) = ((table[row, pair.left], live[pair.right]), scene.wraps[pair.right])
        guard let size = gap(values, allowing: rounding + drifts[pair.left], wraps: wraps) else { continue }
        if !isExact {
          let reach: Double = table.timeRounding + 1e-9 + 1e-15 * abs(time.seconds)
          for index in nearby.indices where !hasNearby {
            let shift = AnimationTime(seconds: reach * Double(index - 8) / 8)
            scene.sample(at: time + shift, into: &nearby[index])
          }
          hasNearby = true
          if passes(through: values.0, nearby.map { $0[pair.right] }, allowing: rounding, wraps: wraps) { continue }
        }
        found.note(.init(column: pair.name, row: table.row(row), values: values, size: size))
      }
      guard found.cellCount < fewerThan else { return nil }
    }
    return found
  }

  /// Whether a motion, given as even samples, shows a value at some time: it is no further from a sample than the motion
  /// goes beside it. Taking the second largest step leaves out a jump, which shows none of the values that it passes.
  private func passes(through value: Double, _ samples: [Double], allowing rounding: Double, wraps: Bool) -> Bool {
    let steps = zip(samples, samples.dropFirst()).map { abs($1 - $0) }.sorted()
    return samples.contains { gap((value, $0), allowing: rounding + steps[steps.count - 2], wraps: wraps) == nil }
  }
}
