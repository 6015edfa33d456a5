import Testing
import Timeline

@Suite struct MotionTests: WorkedExamples {
  @Test func theBaseShowsWhereNoAnimationApplies() throws {
    try ramp.delay(1).fill(.neither).expect(at: [-1, 0.5, 1, 1.5, 2], [0, 0, 10, 15, 0])
    #expect(try ramp.compiled().value(of: AnimatedProperty("absent", base: 7.0), at: 0.5) == 7)
  }

  @Test func anUndeclaredPropertyTakesTheFirstValueOfItsEarliestAnimation() throws {
    func tween(from: Double?) -> Clip {
      let property = PropertyDefinition(name: "loose", kind: .number, width: 1, base: nil)
      let motion = PropertyAnimation.Motion.tween(duration: 1, easing: .linear)
      return Clip(.animation(.init(property: property, motion: motion, from: from.map { .init($0) }, to: .init(9))))
    }
    try Clip.parallel([tween(from: 5).at(2), tween(from: 3).at(1)]).expect(at: [0], [3])
    Clip.parallel([tween(from: 5).at(2), tween(from: nil)]).expect(error: "loose", "from")
  }

  @Test func aTweenEndsAtItsEasingsValueForOne() throws {
    try x.tween(from: 0.1, to: 0.3, duration: 1, easing: .easeOutElastic).expect(at: [1], [0.3], within: 0)
    let short = x.tween(to: 10, duration: 1, easing: .linear(stops: [0, 0.5]))
    try Clip.sequence([short, x.tween(to: 0, duration: 1)]).expect(at: [1, 1.5], [5, 2.5])
  }

  @Test func stepsTakeTheLowerStepWhileFillingTowardsTheirStart() throws {
    let stepped = x.tween(from: 10, to: 20, duration: 1, easing: .steps(2, position: .jumpStart))
    for clip in [stepped, ramp.warp(.steps(2, position: .jumpStart))] {
      try clip.delay(1).fill(.both).expect(at: [0.5, 1, 2], [10, 15, 20])
      try clip.delay(1).fill(.both).direction(.reverse).expect(at: [0.5, 1.9, 2], [20, 15, 10])
    }
  }

  @Test func aSpringEndsOnTheFirstMillisecondFromWhichItStaysWithinEpsilon() throws {
    let clip = x.spring(to: 1, using: .critical)
    #expect(try clip.compiled().duration == 0.924)
    try clip.expect(at: [0.1, 0.923, 0.924], [0.264241, 0.998997, 1])
    // (1 + 10 t) exp(-10 t) falls to 0.1 at 0.38897 s.
    let coarse = SpringModel(mass: 1, stiffness: 100, damping: 20, epsilon: 0.1)
    #expect(try x.spring(to: 1, using: coarse).compiled().duration == 0.389)
    #expect(try x.spring(to: 0).compiled().duration == 0)
  }

  @Test func theLargestComponentSetsASpringsEpsilon() throws {
    let point = AnimatedProperty("p", base: AnimatedPoint())
    let clip = point.spring(to: .init(x: 100, y: 0), using: .critical, velocity: .init(x: 0, y: 1))
    #expect(try clip.compiled().duration == 0.924)
  }

  @Test func anUndampedSpringNeverEnds() throws {
    let clip = x.spring(to: 1, using: SpringModel(response: 2, dampingRatio: 0))
    #expect(try clip.compiled().duration == .infinity)
    #expect(try clip.compiled().previewDuration == 2)
    try clip.expect(at: [0.5, 1, 86_401], [1, 2, 2])
    try clip.until(0.5).id("s").expect(events: "0 start s, 0.5 cancel s")
  }

  @Test func aDecayIsTheIntegralOfItsVelocityAndEndsOnItsRestingPoint() throws {
    // The friction is -1000 ln 0.998 = 2.002003 a second, and a thousandth is left after ln 1000 / 2.002003 s.
    let clip = x.decay(velocity: 100)
    try clip.expect(at: [1, 3.451], [43.203506, 49.949983], within: 1e-5)
    try clip.expect(at: [1], velocities: [13.506452])
    #expect(try clip.compiled().duration == 3.451)
  }

  @Test func aSpringOrDecayTakesOverValueAndVelocity() throws {
    try Clip.sequence([ramp, x.spring(to: 20, using: .critical)]).expect(at: [1, 1.1], [20, 20.367879])
    try Clip.parallel([ramp, x.decay().at(0.5)]).expect(at: [0.5, 9], [15, 19.994998])
    let sum = Clip.parallel([ramp, x.tween(to: 5, duration: 1).additive(), x.spring(to: 0).at(0.5)])
    try sum.expect(at: [0.5], velocities: [15])
  }

