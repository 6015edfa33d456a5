import Testing
import Timeline

@Suite struct PlacementTests: WorkedExamples {
  @Test func aSequenceFollowsAndAParallelGroupStaggers() throws {
    try Clip.sequence([wait("a"), .marker("m"), wait("b")])
      .expect(events: "0 start a, 1 finish a, 1 marker m, 1 start b, 2 finish b")
    try Clip.parallel([wait("a", 3), wait("b")], stagger: 0.5).id("g")
      .expect(events: "0 start g, 0 start a, 0.5 start b, 1.5 finish b, 3 finish a, 3 finish g")
  }

  @Test func aStepAfterTwoPausesShowsOnItsExactFrame() throws {
    try Clip.sequence([.pause(0.1), .pause(0.2), x.set(to: 1)])
      .expect(at: [17, 18].map(FrameRate.standard.time(ofFrame:)), [0, 1])
  }

  @Test func inASequenceTheNextChildFollowsAMovedOne() throws {
    try Clip.sequence([.pause(5), .pause(1).at(1), .marker("m")]).delay(10).expect(events: "12 marker m")
  }

  @Test func atTakesMarkersStartsAndEnds() throws {
    try Clip.parallel {
      Clip.marker("start").at(.start(of: "a", offset: 0.25))
      Clip.marker("end").at(.end(of: "a", offset: -0.2))
      Clip.marker("later").at(.marker("end")).delay(1)
      wait("a").delay(1).endDelay(2)
    }.expect(events: "1 start a, 1.25 marker start, 2 finish a, 3.8 marker end, 4.8 marker later")
  }

  @Test func aReferenceCrossesGroupsOfOtherSpeedsAndSeesTheirCuts() throws {
    let follower = Clip.sequence([Clip.marker("m").at(.end(of: "a", offset: 1))]).speed(4)
    try Clip.parallel([.sequence([wait("a", 4)]).speed(2), follower])
      .expect(events: "0 start a, 2 finish a, 2.25 marker m")
    try Clip.parallel([.sequence([wait("a", .infinity)]).duration(3), Clip.marker("m").after("a")])
      .expect(events: "0 start a, 3 cancel a, 3 marker m")
  }

  @Test func afterWaitsForEveryIdAndForItsUsualPlace() throws {
    let waits = Clip.parallel([wait("a"), wait("b", 2), Clip.marker("m").after("a", "b")])
    try waits.expect(events: "2 finish b, 2 marker m", in: 1.5...9)
    try Clip.sequence([wait("a"), .pause(3), Clip.marker("m").after("a")]).expect(events: "4 marker m", in: 2...9)
  }

  @Test func untilHoldsTheValueAndLetsTheNextChildBegin() throws {
    let clip = Clip.sequence([ramp.until(0.25).id("a"), .marker("m")])
    try clip.expect(at: [0.25, 9], [12.5, 12.5])
    try clip.expect(events: "0 start a, 0.25 cancel a, 0.25 marker m")
    try ramp.until(0.25).fill(.neither).expect(at: [0.2, 0.25], [12, 0])
    try ramp.delay(1).until(0.5).id("a").expect(events: "")
  }

  @Test func untilMayNameTheEndOfASpring() throws {
    let clip = Clip.parallel([ramp.repeated(.infinity).until(.end(of: "s")), y.spring(to: 1, using: .critical).id("s")])
    try clip.expect(at: [5], [19.24, 1])
    #expect(try clip.compiled().duration == 0.924)
  }

  @Test func whatFollowsAnInterruptedGroupDoesNotWaitForASpringThatNeverRuns() throws {
    let group = Clip.sequence([.pause(2), y.spring(to: 1)]).until(1).id("g")
    let clip = Clip.parallel([.sequence([group, ramp.id("a")]), x.set(to: 1).at(1.5)])
    try clip.expect(events: "0 start g, 1 cancel g, 1 start a, 2 finish a")
    try clip.expect(at: [1.25, 9], [0, 12.5, 0, 1])
    try Clip.sequence([.pause(1), x.spring(to: 0)]).until(1).id("g").expect(events: "0 start g, 1 finish g")
  }

