import Timeline

extension FitTolerance {
  static var standard: FitTolerance { .relative(0.002) }
  /// The least that a `<color>` can keep to, since a browser rounds both its keyframes and the result to eight bits.
  static var leastForColor: Double { 0.006 }

  /// Reads `0.05` or `0.2%`.
  init(parsing text: String) throws {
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

  /// For an object's scale, opacity or colour. What suits points would ruin those, so an absolute one counts in percent.
  var forFactors: FitTolerance {
    if case .absolute(let amount) = self { .absolute(amount / 100) } else { self }
  }

  /// In the curve's units.
  func amount(for curve: PropertyCurve, over intervals: [CurveInterval])
    throws -> Double
  {
    switch (curve.kind, self) {
    case (.integer, .absolute): return min(self.amount, 0.25)
    case (.integer, .relative): return 0.25
    case (.color, _): return max(self.amount(forRange: 1), Self.leastForColor)
    case (.numbers, _): break
    }
    var low = try curve.value(at: 0)
    var high = low
    for interval in intervals {
      for time in [interval.start] + (interval.isStill ? [] : interval.probes(count: interval.grid)) {
        let value = try curve.value(at: time, cost: interval.cost)
        low = pointwiseMin(low, value)
        high = pointwiseMax(high, value)
      }
    }
    guard case .relative(let share) = self else { return self.amount(forRange: high.distance(to: low)) }
    let amount = max(share * high.distance(to: low), 1e-9 * max(high.distance(to: .zero), 1))
    return amount.rounded(decimals: (amount / 20).decimalsToKeep)
  }
}
