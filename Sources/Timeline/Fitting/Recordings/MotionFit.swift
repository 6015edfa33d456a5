/// The spring, easing or decay that a recording shows. Exactly one of those three is present.
public struct MotionFit: Sendable {
  /// A family of motions to choose from.
  public enum Model: String, CaseIterable, Sendable {
    /// Any spring, perhaps with a starting velocity.
    case spring
    /// A tween along a line, one of CSS's keywords, or any cubic Bezier.
    case bezier
    /// A flick that slows to rest.
    case decay
  }

  /// When the motion begins, on the recording's clock.
  public let start: AnimationTime
  /// The value before it.
  public let from: Double
  /// Where it comes to rest.
  public let to: Double
  /// For a spring or decay, the velocity at the start, in units a second.
  public internal(set) var velocity = 0.0
  /// The spring, if it is one.
  public internal(set) var spring: SpringModel?
  /// The decay, if it is one.
  public internal(set) var decay: DecayModel?
  /// The easing, if it is a tween.
  public internal(set) var easing: EasingCurve?
  /// How long it takes, which for a spring or decay is until it settles.
  public internal(set) var duration = AnimationTime.zero
  /// The root mean square of its differences from the measurements that count.
  public internal(set) var error = 0.0
  /// The largest of those differences.
  public internal(set) var largestError = 0.0
  /// How many measurements do not count, as repeats of an earlier frame or as glitches.
  public internal(set) var ignoredCount = 0
  /// The best motion of each other family that the recording cannot tell from this one, given its noise.
  public internal(set) var alternatives: [MotionFit] = []

  /// The family that it is of.
  public var model: Model { spring != nil ? .spring : decay != nil ? .decay : .bezier }

  /// The motion on a property, delayed to its start.
  public func clip(for property: AnimatedProperty<Double>) -> Clip {
    let clip =
      spring.map { property.spring(from: from, to: to, using: $0, velocity: velocity == 0 ? nil : velocity) }
      ?? decay.map { property.decay(from: from, velocity: velocity, using: $0) }
      ?? property.tween(from: from, to: to, duration: duration, easing: easing ?? .linear)
    return clip.delay(start)
  }

  /// Unlike the clip, it does not snap to its end on settling.
  func value(after seconds: Double) -> Double {
    spring.map { to + $0.value(at: seconds, displacement: from - to, velocity: velocity) }
      ?? decay.map { from + $0.value(at: seconds, velocity: velocity) }
      ?? from + (to - from) * (easing ?? .linear).value(at: min(max(seconds / duration.seconds, 0), 1))
  }
}