  @Test func aNegativeDelayOverlapsAndIsClippedOnlyByTheGroupsStart() throws {
    try Clip.sequence([.pause(0.25), .pause(0.25), ramp.delay(-0.4)]).expect(at: [0, 0.1, 0.6], [0, 10, 15])
    let clipped = Clip.sequence([ramp.delay(-0.5).id("a")]).delay(1)
    try clipped.expect(at: [0.75, 1, 1.25], [0, 15, 17.5])
    try clipped.expect(events: "1 start a, 1.5 finish a")
  }

  @Test func aNegativeEndDelayBringsTheEndForwardAndTheClipPlaysOnUntilItsGroupEnds() throws {
    let early = ramp.endDelay(-0.5).id("a")
    try Clip.sequence([early, wait("b", 0.25)]).expect(at: [0.6, 0.75, 9], [16, 17.5, 17.5])
    try Clip.sequence([early, wait("b")]).expect(events: "0 start a, 0.5 finish a, 0.5 start b, 1.5 finish b")
    try Clip.sequence([early.fill(.neither), .pause(1)]).expect(at: [0.4, 0.5], [14, 0])
    try ramp.delay(1).endDelay(-1.5).id("a").expect(events: "0.5 start a, 0.5 finish a")
  }

  @Test func aTweenOfNoLengthIsOverFromTheEndThatANegativeEndDelayBringsForward() throws {
    let clip = x.tween(from: 10, to: 20, duration: 0).delay(2).endDelay(-1).fill(.both)
    try Clip.parallel([clip, .pause(3)]).expect(at: [0.5, 1, 1.5, 2], [10, 20, 20, 20])
  }

  @Test func aGroupsDurationAddsAPauseOrCutsItsChildrenOff() throws {
    try Clip.sequence([.sequence([ramp]).duration(3), .marker("m")]).expect(events: "3 marker m")
    try Clip.sequence([ramp.repeated(.infinity)]).duration(2.5).expect(at: [2.25, 9], [12.5, 15])
  }

  @Test func whatFollowsAnEndlessChildOfACutGroupIsStillAnError() {
    Clip.sequence([wait("a", .infinity), wait("b")]).duration(2).expect(error: "\"a\"", "\"b\"", "never ends")
  }

  @Test func whatDependsOnASpringsEndBeginsNoEarlierThanTheSpring() throws {
    let spring = x.spring(to: 1, using: .critical).delay(2).id("s")
    try Clip.sequence([spring, wait("a").delay(-2.5)])
      .expect(events: "2 start s, 2 start a, 2.924 finish s, 3 finish a")
    try Clip.parallel([Clip.marker("m").at(.end(of: "s", offset: -2)), spring])
      .expect(events: "2 marker m, 2 start s, 2.924 finish s")
    let loop = Clip.sequence([spring]).repeated(2)
    try Clip.sequence([loop, .marker("m")]).expect(events: "5.848 finish s, 5.848 marker m", in: 5...9)
  }

  @Test func aCycleNamesItsClips() {
    Clip.parallel([wait("a").after("b"), wait("b").after("a")]).expect(error: "cycle", "\"a\"", "\"b\"")
    Clip.sequence([wait("a").after("b"), wait("b")]).expect(error: "cycle", "\"a\"", "\"b\"")
    Clip.sequence([wait("a").after("g")]).id("g").expect(error: "cycle", "\"a\"", "\"g\"")
    wait("a").until(.end(of: "a")).expect(error: "cycle", "\"a\"")
  }

  @Test func aChildMayReferToTheEndOfAGroupThatHasADuration() throws {
    try Clip.parallel([Clip.marker("m").at(.end(of: "g", offset: -1))]).duration(3).id("g")
      .expect(events: "0 start g, 2 marker m, 3 finish g")
    try wait("a", 5).until(.start(of: "a", offset: 2)).expect(events: "0 start a, 2 cancel a")
  }

  @Test func badReferencesNameTheirClips() {
    Clip.parallel([wait("intro"), wait("b").after("intor")]).expect(error: "\"intor\"", "did you mean \"intro\"")
    Clip.parallel([wait("a"), wait("a")]).expect(error: "\"a\"", "twice")
    Clip.parallel([wait("a"), wait("b").at(.marker("a"))]).expect(error: "a.start")
    Clip.parallel([wait("a").repeated(.infinity), wait("b").after("a")]).expect(error: "\"a\"", "\"b\"", "never ends")
    Clip.parallel([.sequence([wait("a")]).repeated(2).id("loop"), wait("b").after("a")])
      .expect(error: "\"a\"", "\"b\"", "\"loop\"")
    Clip.sequence([.pause(.infinity)]).direction(.reverse).id("g").expect(error: "\"g\"", "reversed")
  }

