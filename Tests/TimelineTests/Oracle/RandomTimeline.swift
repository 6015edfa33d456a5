import Timeline

/// Makes nested, overlapping timelines whose times lie on a coarse grid, so that boundaries often coincide.
struct RandomTimeline {
  static let numbers = [AnimatedProperty("a", base: 1.0), AnimatedProperty("b", base: 2.0, min: -6.5, max: 7.5)]
    .map(\.definition)

  static let everyKind =
    numbers + [
      AnimatedProperty("vector", base: SIMD3(1.0, 2, 3)).definition,
      AnimatedProperty("point", base: AnimatedPoint(x: 1, y: 2)).definition,
      AnimatedProperty("rect", base: AnimatedRect()).definition,
      AnimatedProperty("flag", base: false).definition,
      AnimatedProperty("count", base: 3).definition,
      AnimatedProperty("angle", base: AnimatedAngle(degrees: 350)).definition,
      AnimatedProperty("turn", base: AnimatedQuaternion()).definition,
    ]
    + [ColorMixingSpace.sRGB, .linear, .oklab].map {
      AnimatedProperty("tint-\($0)", base: AnimatedColor(red: 0.2, green: 0.4, blue: 0.6), space: $0).definition
    }

  static let grid = AnimationTime.milliseconds(100)

  var random: SeededRandom
  let properties: [PropertyDefinition]
  /// Leaves out what the slow evaluator does not model.
  let isForOracle: Bool
  /// How often a clip has each timing key.
  private let oddity: Double
  private var clipCount = 0

  init(seed: Int, properties: [PropertyDefinition], isForOracle: Bool) {
    random = SeededRandom(seed: seed)
    (self.properties, self.isForOracle) = (properties, isForOracle)
    oddity = random.pick([0.04, 0.1, 0.2])
  }

  mutating func make() -> AnimationTimeline {
    var ids: [String] = []
    let depth = random.whole(1...3)
    return AnimationTimeline(properties: properties, root: clip(depth: depth, isRoot: true, ids: &ids))
  }

  private mutating func time(_ steps: ClosedRange<Int>) -> AnimationTime { Self.grid * random.whole(steps) }
  private mutating func isOdd() -> Bool { random.chance(oddity) }

  /// `ids` are those of the earlier clips that this one may refer to.
  private mutating func clip(depth: Int, isRoot: Bool = false, ids: inout [String]) -> Clip {
    let isGroup = isRoot || (depth > 0 && random.chance(0.45))
    let id = "n\(clipCount)"
    clipCount += 1
    var timing = timing(isGroup: isGroup, ids: ids)
    timing.id = id
    defer { ids.append(id) }
    guard isGroup else {
      if random.chance(0.05) { return Clip.marker(id).delay(timing.delay) }
      return Clip(random.chance(0.1) ? .pause(time(0...5)) : .animation(animation()), timing: timing)
    }
    let isSealed = OracleNode(Clip(Clip.parallel([]).content, timing: timing)).isSealed
    var inner = isSealed ? [] : ids
    let children = (0..<random.whole(isRoot ? 2...5 : 0...4)).map { _ in clip(depth: depth - 1, ids: &inner) }
    if !isSealed { ids = inner }
    var group = random.chance(0.5) ? Clip.sequence(children) : .parallel(children, stagger: time(0...2))
    group.timing = timing
    return group
  }

  private mutating func timing(isGroup: Bool, ids: [String]) -> ClipTiming {
    var timing = ClipTiming()
    if isOdd() { timing.at = anchor(among: ids) }
    if isOdd() { timing.until = anchor(among: ids) }
    if isOdd(), !ids.isEmpty { timing.after = [random.pick(ids), random.pick(ids)] }
    if isOdd() || isOdd() { timing.delay = time(-3...5) }
    if isOdd() { timing.endDelay = time(-3...3) }
    if isOdd() || isOdd() { timing.iterations = random.pick([0, 0.5, 1.5, 2, 2, 2.25, 3]) }
    if isOdd() { timing.iterationStart = random.pick([0.25, 0.5, 1, 1.5]) }
    if isOdd() { timing.repeatDelay = time(1...2) }
    if isOdd() { timing.direction = random.pick(ClipDirection.all) }
    if isOdd() || isOdd() { timing.fill = random.pick(ClipFill.all) }
    if isOdd() { timing.speed = random.pick(isForOracle ? [0.5, 2] : [0.5, 2, 0.7, 1.3, 3]) }
    if random.chance(oddity / 2) { timing.warp = random.pick([.ease, .easeInOutBack, .easeOutQuad, .steps(3)]) }
    if random.chance(oddity / 3) { timing.during = (time(0...3), time(4...12)) }
    if isOdd() { timing.weight = weight() }
    guard isGroup else { return timing }
    if random.chance(oddity / 2) { timing.reference = [] }
    if isOdd() { timing.duration = time(0...12) }
    timing.isIsolated = random.chance(oddity / 2)
    if timing.warp == nil, random.chance(oddity / 2) {
      timing.remap = [
        TimeKeyframe(time(0...3), at: time(0...1), easing: random.pick([.linear, .easeOutQuad])),
        TimeKeyframe(time(0...12), at: time(2...5), speed: random.pick([0, 1, -1, 2])),
        TimeKeyframe(time(0...12), at: time(6...9)),
      ]
    }
    return timing
  }

