import Timeline

/// Compares two scenes or exported tables, value by value.
struct Comparison {
  enum Side {
    case scene(SceneColumns)
    case table(RecordedTable)
  }

  /// How far two values may differ, beyond what printing a table has rounded away.
  var tolerance = 1e-9
  /// The properties or columns to compare; all, if it is empty.
  var patterns: [String] = []
  /// Two scenes are sampled at this rate. For a table, it is the first guess at the rate that it was exported with.
  var rate = FrameRate.standard
  /// Only rows in this time are compared. With no end, two scenes must also be equally long.
  var from: AnimationTime?
  var to: AnimationTime?
  /// Whether two scenes' velocities are compared. A table's always are, if it has them.
  var includesVelocity = false
  /// Called now and then with the share that is done.
  var progress: (Double) -> Void = { _ in }

  init() {}

  /// Throws if a pattern matches nothing, or two scenes would take absurdly many rows.
  func differences(_ left: Side, _ right: Side) throws -> Differences {
    switch (left, right) {
    case (.scene(let left), .scene(let right)): try differences(left, right)
    case (.table(let left), .table(let right)): try differences(left, right)
    case (.table(let table), .scene(let scene)): try differences(table, scene)
    case (.scene(let scene), .table(let table)): try differences(table, scene).mirrored
    }
  }

  /// Both are sampled a row at a time, so memory does not grow with their length.
  private func differences(_ leftScene: SceneColumns, _ rightScene: SceneColumns) throws -> Differences {
    let (left, right) = (leftScene.sampler, rightScene.sampler)
    let sides = [leftScene, rightScene].map { ComparedScene($0, hasVelocities: includesVelocity) }
    let columns = try ColumnPairs(sides[0].names, sides[1].names, patterns: patterns)
    var found = Differences(columnCount: columns.pairs.count, extraColumns: columns.extra)
    let start = max(from ?? .zero, .zero)
    let (endless, cycle) = (
      [left, right].filter { !$0.duration.isFinite }.count, max(left.previewDuration, right.previewDuration)
    )
    // A second cycle shows whether two loops go on alike.
    let natural = endless == 0 ? cycle : start + cycle * 2
    let first = rate.firstFrame(atOrAfter: start)
    let last = max(first, rate.firstFrame(atOrAfter: to ?? (natural.isFinite ? natural : cycle)))
    guard last - first < 1_000_000_000, rate.time(ofFrame: last).isFinite else {
      throw TimelineError(
        "this would compare \(last - first + 1) rows, past the limit of 1000000000 or of 100 years; lower the rate, or take a part"
      )
    }
    func row(_ frame: Int64) -> Differences.Row { .init(frame: frame, seconds: rate.time(ofFrame: frame).seconds) }
    if to == nil, patterns.isEmpty, endless == 0 {
      let ends = [left, right].map { max(first, rate.firstFrame(atOrAfter: $0.duration)) }
      if ends[0] > ends[1] { found.extraRows.0 = .init(count: ends[0] - ends[1], first: row(ends[1] + 1)) }
      if ends[1] > ends[0] { found.extraRows.1 = .init(count: ends[1] - ends[0], first: row(ends[0] + 1)) }
    }
    found.isOnlyOneEndless = to == nil && patterns.isEmpty && endless == 1
    found.rowCount = last - first + 1
    found.span = row(first).seconds...row(last).seconds
    var (lefts, rights) = ([Double](), [Double]())
    for frame in first...last {
      if frame % 256 == 0 { progress(Double(frame - first) / Double(found.rowCount)) }
      let time = rate.time(ofFrame: frame)
      sides[0].sample(at: time, into: &lefts)
      sides[1].sample(at: time, into: &rights)
      for pair in columns.pairs where lefts[pair.left] != rights[pair.right] {
        let values = (lefts[pair.left], rights[pair.right])
        guard let size = gap(values, allowing: 0, wraps: sides[0].wraps[pair.left] && sides[1].wraps[pair.right]) else {
          continue
        }
        found.note(.init(column: pair.name, row: row(frame), values: values, size: size))
      }
    }
    return found
  }

