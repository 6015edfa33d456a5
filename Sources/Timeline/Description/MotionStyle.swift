/// How to get to a value, apart from which value: a spring, or a duration and an easing.
public struct MotionStyle: Hashable, Sendable {
  package enum Base: Hashable, Sendable {
    case spring(SpringModel)
    case tween(duration: AnimationTime, easing: EasingCurve)
  }

  package let base: Base

  /// A spring, which keeps the velocity that it finds.
  public static func spring(_ model: SpringModel) -> MotionStyle { MotionStyle(base: .spring(model)) }

  /// A move in a fixed time.
  public static func tween(duration: AnimationTime, easing: EasingCurve = .linear) -> MotionStyle {
    MotionStyle(base: .tween(duration: duration, easing: easing))
  }

  func clip(_ property: PropertyDefinition, from: Components?, to: Components) -> Clip {
    let motion: PropertyAnimation.Motion =
      switch base {
      case .spring(let model): .spring(model)
      case .tween(let duration, let easing): .tween(duration: duration, easing: easing)
      }
    return Clip(.animation(PropertyAnimation(property: property, motion: motion, from: from, to: to)))
  }
}

extension AnimatedProperty {
  /// A spring or a tween to `to`. Without `from` it starts at the value that the property shows then.
  public func animate(from: Value? = nil, to: Value, using style: MotionStyle) -> Clip {
    style.clip(definition, from: from?.components, to: to.components)
  }
}
