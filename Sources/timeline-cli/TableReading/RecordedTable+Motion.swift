import Timeline

extension RecordedTable {
  /// The given rate, and the whole and NTSC rates, that put every frame at its printed time.
  func possibleRates(preferring rate: FrameRate) -> [FrameRate] {
    guard let last = frames.indices.max(by: { frames[$0] < frames[$1] }), times[last] > 0 else { return [] }
    let estimate = Double(frames[last]) / times[last]
    guard estimate < 1e9 else { return [] }
    let nearby = [0, -1, 1, -2, 2].map { Int64(estimate.rounded()) + $0 }
    let others = nearby.map { ($0, 1) } + nearby.map { ($0 * 1000, 1001) }
    var rates = [rate]
    for (frames, seconds) in others {
      if let other = try? FrameRate(frames: frames, seconds: Int64(seconds)), other != rate { rates.append(other) }
    }
    return rates.filter { rate in
      zip(frames, times).allSatisfy { abs(rate.time(ofFrame: $0).seconds - $1) <= timeRounding + 1e-14 * $1 }
    }
  }

  /// The rate that its frame numbers show, if they do.
  var frameRate: FrameRate? {
    frames.count > 2 && timeDecimals ?? decimals >= 3 ? possibleRates(preferring: options.rate ?? .standard).first : nil
  }

  /// Says so if times with no unit are too far apart to be the seconds of an animation.
  var problemWithTimeUnit: String? {
    guard timeUnit == nil, times.count >= 6, possibleRates(preferring: options.rate ?? .standard).isEmpty else {
      return nil
    }
    let sorted = times.sorted()
    let step = zip(sorted, sorted.dropFirst()).map { $1 - $0 }.median
    guard step >= 1, sorted[sorted.count - 1] - sorted[0] >= 20 else { return nil }
    return
      "the times are \(step.decimalText(places: 3)) apart, which looks like milliseconds or frames and not seconds; "
      + "call the column \"time (ms)\", or \"frame\" and give --fps, or \"time (s)\" if they are seconds"
  }

  /// The column of a name: exactly, or else the only one that differs from it just by case or a unit in brackets.
  func column(named name: String) -> Int? {
    if let exact = columnNames.firstIndex(of: name) { return exact }
    let alike = columnNames.indices.filter { ColumnHeading(columnNames[$0]).name == ColumnHeading(name).name }
    return alike.count == 1 ? alike[0] : nil
  }

  /// Exact where frame numbers allow, and otherwise as printed.
  private var instants: [AnimationTime] {
    frameRate.map { frames.map($0.time) } ?? times.map(AnimationTime.seconds)
  }

  /// The columns that have a number, which a column of remarks does not.
  var measuredColumns: [Int] {
    columnNames.indices.filter { column in times.indices.contains { !self[$0, column].isNaN } }
  }

  /// Throws if a column has a cell that is neither a number nor a plain gap.
  func checkCells(inColumn column: Int) throws {
    if let fault = damage[column] { throw fault }
  }

  func motion(inColumn column: Int, from: AnimationTime?, to: AnimationTime?) throws -> MeasuredMotion {
    if let problem = problemWithTimeUnit { throw TimelineError(problem) }
    return try motion(inColumn: column, rows: rows(from: from, to: to), instants: instants)
  }

  private func motion(inColumn column: Int, rows: [Int], instants: [AnimationTime]) throws -> MeasuredMotion {
    let rows = rows.filter { !self[$0, column].isNaN }
    return try MeasuredMotion(times: rows.map { instants[$0] }, values: rows.map { self[$0, column] })
  }

  /// A scene with a number for each measured column, which has the table's column names. Velocities are left out.
  func timeline(tolerance: FitTolerance) throws -> AnimationTimeline {
    if let problem = problemWithTimeUnit { throw TimelineError(problem) }
    let all = Set(columnNames)
    let columns = measuredColumns.filter {
      !columnNames[$0].hasSuffix(".velocity") || !all.contains(String(columnNames[$0].dropLast(".velocity".count)))
    }
    guard !columns.isEmpty else { throw TimelineError("the table has no column of numbers; add one beside \"time\"") }
    let instants = instants
    var (properties, clips) = ([PropertyDefinition](), [Clip]())
    for column in columns {
      try checkCells(inColumn: column)
      let motion = try motion(inColumn: column, rows: Array(times.indices), instants: instants)
      let property = AnimatedProperty(columnNames[column], base: motion.values[0]).definition
      properties.append(property)
      if motion.values.contains(where: { $0 != motion.values[0] }) {
        clips.append(motion.keyframes(of: property, tolerance: tolerance))
      }
    }
    if clips.isEmpty { clips = [.pause(max(instants.max() ?? .zero, .zero))] }
    return AnimationTimeline(frameRate: frameRate, properties: properties, root: .parallel(clips))
  }
}
