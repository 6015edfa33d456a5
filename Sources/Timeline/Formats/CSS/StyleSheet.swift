/// The text of a style sheet, as it is put together.
struct StyleSheet {
  private struct Rule {
    var properties: Set<String> = []
    var declarations = ""
    var animations: [String] = []
  }

  private var registrations = ""
  private var keyframes = ""
  private var selectors: [String] = []
  private var rules: [String: Rule] = [:]

  var text: String {
    let classes = selectors.map { selector in
      let rule = rules[selector, default: Rule()]
      let list =
        rule.animations.count == 1
        ? " " + rule.animations[0] : rule.animations.map { "\n    " + $0 }.joined(separator: ",")
      return "\(selector) {\n\(rule.declarations)\(list.isEmpty ? "" : "  animation:\(list);\n")}\n"
    }
    return (registrations.isEmpty ? "" : registrations + "\n") + keyframes + classes.joined(separator: "\n")
  }

  /// Without this a browser would not interpolate a custom property.
  mutating func register(_ name: String, as kind: PropertyCurve.Kind, initial: String) {
    let syntax = kind == .color ? "color" : kind == .integer ? "integer" : "number"
    registrations += "@property \(name) { syntax: \"<\(syntax)>\"; inherits: true; initial-value: \(initial); }\n"
  }

  func declares(_ property: String, in className: String) -> Bool {
    rules[Self.selector(className)]?.properties.contains(property) == true
  }

  /// Gives a class a property, unless it has it already.
  mutating func declare(_ property: String, _ value: String, playing animations: [String] = [], in className: String) {
    let selector = Self.selector(className)
    if rules[selector] == nil { selectors.append(selector) }
    guard rules[selector, default: Rule()].properties.insert(property).inserted else { return }
    rules[selector, default: Rule()].declarations += "  \(property): \(value);\n"
    rules[selector, default: Rule()].animations += animations
  }

  /// Writes a track's `@keyframes` rules, and returns the items of `animation` that play them.
  mutating func addKeyframes(
    of track: CSSTrack, for property: String, named stem: String, _ names: inout CSSNames,
    _ spell: (CurveValue) -> String
  ) -> [String] {
    guard !track.animations.isEmpty else { return [] }
    keyframes +=
      "/* \(property) stays within \(track.curve.kind == .integer ? "0" : track.tolerance.decimalText()) of the scene. */\n"
    return track.animations.map { animation in
      let name = CSSNames.closed(names.unique(stem))
      let moves = zip(animation.frames, animation.frames.dropFirst()).map { $0.value != $1.value } + [false]
      let usual = moves.firstIndex(of: true).map { animation.frames[$0].easing } ?? .linear
      keyframes += "@keyframes \(name) {\n"
      for (frame, isMoving) in zip(animation.frames, moves) {
        let easing = isMoving && frame.easing != usual ? " animation-timing-function: \(frame.easing.cssText);" : ""
        keyframes += "  \(frame.percent.decimalText())% { \(property): \(spell(frame.value));\(easing) }\n"
      }
      keyframes += "}\n\n"
      var words = [name, animation.duration.decimalText() + "s", usual.cssText]
      if animation.delay != 0 { words.append(animation.delay.decimalText() + "s") }
      if animation.iterations != 1 {
        words.append(animation.iterations.isFinite ? animation.iterations.decimalText() : "infinite")
      }
      if animation.alternates { words.append("alternate") }
      if animation.iterations.isFinite { words.append("forwards") }
      return words.joined(separator: " ")
    }
  }

  /// The old notations, which alone are interpolated in sRGB.
  static func color(_ value: CurveValue) -> String {
    let bytes = PropertyCurve.bytes(of: value)
    let channels = (0..<3).map { Int(bytes[$0]) }
    guard value.w < 1 else { return "#" + channels.map { String(0x100 + $0, radix: 16).dropFirst() }.joined() }
    return "rgb(\(channels[0]) \(channels[1]) \(channels[2]) / \(value.w.decimalText()))"
  }

  private static func selector(_ className: String) -> String { "." + CSSNames.escaped(className, isStart: true) }
}
