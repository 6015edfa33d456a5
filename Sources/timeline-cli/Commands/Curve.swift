import Timeline

extension Command {
  static let curve = Command(
    name: "curve",
    summary: "Give a spring or easing in the terms of CSS, SwiftUI, Core Animation and Compose",
    details:
      "A spring is shown in all three of its forms, with the time that it really takes and how far it overshoots.",
    operands: [
      Operand(
        name: "CURVE",
        summary: "A spring, an easing or a decay, such as bouncy, ease-out-back or 'spring(duration: 0.5)'",
        completion: .words(CurveSheet.names))
    ],
    options: [.curveDuration, .curveTolerance, .curveFormat, .output],
    examples: [
      "A named spring": "curve bouncy",
      "A spring from a design tool": "curve 'spring(mass: 1, stiffness: 300, damping: 20)'",
      "An easing that CSS lacks, for a script": "curve ease-out-bounce --duration 800ms --format json",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    let format = try CurveSheet.format(
      named: arguments[.curveFormat] ?? (arguments.outputEnding == "json" ? "json" : "text"))
    let duration = try arguments.value(of: .curveDuration, AnimationTime.init(parsing:))
    guard duration ?? 1 >= 0.001 else { throw UsageError("--duration is too short; use 1ms or more") }
    let tolerance = try arguments.value(of: .curveTolerance, FitTolerance.init(parsing:)) ?? .standard
    let sheet = try CurveSheet(parsing: arguments.operands[0], duration: duration, tolerance: tolerance.amount)
    let text = format == "json" ? try sheet.json.text() : sheet.text
    try invocation.withOutput(as: format) { try $0.write(text) }
  }
}

extension Option {
  fileprivate static let curveDuration = Option(
    name: "--duration", value: "TIME", summary: "How long an easing plays (1)")
  fileprivate static let curveTolerance = Option(
    name: "--tolerance", value: "X", summary: "How far straight lines may stray, as a share of the distance (0.2%)")
  fileprivate static let curveFormat = Option(
    name: "--format", value: "FORMAT", summary: "text or json (by the ending of -o, or text)",
    completion: .words(["text", "json"]))
}
