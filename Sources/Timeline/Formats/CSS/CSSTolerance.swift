/// How far exported CSS may stray from the table.
package enum CSSTolerance: Sendable {
  /// In each property's own units.
  case absolute(Double)
  /// As a share of the range that each property moves through.
  case relative(Double)

  package static var standard: CSSTolerance { .relative(0.002) }
  /// The least that a `<color>` can keep to, since a browser rounds both its keyframes and the result to eight bits.
  static var leastForColor: Double { 0.006 }

  /// For a motion from 0 to 1, where the two are the same.
  package var amount: Double {
    switch self {
    case .absolute(let amount), .relative(let amount): amount
    }
  }

  /// Reads `0.05` or `0.2%`.
  package init(parsing text: String) throws {
    let compact = text.trimmingSpaces
    let isShare = compact.hasSuffix("%")
    guard let number = Double(decimal: String(compact.dropLast(isShare ? 1 : 0)).trimmingSpaces),
      (1e-9...1e15).contains(number)
    else {
      throw TimelineError(
        "\(text.quoted) is not a tolerance; use a number from 1e-9 up in the property's units, as in 0.05, "
          + "or a share of its range, as in 0.2%")
    }
    self = isShare ? .relative(number / 100) : .absolute(number)
  }
}
