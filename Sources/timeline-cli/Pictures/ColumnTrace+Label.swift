import Timeline

extension ColumnTrace {
  /// One of its values, with more digits if it takes more to tell the ends of the range apart.
  func label(of value: Double, digits: Int = 6) -> String {
    guard moves else { return value.label(digits: digits) }
    let shared = max(abs(low), abs(high)).scientific.exponent - (high - low).scientific.exponent
    return value.label(digits: max(digits, shared + 3))
  }
}
