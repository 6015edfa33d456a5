import Foundation
import Testing
import Timeline

@Suite struct PlayerRetargetingTests {
  let x = AnimatedProperty("x", base: 0.0)
  let y = AnimatedProperty("y", base: 0.0)
  let player = TimelinePlayer()
  let critical = SpringModel(mass: 1, stiffness: 100, damping: 20)

  /// The critically damped spring above, in closed form.
  func spring(from: Double, to: Double, velocity: Double, after t: Double) -> Double {
    to + (from - to + (velocity + 10 * (from - to)) * t) * exp(-10 * t)
  }

  @Test func aRetargetedSpringKeepsItsValueAndVelocity() throws {
    try player.play(x.spring(to: 100, using: critical))
    player.advance(to: 0.1)
    let (value, velocity) = (player[x], player.velocity(of: x))
    #expect(abs(velocity - 1000 / M_E) < 1e-8)
    try player.play(x.spring(to: 50, using: critical))
    try player.play(x.spring(to: 0, using: critical))
    #expect(player[x] == value)
    player.advance(to: 0.2)
    #expect(abs(player[x] - spring(from: 100 - 200 / M_E, to: 0, velocity: 1000 / M_E, after: 0.1)) < 1e-8)
  }

  @Test func aSpringFromACompletionTakesTheVelocityThatTheTweenEndedWith() throws {
    try player.play(x.tween(to: 10, duration: 1)).onCompletion { _ in
      _ = try? player.play(x.spring(to: 0, using: critical))
    }
    player.advance(to: 1.1)
    #expect(abs(player[x] - spring(from: 10, to: 0, velocity: 10, after: 0.1)) < 1e-9)
  }

  @Test func aSpringAfterASetStartsAtRest() throws {
    try player.play(x.tween(to: 10, duration: 1))
    player.advance(to: 0.5)
    try player.set(x, to: 7)
    try player.play(x.spring(to: 0, using: critical))
    player.advance(to: 0.6)
    #expect(abs(player[x] - spring(from: 7, to: 0, velocity: 0, after: 0.1)) < 1e-9)
  }

  @Test(arguments: [true, false]) func aSlowedOrPausedPlayerStillHandsVelocityOn(isPaused: Bool) throws {
    try player.play(x.tween(to: 10, duration: 1))
    player.advance(to: 0.5)
    if isPaused { player.pause() } else { try player.setSpeed(0.25) }
    player.advance(to: 0.9)
    let from = player[x]
    try player.play(x.spring(to: 0, using: critical))
    player.resume()
    try player.setSpeed(1)
    player.advance(to: 1)
    #expect(from == (isPaused ? 5 : 6))
    #expect(abs(player[x] - spring(from: from, to: 0, velocity: 10, after: 0.1)) < 1e-9)
  }

  @Test func onlyTheRetargetedPropertyIsTakenAndItNeverResumes() throws {
    let old = try player.play(
      .parallel {
        Clip.sequence {
          x.tween(to: 10, duration: 1)
          x.tween(to: 99, duration: 4)
        }
        y.tween(to: 20, duration: 2)
      })
    var endedAt: AnimationTime?
    old.onCompletion { _ in endedAt = player.time }
    player.advance(to: 0.5)
    try player.play(x.tween(to: 0, duration: 0.25).fill(.neither))
    player.advance(to: 1.5)
    #expect(player[x] == 5 && player[y] == 15 && old.outcome == nil)
    player.advance(to: 9)
    #expect(player[x] == 5 && player[y] == 20 && old.outcome == .cancelled && endedAt == 2)
  }

  @Test func takingAPropertyThatHasArrivedCancelsNothing() throws {
    let old = try player.play(.parallel([x.tween(to: 1, duration: 1), y.tween(to: 1, duration: 2)]))
    player.advance(to: 1)
    try player.set(x, to: 5)
    player.advance(to: 2)
    #expect(old.outcome == .finished && player[x] == 5)
  }

