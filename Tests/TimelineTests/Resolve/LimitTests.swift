import Foundation
import Testing
import Timeline

@Suite struct LimitTests: WorkedExamples {
  @Test func badNumbersAreRefusedByName() {
    ramp.speed(0).expect(error: "speed")
    ramp.speed(.nan).expect(error: "speed")
    ramp.repeated(-1).expect(error: "iterations")
    ramp.repeated(1, iterationStart: .infinity).expect(error: "iterationStart")
    ramp.repeated(2, repeatDelay: -1).expect(error: "repeatDelay")
    ramp.delay(.seconds(.nan)).expect(error: "delay")
    ramp.duration(2).expect(error: "only a group")
    x.tween(to: 1, duration: -1).expect(error: "duration")
    x.set(to: .nan).expect(error: "\"x\"")
    Clip.parallel([ramp], stagger: -1).expect(error: "stagger")
  }

  @Test func columnsHaveDistinctNames() {
    AnimatedProperty("time", base: 0.0).set(to: 1).expect(error: "two columns", "time")
    let clips = [
      AnimatedProperty("p", base: AnimatedPoint()).set(to: .init()), AnimatedProperty("p.x", base: 0).set(to: 1),
    ]
    Clip.parallel(clips).expect(error: "two columns", "p.x")
    Clip.parallel([ramp, AnimatedProperty("x", base: 1.0).set(to: 1)]).expect(error: "two different properties")
  }

  @Test func eachLimitIsNamed() {
    Clip.sequence([.pause(2e9), .pause(2e9)]).expect(error: "100 years")
    ramp.repeated(1e15).expect(error: "100 years")
    ramp.speed(1e-12).expect(error: "100 years")
    x.spring(to: 1, using: SpringModel(response: 1, dampingRatio: 1e-12)).expect(error: "100 years")
    x.set(to: 1e308).expect(error: "overflow")
    x.decay(velocity: 1e300, using: DecayModel(rate: 0.999_999_999)).expect(error: "overflow")
    x.tween(to: 1e300, duration: 1).repeated(1e9).accumulating().expect(error: "overflow")
    (0..<129).reduce(ramp) { clip, _ in .sequence([clip]) }.expect(error: "128")
    AnimatedProperty("wide", base: [Double](repeating: 0, count: 1_000_001)).decay().expect(error: "1,000,000")
  }

  @Test(arguments: [false, true]) func theDeepestNestingFitsASecondaryThreadsStack(isSealed: Bool) async throws {
    let leaf = Clip.parallel([ramp, x.spring(to: 0).at(0.5).until(1), x.set(to: 1).additive().at(0.5)])
    let clip = (0..<127).reduce(leaf) { clip, depth in
      let group = Clip.sequence([x.set(to: 0), clip]).id("g\(depth)").fill(.both)
      return isSealed ? group.isolated() : group
    }
    let numbers = try await onSmallStack {
      let sampler = try clip.compiled()
      let cursor = sampler.makeCursor()
      var values: [Double] = []
      cursor.sampleChanges(at: 0.5, into: &values)
      let counts = [0...9, 0.5...9].map { Double(Array(sampler.events(in: $0)).count) }
      return sampler.row(at: 0.25) + sampler.velocityRow(at: 0.5) + values + counts
    }
    expectNumbers(numbers, [12.5, 10, 16, 254, 127])
  }

  @Test(arguments: [false, true]) func soDoesTheDeepestNestingOfWeights(isRelative: Bool) async throws {
    // Making a clip relative puts a group around it.
    let depth = isRelative ? 63 : 127
    let clip = (0..<depth).reduce(x.tween(from: 0, to: 8, duration: 1)) { clip, _ in
      let group = Clip.parallel([clip]).weight(0.99)
      return isRelative ? group.additive(relativeTo: []) : group
    }
    let numbers = try await onSmallStack {
      let sampler = try clip.compiled()
      return sampler.row(at: 0.5) + sampler.velocityRow(at: 0.5)
    }
    expectNumbers(numbers, [4, 8].map { $0 * pow(0.99, Double(depth)) })
  }

  /// The stack of a secondary thread on Apple's platforms.
  private func onSmallStack(_ work: @escaping @Sendable () throws -> [Double]) async throws -> [Double] {
    try await withCheckedThrowingContinuation { continuation in
      let thread = Thread { continuation.resume(with: Result(catching: work)) }
      thread.stackSize = 512 << 10
      thread.start()
    }
  }

