extension SpringModel: CustomStringConvertible {
  /// Every spring that has a name.
  package static let named: [(name: String, spring: SpringModel)] = [
    ("smooth", .smooth), ("snappy", .snappy), ("bouncy", .bouncy),
  ]

  /// Reads `smooth`, `snappy`, `bouncy`, `spring(duration: 0.5, bounce: 0.3)`, `spring(response: 0.5, dampingRatio: 1)`
  /// or `spring(mass: 1, stiffness: 100, damping: 10)`. Any form may add `epsilon`. The mass may be left out for 1,
  /// and the bounce or damping ratio for critical damping.
  ///
  /// - Throws: An ``EasingError`` that gives the cause and what to do.
  public init(parsing text: String) throws {
    let call = try FunctionCall(parsing: text)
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
    var numbers = try call.numbers(labelled: [
      "duration", "bounce", "response", "dampingRatio", "mass", "stiffness", "damping", "epsilon",
    ])
    let epsilon = numbers.removeValue(forKey: "epsilon")
    let labels = Set(numbers.keys)
    if let duration = numbers["duration"], labels.isSubset(of: ["duration", "bounce"]) {
      self.init(duration: duration, bounce: numbers["bounce"] ?? 0, epsilon: epsilon)
    } else if let response = numbers["response"], labels.isSubset(of: ["response", "dampingRatio"]) {
      self.init(response: response, dampingRatio: numbers["dampingRatio"] ?? 1, epsilon: epsilon)
    } else if let stiffness = numbers["stiffness"], let damping = numbers["damping"],
      labels.isSubset(of: ["mass", "stiffness", "damping"])
    {
      self.init(mass: numbers["mass"] ?? 1, stiffness: stiffness, damping: damping, epsilon: epsilon)
    } else {
      throw EasingError(
        "spring() needs exactly one form; "
          + "give duration and bounce, or response and dampingRatio, or mass, stiffness and damping")
    }
    try validate()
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
