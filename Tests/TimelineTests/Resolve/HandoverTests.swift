import Foundation
import Testing
import Timeline

@Suite struct HandoverTests: WorkedExamples {
  private var spring: Clip { x.spring(to: 0, using: .critical) }
  private let turn = AnimatedProperty("turn", base: AnimatedQuaternion())
  /// 170 degrees about y.
  private let target = AnimatedQuaternion(x: 0, y: sin(85 * .pi / 180), z: 0, w: cos(85 * .pi / 180))

  @Test func aTweenOfTheSameInstantHidesNeitherAJumpNorASpring() throws {
    let (tween, thrown) = (x.tween(to: 99, duration: 1), x.spring(to: 0, velocity: 7))
    try Clip.sequence([ramp, .parallel([tween, spring])]).expect(at: [1], velocities: [10])
    try Clip.sequence([ramp, .parallel([x.set(to: 3), tween, spring])]).expect(at: [1], velocities: [0])
    try Clip.sequence([ramp, .parallel([thrown, tween, spring])]).expect(at: [1], velocities: [7])
  }

  @Test func aSpringInsideALoopHandsOverItsOwnVelocity() throws {
    let loop = Clip.sequence([ramp, x.spring(to: 0, velocity: 7)]).repeated(2)
    try Clip.parallel([loop, spring.at(1)]).expect(at: [1], velocities: [7])
  }

  @Test(arguments: [1.3, 3, 7]) func aFastClipHandsOverTheVelocityOfItsEnd(speed: Double) throws {
    let clip = Clip.sequence([x.tween(to: 1, duration: 0.2, easing: .easeInQuad).speed(speed), spring.id("s")])
    let start = try #require(try clip.compiled().events(in: 0...1).first { $0.id == "s" })
    try clip.expect(at: [start.time], velocities: [10 * speed])
  }

  @Test(arguments: [24, 60, 240]) func aRotationsSpringKeepsItsCourseWhenItsTargetIsSentAgain(rate: Int) throws {
    let clip = turn.spring(to: target, using: .critical)
    let times = (0..<rate / 4).map { AnimationTime.seconds(Double($0) / Double(rate)) }
    // Each of the four numbers is a critically damped spring, and the whole is shown at length 1.
    let rest = 3.5 * exp(-2.5)
    let (y, w) = (target.y * (1 - rest), target.w + (1 - target.w) * rest)
    let expected = [0, y / hypot(y, w), 0, w / hypot(y, w)]
    try Clip.parallel(times.map(clip.at)).expect(at: [0.25], expected, within: 1e-9)

    let player = TimelinePlayer(isRecording: true)
    for (index, time) in times.enumerated() {
      player.advance(to: time)
      try player.play(index % 2 == 0 ? clip : .sequence([clip]))
    }
    player.advance(to: 0.25)
    var shown: [Double] = []
    player.sample(into: &shown)
    expectNumbers(shown, expected, within: 1e-9)
    #expect(try AnimationTimeline(sceneText: player.recordedTimeline().sceneText()).compile().row(at: 0.25) == shown)
  }

  @Test func onlyARotationsSpringHasALength() {
    spring.fromLength(0.5).expect(error: "quaternion's spring")
    turn.spring(to: target).fromLength(0).expect(error: "fromLength is 0")
  }

  /// As recorded from Chromium.
  @Test func alphaIsClampedBeforeItDivides() throws {
    let tint = AnimatedProperty("tint", base: try AnimatedColor(parsing: "rgb(100 100 100 / 0.75)"))
    try tint.set(to: AnimatedColor(parsing: "rgb(40 0 0 / 0.5)")).additive().expect(
      at: [0], [95.0 / 255, 75.0 / 255, 75.0 / 255, 1])
  }

  @Test func stepsThatHaveEndedHandOverFromTheirLastValue() throws {
    let turn = AnimatedProperty("turn", base: AnimatedQuaternion())
    func velocity(after easing: EasingCurve) throws -> [Double] {
      try Clip.parallel {
        turn.tween(to: .init(x: -2, y: 1, z: 5, w: 3), duration: 0.15, easing: easing)
        turn.tween(to: .init(x: 1, y: 3, z: 5, w: 3), duration: 1).additive()
        turn.spring(to: .init()).at(0.5)
      }.compiled().velocityRow(at: 0.5)
    }
    expectNumbers(try velocity(after: .steps(3)), try velocity(after: .linear))
  }
}
