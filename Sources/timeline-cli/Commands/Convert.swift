import Timeline

extension Command {
  static let convert = Command(
    name: "convert",
    summary: "Write a scene as our JSON, or as CSS",
    details:
      "The JSON samples exactly as its source does. The CSS uses the scene's own easings, delays and loops where "
      + "it can, follows the rest with as few points as the tolerance allows, and is checked before it is written.",
    operands: [.scene],
    options: [.conversionFormat, .output] + Option.cssOptions + Option.sceneOptions,
    examples: [
      "A tidy scene file": "convert Examples/toast.json -o tidy.json",
      "CSS that animates custom properties": "convert Examples/loading-dots.json -o dots.css",
      "CSS that moves and fades an element":
        "convert Examples/toast.json --select y --map 'translate: 0 {y}px' --map opacity -o toast.css",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    guard try arguments.convertsToCSS() else {
      if let option = Option.cssOptions.first(where: arguments.has) {
        throw UsageError("\(option.name) applies only to CSS; add --format css, or end -o with .css")
      }
      let timeline = try invocation.loadScene(arguments.operands[0]).timeline
      if let fault = timeline.objectsFault {
        invocation.warn(TimelineWarning("the objects are left out: \(fault.message)", at: fault.location))
      }
      let text = try timeline.sceneText()
      return try invocation.withOutput(as: "json") { try $0.write(text) }
    }
    guard !arguments.has(.world) else {
      throw UsageError("--world does not apply to CSS, where nested elements carry each other; leave it out")
    }
    var export = CSSExport()
    export.patterns = arguments.list(of: .select)
    export.mappings = try blaming(.map) { try arguments.values(of: .map).map(CSSMapping.init(parsing:)) }
    export.tolerance = try arguments.value(of: .cssTolerance, CSSTolerance.init(parsing:)) ?? .standard
    export.end = try arguments.value(of: .to, AnimationTime.init(parsing:)) ?? .infinity
    export.prefix = arguments[.prefix] ?? ""
    let className = arguments[.className].map { String($0.drop { $0 == "." }) }
    guard className != "" else { throw UsageError("--class needs a name, as in --class toast") }

    let scene = try invocation.loadScene(arguments.operands[0])
    if let name = className ?? scene.timeline.name, !name.isEmpty { export.className = name }
    do {
      try export.checkNames(in: scene.sampler)
    } catch let error as TimelineError {
      throw UsageError(error.message)
    }
    invocation.console.setProgress("Fitting keyframes")
    let text = try export.text(of: scene.sampler)
    try invocation.withOutput(as: "css") { try $0.write(text) }
  }
}

extension Arguments {
  fileprivate func convertsToCSS() throws -> Bool {
    let fileName = self[.output]?.split(separator: "/").last
    let ending = fileName?.split(separator: ".", omittingEmptySubsequences: false).dropFirst().last.map(String.init)
    switch Spelling.keyword(self[.conversionFormat] ?? ending ?? "json") {
    case "css": return true
    case "json", "jsonc": return false
    case let other:
      let hint =
        TableFormat.all.contains { $0.description == other } ? "use sample for a table" : "choose with --format"
      throw UsageError("convert writes json or css, not \(other.quoted); \(hint)")
    }
  }
}

extension Option {
  fileprivate static let conversionFormat = Option(
    name: "--format", value: "FORMAT", summary: "json or css (by the ending of -o, or json)",
    completion: .words(["json", "css"]))
  fileprivate static let map = Option(
    name: "--map", value: "DECLARATION",
    summary: "CSS: animate a real property, as in 'translate: 0 {y}px'; may be repeated")
  fileprivate static let cssTolerance = Option(
    name: "--tolerance", value: "X",
    summary: "CSS: how far it may stray, in a property's units or as a share of its range (0.2%)")
  fileprivate static let className = Option(
    name: "--class", value: "NAME", summary: "CSS: the class that plays the scene (the scene's name, or timeline)")
  fileprivate static let prefix = Option(
    name: "--prefix", value: "TEXT", summary: "CSS: begin each custom property's name with this")
  fileprivate static let cssOptions: [Option] = [.select, .map, .cssTolerance, .className, .prefix, .to]
}
