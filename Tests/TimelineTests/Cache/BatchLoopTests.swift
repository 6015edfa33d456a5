import Testing
import Timeline

/// A batch of a few rows applies them one by one, so only many alike reach its staged loops.
@Suite struct BatchLoopTests {
  static func crowd(of make: @escaping (Int) -> AnimationTimeline, copies: Int) -> (Int) -> AnimationTimeline {
    { seed in
      let timeline = make(seed)
      // Each copy is a little later, so that rows change at different frames.
      let clips = (0..<copies).map { Clip.parallel([timeline.root.renamed("-\($0)")]).delay(.milliseconds(7) * $0) }
      return AnimationTimeline(root: .parallel(clips))
    }
  }

  @Test(arguments: [RandomAnimations.exact, RandomAnimations.approximated] as [@Sendable (Int) -> AnimationTimeline])
  func everyKindGivesTheSameBitsInALoop(make: @escaping @Sendable (Int) -> AnimationTimeline) throws {
    try checkSeeds(60, of: Self.crowd(of: make, copies: 6)) { timeline, _ in
      ConsistencyTests.disagreement(of: try timeline.compile(), at: (0..<40).map { .milliseconds(50) * $0 })
    }
  }

  @Test func largeScenesOfUnlikePartsGiveTheSameBitsInAnyOrder() throws {
    for seed in SeededRandom.seeds(2) {
      var random = SeededRandom(seed: seed)
      let parts = (0..<60).map { index in
        let make = index % 3 == 0 ? Self.keyframesOfMixedEasings : RandomAnimations.approximated
        return Clip.parallel([make(1000 * seed + index).root.renamed("-\(index)")]).delay(
          .seconds(random.number(0, 0.3)))
      }
      let frames = (0..<30).map { AnimationTime.milliseconds(53) * $0 }
      var times = frames
      times += frames.suffix(8).reversed()
      times += frames.shuffled(using: &random)[..<8]
      #expect(ConsistencyTests.disagreement(of: try Clip.parallel(parts).compiled(), at: times) == nil, "seed \(seed)")
    }
  }

  static let easings: [EasingCurve] = [
    .linear, .ease, .easeInSine, .easeOutQuad, .easeInOutCubic, .easeInQuart, .easeOutQuint, .easeInOutExpo,
    .easeOutCirc, .easeInOutBack, .easeOutElastic, .easeInBounce, .steps(4), .steps(3, position: .jumpBoth),
    .linear(stops: [0, 0.75, 1]),
  ]

  @Test(arguments: easings) func rowsPastOneChunkFollowTheirEasingFromKeyToKey(easing: EasingCurve) throws {
    let lengths = (0..<131).map { AnimationTime.milliseconds(Double(200 + $0)) }
    let clips = lengths.enumerated().map { index, length in
      AnimatedProperty("p\(index)", base: 0.0)
        .keyframes((0..<6).map { Keyframe(Double($0 * $0), at: length * $0, interpolation: .eased(easing)) })
    }
    let cursor = try Clip.parallel(clips).compiled().makeCursor()
    var values: [Double] = []
    // It goes back once, to start again from between keys.
    for time in [0.013, 0.19, 0.27, 0.31, 0.52, 0.65, 0.79, 0.35, 0.44, 0.61].map(AnimationTime.seconds) {
      cursor.sample(at: time, into: &values)
      let expected = lengths.map { length in
        let (key, rest) = time.ticks.quotientAndRemainder(dividingBy: length.ticks)
        return Double(key * key) + Double(2 * key + 1) * easing.value(at: Double(rest) / Double(length.ticks))
      }
      expectNumbers(values, expected, within: easing == .ease ? 1e-6 : 1e-11)
    }
  }

  @Test func anIntegerThatASineTakesToAHalfGoesUp() throws {
    // The sine of 30 degrees is a half.
    try AnimatedProperty("n", base: 3).tween(to: -10, duration: 3, easing: .easeOutSine).expect(at: [1], [-3])
  }

  @Test func rowsAreReplacedInSumsUnderBoundsAndClocksAndAcrossKinds() throws {
    try checkSeeds(60, of: Self.keyframesOfMixedEasings) { timeline, _ in
      let times = (0..<70).map { (step: Int) in AnimationTime.milliseconds(Double(step * (step + 25))) }
      return ConsistencyTests.disagreement(of: try timeline.compile(), at: times)
    }
  }

