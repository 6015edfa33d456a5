/// How far an export, or a simplified curve, may stray from the table.
package enum FitTolerance: Sendable {
  /// In each property's own units.
  case absolute(Double)
  /// As a share of the range that each property moves through.
  case relative(Double)

  /// For a motion from 0 to 1, where the two are the same.
  package var amount: Double {
    switch self {
    case .absolute(let amount), .relative(let amount): amount
    }
  }

  /// For numbers that span a range. An amount of over a quarter of the range was meant for other properties, such as
  /// positions beside an opacity, and would erase this one's motion. It gives way to a fiftieth of the range, down to
  /// the millionth that a table shows.
  package func amount(forRange range: Double) -> Double {
    switch self {
    case .relative(let share): max(share * range, 1e-9)
    case .absolute(let amount): amount <= range / 4 ? amount : min(amount, max(range / 50, 1e-6))
    }
  }
}
