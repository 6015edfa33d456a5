import Testing
import Timeline

@Suite struct EventTests: WorkedExamples {
  @Test func theRootIsCalledTimelineAndBothEndsOfAWindowCount() throws {
    let events = try Clip.pause(1).delay(1).endDelay(1).compiled().events(in: 1...2)
    #expect(events.map { "\($0.time) \($0.kind) \($0.id)" } == ["1 s start timeline", "2 s finish timeline"])
  }

  @Test func aClipInsideALoopReportsEachTimeThatItRuns() throws {
    try Clip.sequence([wait("a")]).repeated(2).id("g")
      .expect(events: "0 start g, 0 start a, 1 finish a, 1 repeat g, 1 start a, 2 finish a, 2 finish g")
    try Clip.sequence([wait("a")]).repeated(1.5).expect(events: "0 start a, 1 finish a, 1 start a, 1.5 cancel a")
    try wait("a").repeated(2, iterationStart: 0.75).expect(
      events: "0 start a, 0.25 repeat a, 1.25 repeat a, 2 finish a")
  }

  @Test func cuttingOffItsOwnChildrenIsAGroupsFinish() throws {
    let inner = Clip.sequence([wait("a", 2)]).id("inner")
    try Clip.sequence([inner, wait("b")]).duration(1).id("g")
      .expect(events: "1 cancel a, 1 cancel inner, 1 finish g", in: 0.5...9)
  }

  @Test func aGroupIsCancelledIfItOrADirectChildWasInterrupted() throws {
    let group = Clip.parallel([wait("a", 3).until(1), wait("b", 2)]).id("g")
    try Clip.sequence([group]).id("outer").expect(
      events: "1 cancel a, 2 finish b, 2 cancel g, 2 finish outer", in: 1...9)
    try Clip.sequence([wait("a", 3)]).until(1).id("g").expect(events: "1 cancel a, 1 cancel g", in: 1...9)
  }

  @Test func aClipThatEndsExactlyAtACutFinishesAndOneThatStartsThereIsSilent() throws {
    try Clip.sequence([wait("a"), .marker("m"), wait("b")]).duration(1)
      .expect(events: "0 start a, 1 finish a, 1 marker m")
    try Clip.sequence([wait("a").until(1)]).id("g").expect(events: "1 finish a, 1 finish g", in: 1...9)
    try wait("a").repeated(5).until(2).expect(events: "0 start a, 1 repeat a, 2 cancel a")
  }

  @Test func causesComeBeforeEffectsWhateverTheFilesOrder() throws {
    try Clip.parallel([wait("b").after("a"), wait("a")]).expect(events: "1 finish a, 1 start b", in: 1...1)
    try Clip.parallel([wait("b", 5).until(.end(of: "a")), wait("a")]).expect(
      events: "1 finish a, 1 cancel b", in: 1...1)
    try Clip.parallel([wait("b").delay(1), wait("a")]).expect(events: "1 start b, 1 finish a", in: 1...1)
    let loop = Clip.sequence([wait("a")]).repeated(2).id("g")
    try Clip.parallel([wait("b").after("g"), loop]).expect(events: "2 finish a, 2 finish g, 2 start b", in: 2...2)
  }

  @Test func otherwiseTheFilesOrderHoldsAcrossLoops() throws {
    let loops = ["a", "b"].map { Clip.sequence([wait($0)]).repeated(2) }
    try Clip.parallel([loops[0], Clip.marker("m").at(1), loops[1]])
      .expect(events: "1 finish a, 1 start a, 1 marker m, 1 finish b, 1 start b", in: 1...1)
  }

  @Test func aClipOfNoLengthReportsOnceHoweverItRepeats() throws {
    try x.set(to: 1).repeated(.infinity).id("a").expect(events: "0 start a, 0 finish a")
    try Clip.sequence([.marker("m")]).repeated(1e9).id("g").expect(events: "0 start g, 0 marker m, 0 finish g")
    try Clip.sequence([wait("a")]).repeated(0).id("g").expect(events: "0 start g, 0 finish g")
  }

  @Test func inAReversedPassAClipStartsWhenTheClockEntersIt() throws {
    let group = Clip.sequence([wait("a"), .marker("m"), wait("b", 2).repeated(2)])
    try group.direction(.reverse)
      .expect(events: "0 start b, 2 repeat b, 4 finish b, 4 marker m, 4 start a, 5 finish a")
    try Clip.sequence([group.direction(.reverse)]).direction(.reverse)
      .expect(events: "0 start a, 1 finish a, 1 marker m, 1 start b, 3 repeat b, 5 finish b")
    try Clip.sequence([wait("a"), .marker("m")]).repeated(2, direction: .alternate)
      .expect(events: "0 start a, 1 finish a, 1 marker m, 1 marker m, 1 start a, 2 finish a")
  }

  @Test func underAWarpAnEventComesWhenTheClockFirstReachesIt() throws {
    let group = Clip.sequence([wait("a"), .marker("m"), .pause(3)])
    try group.warp(.easeInQuad).expect(events: "0 start a, 2 finish a, 2 marker m")
    try group.warp(.steps(4)).expect(events: "0 start a, 1 finish a, 1 marker m")
    try group.warp(.linear(stops: [0, 0.5, 0, 0.5, 1])).expect(events: "0 start a, 0.5 finish a, 0.5 marker m")
    try group.warp(.easeInQuad).direction(.reverse).expect(events: "2 marker m, 2 start a, 4 finish a")
    try Clip.sequence([wait("a")]).warp(.easeOutQuint).expect(events: "0 start a, 1 finish a")
    try Clip.sequence([wait("a")]).warp(.linear(stops: [0, 2, 1])).expect(events: "0 start a, 0.25 finish a")
  }

