import Testing
import Timeline

@Suite struct PlayheadTests {
  let player = TimelinePlayer()
  let x = AnimatedProperty("x", base: 0.0)

  @Test func aHeldClipCanBeScrubbedAndReversedFromItsEnd() throws {
    let clip = try player.play(x.tween(to: 100, duration: 2))
    clip.holdsAtEnds = true
    player.advance(to: 5)
    #expect(clip.progress == 1 && clip.outcome == nil && !player.isMoving)
    clip.reverse()
    player.advance(to: 5.5)
    #expect(player[x] == 75)
    clip.pause()
    clip.progress = 0.1
    clip.progress = .nan
    #expect(player[x] == 10)
    clip.resume()
    player.advance(to: 9)
    #expect(clip.progress == 0 && clip.outcome == nil)
    try player.set(x, to: 3)
    #expect(clip.outcome == .cancelled)
  }

  @Test(arguments: [(1.0, 2.0), (0, 1), (0.6, -1)]) func progressFollowsItsSpring(target: Double, velocity: Double)
    throws
  {
    let clip = try player.play(x.tween(to: 100, duration: 2))
    clip.pause()
    clip.progress = 0.3
    try clip.springProgress(to: target, velocity: velocity)
    #expect(player.target(of: x) == 100 * target && abs(player.velocity(of: x) - 100 * velocity) < 3)
    for frame in 1...30 {
      let seconds = Double(frame) / 50
      player.advance(to: .seconds(seconds))
      let expected = target + SpringModel.smooth.value(at: seconds, displacement: 0.3 - target, velocity: velocity)
      #expect(abs(clip.progress - expected) < 2e-5)
    }
    player.advance(to: 5)
    #expect(clip.progress == target && clip.outcome == (target == 0.6 ? nil : .finished) && !player.isMoving)
  }

  @Test func progressThatHitsTheWrongEndComesBackFromRest() throws {
    let clip = try player.play(x.tween(to: 100, duration: 1))
    clip.progress = 0.99
    try clip.springProgress(to: 0, velocity: 50)
    player.advance(to: 0.2)
    #expect(abs(clip.progress - SpringModel.smooth.value(at: 0.2, displacement: 1)) < 1e-3)
    clip.finish()
    #expect(player[x] == 0)
  }

  @Test func badSpringsThrow() throws {
    let (clip, loop) = (try player.play(x.tween(to: 1, duration: 1)), try player.play(.pause(.infinity)))
    #expect(throws: TimelineError.self) { try clip.springProgress(to: .nan) }
    #expect(throws: TimelineError.self) { try clip.springProgress(to: 1, velocity: .infinity) }
    #expect(throws: TimelineError.self) { try clip.springProgress(to: 0.5, using: SpringModel(duration: 1, bounce: 1)) }
    #expect(throws: TimelineError.self) { try loop.springProgress(to: 1) }
  }

  @Test(arguments: [false, true]) func aSpringThatIsSentItsTargetOnEveryFrameEndsOnTime(isInAGroup: Bool) throws {
    let (spring, player) = (x.spring(to: 100, using: .bouncy), TimelinePlayer(isRecording: isInAGroup))
    let end = SpringModel.bouncy.settlingTime(displacement: 100)
    var (frame, shown) = (Int64(0), [Double]())
    repeat {
      player.advance(to: FrameRate.standard.time(ofFrame: frame))
      try player.play(isInAGroup ? .parallel([spring]) : spring)
      shown.append(player[x])
      frame += 1
    } while player.isMoving && frame < 200
    #expect(abs(player.time.seconds - end) < 1 / 50 && player[x] == 100)
    guard isInAGroup else { return }
    let sampler = try player.recordedTimeline().compile()
    #expect(shown == (0..<frame).map { sampler.value(of: x, at: FrameRate.standard.time(ofFrame: $0)) })
  }
}
