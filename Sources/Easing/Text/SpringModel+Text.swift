extension SpringModel: CustomStringConvertible {
  /// Every spring that has a name.
  package static let named: [(name: String, spring: SpringModel)] = [
    ("smooth", .smooth), ("snappy", .snappy), ("bouncy", .bouncy),
  ]

  /// Reads `smooth`, `snappy`, `bouncy`, `spring(duration: 0.5, bounce: 0.3)`, `spring(response: 0.5, dampingRatio: 1)`
  /// or `spring(mass: 1, stiffness: 100, damping: 10)`. Any form may add `epsilon`. The mass may be left out for 1,
  /// and the bounce or damping ratio for critical damping.
  ///
  /// SwiftUI's and Compose's spellings are read too: `.spring(response: 0.5, dampingFraction: 0.8)` and
  /// `spring(dampingRatio = 0.5f, stiffness = 200f)`. With SwiftUI's leading dot, what is left out has SwiftUI's default:
  /// a `response` or `duration` of 0.5, and a `dampingFraction` of 0.825.
  ///
  /// - Throws: An ``EasingError`` that gives the cause and what to do.
  public init(parsing text: String) throws {
    var call = try FunctionCall(parsing: text)
    var clampsToCritical = false
    if call.keyword == "spring", let inner = call.arguments, inner.first?.hasPrefix("Spring(") == true {
      call = try FunctionCall(parsing: inner.joined(separator: ","))
      let flag = call.arguments?.last.flatMap { $0.hasPrefix("allowOverDamping") ? $0 : nil }
      if flag != nil { call.arguments?.removeLast() }
      clampsToCritical = flag?.hasSuffix("true") != true
    }
    if call.arguments == nil, let known = Self.named.first(where: { $0.name == call.keyword }) {
      self = known.spring
      return
    }
    guard call.keyword == "spring" else {
      let advice = Spelling.suggestion(
        for: call.name, among: call.arguments == nil ? Self.named.map(\.name) : ["spring"],
        otherwise: "use smooth, snappy or bouncy, or write it like spring(duration: 0.5, bounce: 0.3)")
      throw EasingError("unknown spring \(text.quoted); \(advice)")
    }
    var numbers = try call.numbers(
      labelled: [
        "duration", "bounce", "response", "dampingRatio", "mass", "stiffness", "damping", "epsilon",
      ], synonyms: ["dampingFraction": "dampingRatio", "visibilityThreshold": "epsilon"])
    let epsilon = numbers.removeValue(forKey: "epsilon")
    if text.trimmingSpaces.hasPrefix("."), numbers["stiffness"] == nil {
      let hasDuration = numbers["duration"] != nil || numbers["bounce"] != nil
      numbers.merge(hasDuration ? ["duration": 0.5] : ["response": 0.5, "dampingRatio": 0.825]) { given, _ in given }
    }
    let labels = Set(numbers.keys)
    if let duration = numbers["duration"], labels.isSubset(of: ["duration", "bounce"]) {
      self.init(duration: duration, bounce: numbers["bounce"] ?? 0, epsilon: epsilon)
    } else if let response = numbers["response"], labels.isSubset(of: ["response", "dampingRatio"]) {
      self.init(response: response, dampingRatio: numbers["dampingRatio"] ?? 1, epsilon: epsilon)
    } else if let stiffness = numbers["stiffness"], let damping = numbers["damping"],
      labels.isSubset(of: ["mass", "stiffness", "damping"])
    {
      let mass = numbers["mass"] ?? 1
      let most = clampsToCritical ? 2 * (mass * stiffness).squareRoot() : .infinity
      self.init(mass: mass, stiffness: stiffness, damping: min(damping, most), epsilon: epsilon)
    } else if let stiffness = numbers["stiffness"], let ratio = numbers["dampingRatio"],
      labels.isSubset(of: ["mass", "stiffness", "dampingRatio"])
    {
      self.init(mass: numbers["mass"] ?? 1, stiffness: stiffness, dampingRatio: ratio, epsilon: epsilon)
    } else {
      throw EasingError(
        "spring() needs exactly one form; "
          + "give duration and bounce, or response and dampingRatio, or mass, stiffness and damping")
    }
    try validate()
  }

  /// As Compose gives a spring.
  package init(mass: Double, stiffness: Double, dampingRatio: Double, epsilon: Double?) {
    self.init(
      mass: mass, stiffness: stiffness, damping: 2 * dampingRatio * abs(mass * stiffness).squareRoot(), epsilon: epsilon
    )
  }

  /// Text that ``init(parsing:)`` reads back as an equal spring, in the form that it was made in.
  public var description: String {
    if let known = Self.named.first(where: { $0.spring == self }) { return known.name }
    let numbers =
      switch form {
      case .physical: "mass: \(mass.plainText), stiffness: \(stiffness.plainText), damping: \(damping.plainText)"
      case .duration: "duration: \(duration.plainText), bounce: \(bounce.plainText)"
      case .response: "response: \(response.plainText), dampingRatio: \(dampingRatio.plainText)"
      }
    return "spring(\(numbers)\(epsilon.map { ", epsilon: \($0.plainText)" } ?? ""))"
  }
}