  private mutating func weight() -> ClipWeight {
    if random.chance(0.4) { return .constant(random.pick([0, 0.25, 0.7, 1])) }
    var (list, instant) = (KeyframeList(), time(0...1))
    for _ in 0..<random.whole(2...3) {
      let easing = random.pick([EasingCurve.linear, .linear, .easeInCubic, .easeOutBack, .ease])
      list.keys.append(
        KeyframeList.Key(position: .time(instant), interpolation: random.chance(0.2) ? .hold : .eased(easing)))
      list.values.append(random.pick([0, 0, 0.4, 1, 1]))
      instant += time(1...4)
    }
    return .keyframes(list)
  }

  private mutating func anchor(among ids: [String]) -> ClipAnchor {
    if ids.isEmpty || random.chance(0.4) { return .time(time(0...10)) }
    let (id, offset) = (random.pick(ids), random.chance(0.5) ? 0 : time(-3...3))
    return random.chance(0.3) ? .start(of: id, offset: offset) : .end(of: id, offset: offset)
  }

  private mutating func easing() -> EasingCurve {
    if !isForOracle, random.chance(0.2) {
      return .cubicBezier(random.number(0.1, 1), random.number(-1, 2), random.number(0, 0.9), random.number(-1, 2))
    }
    return random.pick([
      .linear, .linear, .linear, .ease, .easeInOut, .easeOutBack, .easeInCubic, .easeOutBounce, .steps(2),
      .steps(2, position: .jumpStart), .linear(stops: [0, 0.75, 1]),
    ])
  }

  private mutating func value(of property: PropertyDefinition) -> Components {
    let numbers = (0..<property.componentCount).map { _ in
      switch property.kind {
      case .color: random.number(0.05, 1)
      case .boolean: Double(random.whole(0...1))
      case .angle: random.number(0, 360)
      default: random.number(-10, 10)
      }
    }
    return Components(numbers)
  }

  private mutating func animation() -> PropertyAnimation {
    let property = random.pick(properties)
    var animation = PropertyAnimation(property: property, motion: .set, to: value(of: property))
    let isBoolean = property.kind == .boolean
    switch random.whole(0...(isBoolean ? 6 : 9)) {
    case 0: break
    case 1, 2: (animation.motion, animation.to) = (.keyframes(keyframes(of: property)), nil)
    case 3...6: animation.motion = .tween(duration: time(0...8), easing: easing())
    case 7, 8: animation.motion = .spring(SpringModel(duration: 0.4, bounce: random.pick([-0.3, 0, 0.4])))
    default: (animation.motion, animation.to) = (.decay(DecayModel(rate: 0.99)), nil)
    }
    if !isForOracle, case .decay(let decay) = animation.motion, property.componentCount <= 4,
      [.number, .vector, .point, .size, .rect].contains(property.kind), random.chance(0.6)
    {
      var fling = Fling(decay: decay, spring: SpringModel(duration: 0.3, bounce: random.pick([-0.3, 0, 0.4])))
      if random.chance(0.3) {
        fling.snapPoints = [value(of: property), value(of: property)]
      } else {
        (fling.minimum, fling.maximum) = (Components(-1), Components(2))
      }
      animation.motion = .fling(fling)
    }
    switch animation.motion {
    case .set, .keyframes: break
    default: if random.chance(0.3) { animation.from = value(of: property) }
    }
    if animation.isPhysical, random.chance(0.3) { animation.velocity = value(of: property) }
    animation.isAdditive = !isBoolean && random.chance(0.2)
    animation.accumulates = !isBoolean && property.kind != .quaternion && random.chance(0.2)
    return animation
  }

  private mutating func keyframes(of property: PropertyDefinition) -> KeyframeList {
    var list = KeyframeList()
    var instant = isForOracle ? 0 : time(0...1)
    let (hasPath, hasTangents) = (property.kind == .point && random.chance(0.5), !isForOracle && random.chance(0.2))
    for _ in 0..<random.whole((isForOracle ? 2 : 1)...5) {
      let eased = KeyframeInterpolation.eased(easing())
      var key = KeyframeList.Key(position: .time(instant), interpolation: random.pick([eased, eased, .hold, .smooth]))
      if hasPath {
        key.handles = KeyframeList.Handles(inControl: value(of: property), outControl: value(of: property))
      } else if hasTangents {
        key.handles = KeyframeList.Handles(inTangent: value(of: property), outTangent: value(of: property))
      } else if property.kind == .vector, random.chance(0.4) {
        key.interpolation = .perComponent([easing(), easing(), easing()])
      }
      list.keys.append(key)
      list.values += value(of: property)
      instant += time((isForOracle ? 1 : 0)...4)
    }
    return list
  }
}

extension RandomTimeline {
  static func forOracle(seed: Int) -> AnimationTimeline {
    var maker = RandomTimeline(seed: seed, properties: numbers, isForOracle: true)
    return maker.make()
  }

  /// Three properties of any kinds, so that their animations still overlap.
  static func ofEveryKind(seed: Int) -> AnimationTimeline {
    let properties = [0, 1, 5].map { everyKind[(seed + $0) % everyKind.count] }
    var maker = RandomTimeline(seed: seed, properties: properties, isForOracle: false)
    return maker.make()
  }
}
