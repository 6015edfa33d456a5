import Testing
import Timeline

@Suite struct RecordingTests {
  let x = AnimatedProperty("x", base: 0.0)
  let y = AnimatedProperty("y", base: 0.0)

  @Test func aRecordingShowsBitForBitWhatThePlayerShowed() throws {
    for seed in SeededRandom.seeds(36) {
      let found = try simplestProblem(from: RandomSession(seed: seed), simpler: \.simpler) {
        try Self.disagreement(in: $0, throughText: seed % 2 == 1)
      }
      if let (session, problem) = found { Issue.record("seed \(seed): \(problem), in \(session)") }
    }
  }

  private static func disagreement(in session: RandomSession, throughText: Bool) throws -> String? {
    let player = TimelinePlayer(isRecording: true)
    var open: [ClipHandle: Int] = [:]
    player.onEvent = { event, clip in
      open[clip, default: 0] += event.kind == .start ? 1 : event.kind == .finish || event.kind == .cancel ? -1 : 0
    }
    for property in RandomTimeline.everyKind { try player.declare(property) }
    var (values, changes) = ([Double](), [Double]())
    var seen: [(time: AnimationTime, values: [Double], changes: [Double])] = []
    try session.run(on: player) {
      player.sample(into: &values)
      player.sampleChanges(into: &changes)
      seen.append((player.time, values, changes))
    }
    let recorded = try player.recordedTimeline()
    let sampler = try (throughText ? AnimationTimeline(sceneText: recorded.sceneText()) : recorded).compile()
    for (time, shown, changes) in seen {
      for (way, row) in [("its changes", changes), ("the recording", sampler.row(at: time))] {
        guard let column = row.indices.first(where: { row[$0].bitPattern != shown[$0].bitPattern }) else { continue }
        return "at \(time) the player showed \(sampler.columnNames[column]) as \(shown[column]), \(way) \(row[column])"
      }
    }
    player.cancel()
    return open.values.allSatisfy { $0 == 0 } ? nil : "starts and ends do not pair"
  }

  @Test(arguments: [ClipFill.neither, .backwards]) func aTakeoverDoesNotEndAGroupThatDoesNotFill(fill: ClipFill) throws
  {
    let player = TimelinePlayer(isRecording: true)
    try player.play(Clip.parallel([x.tween(to: 1, duration: 0.25), y.tween(to: 1, duration: 1)]).fill(fill))
    player.advance(to: 0.125)
    try player.set(y, to: 5)
    player.advance(to: 0.5)
    #expect(player[x] == 1)
    #expect(try player.recordedTimeline().compile().row(at: 0.5) == [1, 5])
  }

  @Test func aRecordingReportsTheEventsOfTakeoversAndCancellations() throws {
    let player = TimelinePlayer(isRecording: true)
    var live: [TimelineEvent] = []
    player.onEvent = { event, _ in live.append(event) }
    try player.play(Clip.parallel([x.tween(to: 1, duration: 1).id("x"), y.tween(to: 1, duration: 1)]).id("both"))
    player.advance(to: 0.5)
    try player.play(x.spring(to: 5).id("spring"))
    player.advance(to: 2)
    let nested = Clip.sequence([.parallel([x.tween(to: 0, duration: 1), y.tween(to: 0, duration: 1)])])
    try player.play(nested.id("nested"))
    player.advance(to: 2.5)
    let loop = try player.play(x.tween(to: 9, duration: 1).repeated(.infinity).id("loop"))
    player.advance(to: 4)
    loop.cancel()
    #expect(
      live.filter { $0.kind == .cancel }.map { "\($0.id) \($0.time)" } == [
        "x 0.5 s", "both 1 s", "nested 3 s", "loop 4 s",
      ])
    #expect(try player.recordedTimeline().compile().events(in: 0...9).filter { $0.id != "timeline" } == live)
  }

  @Test func aPlayerThatIsNotRecordingSaysSo() {
    #expect(throws: TimelineError.self) { try TimelinePlayer().recordedTimeline() }
  }

  @Test func finishingAPassLeavesThePastAsItWasShown() throws {
    let player = TimelinePlayer(isRecording: true)
    let clip = try player.play {
      x.tween(from: 0, to: 10, duration: 1).repeated(1.5)
      x.tween(to: 0, duration: 1).fill(.both)
    }
    player.advance(to: 0.5)
    clip.finishCurrentPass()
    player.advance(to: 3)
    #expect([0.25, 0.75, 1.5].flatMap(try player.recordedTimeline().compile().row) == [5, 10, 5])
  }
}
