import Testing
import Timeline

@Suite struct ClockTests: WorkedExamples {
  @Test func iterationsMayBeFractionalZeroOrEndless() throws {
    try ramp.repeated(2.5).expect(at: [1, 1.75, 9], [10, 17.5, 15])
    try ramp.repeated(2).expect(at: [2], [20])
    try ramp.repeated(0).expect(at: [0, 9], [10, 10])
    try ramp.repeated(1, iterationStart: 0.25).expect(at: [0, 0.75, 9], [12.5, 10, 12.5])
  }

  @Test func aLoopIsInPhaseAfterADayAndAfterFiftyYears() throws {
    let loop = x.tween(from: 0, to: 1, duration: 0.1).repeated(.infinity)
    let quarterTurnLater = AnimationTime.seconds(1_577_880_000) + AnimationTime.seconds(0.025)
    try loop.expect(at: [86_400, 1_577_880_000, quarterTurnLater], [0, 0, 0.25], within: 1e-12)
    try loop.speed(0.7).expect(at: [86_400, 1_577_880_000], [0, 0], within: 0)
  }

  @Test func repeatDelayHoldsTheLastValueBetweenIterationsOnly() throws {
    let clip = ramp.repeated(2, direction: .alternate, repeatDelay: 0.5).id("a")
    try clip.expect(at: [1.25, 1.5, 2, 3], [20, 20, 15, 10])
    try clip.expect(events: "0 start a, 1.5 repeat a, 2.5 finish a")
    try clip.speed(2).expect(events: "0 start a, 0.75 repeat a, 1.25 finish a")
  }

  @Test func directionsTurnTheIterations() throws {
    let expected: [[Double]] = [[12, 12], [18, 18], [12, 18], [18, 12]]
    for (direction, values) in zip(ClipDirection.all, expected) {
      try ramp.repeated(2, direction: direction).expect(at: [0.2, 1.2], values)
      try Clip.sequence([ramp]).repeated(2, direction: direction).expect(at: [0.2, 1.2], values)
    }
  }

  @Test func fillsShowTheEnds() throws {
    let expected: [[Double]] = [[0, 0], [0, 20], [10, 0], [10, 20]]
    for (fill, values) in zip(ClipFill.all, expected) {
      try ramp.delay(1).fill(fill).expect(at: [0, 2], values)
      try Clip.sequence([ramp]).delay(1).fill(fill).expect(at: [0, 2], values)
    }
  }

  @Test func beforeAGroupWithNoFillStartsEachChildsFillDecides() throws {
    let group = Clip.parallel([ramp.fill(.both).delay(1), y.tween(from: 3, to: 4, duration: 1)]).delay(1)
    try group.expect(at: [0], [10, 0])
    try group.repeated(2).expect(at: [0], [10, 0])
    try group.fill(.forwards).expect(at: [0], [0, 0])
    try group.fill(.both).expect(at: [0], [10, 3])
  }

  @Test func speedScalesTheClockButNotTheDelays() throws {
    let clip = Clip.sequence([ramp.speed(2).delay(1).endDelay(1).id("a"), .marker("m")])
    try clip.expect(events: "1 start a, 1.5 finish a, 2.5 marker m")
    try clip.expect(at: [1.25], velocities: [20])
    try clip.speed(0.5).expect(events: "2 start a, 3 finish a, 5 marker m")
  }

  @Test func aWarpEasesEachWholeIteration() throws {
    let group = Clip.sequence([ramp, x.tween(to: 0, duration: 1)]).warp(.easeInQuad).repeated(2)
    try group.expect(at: [1, 3.5], [15, 17.5])
    try group.expect(at: [1], velocities: [10])
  }

  @Test func anOvershootingWarpExtendsTweensAndKeyframesAndIsClampedOnAnythingElse() throws {
    let wide = EasingCurve.linear(stops: [-0.5, 1.5])
    try ramp.warp(wide).expect(at: [0, 1], [5, 25])
    try x.keyframes([Keyframe(0), Keyframe(1), Keyframe(5)], duration: 1).warp(wide).expect(at: [0, 1], [-1, 9])
    try Clip.sequence([ramp]).warp(wide).expect(at: [0, 1], [10, 20])
    try x.spring(from: 10, to: 20).warp(wide).expect(at: [0, 9], [10, 20])
  }

  @Test func aRemapDrivesTheChildrensClock() throws {
    let keys = [
      TimeKeyframe(0.2, at: 1), TimeKeyframe(0.8, at: 2, speed: 0), TimeKeyframe(0.5, at: 3, speed: -0.25),
    ]
    let group = Clip.sequence([ramp]).remapped(keys)
    try group.expect(at: [0, 1.5, 2.5, 3, 4, 9], [12, 15, 18, 15, 12.5, 10])
    try group.expect(at: [0, 1.5, 2.5, 4], velocities: [0, 6, 0, -2.5])
    #expect(try group.compiled().duration == 5)
  }

  @Test func duringLimitsTheEffectButNotTheEvents() throws {
    let clip = Clip.sequence([ramp.during(0.25..<0.5).id("a")]).delay(1)
    try clip.expect(at: [1.2, 1.25, 1.5], [0, 12.5, 0])
    try clip.expect(events: "1 start a, 2 finish a")
  }

  @Test func reducedMotionSkipsMovementButKeepsFadesPausesAndCompletions() throws {
    let fade = AnimatedProperty("fade", base: 0.0, isMotionSafe: true).tween(to: 1, duration: 1)
    let clip = Clip.sequence([ramp.repeated(3).id("a"), .pause(1), fade, x.spring(to: 5).id("s")])
    try clip.expect(events: "0 start a, 0 finish a, 2 start s, 2 finish s", motion: .reduced)
    try clip.reducingMotion().expect(at: [0, 1.5, 2], [20, 0, 20, 0.5, 5, 1])
  }

  @Test func underReducedMotionAnEndlessLoopRestsOnItsFirstFrame() throws {
    let loop = Clip.sequence([ramp]).repeated(.infinity).until(5).id("loop").reducingMotion()
    try loop.expect(at: [0, 2.5, 9], [10, 10, 10])
    try loop.expect(events: "0 start loop, 5 cancel loop")
  }

  @Test func thePreviewCoversAllThatIsFiniteAndOneWholeCycle() throws {
    let loop = ramp.repeated(.infinity, direction: .alternate).delay(1)
    #expect(try Clip.parallel([loop, .pause(2)]).compiled().previewDuration == 3)
    #expect(try Clip.parallel([loop, .pause(7)]).compiled().previewDuration == 7)
  }
}
