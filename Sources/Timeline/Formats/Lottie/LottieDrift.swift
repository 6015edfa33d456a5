/// An expression that changes a number at a steady rate: `time * N`, perhaps added to the property's own `value`.
struct LottieDrift {
  /// Units a second.
  let rate: Double
  let addsToValue: Bool

  /// Takes the forms that people type, and the calls that exporters turn those into.
  init?(_ expression: JSONValue) {
    guard let text = expression.assignedExpression else { return nil }
    let sum = Self.operands(of: text, sign: "+", calls: ["sum", "add"])
    let difference = Self.operands(of: text, sign: "-", calls: ["sub"])
    if let rate = Self.rate(in: text) {
      self.rate = rate
      addsToValue = false
    } else if let sum,
      let rate = sum.0 == "value" ? Self.rate(in: sum.1) : sum.1 == "value" ? Self.rate(in: sum.0) : nil
    {
      self.rate = rate
      addsToValue = true
    } else if let difference, difference.0 == "value", let rate = Self.rate(in: difference.1) {
      self.rate = -rate
      addsToValue = true
    } else {
      return nil
    }
  }

  private static func rate(in text: Substring) -> Double? {
    if text == "time" { return 1 }
    guard let (left, right) = operands(of: text, sign: "*", calls: ["mul"]), left == "time" || right == "time",
      let rate = Double(decimal: String(left == "time" ? right : left)), abs(rate) < 1e80
    else { return nil }
    return rate
  }

  /// Of `A sign B` or `call(A, B)`, where the call may begin with `$bm_`.
  private static func operands(of text: Substring, sign: Character, calls: [String]) -> (Substring, Substring)? {
    let bare = text.hasPrefix("$bm_") ? text.dropFirst(4) : text
    let call = calls.first { bare.hasPrefix($0 + "(") && bare.last == ")" }
    let inside = call.map { bare.dropFirst($0.count + 1).dropLast() } ?? text
    var depth = 0
    let split = inside.firstIndex { character in
      depth += character == "(" ? 1 : character == ")" ? -1 : 0
      return depth == 0 && character == (call == nil ? sign : ",")
    }
    return split.map { (inside[..<$0], inside[$0...].dropFirst()) }
  }
}