  @Test func anAdditionCancelsNothingAndIsCoveredByALaterClip() throws {
    let move = try player.play(x.tween(to: 10, duration: 1))
    let nudge = try player.play(x.tween(to: 4, duration: 2).additive())
    player.advance(to: 1)
    #expect(player[x] == 12 && move.outcome == .finished)
    try player.play(x.tween(to: 0, duration: 2))
    player.advance(to: 2)
    #expect(player[x] == 6 && nudge.outcome == .finished)
  }

  @Test func anInvalidClipChangesNothing() throws {
    let old = try player.play(x.tween(to: 10, duration: 1))
    #expect(throws: TimelineError.self) { try player.play(.parallel([y.set(to: 1), x.tween(to: .nan, duration: 1)])) }
    #expect(throws: TimelineError.self) { try player.play(AnimatedProperty("x", base: 3.0).set(to: 1)) }
    player.advance(to: 1)
    #expect(old.outcome == .finished && player.properties == [x.definition])
  }

  @Test func changesListOnlyWhatMovedAndTheRendererMaySleep() throws {
    try player.declare(y.definition)
    try player.play(x.tween(to: 10, duration: 1).delay(1))
    var values: [Double] = []
    #expect(player.sampleChanges(into: &values) == [0, 1] && player.isMoving && player.nextChangeTime == 1)
    player.advance(to: 0.5)
    #expect(player.sampleChanges(into: &values).isEmpty)
    player.advance(to: 1.5)
    #expect(player.sampleChanges(into: &values) == [1] && values == [0, 5] && player.nextChangeTime == 1.5)
    player.advance(to: 3)
    #expect(player.sampleChanges(into: &values) == [1] && values == [0, 10] && !player.isMoving)
    try player.set(y, to: 2)
    var floats: [Float] = []
    player.sample(into: &floats)
    #expect(player.sampleChanges(into: &values) == [0] && values == [2, 10] && floats == [2, 10])
  }

  @Test func reducedMotionJumpsButFadesRestsLoopsAndCompletes() throws {
    let opacity = AnimatedProperty("opacity", base: 0.0, isMotionSafe: true)
    player.motion = .reduced
    let enter = try player.play(.parallel([x.spring(to: 100), opacity.tween(to: 1, duration: 1)]))
    let spin = try player.play(y.tween(from: 5, to: 365, duration: 1).repeated(.infinity))
    player.advance(to: 0.5)
    #expect(player[x] == 100 && player[opacity] == 0.5 && player[y] == 5)
    player.advance(to: 7.5)
    #expect(enter.outcome == .finished && spin.outcome == nil && player[y] == 5 && !player.isMoving)
    spin.finishCurrentPass()
    #expect(spin.outcome == .finished && player[y] == 365)
  }

  @Test func anItemStaysUntilItsRemovalEndsAndCanComeBackMidWay() throws {
    let shown = AnimatedProperty("shown", base: false)
    let transition = ItemTransition.asymmetric(
      insertion: ItemTransition(x, active: -10, using: .tween(duration: 1)),
      removal: ItemTransition(y, active: 8, using: .tween(duration: 2)))
    try player.insert(shown, using: transition)
    #expect(player[shown] && player[x] == -10)
    player.advance(to: 1)
    let firstRemoval = try player.remove(shown, using: transition)
    player.advance(to: 2)
    try player.insert(shown, using: transition)
    #expect(firstRemoval.outcome == .cancelled && player[x] == 0 && player[y] == 4)
    player.advance(to: 4)
    #expect(player[shown] && player[y] == 0)
    try player.remove(shown, using: transition)
    player.advance(to: 5.999)
    #expect(player[shown])
    player.advance(to: 6)
    #expect(!player[shown] && player[y] == 8)
    try player.insert(shown, using: transition)
    #expect(player[x] == -10 && player[y] == 0)
  }
}
