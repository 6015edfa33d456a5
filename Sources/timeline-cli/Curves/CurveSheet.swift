import Timeline

/// What `curve` says about one motion: facts for people, the same for scripts, and code for each platform.
struct CurveSheet {
  /// Lines of code. A platform with none has no such motion.
  struct Code {
    var css: [String] = []
    var swiftUI: [String] = []
    var coreAnimation: [String] = []
    var compose: [String] = []
  }

  var facts: [(label: String, lines: [String])] = []
  var fields: [JSONTree.Member] = []
  var code = Code()

  static var names: [String] { SpringModel.named.map(\.name) + EasingCurve.named.map(\.name) + ["decay"] }

  /// What every curve is played on, from 0 to 1.
  static let progress = AnimatedProperty("progress", base: 0.0)

  private var platforms: [(label: String, key: String, lines: [String])] {
    [
      ("CSS", "css", code.css), ("SwiftUI", "swiftUI", code.swiftUI),
      ("Core Animation", "coreAnimation", code.coreAnimation),
      ("Compose", "compose", code.compose),
    ]
  }

  var text: String {
    func block(_ label: String, _ lines: [String]) -> String {
      lines.enumerated().map {
        String((($0 == 0 ? label : "") + String(repeating: " ", count: 16)).prefix(16)) + $1 + "\n"
      }.joined()
    }
    return facts.map(block).joined()
      + platforms.filter { !$0.lines.isEmpty }.map { "\n" + block($0.label, $0.lines) }.joined()
  }

  var json: JSONTree {
    let snippets: [JSONTree.Member] = platforms.map {
      ($0.key, $0.lines.isEmpty ? .null : .string($0.lines.joined(separator: "\n")))
    }
    return .object(fields + [("code", .object(snippets))])
  }

  mutating func addOvershoot(_ amount: Double, at seconds: Double) {
    let isSeen = amount >= 5e-7
    facts.append(("overshoot", [isSeen ? "\((100 * amount).digits(4))% at \(seconds.digits(4)) s" : "none"]))
    fields += [("overshoot", .number(amount)), ("overshootTime", amount > 0 ? .number(seconds) : .null)]
  }

  /// Gives CSS an easing and a duration.
  mutating func addCSS(_ easing: EasingCurve, seconds: Double) {
    code.css = ["animation-duration: \(seconds.decimalText())s;", "animation-timing-function: \(easing.cssText);"]
    fields.append(("cssEasing", .string(easing.cssText)))
  }
}

extension CurveSheet {
  /// Takes a spring, an easing or a decay as a scene or its API writes it, or four Bezier numbers.
  init(parsing given: String, duration: AnimationTime?, tolerance: Double) throws {
    var text = given.trimmingSpaces
    if text.first == "{" {
      text =
        "\(text.split(separator: "\"").contains("rate") ? "decay" : "spring")(\(text.filter { !"{}\"".contains($0) }))"
    } else if text.allSatisfy({ $0.isNumber || "[]., -".contains($0) }), text.contains(",") {
      text = "cubic-bezier(\(text.filter { !"[]".contains($0) }))"
    }
    let name = Spelling.keyword(String(text.drop { $0 == "." }.prefix { $0 != "(" }))
    let isSpring = name == "spring" || SpringModel.named.contains { $0.name == name }
    let isDecay = name == "decay" || name == "exponentialdecay"
    guard duration == nil || !(isSpring || isDecay) else {
      throw UsageError("a spring or decay works out its own length; leave out --duration")
    }
    do {
      if isSpring {
        try self.init(SpringModel(parsing: text), tolerance: tolerance)
      } else if isDecay {
        try self.init(DecayModel(parsing: text), tolerance: tolerance)
      } else {
        try self.init(EasingCurve(parsing: text), duration: duration ?? 1, tolerance: tolerance)
      }
    } catch let failure as EasingError {
      let others = SpringModel.named.map(\.name) + ["spring", "decay"]
      guard !others.contains(name), let meant = Spelling.nearest(to: name, among: others) else {
        throw UsageError(failure.message)
      }
      throw UsageError("unknown curve \(given.quoted); did you mean \(meant)?")
    }
  }
}

extension CurveSheet {
  /// `text` or `json`, however it is spelt.
  static func format(named given: String) throws -> String {
    let format = Spelling.keyword(given)
    guard format == "text" || format == "json" else {
      throw UsageError("--format: \(format.quoted) is not a format; use text or json")
    }
    return format
  }
}

extension Double {
  /// The number to so many significant digits, for reading and for pasting into code.
  func digits(_ count: Int = 6) -> String {
    let places = (abs(self) * 5 / Maths.pow(10, Double(count))).decimalsToKeep
    return self == 0 || (1e-9..<1e15).contains(abs(self)) ? decimalText(places: places) : "\(self)"
  }
}