  /// Rows are paired by time, whatever their order.
  private func differences(_ left: RecordedTable, _ right: RecordedTable) throws -> Differences {
    let columns = try ColumnPairs(
      left.columnNames, right.columnNames, patterns: patterns,
      areRetyped: left.hasRetypedHeader || right.hasRetypedHeader)
    var found = Differences(columnCount: columns.pairs.count, extraColumns: columns.extra)
    // Equal numbers that are rounded alike print alike, so then the last digit counts.
    let rounding = left.decimals == right.decimals ? 0 : left.rounding + right.rounding
    let timeRounding = left.timeRounding == right.timeRounding ? 0 : 1.1 * max(left.timeRounding, right.timeRounding)
    var (lefts, rights) = (
      rows(of: left).sorted { left.times[$0] < left.times[$1] }[...],
      rows(of: right).sorted { right.times[$0] < right.times[$1] }[...]
    )
    func miss(_ row: Differences.Row, in rows: inout Differences.Rows?) {
      rows = .init(count: (rows?.count ?? 0) + 1, first: rows?.first ?? row)
    }
    while !lefts.isEmpty || !rights.isEmpty {
      let lead = (lefts.first.map { left.times[$0] } ?? .infinity) - (rights.first.map { right.times[$0] } ?? .infinity)
      guard abs(lead) <= timeRounding + 1e-9 else {
        if lead < 0 {
          miss(left.row(lefts.removeFirst()), in: &found.extraRows.0)
        } else {
          miss(right.row(rights.removeFirst()), in: &found.extraRows.1)
        }
        continue
      }
      let (leftRow, rightRow) = (lefts.removeFirst(), rights.removeFirst())
      found.rowCount += 1
      for pair in columns.pairs {
        let values = (left[leftRow, pair.left], right[rightRow, pair.right])
        guard let size = gap(values, allowing: rounding, wraps: false) else { continue }
        found.note(.init(column: pair.name, row: left.row(leftRow), values: values, size: size))
      }
    }
    return found
  }

  func rows(of table: RecordedTable) -> [Int] { table.rows(from: from, to: to) }

  /// How far apart two values are, or nil if that is allowed. A spreadsheet keeps only fifteen digits.
  func gap(_ values: (Double, Double), allowing rounding: Double, wraps: Bool) -> Double? {
    let size = abs(wraps ? (values.0 - values.1).remainder(dividingBy: 360) : values.0 - values.1)
    return size <= tolerance + rounding + 1e-14 * min(abs(values.0), abs(values.1)) ? nil : size
  }
}

extension RecordedTable {
  /// The most that printing has moved a number.
  var rounding: Double { 0.5 / Maths.pow(10, Double(decimals)) }
  var timeRounding: Double { 0.5 / Maths.pow(10, Double(timeDecimals ?? decimals)) }

  /// Whether its few decimals may be those of round numbers, and not of rounded ones. Times that fit their frames only
  /// roughly show that they were rounded.
  var mayBeExact: Bool {
    var exact = self
    exact.decimals = 6
    let rate = options.rate ?? .standard
    return decimals < 2 && possibleRates(preferring: rate).isEmpty == exact.possibleRates(preferring: rate).isEmpty
  }

  subscript(row: Int, column: Int) -> Double { values[row * columnNames.count + column] }

  func rows(from: AnimationTime?, to: AnimationTime?) -> [Int] {
    let (low, high) = (from?.seconds ?? -.infinity, to?.seconds ?? .infinity)
    return times.indices.filter { times[$0] >= low - 1e-6 && times[$0] <= high + 1e-6 }
  }

  func row(_ index: Int) -> Differences.Row {
    .init(frame: frames.isEmpty ? nil : frames[index], seconds: times[index])
  }
}
