/// How much movement to show.
public struct MotionPolicy: Hashable, Sendable {
  let isReduced: Bool

  /// Everything plays as described.
  public static var full: MotionPolicy { MotionPolicy(isReduced: false) }

  /// For people who ask for less motion.
  ///
  /// Animations take no time unless their property is motion-safe, and nor do finite loops. An endless loop rests on
  /// its first frame until it is stopped. Pauses and delays keep their length, and every completion arrives.
  public static var reduced: MotionPolicy { MotionPolicy(isReduced: true) }
}
