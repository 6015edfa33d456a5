import Testing
import Timeline

@Suite struct ValueKindTests {
  private let red = AnimatedColor(red: 1, green: 0, blue: 0)
  private let blue = AnimatedColor(red: 0, green: 0, blue: 1)
  private let angle = AnimatedProperty("angle", base: AnimatedAngle(degrees: 350))
  private let turn = AnimatedProperty("turn", base: AnimatedQuaternion())

  private func fade(_ from: AnimatedColor, _ to: AnimatedColor, in space: ColorMixingSpace = .sRGB) -> Clip {
    AnimatedProperty("tint", base: from, space: space).tween(to: to, duration: 1)
  }

  @Test func eachKindNamesItsColumns() throws {
    let properties = [0, 2, 3, 4, 8, 9].map { RandomTimeline.everyKind[$0] }
    #expect(
      try AnimationTimeline(properties: properties, root: .pause(0)).compile().columnNames.joined(separator: " ")
        == "a vector.0 vector.1 vector.2 point.x point.y rect.x rect.y rect.width rect.height "
        + "turn.x turn.y turn.z turn.w tint-srgb.r tint-srgb.g tint-srgb.b tint-srgb.a")
  }

  @Test func coloursMixPremultiplied() throws {
    let faint = AnimatedColor(red: 0, green: 0, blue: 1, alpha: 0.5)
    try fade(red, faint).expect(at: [0.5], [2.0 / 3, 0, 1.0 / 3, 0.75])
    // Red is (1 - t) / (1 - t / 2), whose slope is -1/2 over the square of alpha.
    try fade(red, faint).expect(at: [0.5], velocities: [-8.0 / 9, 0, 8.0 / 9, -0.5])
  }

  @Test func coloursMixStraightWhereAlphaComesToZero() throws {
    let (clearRed, clearBlue) = (
      AnimatedColor(red: 1, green: 0, blue: 0, alpha: 0), AnimatedColor(red: 0, green: 0, blue: 1, alpha: 0)
    )
    try fade(red, clearBlue).expect(at: [0.5, 1], [1, 0, 0, 0.5, 0, 0, 1, 0])
    try fade(clearRed, clearBlue).expect(at: [0.25], [0.75, 0, 0.25, 0])
  }

  @Test func coloursMixInTheirSpace() throws {
    try fade(red, blue, in: .linear).expect(at: [0.5], [0.735357, 0, 0.735357, 1])
    // Grey of Oklab lightness 1/2 has 1/8 of white's light.
    let (black, white) = (AnimatedColor(red: 0, green: 0, blue: 0), AnimatedColor(red: 1, green: 1, blue: 1))
    try fade(black, white, in: .oklab).expect(at: [0.5], [0.388573, 0.388573, 0.388573, 1])
    try fade(red, blue, in: .oklab).expect(at: [0, 1], [1, 0, 0, 1, 0, 0, 1, 1], within: 0)
  }

  @Test func coloursAreClampedOnOutput() throws {
    let clip = AnimatedProperty("tint", base: red).tween(to: blue, duration: 1, easing: .easeOutBack)
    try clip.expect(at: [0.6], [0, 0, 1, 1])
    try clip.expect(at: [0.6], velocities: [0, 0, 0, 0])
  }

  @Test func aBooleanHoldsUntilItsSegmentEnds() throws {
    let flag = AnimatedProperty("flag", base: false)
    try flag.tween(to: true, duration: 1, easing: .easeOutBack).expect(at: [0, 0.6, 0.999, 1], [0, 0, 0, 1])
    try flag.keyframes([Keyframe(true), Keyframe(false), Keyframe(true)], duration: 2)
      .expect(at: [0.9, 1, 1.9, 2], [1, 0, 0, 1])
    flag.spring(to: true).expect(error: "boolean", "flag")
  }

  @Test func anIntegerRoundsToNearestWithHalvesUp() throws {
    let clip = AnimatedProperty("count", base: -2).tween(to: 2, duration: 4)
    try clip.expect(at: [0.4, 0.5, 1.5, 2.5, 3.4], [-2, -1, 0, 1, 1], within: 0)
    try clip.expect(at: [1], velocities: [0])
  }

  @Test func anAngleTakesTheShorterWayAndAHalfTurnUpwards() throws {
    try angle.tween(to: .init(degrees: 30), duration: 1).expect(at: [0.125, 0.25, 1], [355, 0, 30])
    try angle.tween(to: .init(degrees: 170), duration: 1).expect(at: [0.5], [80])
    try angle.tween(from: .init(degrees: 10), to: .init(degrees: -170), duration: 1).expect(at: [0.5, 1], [100, 190])
    try angle.spring(to: .init(degrees: 10), using: .critical).expect(at: [0.1], [355.284822])
  }

  @Test func aFullTurnOfAnAngleWarns() throws {
    let clip = angle.tween(from: .init(degrees: 0), to: .init(degrees: 360), duration: 1)
    #expect(try clip.compiled().warnings.map { $0.message.contains("plain number") } == [true])
    try clip.expect(at: [0.5], [0])
  }

  @Test func aQuaternionIsNormalisedAndSlerpedOnTheSideOfItsStart() throws {
    let clip = turn.tween(to: AnimatedQuaternion(x: 0, y: 0, z: -3, w: -3), duration: 1)
    try clip.expect(at: [1.0 / 3, 1].map(AnimationTime.seconds), [0, 0, 0.258819, 0.965926, 0, 0, 0.707107, 0.707107])
    try clip.expect(at: [0], velocities: [0, 0, .pi / 4, 0])
    turn.set(to: AnimatedQuaternion(x: 0, y: 0, z: 0, w: 0)).expect(error: "no rotation")
  }

  @Test func addedQuaternionsCompose() throws {
    let quarter = turn.tween(to: AnimatedQuaternion(x: 0, y: 0, z: 1, w: 1), duration: 1).additive()
    try Clip.sequence([quarter, quarter]).expect(at: [1.5, 2], [0, 0, 0.923880, 0.382683, 0, 0, 1, 0])
  }

  @Test func boundsClampWhatIsShownAndWhatIsInherited() throws {
    let level = AnimatedProperty("level", base: 0.0, min: 0, max: 1)
    let clip = Clip.sequence([level.tween(to: 2, duration: 1), level.tween(to: 0, duration: 1)])
    try clip.expect(at: [0.25, 0.75, 1.5], [0.5, 1, 0.5])
    try clip.expect(at: [0.25, 0.5, 1], velocities: [2, 0, -1])
  }
}
