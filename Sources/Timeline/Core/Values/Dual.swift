/// A number with its rate of change, so that one formula gives both a value and its velocity.
@usableFromInline
package struct Dual: Equatable, Sendable {
  @usableFromInline package var value: Double
  @usableFromInline package var rate: Double

  @inlinable package init(_ value: Double, _ rate: Double) {
    self.value = value
    self.rate = rate
  }

  @inlinable package static func * (left: Dual, right: Dual) -> Dual {
    Dual(left.value * right.value, left.rate * right.value + left.value * right.rate)
  }

  @inlinable package static func / (left: Dual, right: Dual) -> Dual {
    let quotient = left.value / right.value
    return Dual(quotient, (left.rate - quotient * right.rate) / right.value)
  }

  /// Applies an odd function, given its value and slope at the magnitude of this number.
  func mirrored(_ function: (Double) -> (value: Double, slope: Double)) -> Dual {
    let result = function(abs(value))
    return Dual(value < 0 ? -result.value : result.value, rate * result.slope)
  }
}
