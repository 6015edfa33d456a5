import Timeline

// The options that commands with a time range or a table have in common.
extension Option {
  static let fps = Option(
    name: "--fps", value: "RATE", summary: "Frames a second, such as 24, 29.97 or 30000/1001 (the scene's own, or 60)")
  static let from = Option(name: "--from", value: "TIME", summary: "Start at a time, such as 1.5 or 200ms (0)")
  static let to = Option(name: "--to", value: "TIME", summary: "Stop at a time (the end of the scene)")
  static let select = Option(
    name: "--select", value: "GLOB,...",
    summary: "Only these properties or columns, in this order; * and ? are wildcards")
  static let velocity = Option(name: "--velocity", summary: "Follow each column with its rate of change a second")
  static let format = Option(
    name: "--format", value: "FORMAT", summary: "csv, tsv, json or ndjson (by the ending of -o, or csv)",
    completion: .words(TableFormat.all.map(\.description)))
  static let precision = Option(
    name: "--precision", value: "N|full", summary: "The most decimals, from 0 to 17, or full to read back exactly (6)",
    completion: .words(["full"]))
  static let decimalPoint = Option(
    name: "--decimal-point", summary: "Write 0.0 for 0, except in columns of integers and booleans (the default)")
  static let noDecimalPoint = Option(name: "--no-decimal-point", summary: "Write whole numbers with no point, as in 0")
}

extension Arguments {
  func tableFormat() throws -> TableFormat {
    func named(_ name: String) -> TableFormat? {
      name == "jsonl" ? .ndjson : TableFormat.all.first { $0.description == name }
    }
    guard let given = self[.format] else { return outputEnding.flatMap(named) ?? .csv }
    guard let format = named(Spelling.keyword(given)) else {
      throw UsageError(
        "--format: \(given.quoted) is not a format\(suggestion(for: given, among: TableFormat.all.map(\.description)))")
    }
    return format
  }

  func keepsDecimalPoint() throws -> Bool {
    try forbid(.decimalPoint, with: [.noDecimalPoint])
    return !has(.noDecimalPoint)
  }

  /// Nil for full precision.
  func decimals() throws -> Int? {
    guard let given = self[.precision] else { return 6 }
    if Spelling.keyword(given) == "full" { return nil }
    guard let decimals = Int(given), (0...17).contains(decimals) else {
      throw UsageError("--precision: \(given.quoted) is not a precision; use 0 to 17 decimals, or full")
    }
    return decimals
  }
}

/// `--from` and `--to`, which are checked before the scene is read.
struct TimeWindow {
  /// As they were given; a table may have rows before 0.
  let from: AnimationTime?
  let to: AnimationTime?

  var start: AnimationTime { max(from ?? .zero, .zero) }

  init(_ arguments: Arguments) throws {
    from = try arguments.value(of: .from, AnimationTime.init(parsing:))
    to = try arguments.value(of: .to, AnimationTime.init(parsing:))
    if let to, to < start { throw UsageError("--to is \(to), before the start at \(start); give a later time") }
  }

  /// With no `--to`, it reaches the scene's end, or for an endless scene shows each loop once, and says so.
  func range(in sampler: TimelineSampler, for invocation: Invocation) -> ClosedRange<AnimationTime> {
    if let to { return start...to }
    guard !sampler.duration.isFinite else { return start...max(start, sampler.duration) }
    let cycle = sampler.previewDuration
    let wanted = start < cycle ? cycle : start + cycle
    let end = wanted.isFinite ? wanted : max(start, cycle)
    invocation.note(
      "the scene never ends, so this stops at \(end), after a whole cycle of its longest loop; choose with --to")
    return start...end
  }
}
