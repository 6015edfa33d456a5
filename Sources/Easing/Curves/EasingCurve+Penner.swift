extension EasingCurve {
  /// Eases in along a quarter of a sine wave.
  public static var easeInSine: EasingCurve { penner(.sine, .easeIn) }
  /// Eases out along a quarter of a sine wave.
  public static var easeOutSine: EasingCurve { penner(.sine, .easeOut) }
  /// Eases in and out along a quarter of a sine wave.
  public static var easeInOutSine: EasingCurve { penner(.sine, .easeInOut) }

  /// Eases in along the square of the progress.
  public static var easeInQuad: EasingCurve { penner(.quad, .easeIn) }
  /// Eases out along the square of the progress.
  public static var easeOutQuad: EasingCurve { penner(.quad, .easeOut) }
  /// Eases in and out along the square of the progress.
  public static var easeInOutQuad: EasingCurve { penner(.quad, .easeInOut) }

  /// Eases in along the cube of the progress.
  public static var easeInCubic: EasingCurve { penner(.cubic, .easeIn) }
  /// Eases out along the cube of the progress.
  public static var easeOutCubic: EasingCurve { penner(.cubic, .easeOut) }
  /// Eases in and out along the cube of the progress.
  public static var easeInOutCubic: EasingCurve { penner(.cubic, .easeInOut) }

  /// Eases in along the fourth power of the progress.
  public static var easeInQuart: EasingCurve { penner(.quart, .easeIn) }
  /// Eases out along the fourth power of the progress.
  public static var easeOutQuart: EasingCurve { penner(.quart, .easeOut) }
  /// Eases in and out along the fourth power of the progress.
  public static var easeInOutQuart: EasingCurve { penner(.quart, .easeInOut) }

  /// Eases in along the fifth power of the progress.
  public static var easeInQuint: EasingCurve { penner(.quint, .easeIn) }
  /// Eases out along the fifth power of the progress.
  public static var easeOutQuint: EasingCurve { penner(.quint, .easeOut) }
  /// Eases in and out along the fifth power of the progress.
  public static var easeInOutQuint: EasingCurve { penner(.quint, .easeInOut) }

  /// Eases in along an exponential that meets 0 and 1 exactly.
  public static var easeInExpo: EasingCurve { penner(.expo, .easeIn) }
  /// Eases out along an exponential that meets 0 and 1 exactly.
  public static var easeOutExpo: EasingCurve { penner(.expo, .easeOut) }
  /// Eases in and out along an exponential that meets 0 and 1 exactly.
  public static var easeInOutExpo: EasingCurve { penner(.expo, .easeInOut) }

  /// Eases in along a quarter of a circle.
  public static var easeInCirc: EasingCurve { penner(.circ, .easeIn) }
  /// Eases out along a quarter of a circle.
  public static var easeOutCirc: EasingCurve { penner(.circ, .easeOut) }
  /// Eases in and out along a quarter of a circle.
  public static var easeInOutCirc: EasingCurve { penner(.circ, .easeInOut) }

  /// Eases in along a cubic that overshoots by a tenth.
  public static var easeInBack: EasingCurve { penner(.back, .easeIn) }
  /// Eases out along a cubic that overshoots by a tenth.
  public static var easeOutBack: EasingCurve { penner(.back, .easeOut) }
  /// Eases in and out along a cubic that overshoots by a tenth.
  public static var easeInOutBack: EasingCurve { penner(.back, .easeInOut) }

  /// Eases in along a damped oscillation.
  public static var easeInElastic: EasingCurve { penner(.elastic, .easeIn) }
  /// Eases out along a damped oscillation.
  public static var easeOutElastic: EasingCurve { penner(.elastic, .easeOut) }
  /// Eases in and out along a damped oscillation.
  public static var easeInOutElastic: EasingCurve { penner(.elastic, .easeInOut) }

  /// Eases in along the arcs of a bouncing ball.
  public static var easeInBounce: EasingCurve { penner(.bounce, .easeIn) }
  /// Eases out along the arcs of a bouncing ball.
  public static var easeOutBounce: EasingCurve { penner(.bounce, .easeOut) }
  /// Eases in and out along the arcs of a bouncing ball.
  public static var easeInOutBounce: EasingCurve { penner(.bounce, .easeInOut) }

  package static func penner(_ family: PennerFamily, _ mode: PennerCurve.Mode) -> EasingCurve {
    EasingCurve(.penner(PennerCurve(family: family, mode: mode)))
  }
}