  @Test func underARemapAnEventComesWhenTheClockFirstReachesIt() throws {
    try Clip.sequence([.pause(1), wait("a")]).remapped([TimeKeyframe(0, at: 1), TimeKeyframe(2, at: 5)])
      .expect(events: "3 start a, 5 finish a")
  }

  @Test func aWindowAYearIntoNestedLoopsIsReachedAtOnce() throws {
    let inner = Clip.sequence([.marker("m"), .pause(0.001)]).repeated(1e6)
    let year: AnimationTime = 31_557_600
    try Clip.sequence([inner]).repeated(.infinity)
      .expect(events: "31557600 marker m, 31557600.001 marker m", in: year...year + 0.0015)
  }

  @Test func aClockThatTurnsReportsWhatItReachesOnBothSidesOfItsStart() throws {
    let keys = [TimeKeyframe(2, at: 0), TimeKeyframe(4, at: 2), TimeKeyframe(0, at: 6)]
    let clips = [wait("a").at(0.5), Clip.marker("m").at(2), wait("b").at(2.5), wait("c", 9).at(3)]
    try Clip.parallel(clips).remapped(keys)
      .expect(events: "0 marker m, 0.5 start b, 1 start c, 1.5 finish b, 4.5 start a, 5.5 finish a, 6 cancel c")
  }

  @Test func aClipThatTheClockComesBackToIsNotCancelledUntilThePassEnds() throws {
    let keys = [TimeKeyframe(0, at: 0), TimeKeyframe(2, at: 2), TimeKeyframe(0.5, at: 2), TimeKeyframe(0.75, at: 3)]
    try Clip.parallel([wait("a", 5).until(1), wait("b", 5).until(0.25), wait("c", 2)]).remapped(keys)
      .expect(events: "0 start a, 0 start b, 0 start c, 0.25 cancel b, 2 finish c, 3 cancel a")
  }

  @Test func onlyALoopsLastCutWaitsForAClockThatComesBack() throws {
    let keys = [TimeKeyframe(0, at: 0), TimeKeyframe(3, at: 3), TimeKeyframe(0, at: 6)]
    try Clip.parallel([Clip.sequence([wait("a", 5)]).duration(1).repeated(2)]).remapped(keys)
      .expect(events: "0 start a, 1 cancel a, 1 start a, 6 cancel a")
  }

  @Test func aWindowAYearIntoAClockThatTurnsIsReachedAtOnce() throws {
    let year: AnimationTime = 31_557_600
    let keys = [TimeKeyframe(0, at: 0), TimeKeyframe(year, at: year), TimeKeyframe(0, at: year + 1)]
    let loop = Clip.sequence([wait("a", 0.002)]).repeated(.infinity).delay(0.001).id("loop")
    try Clip.parallel([loop]).remapped(keys).expect(
      events: """
        31557599.999 finish a, 31557599.999 repeat loop, 31557599.999 start a, 31557601 cancel a, 31557601 cancel loop
        """, in: year - 0.002...year + 1)
  }

  @Test func theRepeatsOfALoopThatHasFinishedOnTheOtherSideAreSkippedAtOnce() throws {
    let year: AnimationTime = 31_557_600
    let keys = [TimeKeyframe(year - 0.0005, at: 0), TimeKeyframe(year + 1, at: 1.0005), TimeKeyframe(0, at: 3)]
    try Clip.parallel([wait("a", 0.001).repeated(31_557_600_000)]).remapped(keys)
      .expect(events: "0 start a, 0.0005 finish a")
  }

  @Test func aStillClockStartsEverythingThatItRestsOn() throws {
    let loop = Clip.sequence([.marker("m"), wait("b")]).repeated(2)
    try Clip.parallel([wait("a"), loop]).warp(.stepEnd).until(0.5)
      .expect(events: "0 start a, 0 marker m, 0 start b, 0.5 cancel a, 0.5 cancel b")
  }

  @Test func aChildThatIsCutOffInsideANegativeDelayIsCancelled() throws {
    try Clip.parallel([wait("a", 1.5), wait("b", 0.5), wait("c", 9), wait("d").at(1.25)]).duration(1).delay(-2)
      .expect(events: "0 start a, 0 cancel a, 0 start b, 0 finish b, 0 start c, 0 cancel c")
  }

  @Test func aGroupIsNotCancelledByAnUntilThatItsClockNeverReaches() throws {
    let group = Clip.sequence([Clip.pause(2).until(1)]).id("g")
    try group.repeated(0.5).expect(events: "0 start g, 0.5 finish g")
    try group.repeated(1.5).expect(events: "0 start g, 1 repeat g, 1.5 cancel g")
  }

  @Test func whatPlaysOnAfterAnEarlyFinishIsReportedBackwardsToo() throws {
    let loop = Clip.sequence([wait("a")]).repeated(2).endDelay(-1.5).id("g")
    try Clip.parallel([loop, .pause(2)]).direction(.reverse)
      .expect(events: "0 start a, 1 finish a, 1 start a, 1.5 start g, 2 finish a, 2 finish g")
  }

  @Test func aGroupThatIsOnlyTouchedRunsIfSomethingInItHappensAtThatInstant() throws {
    try Clip.sequence([.pause(1), .sequence([.marker("m"), wait("a")]).id("g")]).duration(1)
      .expect(events: "1 start g, 1 marker m, 1 cancel g")
    try Clip.sequence([.sequence([wait("a"), .marker("m")]).id("g"), .pause(1)]).repeated(0.5, iterationStart: 0.5)
      .expect(events: "0 start g, 0 marker m, 0 finish g")
  }
}