  private static func keyframesOfMixedEasings(seed: Int) -> AnimationTimeline {
    var random = SeededRandom(seed: seed)
    let clips = (0..<24).map { index in
      let property = AnimatedProperty("p\(index % 8)", base: SIMD2(1.0, 2), min: index % 8 < 2 ? [-3, -4] : nil)
      var time = AnimationTime.zero
      let keys = (0..<random.whole(3...12)).map { _ in
        defer { time += .milliseconds(50) * random.whole(0...5) }
        let value = SIMD2(random.number(-5, 5), random.pick([1, 1, 2]))
        let each = KeyframeInterpolation.perComponent([random.pick(easings), random.pick(easings)])
        return Keyframe(value, at: time, interpolation: random.pick([.smooth, .linear, .eased(.ease), each, each]))
      }
      let clip = property.keyframes(keys).delay(.milliseconds(100) * random.whole(-1...8))
      return random.chance(0.7) ? clip.additive() : clip
    }
    func timed(_ clips: [Clip]) -> Clip {
      var group = Clip.parallel(clips, stagger: .milliseconds(50) * random.whole(0...2))
      group.timing.speed = random.pick([1, 1, 1.5, 0.7, 3])
      group.timing.iterations = random.pick([1, 1, 2, 3.5])
      group.timing.direction = random.pick([.normal, .normal, .normal, .alternate])
      if random.chance(0.2) { group.timing.warp = .easeInOutBack }
      if random.chance(0.3) { group.timing.duration = .milliseconds(100) * random.whole(5...20) }
      return group
    }
    return AnimationTimeline(root: timed([timed(Array(clips[..<8])), timed(Array(clips[8..<16]))] + clips[16...]))
  }

  @Test(arguments: easings) func rowsAreReplacedUnderAWarpFromPassToPass(warp: EasingCurve) throws {
    let tracks = (0..<5).map { index in
      AnimatedProperty("p\(index)", base: 0.0)
        .keyframes((0..<9).map { Keyframe(Double($0 * $0 % 7), at: .milliseconds(Double(100 + index)) * $0) })
    }
    for direction in [ClipDirection.normal, .alternate] {
      let clip = Clip.parallel([Clip.parallel(tracks).warp(warp).repeated(3, direction: direction)]).speed(1.25)
      #expect(
        ConsistencyTests.disagreement(of: try clip.compiled(), at: (0..<130).map { .milliseconds(17) * $0 }) == nil)
    }
  }

  @Test func aSegmentOfDecadesKeepsEveryTick() throws {
    let length = AnimationTime.seconds(90 * 31_557_600)
    let clip = AnimatedProperty("x", base: 0.0).tween(to: 1, duration: length, easing: .linear)
    let times = (0..<9).flatMap {
      [AnimationTime(ticks: length.ticks / 9 * $0 + 1), AnimationTime(ticks: length.ticks / 9 * $0 + 300)]
    }
    #expect(ConsistencyTests.disagreement(of: try clip.compiled(), at: times) == nil)
    try clip.expect(at: times, times.map { Double($0.ticks) / Double(length.ticks) }, within: 1e-15)
  }
}

extension Clip {
  /// The same clip on properties of its own, and with ids of its own.
  fileprivate func renamed(_ suffix: String) -> Clip {
    var timing = timing
    timing.id = timing.id.map { $0 + suffix }
    timing.after = timing.after.map { $0 + suffix }
    timing.at = timing.at?.renamed(suffix)
    timing.until = timing.until?.renamed(suffix)
    switch content {
    case .animation(var animation):
      let old = animation.property
      animation.property = PropertyDefinition(
        name: old.name + suffix, kind: old.kind, width: old.componentCount, base: old.base, space: old.space,
        minimum: old.minimum, maximum: old.maximum)
      return Clip(.animation(animation), timing: timing)
    case .group(var group):
      group.children = group.children.map { $0.renamed(suffix) }
      return Clip(.group(group), timing: timing)
    default: return Clip(content, timing: timing)
    }
  }
}

extension ClipAnchor {
  fileprivate func renamed(_ suffix: String) -> ClipAnchor {
    switch base {
    case .group: self
    case .marker(let id): .marker(id + suffix, offset: offset)
    case .start(let id): .start(of: id + suffix, offset: offset)
    case .end(let id): .end(of: id + suffix, offset: offset)
    }
  }
}
