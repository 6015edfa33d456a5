/// A fling that slows down by the same factor every millisecond, as a scroll view does.
///
/// Making a decay never fails. Bad arguments are reported by ``validate()``, and by a timeline that uses it.
public struct DecayModel: Hashable, Sendable {
  /// The share of the velocity that is left after a millisecond: above 0 and below 1.
  public let rate: Double

  /// How close to its resting point the fling must be to have ended, in the units of what it moves.
  /// If nil, a thousandth of the distance that it travels.
  public var epsilon: Double?

  /// A decay whose default rate is that of a scroll view's normal deceleration.
  public init(rate: Double = 0.998, epsilon: Double? = nil) {
    self.rate = rate
    self.epsilon = epsilon
  }

  /// The distance covered some seconds after starting with a velocity, in units a second. Earlier times count as 0.
  public func value(at seconds: Double, velocity: Double) -> Double {
    DecaySolver(self).motion(velocity: velocity).offset(at: max(seconds, 0))
  }

  /// The rate of change of ``value(at:velocity:)``.
  public func velocity(at seconds: Double, velocity: Double) -> Double {
    DecaySolver(self).velocity(at: max(seconds, 0), velocity: velocity)
  }

  /// The distance from the start to the resting point.
  public func travel(velocity: Double) -> Double { DecaySolver(self).travel(velocity: velocity) }

  /// The seconds until the first whole millisecond from which the fling is within ``epsilon`` of its resting point.
  public func settlingTime(velocity: Double) -> Double {
    let epsilon = epsilon ?? abs(travel(velocity: velocity)) / 1000
    return DecaySolver(self).settlingMilliseconds(velocity: velocity, epsilon: epsilon) / 1000
  }

  /// Checks the arguments that the decay was made from. The values of one that fails mean nothing.
  ///
  /// - Throws: An ``EasingError`` that names the argument at fault.
  public func validate() throws {
    if let problem { throw EasingError(problem) }
  }

  /// Why the decay cannot be used and what to do, or nil if it can.
  package var problem: String? {
    let check = ArgumentCheck(owner: "decay")
    return check.require(rate > 0 && rate < 1, "rate", rate, "above 0 and below 1, such as 0.998")
      ?? check.positive("epsilon", epsilon ?? 1)
  }
}