  @Test func aClipThatEndsDuringItsDelayShowsFromItsEndAsInWebAnimations() throws {
    let clip = Clip.parallel([ramp.delay(2).endDelay(-2).id("a"), .pause(4)])
    try clip.expect(at: [0.5, 1, 1.5, 2, 2.5], [0, 10, 10, 10, 15])
    try clip.expect(events: "1 start a, 1 finish a")
  }

  @Test func theChildrenOfAGroupThatEndsDuringItsDelayRunOnlyIfItPlaysOn() throws {
    for isolates in [false, true] {
      var group = Clip.sequence([ramp.id("a")]).delay(2).endDelay(-2).id("g")
      group.timing.isIsolated = isolates
      try Clip.parallel([group, .pause(4)]).expect(at: [0.5, 1, 2.5], [0, 10, 15])
      try Clip.parallel([group, .pause(4)]).expect(events: "1 start g, 1 finish g, 2 start a, 3 finish a")
      try Clip.parallel([group.fill(.neither), .pause(4)]).expect(events: "1 start g, 1 finish g")
      try Clip.parallel([group]).expect(events: "1 start g, 1 finish g")
    }
  }

  @Test func aWindowStopsWithItsGroup() throws {
    try Clip.parallel([.pause(5), .parallel([ramp.during(0..<2)])]).expect(at: [0.5, 3], [15, 20])
    try Clip.parallel([.pause(5), .parallel([ramp.during(2..<4)])]).expect(at: [0.5, 3], [0, 0])
  }

  @Test func aCutChangesNothingFromBeforeIt() throws {
    let early = Clip.sequence([x.tween(to: 10, duration: 2), x.tween(to: 20, duration: 1).fill(.both)])
    let reversed = Clip.sequence([.pause(1.5), x.tween(to: 0, duration: 0.5)]).direction(.reverse)
    for cut in [{ $0.duration(1) }, { $0.until(1) }, { .parallel([$0.endDelay(-1)]) }] as [(Clip) -> Clip] {
      try cut(early).expect(at: [0], [10])
      try cut(.parallel([x.tween(to: 10, duration: 2), reversed])).expect(at: [0.25], [3.75])
    }
  }

  @Test func whatWaitsForASpringThatIsCutOffBeginsAtTheCut() throws {
    let group = Clip.sequence([.pause(3), x.spring(to: 1).id("s")]).duration(1)
    try Clip.parallel([group, Clip.marker("m").after("s")]).expect(events: "1 marker m")
    Clip.parallel([.sequence([wait("a").after("b")]).duration(1), wait("b").after("a")]).expect(error: "cycle")
  }

  @Test func anUntilThatNamesASpringsEndComesNoEarlierThanTheSpring() throws {
    let spring = y.spring(to: 1, using: .critical).delay(0.5).id("s")
    try Clip.parallel([ramp.until(.end(of: "s", offset: -5)), spring]).expect(at: [9], [15, 1])
  }

  @Test func whatAnEarlyEndKeepsFromStartingCoversNothingThoughASpringDecidesThatEnd() throws {
    let covers = Array(repeating: x.set(to: 0), count: 9)
    let group = Clip.sequence([ramp] + covers + [y.spring(to: 1, using: .critical)]).endDelay(-1.424)
    try Clip.parallel([group]).expect(at: [0.5, 2], [15, 0, 15, 0])
  }

  @Test func aBareGroupAroundWhatWaitsForASpringChangesNothing() throws {
    let (spring, marker) = (x.decay().delay(5).endDelay(-1), Clip.marker("m"))
    for (delay, events): (AnimationTime, String) in [(0.25, "5 marker m"), (1.5, "5.5 marker m")] {
      for next in [marker.delay(delay), .parallel([marker.delay(delay)])] {
        try Clip.sequence([spring, next]).expect(events: events)
      }
    }
  }
}
