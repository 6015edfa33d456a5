import Testing
import Timeline

@Suite struct StackingTests: WorkedExamples {
  @Test func theLaterStartIsOnTopAndTiesGoToTheFilesOrder() throws {
    try Clip.parallel([x.set(to: 1).delay(0.5), ramp]).expect(at: [0.25, 0.75], [12.5, 1])
    try Clip.parallel([x.set(to: 1), ramp]).expect(at: [0.5], [15])
    try Clip.parallel([ramp, x.set(to: 1)]).expect(at: [0.5], [1])
    try Clip.parallel([ramp, x.tween(from: 1, to: 2, duration: 1).delay(5).fill(.both)]).expect(at: [0.5], [1])
  }

  @Test func coveringAnAnimationDoesNotCancelIt() throws {
    let clip = Clip.parallel([ramp.id("a"), x.tween(to: 0, duration: 0.25).delay(0.25).fill(.neither)])
    try clip.expect(at: [0.375, 0.5], [6.25, 15])
    try clip.expect(events: "0 start a, 1 finish a")
  }

  @Test func aGroupThatBendsTimeOrIsIsolatedIsStackedAtItsOwnStart() throws {
    let (group, cover) = (Clip.sequence([.pause(1), ramp]), x.set(to: 1).at(0.5))
    try Clip.parallel([group, cover]).expect(at: [1.5], [15])
    for sealed in [group.repeated(2), group.direction(.reverse), group.warp(.ease), group.isolated()] {
      try Clip.parallel([sealed, cover]).expect(at: [0.75, 1.5], [1, 1])
    }
  }

  @Test func whatLiesUnderALoopShowsWhereNothingInsideItApplies() throws {
    let loop = Clip.sequence([.pause(1), ramp]).repeated(2)
    try Clip.parallel([x.tween(to: 4, duration: 4), loop]).expect(at: [0.5, 1.5, 2.5, 3.5], [0.5, 15, 2.5, 15])
  }

  @Test func anAdditionSumsOntoWhatLiesUnderItAndStartsFromZero() throws {
    let bump = x.tween(to: 2, duration: 0.5).additive()
    try Clip.parallel([ramp, bump.at(0.5)]).expect(at: [0.5, 0.75, 1], [15, 18.5, 22])
    try Clip.parallel([bump, ramp]).expect(at: [0.5], [15])
    try Clip.parallel([ramp, .sequence([bump]).repeated(2)]).expect(at: [0.75], [18.5])
    try Clip.sequence([ramp, x.spring(to: 1).additive()]).expect(at: [1], velocities: [0])
    Clip.sequence([ramp]).additive().expect(error: "additive")
  }

  @Test func iterationNAccumulatesNTimesTheLastValue() throws {
    try ramp.repeated(3).accumulating().expect(at: [0.5, 1, 2.5, 3], [15, 30, 55, 60])
    try ramp.repeated(1, iterationStart: 2).accumulating().expect(at: [0.5], [55])
    try ramp.repeated(2, direction: .alternate).accumulating().expect(at: [1.25], [37.5])
    try Clip.sequence([ramp.accumulating()]).repeated(3).expect(at: [2.5], [15])
  }

  @Test(arguments: 0..<4) func longChainsOfAdditionsAndPassingCoversAgreeWithTheSlowEvaluator(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let clips = (0..<80).map { _ in
      let (to, duration) = (random.number(-1, 1), RandomTimeline.grid * random.whole(0...12))
      let clip = x.tween(from: random.chance(0.2) ? nil : 0.5, to: to, duration: duration)
      let passing = clip.fill(random.pick([.neither, .backwards])).during(0..<9)
      let loop = Clip.sequence([clip.additive()]).repeated(2)
      return random.pick([clip.additive(), clip.additive(), clip.additive().fill(.neither), loop, passing])
    }
    let timeline = AnimationTimeline(properties: [x.definition], root: .parallel(clips, stagger: RandomTimeline.grid))
    #expect(try OracleTests.valueDisagreement(in: timeline, seed: seed) == nil)
    #expect(try ConsistencyTests.bitsDisagreement(in: timeline, seed: seed) == nil)
  }

  @Test func thousandsOfAdditionsSumUp() throws {
    let chain = Array(repeating: x.tween(to: 1, duration: 1).additive(), count: 3000)
    try Clip.parallel(chain, stagger: 0.5).expect(at: [1000.25, 2000], [2000, 3000])
  }

  @Test(arguments: 0..<4) func tallStacksInGroupsThatEndAgreeWithTheSlowEvaluator(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let groups = (0..<2).map { _ in
      let clips = (0..<40).map { _ in
        let clip = x.tween(to: random.number(-1, 1), duration: RandomTimeline.grid * random.whole(0...6))
        let opening = RandomTimeline.grid * random.whole(0...40)
        let window = clip.during(opening..<opening + 0.2)
        return random.pick([clip.additive(), clip.fill(.neither), window, window, window.additive()])
      }
      let group = Clip.parallel(clips, stagger: seed == 0 ? 0 : RandomTimeline.grid)
      return random.pick([group.duration(2.5), group.duration(3).fill(.neither), group.speed(2).during(0..<1.5)])
    }
    let timeline = AnimationTimeline(properties: [x.definition], root: .parallel(groups + [.pause(5)], stagger: 1))
    #expect(try OracleTests.valueDisagreement(in: timeline, seed: seed) == nil)
    #expect(try ConsistencyTests.bitsDisagreement(in: timeline, seed: seed) == nil)
  }
}
