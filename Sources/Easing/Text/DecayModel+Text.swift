extension DecayModel: CustomStringConvertible {
  /// Reads `decay` or `decay(rate: 0.998, epsilon: 0.5)`, where either number may be left out.
  ///
  /// - Throws: An ``EasingError`` that gives the cause and what to do.
  public init(parsing text: String) throws {
    let call = try FunctionCall(parsing: text)
    guard call.keyword == "decay" else {
      throw EasingError("unknown decay \(text.quoted); write it like decay(rate: 0.998)")
    }
    let numbers = try call.numbers(labelled: ["rate", "epsilon"])
    self.init(rate: numbers["rate"] ?? DecayModel().rate, epsilon: numbers["epsilon"])
    try validate()
  }

  /// Text that ``init(parsing:)`` reads back as an equal decay.
  public var description: String {
    "decay(rate: \(rate.plainText)\(epsilon.map { ", epsilon: \($0.plainText)" } ?? ""))"
  }
}
