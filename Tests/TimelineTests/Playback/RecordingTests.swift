import Testing
import Timeline

@Suite struct RecordingTests {
  let x = AnimatedProperty("x", base: 0.0)
  let y = AnimatedProperty("y", base: 0.0)

  /// Plays random clips with random controls, and returns the bits seen at each time.
  private func playAtRandom(seed: Int, on player: TimelinePlayer) throws -> [(AnimationTime, [UInt64])] {
    var random = SeededRandom(seed: seed)
    var (handles, seen) = ([ClipHandle](), [(AnimationTime, [UInt64])]())
    var (values, changes) = ([Double](), [Double]())
    for property in RandomTimeline.everyKind { try player.declare(property) }
    for step in 0..<60 {
      player.advance(to: player.time + (random.chance(0.6) ? RandomTimeline.grid : .seconds(random.number(0.01, 0.3))))
      while random.chance(0.35) {
        guard let handle = handles.suffix(3).randomElement(using: &random), seed % 3 > 0, random.chance(0.6) else {
          var clip = RandomTimeline.ofEveryKind(seed: seed + 12 * (step + 100 * handles.count)).root
          if case .group(let group) = clip.content, random.chance(0.6) { clip = group.children[0] }
          if random.chance(0.1) { clip = Clip.sequence([clip]).repeated(.infinity, repeatDelay: 0.1) }
          player.motion = random.chance(0.1) ? .reduced : .full
          handles.append(try player.play(clip))
          continue
        }
        switch random.whole(0...10) {
        case 0: handle.pause()
        case 1: handle.resume()
        case 2: try handle.setSpeed(random.pick([0.5, 0.7, 3, 1 / 3.14159]))
        case 3: handle.reverse()
        case 4: handle.seek(to: .seconds(random.number(0, 2)), reportingMarkers: true)
        case 5: handle.cancel()
        case 6: handle.finish()
        case 7: handle.finishCurrentPass()
        case 8: player.isPaused ? player.resume() : player.pause()
        case 9: try player.setSpeed(random.pick([1, 0.9]))
        default: player.seek(by: -0.25)
        }
      }
      player.sample(into: &values)
      player.sampleChanges(into: &changes)
      #expect(values == changes, "seed \(seed)")
      seen.append((player.time, values.map(\.bitPattern)))
    }
    return seen
  }

  @Test func aRecordingShowsBitForBitWhatThePlayerShowed() throws {
    for seed in SeededRandom.seeds(36) {
      let player = TimelinePlayer(isRecording: true)
      var open: [ClipHandle: Int] = [:]
      player.onEvent = { event, clip in
        open[clip, default: 0] += event.kind == .start ? 1 : event.kind == .finish || event.kind == .cancel ? -1 : 0
      }
      let seen = try playAtRandom(seed: seed, on: player)
      let recorded = try player.recordedTimeline()
      let sampler = try (seed % 2 == 0 ? recorded : AnimationTimeline(sceneText: recorded.sceneText())).compile()
      var values: [Double] = []
      let miss = seen.first { time, bits in
        sampler.sample(at: time, into: &values)
        return values.map(\.bitPattern) != bits
      }
      #expect(
        miss?.0 == nil, "seed \(seed): \(zip(values, miss?.1.map(Double.init(bitPattern:)) ?? []).filter { $0 != $1 })")
      player.cancel()
      #expect(open.values.allSatisfy { $0 == 0 }, "seed \(seed)")
    }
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
}
