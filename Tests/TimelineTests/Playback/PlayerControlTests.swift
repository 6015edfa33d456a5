import Testing
import Timeline

@Suite final class PlayerControlTests {
  let x = AnimatedProperty("x", base: 0.0)
  let y = AnimatedProperty("y", base: 0.0)
  let player = TimelinePlayer()
  var log: [String] = []

  init() { player.onEvent = { [weak self] event, _ in self?.log.append("\(event.time) \(event.kind) \(event.id)") } }

  var ramp: Clip { x.tween(from: 0, to: 8, duration: 8) }

  @Test func pauseSpeedSeekAndReverseSteerAClip() throws {
    let clip = try player.play(ramp.id("ramp"))
    player.advance(to: 1)
    clip.pause()
    player.advance(to: 5)
    #expect(player[x] == 1 && player.velocity(of: x) == 0 && !player.isMoving)
    clip.resume()
    try clip.setSpeed(2)
    player.advance(to: 6)
    #expect(clip.position == 3 && player.velocity(of: x) == 2)
    clip.seek(to: 6)
    clip.reverse()
    player.advance(to: 7)
    #expect(player[x] == 4 && player.velocity(of: x) == -2)
    player.advance(to: 20)
    #expect(player[x] == 0 && clip.outcome == .finished && log == ["0 s start ramp", "9 s finish ramp"])
    #expect(throws: TimelineError.self) { try clip.setSpeed(0) }
  }

  @Test func theWholePlayerSteersEveryClipThatHasNotEnded() throws {
    let short = try player.play(y.tween(to: 1, duration: 1))
    try player.play(ramp).setSpeed(2)
    player.advance(to: 2)
    player.seek(by: -1.5)
    #expect(player[x] == 1 && player[y] == 1 && short.outcome == .finished)
    try player.setSpeed(0.5)
    player.advance(to: 4)
    player.reverse()
    player.advance(to: 5)
    #expect(player[x] == 2 && player[y] == 1)
    player.cancel()
    player.advance(to: 9)
    #expect(player[x] == 2 && !player.isMoving)
  }

  @Test func aPausedClipCanBeScrubbedToItsEndAndBack() throws {
    let clip = try player.play(ramp)
    clip.pause()
    clip.seek(to: 100)
    #expect(player[x] == 8 && clip.outcome == nil)
    clip.seek(to: 2)
    #expect(player[x] == 2)
  }

  @Test func anEndedClipNeverComesBack() throws {
    let clip = try player.play(ramp)
    clip.finish()
    clip.seek(to: 1)
    clip.reverse()
    player.advance(to: 1)
    #expect(player[x] == 8 && clip.outcome == .finished)
  }

  @Test func anEndlessLoopToldToStopAt2Point4FinishesOnceAt3() throws {
    let loop = try player.play(x.tween(from: 0, to: 1, duration: 1).repeated(.infinity).id("loop"))
    player.advance(to: 2.4)
    loop.finishCurrentPass()
    player.advance(to: 60)
    #expect(log == ["0 s start loop", "1 s repeat loop", "2 s repeat loop", "3 s finish loop"] && player[x] == 1)
  }

  @Test func whatFollowsALoopPlaysOnceItsPassIsFinished() throws {
    try player.play {
      Clip.pause(0.5)
      x.tween(from: 0, to: 1, duration: 1).repeated(1000)
      y.tween(to: 1, duration: 1).id("outro")
    }
    player.advance(to: 1.7)
    player.finishCurrentPass()
    player.advance(to: 60)
    #expect(log == ["2.5 s start outro", "3.5 s finish outro"])
  }

  @Test func jumpingToTheEndOfAnEndlessLoopEndsItsPass() throws {
    let loop = try player.play(x.tween(from: 0, to: 1, duration: 1).repeated(.infinity, direction: .alternate))
    player.advance(to: 1.2)
    loop.finish()
    #expect(player[x] == 0 && loop.outcome == .finished)
  }

  @Test func aSeekReportsNestedMarkersOnlyIfAskedInEitherDirection() throws {
    let lap = Clip.sequence([.pause(0.25), .marker("a"), .pause(0.5), .marker("b"), .pause(0.25)])
    let clip = try player.play(.parallel([Clip.sequence([lap.repeated(2, direction: .alternate)]).repeated(.infinity)]))
    clip.seek(to: 1000)
    #expect(log.isEmpty)
    clip.seek(to: 1001.5, reportingMarkers: true)
    #expect(log == ["0 s marker a", "0 s marker b", "0 s marker b"])
    log = []
    clip.seek(to: 999.5, reportingMarkers: true)
    #expect(log == ["0 s marker b", "0 s marker b", "0 s marker a", "0 s marker a"])
  }

  @Test func aReversedClipMeetsItsMarkersOnTheWayBack() throws {
    let clip = try player.play(.sequence([.pause(1), .marker("m"), ramp.id("ramp")]))
    player.advance(to: 3)
    clip.reverse()
    player.advance(to: 10)
    #expect(log == ["1 s marker m", "1 s start ramp", "5 s finish ramp", "5 s marker m"] && clip.outcome == .finished)
  }

  @Test func timeGoingBackwardsDoesNoHarm() throws {
    try player.play(.parallel([ramp, Clip.marker("m").at(1)]))
    for time in [1.001, 0.999, .seconds(.nan), .infinity, 1.002] as [AnimationTime] { player.advance(to: time) }
    #expect(player.time == 1.002 && log == ["1 s marker m"])
  }

  @Test func oneStepOfAnHourIsTheSameAs216000() throws {
    func run(steps: Int64) throws -> (values: [Double], log: [String]) {
      let player = TimelinePlayer()
      var log: [String] = []
      player.onEvent = { event, _ in log.append("\(event.time.ticks) \(event.kind) \(event.id)") }
      func chain(_ target: Double) {
        let clip = Clip.sequence([x.spring(to: target, using: .bouncy), .pause(31.013)]).id("link")
        try? player.play(clip).onCompletion { _ in chain(1 - target) }
      }
      chain(7)
      try player.play(y.tween(to: 1, duration: 17.3, easing: .ease).repeated(.infinity, direction: .alternate).id("y"))
      for step in 1...steps {
        player.advance(to: AnimationTime(ticks: 3600 * AnimationTime.ticksPerSecond / steps * step))
      }
      return ([player[x], player[y]], log)
    }
    let (one, many) = (try run(steps: 1), try run(steps: 216_000))
    #expect(one.log.count > 400 && one.log == many.log && one.values == many.values)
  }

  @Test(arguments: [false, true]) func aHandlerThatSeeksBackToItsMarkerIsCalledOnce(reportingMarkers: Bool) throws {
    let player = TimelinePlayer()
    var count = 0
    player.onEvent = { _, clip in
      count += 1
      guard count < 10 else { return }
      clip.seek(to: 0.5, reportingMarkers: reportingMarkers)
      clip.seek(to: 1, reportingMarkers: reportingMarkers)
    }
    let clip = try player.play(.sequence([.pause(1), .marker("m"), .pause(1)]))
    player.advance(to: 3)
    #expect(count == 1 && clip.outcome == .finished)
  }
}
