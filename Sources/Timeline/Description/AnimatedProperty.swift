/// A named value that clips animate, and that a sampler or player reads.
public struct AnimatedProperty<Value: VectorAnimatable> {
  /// What the property shows where no animation applies.
  public let base: Value
  /// The property without its Swift type.
  public let definition: PropertyDefinition

  /// Creates a property.
  ///
  /// - Parameters:
  ///   - name: Identifies the property, and names its table columns.
  ///   - base: What it shows where no animation applies.
  ///   - min: The least that each component shows.
  ///   - max: The most that each component shows.
  ///   - kind: What its numbers mean, if not the type's own kind: a `SIMD4` as a quaternion, say.
  ///   - space: Where a colour is mixed.
  ///   - isMotionSafe: Whether it still animates under reduced motion, as a fade should.
  public init(
    _ name: String, base: Value, min: Value? = nil, max: Value? = nil, kind: ValueKind = Value.valueKind,
    space: ColorMixingSpace = .sRGB, isMotionSafe: Bool = false
  ) {
    let components = base.components
    self.base = base
    definition = PropertyDefinition(
      name: name, kind: kind, width: components.count, base: components, space: space, minimum: min?.components,
      maximum: max?.components, isMotionSafe: isMotionSafe)
  }

  /// The name that identifies the property.
  public var name: String { definition.name }

  /// A move to `to` in a fixed time. Without `from` it starts at the value that the property shows then.
  public func tween(from: Value? = nil, to: Value, duration: AnimationTime, easing: EasingCurve = .linear) -> Clip {
    clip(.tween(duration: duration, easing: easing), from: from, to: to)
  }

  /// A pass through keyframes.
  ///
  /// - Parameters:
  ///   - keyframes: The values to pass through, in order of time.
  ///   - duration: The length over which keyframes without a time are spread.
  ///   - interpolation: The shape of each segment whose keyframe gives none.
  /// - Returns: A clip that lasts until the last keyframe.
  public func keyframes(
    _ keyframes: [Keyframe<Value>], duration: AnimationTime? = nil, interpolation: KeyframeInterpolation = .linear
  ) -> Clip {
    var list = KeyframeList(duration: duration, interpolation: interpolation)
    list.keys.reserveCapacity(keyframes.count)
    list.values.reserveCapacity(keyframes.count * definition.componentCount)
    for (index, keyframe) in keyframes.enumerated() {
      list.keys.append(keyframe.key)
      keyframe.value.forEachComponent { list.values.append($0) }
      guard list.values.count == list.keys.count * definition.componentCount else {
        return Clip(
          .invalid(definition.problem(withValue: keyframe.value.components, called: "keyframe \(index)") ?? ""))
      }
    }
    return clip(.keyframes(list))
  }

  /// A spring to `to`, which works out its own length.
  ///
  /// Without `from` it takes over the property's value and, unless `velocity` (units a second) is given, its velocity.
  public func spring(from: Value? = nil, to: Value, using model: SpringModel = .smooth, velocity: Value? = nil) -> Clip
  {
    clip(.spring(model), from: from, to: to, velocity: velocity)
  }

  /// A fling that slows to rest. It inherits its value and velocity as a spring does.
  public func decay(from: Value? = nil, velocity: Value? = nil, using model: DecayModel = DecayModel()) -> Clip {
    clip(.decay(model), from: from, velocity: velocity)
  }

  /// A jump to a value, of no length.
  public func set(to value: Value) -> Clip { clip(.set, to: value) }

  private func clip(_ motion: PropertyAnimation.Motion, from: Value? = nil, to: Value? = nil, velocity: Value? = nil)
    -> Clip
  {
    let animation = PropertyAnimation(
      property: definition, motion: motion, from: from?.components, to: to?.components, velocity: velocity?.components)
    return Clip(.animation(animation))
  }
}

extension AnimatedProperty: Sendable where Value: Sendable {}
