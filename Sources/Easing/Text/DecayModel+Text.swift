extension DecayModel: CustomStringConvertible {
  /// Compose's velocity falls as exp(-this x frictionMultiplier x t).
  package static var composeFriction: Double { 4.2 }

  /// Reads `decay` or `decay(rate: 0.998, epsilon: 0.5)`, where either number may be left out, or Compose's
  /// `exponentialDecay(frictionMultiplier = 1f, absVelocityThreshold = 0.1f)`.
  ///
  /// - Throws: An ``EasingError`` that gives the cause and what to do.
  public init(parsing text: String) throws {
    let call = try FunctionCall(parsing: text)
    if call.keyword == "exponentialdecay" {
      let numbers = try call.numbers(labelled: ["frictionMultiplier", "absVelocityThreshold"])
      let friction = Self.composeFriction * (numbers["frictionMultiplier"] ?? 1)
      self.init(rate: Maths.exp(-friction / 1000), epsilon: (numbers["absVelocityThreshold"] ?? 0.1) / friction)
      try validate()
      return
    }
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
