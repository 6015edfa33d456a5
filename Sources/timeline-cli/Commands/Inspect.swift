import Timeline

extension Command {
  static let inspect = Command(
    name: "inspect",
    summary: "Show when each node starts and ends, and each column's range",
    details: "Times are in seconds, after references, delays and the lengths of springs are worked out. "
      + "--from, --to and --select apply to the columns.",
    operands: [.scene],
    options: [.from, .to, .select, .depth, .reportFormat, .output] + Option.sceneOptions,
    examples: [
      "The whole tree": "inspect Examples/toast.json",
      "Its first two levels, for a script": "inspect Examples/toast.json --depth 1 --format json",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    let window = try TimeWindow(arguments)
    let depth = try arguments.value(of: .depth) { text in
      guard let depth = Int(text), depth >= 0 else {
        throw TimelineError("\(text.quoted) is not a depth; use 0 or more")
      }
      return depth
    }
    let isJSON = try arguments.value(of: .reportFormat) { text in
      let (format, formats) = (Spelling.keyword(text), ["text", "json"])
      guard formats.contains(format) else {
        throw TimelineError("\(text.quoted) is not a format\(suggestion(for: text, among: formats))")
      }
      return format == "json"
    }
    let scene = try invocation.loadScene(arguments.operands[0], listsEveryWarning: true)
    let report = try SceneReport(
      scene, columns: scene.columns.selected(by: arguments),
      window: window.range(in: scene.sampler, for: invocation), depth: depth ?? .max)
    let text =
      isJSON ?? (arguments[.output]?.lowercased().hasSuffix(".json") == true) ? try report.json.text() : report.text
    try invocation.withOutput { try $0.write(text) }
  }
}

extension Option {
  fileprivate static let depth = Option(name: "--depth", value: "N", summary: "Show nodes only N levels below the root")
  fileprivate static let reportFormat = Option(
    name: "--format", value: "FORMAT", summary: "text or json (by the ending of -o, or text)",
    completion: .words(["text", "json"]))
}
