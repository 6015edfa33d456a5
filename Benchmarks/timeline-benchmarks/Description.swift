// The seeded scenes in the library's terms.
import Timeline

/// Properties in the order of their tracks, and a clip of keyframes for each.
func describe<Value: VectorAnimatable>(
  _ tracks: [Track<Value>],
  property: (_ name: String, _ base: Value) -> AnimatedProperty<Value> = { AnimatedProperty($0, base: $1) },
  group: ([Clip]) -> Clip = { .parallel($0) }
) -> AnimationTimeline {
  let properties = tracks.enumerated().map { property("p\($0)", $1.keys[0].value) }
  let clips = zip(properties, tracks).map { $0.keyframes($1.keyframes) }
  return AnimationTimeline(properties: properties.map(\.definition), root: group(clips))
}

extension Track where Value: VectorAnimatable {
  var keyframes: [Keyframe<Value>] { keys.map { Keyframe($0.value, at: .seconds($0.time), easing: $0.shape.easing) } }
}

extension Shape {
  var easing: EasingCurve {
    switch self {
    case .linear: .linear
    case .bezier(let curve): .cubicBezier(curve.x1, curve.y1, curve.x2, curve.y2)
    case .steps(let count): .steps(count)
    case .stops(let stops): .linear(stops: stops.map { LinearStop($0.value, at: $0.progress) })
    case .penner(.inOutCubic): .easeInOutCubic
    case .penner(.outQuad): .easeOutQuad
    case .penner(.inOutSine): .easeInOutSine
    case .penner(.outExpo): .easeOutExpo
    case .penner(.outBack): .easeOutBack
    case .penner(.outElastic): .easeOutElastic
    case .penner(.outBounce): .easeOutBounce
    case .penner(.inQuart): .easeInQuart
    }
  }
}
