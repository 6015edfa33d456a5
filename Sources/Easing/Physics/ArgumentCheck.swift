/// Words the problems with a spring's or decay's numbers. Each check gives nil if its number is good.
struct ArgumentCheck {
  let owner: String

  func require(_ isGood: Bool, _ name: StaticString, _ value: Double, _ range: StaticString) -> String? {
    isGood && value.isFinite ? nil : "the \(owner)'s \(name) is \(value.plainText); use a number \(range)"
  }

  func positive(_ name: StaticString, _ value: Double) -> String? { require(value > 0, name, value, "above 0") }

  func notNegative(_ name: StaticString, _ value: Double) -> String? {
    require(value >= 0, name, value, "of 0 or more")
  }
}
