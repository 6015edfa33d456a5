import Timeline

extension Command {
  static let fit = Command(
    name: "fit",
    summary: "Find the spring, Bezier or decay in measured values",
    details:
      "The table needs only a time column, in seconds unless it says \"ms\", and the values, as from a screen recording. It may rest at "
      + "either end, be rounded or noisy, and lack or repeat frames. The exit status is 1 if nothing fits.",
    operands: [Operand(name: "TABLE", summary: "A table as diff reads it, or - for standard input")],
    options: [.column, .model, .tableRate, .from, .to, .fitFormat, .fitOutput, .quiet],
    examples: [
      "A sheet's spring, from its position on each frame": "fit Examples/sheet-recording.csv --column y",
      "One movement of several, as a scene": "fit Examples/toast-12fps.csv --column y --to 1 -o enter.json",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    let format = try CurveSheet.format(named: arguments[.fitFormat] ?? "text")
    let window = try TimeWindow(arguments)
    let model = try arguments.value(of: .model) { text in
      guard let model = MotionFit.Model(rawValue: Spelling.keyword(text)) else {
        throw TimelineError("\(text.quoted) is not a model\(suggestion(for: text, among: Option.modelNames))")
      }
      return model
    }
    let path = arguments.operands[0]
    let file = try invocation.read(path)
    guard let table = try invocation.table(in: file, allowsGaps: true) else {
      let cause = file.bytes.allSatisfy { $0 <= 32 } ? "is empty" : "is not a table; sample makes one from a scene"
      throw TimelineError("\(file.name.quoted) \(cause), and fit needs a time column and a column of values")
    }
    let column = try arguments.column(of: table, called: file.name)
    try table.checkCells(inColumn: column)
    let (name, fit) = (table.columnNames[column], try table.fit(column, to: model, in: window, fileName: file.name))
    let sheet = try CurveSheet(fit)
    if arguments.has(.fitOutput) {
      let property = AnimatedProperty(name, base: fit.from)
      let scene = AnimationTimeline(
        frameRate: table.frameRate, properties: [property.definition], root: fit.clip(for: property))
      let text = try scene.sceneText()
      try invocation.withOutput(as: "json") { try $0.write(text) }
    }
    if arguments[.fitOutput] != "-" { try OutputFile.standard.write(format == "json" ? sheet.json.text() : sheet.text) }
  }
}

extension Arguments {
  fileprivate func column(of table: RecordedTable, called fileName: String) throws -> Int {
    let names = table.columnNames
    guard !table.times.isEmpty else { throw TimelineError("\(fileName.quoted) is empty: it has no rows to fit") }
    guard !names.isEmpty else {
      throw TimelineError("\(fileName.quoted) has no column of values; add one beside \"time\"")
    }
    let listed = names.prefix(20).map(\.quoted).joined(separator: ", ") + (names.count > 20 ? ", ..." : "")
    guard let wanted = self[.column] else {
      let measured = table.measuredColumns
      guard measured.count == 1 || names.count == 1 else {
        throw UsageError("choose one of the table's columns with --column: \(listed)")
      }
      return measured.first ?? 0
    }
    guard let index = table.column(named: wanted) else {
      let remedy =
        Spelling.nearest(to: wanted, among: names).map { "did you mean \($0.quoted)?" } ?? "use one of \(listed)"
      throw UsageError("--column: \(fileName.quoted) has no column \(wanted.quoted); \(remedy)")
    }
    return index
  }
}

extension RecordedTable {
  fileprivate func fit(_ column: Int, to model: MotionFit.Model?, in window: TimeWindow, fileName: String) throws
    -> MotionFit
  {
    do {
      return try motion(inColumn: column, from: window.from, to: window.to).fit(model: model)
    } catch let error as TimelineError {
      throw TimelineError("\(columnNames[column].quoted) in \(fileName.quoted): \(error.message)")
    }
  }
}

extension Option {
  fileprivate static let column = Option(
    name: "--column", value: "NAME", summary: "The column to fit, if there are several")
  fileprivate static let modelNames = MotionFit.Model.allCases.map(\.rawValue)
  fileprivate static let model = Option(
    name: "--model", value: "MODEL", summary: "Try only a spring, bezier or decay (all three)",
    completion: .words(modelNames))
  fileprivate static let tableRate = Option(
    name: "--fps", value: "RATE", summary: "Frames a second, for a table that has frames and no times")
  fileprivate static let fitFormat = Option(
    name: "--format", value: "FORMAT", summary: "How the result is printed: text or json (text)",
    completion: .words(["text", "json"]))
  fileprivate static let fitOutput = Option(
    name: "--output", short: "-o", value: "FILE", summary: "Also write a scene that plays it on the table's clock",
    completion: .files)
}
