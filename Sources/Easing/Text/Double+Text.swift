extension Double {
  /// The shortest text that reads back as this number, without a final `.0`.
  package var plainText: String {
    let text = description
    return text.hasSuffix(".0") ? String(text.dropLast(2)) : text
  }

  /// This fraction as a percentage. The point is moved in the text, as multiplying by 100 would round.
  var percentText: String {
    let parts = description.split(separator: "e")
    if parts.count == 2, let exponent = Int(parts[1]) { return "\(parts[0])e\(exponent + 2)%" }
    let halves = magnitude.description.split(separator: ".")
    guard halves.count == 2 else { return "\(self)%" }
    let whole = (halves[0] + (halves[1] + "0").prefix(2)).drop { $0 == "0" }
    let fraction = halves[1].dropFirst(2)
    return "\(self < 0 ? "-" : "")\(whole.isEmpty ? "0" : whole)\(fraction.isEmpty ? "" : ".")\(fraction)%"
  }

  /// Reads plain decimal notation only; `Double.init` would also take `nan`, `inf` and hexadecimal.
  package init?(decimal text: String) {
    guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains) else { return nil }
    self.init(text)
  }

  /// Reads a finite decimal number, times a power of ten, rounding once.
  init(finite text: Substring, timesTenTo power: Int = 0) throws {
    let parts = text.split(maxSplits: 1, omittingEmptySubsequences: false) { $0 == "e" || $0 == "E" }
    guard let exponent = parts.count == 2 ? Int32(parts[1]) : 0,
      let number = Double(decimal: "\(parts[0])e\(Int64(exponent) + Int64(power))"), number.isFinite
    else {
      throw EasingError("\(text.quoted) is not a finite number; write one like 0.25")
    }
    self = number
  }
}