  @Test func tinyAndHugeValuesKeepTheirPrecision() throws {
    for size in [1e-300, 1e290] {
      try x.tween(to: size, duration: 1).expect(at: [0.5], [size / 2], within: size * 1e-9)
      try x.spring(to: size, using: .critical).expect(at: [0.1], [size * 0.264241], within: size * 1e-6)
      #expect(try x.spring(to: size, using: .critical).compiled().duration == 0.924)
      let turn = AnimatedProperty("turn", base: AnimatedQuaternion(x: size, y: 0, z: 0, w: size))
      try turn.decay().expect(at: [0], [0.707107, 0, 0, 0.707107])
    }
  }

  @Test func aVeryStiffSpringEndsAtOnce() throws {
    let clip = x.spring(to: 1, using: SpringModel(mass: 1, stiffness: 1e12, damping: 2e6))
    try clip.expect(at: [1e-6, 0.001], [0.264241, 1], within: 1e-3)
    #expect(try clip.compiled().duration == 0.001)
  }

  @Test func speedsNestToABillionth() throws {
    try (0..<3).reduce(ramp) { clip, _ in .sequence([clip]).speed(1e-3) }.expect(at: [5e8, 1e9], [15, 20])
  }

  @Test func extremeNumbersGiveFiniteResultsOrAnError() throws {
    for seed in Array(SeededRandom.seeds(330)) + [2069, 3823] {
      var random = SeededRandom(seed: seed)
      let property = random.pick(RandomTimeline.everyKind)
      guard let sampler = try? extremeClip(of: property, depth: 2, &random).compiled() else { continue }
      let times: [AnimationTime] = [-3e9, 0, 1e-9, 1e-3, 0.5, 1, 1e9, 3.1e9, .infinity, sampler.previewDuration]
      #expect(ConsistencyTests.disagreement(of: sampler, at: times) == nil, "seed \(seed)")
      #expect(times.flatMap(sampler.velocityRow).allSatisfy { $0.isFinite }, "seed \(seed)")
      for from in times {
        let events = sampler.events(in: from ... .infinity).prefix(8).map(\.time)
        #expect(events == events.sorted(), "seed \(seed)")
      }
    }
  }

  private func extremeClip(of property: PropertyDefinition, depth: Int, _ random: inout SeededRandom) -> Clip {
    func time() -> AnimationTime { random.pick([0, 1e-9, 1e-3, 1, 1, 1e9, 3.1e9]) }
    func value() -> Components {
      Components(count: property.componentCount) { _ in random.pick([0, 1, -2, 1e-300, 1e150, 1e300, -1e300]) }
    }
    func easing() -> EasingCurve {
      random.pick([.linear, .easeOutCirc, .easeInBack, .steps(1_000_000), .cubicBezier(0, 1e9, 1, -1e9)])
    }
    var clip: Clip
    if depth > 0, random.chance(0.6) {
      let children = (0..<random.whole(1...2)).map { _ in extremeClip(of: property, depth: depth - 1, &random) }
      clip = random.chance(0.5) ? .sequence(children) : .parallel(children, stagger: time())
      if random.chance(0.3) { clip = clip.duration(time()) }
      if random.chance(0.1) {
        let speed = random.pick([1e-12, -1e12, 1e12])
        clip = clip.remapped([.init(time(), at: -time(), easing: easing()), .init(-time(), at: time(), speed: speed)])
      }
    } else {
      let spring = SpringModel(mass: 1, stiffness: random.pick([1e-6, 1e12]), damping: random.pick([0, 1, 1e9]))
      let keys = Array(repeating: KeyframeList.Key(position: .even), count: 3)
      let list = KeyframeList(
        keys: keys, values: keys.flatMap { _ in value() }, duration: time(), interpolation: .smooth)
      let motions: [PropertyAnimation.Motion] = [
        .tween(duration: time(), easing: easing()), .spring(spring), .decay(DecayModel(rate: 1e-300)), .keyframes(list),
      ]
      var animation = PropertyAnimation(property: property, motion: random.pick(motions), to: value())
      if random.chance(0.3) { animation.velocity = value() }
      (animation.isAdditive, animation.accumulates) = (random.chance(0.2), random.chance(0.1))
      clip = Clip(.animation(animation))
    }
    if random.chance(0.3) { clip = clip.speed(random.pick([1e-12, 1e-3, 1e3, 1e12])) }
    if random.chance(0.3) {
      clip = clip.repeated(
        random.pick([1e-300, 2, 1e15, .infinity]), direction: random.pick(ClipDirection.all),
        repeatDelay: random.pick([0, time()]), iterationStart: random.pick([0, 0, 0.5, 1e15]))
    }
    if random.chance(0.2) { clip = clip.delay(random.pick([time(), -time()])) }
    if random.chance(0.2) { clip = clip.endDelay(random.pick([time(), -time()])) }
    if random.chance(0.2) { clip = clip.until(time()) }
    if random.chance(0.1) { clip = clip.warp(easing()) }
    return random.chance(0.5) ? clip.id("n\(random.next())") : clip
  }
}
