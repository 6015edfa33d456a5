/// The closed form of a fling, for one component.
@usableFromInline
package struct DecaySolver: Sendable {
  /// The velocity is proportional to exp(-friction t).
  @usableFromInline package let friction: Double

  @usableFromInline package init(_ model: DecayModel) { friction = -1000 * Maths.log(model.rate) }

  @inlinable package func motion(velocity: Double) -> DecayMotion {
    DecayMotion(decay: friction, travel: travel(velocity: velocity))
  }

  @inlinable package func velocity(at seconds: Double, velocity: Double) -> Double {
    velocity * Maths.exp(-friction * seconds)
  }

  /// The change from the start to the resting point.
  @inlinable package func travel(velocity: Double) -> Double { velocity / friction }

  /// When a share of the travel, below 1, has been covered.
  package func seconds(toCover share: Double) -> Double { -Maths.log1p(-share) / friction }

  /// The first whole millisecond from which the motion is within `epsilon` of its resting point.
  package func settlingMilliseconds(velocity: Double, epsilon: Double) -> Double {
    let distance = abs(travel(velocity: velocity))
    if distance <= epsilon { return 0 }
    let milliseconds = 1000 * (Maths.log(distance) - Maths.log(epsilon)) / friction
    // Rounding must not push an exact tie, such as three milliseconds at a rate of 0.1, into the next one.
    return milliseconds >= 0 ? max((milliseconds - 1e-9).rounded(.up), 1) : .infinity
  }
}
