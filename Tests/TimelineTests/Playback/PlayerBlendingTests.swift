import Testing
import Timeline

@Suite struct PlayerBlendingTests {
  private let x = AnimatedProperty("x", base: 0.0)
  private let player = TimelinePlayer()

  private func values(at times: [AnimationTime]) -> [Double] {
    times.map { time in
      player.advance(to: time)
      return player[x]
    }
  }

  @Test func theOldClipRunsOnUnderACrossFadeAndIsCancelledAtItsEnd() throws {
    var ends: [String] = []
    try player.play(x.tween(from: 0, to: 100, duration: 1)).onCompletion { ends.append("old \($0) \(player.time)") }
    player.advance(to: 0.2)
    try player.crossFade(to: x.set(to: 200), duration: 0.4).onCompletion { ends.append("new \($0) \(player.time)") }
    expectNumbers(values(at: [0.3]) + [player.velocity(of: x), player.target(of: x)], [72.5, 500, 200])
    expectNumbers(values(at: [0.5, 2]), [162.5, 200])
    #expect(ends == ["old cancelled \(AnimationTime(0.6))", "new finished \(AnimationTime(0.6))"] && !player.isMoving)
  }

  @Test func aSecondCrossFadeStartsFromTheMixAndOvertakesBoth() throws {
    let first = try player.crossFade(to: x.set(to: 100), duration: 1)
    player.advance(to: 0.2)
    let second = try player.crossFade(to: x.set(to: -100), duration: 0.4)
    expectNumbers(values(at: [0.2, 0.4, 0.6]), [20, -30, -100])
    #expect(first.outcome == .cancelled && second.outcome == .finished)
  }

  @Test func aFadeFollowsThePlayersClockAndNotTheClips() throws {
    let clip = try player.crossFade(to: x.tween(from: 100, to: 100, duration: 5), duration: 1)
    clip.pause()
    expectNumbers(values(at: [0.2]), [20])
    player.pause()
    expectNumbers(values(at: [3]), [20])
    player.resume()
    try player.setSpeed(2)
    expectNumbers(values(at: [3.1]), [40])
    clip.cancel()
    expectNumbers(values(at: [9]), [40])
    #expect(!player.isMoving)
    try player.crossFade(to: x.set(to: 7), duration: 1).finish()
    #expect(player[x] == 7)
  }

  @Test func aSpringTakesOverTheVelocityOfAFade() throws {
    try player.crossFade(to: x.set(to: 100), duration: 1)
    player.advance(to: 0.5)
    try player.play(x.spring(to: 0))
    expectNumbers([player[x], player.velocity(of: x)], [50, 100])
  }

  @Test func aLayerLiesOverLaterClipsUntilItIsFadedOut() throws {
    let layer = try player.playLayer(x.set(to: 100), weight: 0.5)
    try player.play(x.tween(to: 40, duration: 1))
    expectNumbers(values(at: [0, 1]), [50, 70])
    try layer.setWeight(0)
    #expect(player[x] == 40)
    try layer.fade(to: 1, duration: 1)
    expectNumbers(values(at: [1.5, 2]) + [layer.weight], [70, 100, 1])
    #expect(!player.isMoving)
    try layer.fadeOut(duration: 1)
    expectNumbers(values(at: [2.5, 3]), [70, 40])
    #expect(layer.clip.outcome == .cancelled && layer.weight == 0)
  }

  @Test func aLayerThatDoesNotHoldLeavesAtItsEnd() throws {
    let layer = try player.playLayer(x.tween(from: 10, to: 20, duration: 1).delay(1))
    layer.clip.holdsAtEnds = false
    try player.set(x, to: 3)
    expectNumbers(values(at: [0.5, 1.5, 2]), [3, 15, 3])
    #expect(layer.clip.outcome == .finished)
  }

  @Test func underReducedMotionNothingFades() throws {
    player.motion = .reduced
    try player.crossFade(to: x.set(to: 5), duration: 1)
    #expect(player[x] == 5)
    try player.playLayer(x.set(to: 9), weight: 0).fade(to: 1, duration: 1)
    #expect(player[x] == 9)
  }

  @Test func aBadWeightOrDurationChangesNothing() throws {
    #expect(throws: TimelineError.self) { try player.playLayer(x.set(to: 1), weight: -1) }
    #expect(throws: TimelineError.self) { try player.crossFade(to: x.set(to: 1), duration: .infinity) }
    #expect(player.columnCount == 0)
    let layer = try player.playLayer(x.set(to: 8), weight: 0.5)
    #expect(throws: TimelineError.self) { try layer.setWeight(.nan) }
    #expect(throws: TimelineError.self) { try layer.fadeOut(duration: -1) }
    #expect(values(at: [5]) == [4] && layer.clip.outcome == nil)
  }
}
