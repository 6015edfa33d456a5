import Timeline

/// Fills the tree of `RandomTimeline.forOracle` with animations of every kind of value and segment.
struct RandomAnimations {
  /// Nothing here is approximated by the engine, so it can be held to the last few digits.
  static func exact(seed: Int) -> AnimationTimeline { timeline(seed: seed, isExact: true) }

  /// With Bezier easings and paths, which the engine reads from tables, and warped clocks, which it rounds to a tick.
  static func approximated(seed: Int) -> AnimationTimeline { timeline(seed: seed, isExact: false) }

  private static let candidates =
    RandomTimeline.everyKind + [
      PropertyDefinition(
        name: "bounded-vector", kind: .vector, width: 2, base: Components([1, 2]), minimum: Components([-7, -4]),
        maximum: Components(6)),
      PropertyDefinition(name: "bounded-count", kind: .integer, width: 1, base: Components(3), minimum: Components(-5)),
      PropertyDefinition(name: "bounded-angle", kind: .angle, width: 1, base: Components(9), maximum: Components(300)),
      PropertyDefinition(
        name: "bounded-tint", kind: .color, width: 4, base: Components([0.3, 0.4, 0.5, 1]), space: .linear,
        minimum: Components(0.2), maximum: Components([0.9, 0.8, 0.7, 1])),
    ]
    + [ColorMixingSpace.sRGB, .linear, .oklab].map {
      PropertyDefinition(
        name: "faint-\($0)", kind: .color, width: 4, base: Components([0.7, 0.5, 0.2, 0.1]), space: $0)
    }

  private var random: SeededRandom
  private let properties: [PropertyDefinition]
  private let isExact: Bool

  private static func timeline(seed: Int, isExact: Bool) -> AnimationTimeline {
    // Only two, so that their animations overlap.
    let properties = [0, 7].map { candidates[(seed + $0) % candidates.count] }
    var maker = RandomAnimations(random: SeededRandom(seed: ~seed), properties: properties, isExact: isExact)
    return AnimationTimeline(properties: properties, root: maker.refill(RandomTimeline.forOracle(seed: seed).root))
  }

  private mutating func refill(_ clip: Clip) -> Clip {
    var timing = clip.timing
    if isExact {
      timing.warp = nil
      timing.remap = []
    }
    switch clip.content {
    case .animation: return Clip(.animation(animation()), timing: timing)
    case .group(var group):
      group.children = group.children.map { refill($0) }
      return Clip(.group(group), timing: timing)
    default: return Clip(clip.content, timing: timing)
    }
  }

  private mutating func animation() -> PropertyAnimation {
    let property = random.pick(properties)
    let isBoolean = property.kind == .boolean
    var animation = PropertyAnimation(property: property, motion: .set)
    switch random.whole(0...(isBoolean ? 6 : 9)) {
    case 0: break
    case 1...3: animation.motion = .keyframes(keyframes(of: property))
    case 4...6: animation.motion = .tween(duration: RandomTimeline.grid * random.whole(0...8), easing: easing())
    case 7, 8: animation.motion = .spring(spring())
    default: animation.motion = .decay(DecayModel(rate: random.pick([0.98, 0.99]), epsilon: random.pick([nil, 0.01])))
    }
    switch animation.motion {
    case .keyframes, .decay: break
    default: animation.to = value(of: property)
    }
    switch animation.motion {
    case .set, .keyframes: break
    default: if random.chance(0.3) { animation.from = value(of: property) }
    }
    let canAdd = !isBoolean
    animation.isAdditive = canAdd && random.chance(0.2)
    animation.accumulates = canAdd && property.kind != .quaternion && random.chance(0.2)
    // An addition starts from black, which Oklab leaves infinitely fast.
    let startsAtBlack = property.space == .oklab && animation.isAdditive && animation.from == nil
    if animation.isPhysical, !startsAtBlack, random.chance(0.3) { animation.velocity = offset(of: property) }
    return animation
  }

  private mutating func spring() -> SpringModel {
    SpringModel(duration: 0.4, bounce: random.pick([-0.3, 0, 0.4]), epsilon: random.pick([nil, nil, 0.01]))
  }

  private mutating func easing() -> EasingCurve {
    if !isExact, random.chance(0.5) {
      let odd = EasingCurve.cubicBezier(
        random.number(0.2, 0.8), random.number(-0.5, 1.5), random.number(0.2, 0.8), random.number(-0.5, 1.5))
      return random.pick([.ease, .easeInOut, odd, odd])
    }
    return random.pick([
      .linear, .linear, .linear, .easeInSine, .easeOutQuad, .easeInCubic, .easeInOutQuart, .easeOutExpo, .easeOutBack,
      .easeOutElastic, .easeOutBounce, .steps(2), .steps(2, position: .jumpStart), .linear(stops: [0, 0.75, 1]),
    ])
  }

  private mutating func keyframes(of property: PropertyDefinition) -> KeyframeList {
    let isSpatial = property.kind == .point || property.kind == .vector
    let hasPath = isSpatial && !isExact && random.chance(0.6)
    var list = KeyframeList()
    var time = AnimationTime.zero
    let hasTangents = !hasPath && property.kind != .boolean && random.chance(0.3)
    for _ in 0..<random.whole(2...5) {
      var key = KeyframeList.Key(position: .time(time), interpolation: .eased(easing()))
      if hasPath {
        key.handles = KeyframeList.Handles(inControl: handle(of: property), outControl: handle(of: property))
      } else if hasTangents {
        key.interpolation = random.pick([.linear, .smooth])
        key.handles = KeyframeList.Handles(inTangent: handle(of: property), outTangent: handle(of: property))
      } else if isSpatial, random.chance(0.5) {
        key.interpolation = .perComponent((0..<property.componentCount).map { _ in easing() })
      } else if random.chance(0.5) {
        key.interpolation = random.pick([.hold, .smooth])
      }
      var value = Array(value(of: property))
      if hasTangents, property.kind == .quaternion, !list.keys.isEmpty {
        value = OracleProperty(property).nearest(value, to: list.values.suffix(4))
      }
      list.keys.append(key)
      list.values += value
      time += RandomTimeline.grid * random.whole(1...4)
    }
    return list
  }

  private mutating func value(of property: PropertyDefinition) -> Components {
    let numbers = (0..<property.componentCount).map { index in
      switch property.kind {
      case .color where index < 3: random.number(0.02, 1)
      case .color: property.isOpaqueColor ? 1 : random.chance(0.15) ? 0 : random.number(0.02, 0.15)
      case .boolean: Double(random.whole(0...1))
      case .integer: Double(random.whole(-10...10))
      case .angle: random.number(-360, 720)
      default: random.number(-10, 10)
      }
    }
    return Components(numbers)
  }

  private mutating func handle(of property: PropertyDefinition) -> Components? {
    random.chance(0.7) ? offset(of: property) : nil
  }

  /// A velocity, a tangent or a control point.
  private mutating func offset(of property: PropertyDefinition) -> Components {
    let size: Double = property.kind == .color || property.kind == .quaternion ? 1 : 10
    var numbers = (0..<property.componentCount).map { _ in random.number(-size, size) }
    if property.kind == .color { numbers[3] *= property.isOpaqueColor ? 0 : 0.1 }
    return Components(numbers)
  }
}

extension PropertyDefinition {
  fileprivate var isOpaqueColor: Bool { kind == .color && base?[3] == 1 }
}