  @Test func theVelocityTakenOverIsThatOfTheSceneWhateverTheSpeeds() throws {
    try Clip.sequence([ramp.speed(2), x.spring(to: 0).speed(4)]).expect(at: [0.5], velocities: [20])
    try Clip.sequence([ramp, x.spring(to: 0)]).speed(2).expect(at: [0.5], velocities: [20])
    try Clip.sequence([ramp.direction(.reverse), x.spring(to: 0)]).expect(at: [1], velocities: [-10])
    try Clip.sequence([ramp.repeated(2).until(1), x.spring(to: 0)]).expect(at: [1], velocities: [10])
  }

  @Test func aSpringStartsAtRestWithFromOrAfterASetOrAPause() throws {
    try Clip.sequence([ramp, x.spring(from: 20, to: 0)]).expect(at: [1], velocities: [0])
    try Clip.sequence([ramp, x.set(to: 3), x.spring(to: 0)]).expect(at: [1], velocities: [0])
    try Clip.sequence([ramp, .pause(1), x.spring(to: 0)]).expect(at: [2], velocities: [0])
    try Clip.sequence([ramp, x.spring(to: 0, velocity: -4)]).expect(at: [1], velocities: [-4])
  }

  @Test func aDecayAfterAMotionThatCameToRestTakesNoTime() throws {
    let curves: [EasingCurve] = [.ease, .easeOutSine, .easeInOutSine, .easeOutBack, .easeInOutBack, .easeOutCirc]
    let keys = [Keyframe(0.1), Keyframe(0.7), Keyframe(0.3), Keyframe(1.9)]
    let clips = curves.map { x.tween(to: 1, duration: 1, easing: $0) }
    let durations = try (clips + [x.keyframes(keys, duration: 1, interpolation: .smooth)])
      .map { try Clip.sequence([$0, x.decay()]).compiled().duration.seconds }
    expectNumbers(durations, [1, 1, 1, 1, 1, 1, 1])
  }

  @Test func aSpringOverAnotherThatStartsWithItTakesItsFirstVelocity() throws {
    try Clip.parallel([x.spring(to: 1, velocity: 7), x.spring(to: 2)]).expect(at: [0], velocities: [7])
  }

  @Test func aSpringTakesOverTheVelocityThatAChildHadWhenItsGroupEnded() throws {
    try Clip.sequence([.sequence([ramp]).duration(0.5), x.spring(to: 0)]).expect(at: [0.5], velocities: [10])
    try Clip.sequence([.sequence([ramp]).repeated(2), x.spring(to: 0)]).expect(at: [2], velocities: [10])
    let snapping = Clip.sequence([ramp, x.set(to: 3)])
    try Clip.sequence([snapping.repeated(2), x.spring(to: 0)]).expect(at: [2], velocities: [0])
  }

  @Test func aSetThatNeverRunsLeavesTheVelocityAlone() throws {
    let skipped = Clip.sequence([.pause(0.5), x.set(to: 3)]).duration(0.25)
    try Clip.parallel([ramp, skipped, x.spring(to: 0).at(0.5)]).expect(at: [0.5], velocities: [10])
  }

  @Test func inheritanceInsideALoopIsSettledOnce() throws {
    let loop = Clip.sequence([x.tween(to: 4, duration: 1), x.tween(to: 6, duration: 1)])
    try Clip.sequence([x.set(to: 2), loop.repeated(2)]).expect(at: [0.5, 1.5, 2, 2.5, 4], [3, 5, 2, 3, 6])
    try Clip.sequence([x.set(to: 2), loop.direction(.reverse)]).expect(at: [0, 0.5, 1.5, 2], [6, 5, 3, 2])
  }

  @Test func anInfiniteSlopeIsReplacedByTheMeanOverAMillisecond() throws {
    try x.tween(to: 1, duration: 1, easing: .easeOutCirc).expect(at: [0], velocities: [44.710178])
  }

  @Test func aLongChainOfRetargetsMatchesTheSpringSteppedByHand() throws {
    var (value, velocity) = (0.0, 0.0)
    let targets = (0..<1500).map { Double($0 % 7) }
    for target in targets {
      let (model, displacement) = (SpringModel.bouncy, value - target)
      value = target + model.value(at: 0.01, displacement: displacement, velocity: velocity)
      velocity = model.velocity(at: 0.01, displacement: displacement, velocity: velocity)
    }
    try Clip.parallel(targets.map { x.spring(to: $0, using: .bouncy) }, stagger: 0.01).expect(at: [15], [value])
  }
}
