import Foundation
import Testing
import Timeline

@Suite struct WeightTests {
  private let x = AnimatedProperty("x", base: 0.0)
  private let rise = [Keyframe(0.0, at: 0), Keyframe(1, at: 0.4)]

  private func turn(_ degrees: Double) -> AnimatedQuaternion {
    AnimatedQuaternion(x: 0, y: 0, z: sin(degrees * .pi / 360), w: cos(degrees * .pi / 360))
  }

  @Test func aWeightMixesWithWhatLiesUnderAndARisingOneAddsItsOwnVelocity() throws {
    let under = x.tween(from: 0, to: 100, duration: 1)
    let over = x.tween(from: 200, to: 200, duration: 1)
    try Clip.parallel([under, over.weight(0.25)]).expect(at: [0, 0.5], [50, 87.5])
    let fade = Clip.parallel([under, Clip.sequence([over]).weight(rise).at(0.2)])
    try fade.expect(at: [0.1, 0.3, 0.8], [10, 72.5, 200])
    try fade.expect(at: [0.1, 0.3, 0.8], velocities: [100, 500, 0])
  }

  @Test func eachKindIsMixedItsOwnWay() throws {
    let rotation = AnimatedProperty("q", base: AnimatedQuaternion())
    let negated = AnimatedQuaternion(x: 0, y: 0, z: -turn(120).z, w: -turn(120).w)
    try rotation.set(to: negated).weight(0.25).expect(at: [0], [0, 0, turn(30).z, turn(30).w])
    try rotation.set(to: turn(120)).additive().weight(0.5).expect(at: [0], [0, 0, turn(60).z, turn(60).w])
    let angle = AnimatedProperty("a", base: AnimatedAngle(degrees: 350))
    try angle.set(to: AnimatedAngle(degrees: 30)).weight(0.5).expect(at: [0], [10])
    try angle.set(to: AnimatedAngle(degrees: 300)).additive().weight(0.5).expect(at: [0], [140])
    try AnimatedProperty("b", base: false).set(to: true).weight(rise).expect(at: [0.39, 0.4], [0, 1])
    let clear = AnimatedProperty("c", base: AnimatedColor(red: 0, green: 0, blue: 1, alpha: 0))
    try clear.set(to: AnimatedColor(red: 1, green: 0, blue: 0)).weight(0.5).expect(at: [0], [1, 0, 0, 0.5])
  }

  @Test func aWeightKeepsItsGroupsTimeAndTheGroupWaitsForIt() throws {
    let looping = x.tween(from: 10, to: 10, duration: 0.1).repeated(.infinity).speed(3).weight(rise).delay(1)
    try looping.expect(at: [1.1, 1.3, 2], [2.5, 7.5, 10])
    let jump = Clip.sequence([x.set(to: 10).weight(rise).id("set"), Clip.marker("next")]).id("group")
    try jump.expect(at: [0.2, 1], [5, 10])
    try jump.expect(events: "0 start group, 0 start set, 0 finish set, 0 marker next, 0.4 finish group")
    #expect(try x.set(to: 10).weight(rise).compiled().duration == 0.4)
    try x.set(to: 10).weight(rise).until(0.1).expect(at: [1], [2.5])
    #expect(try x.set(to: 10).weight(rise).compiled(motion: .reduced).value(of: x, at: 0) == 10)
  }

  @Test func anyClipCanAddItsDifferenceFromAReference() throws {
    let moves = Clip.sequence([x.tween(to: 7, duration: 1), x.tween(to: 1, duration: 1)])
    let added = moves.additive(relativeTo: [AnimatedProperty("x", base: 5.0).definition])
    try Clip.parallel([x.set(to: 100), added]).expect(at: [0, 1, 2], [100, 102, 96])
    try Clip.parallel([x.set(to: 100), added.weight(0.5)]).expect(at: [1, 2], [101, 98])

    // Over its own reference, it shows the clip itself.
    let reference = AnimatedProperty("q", base: AnimatedQuaternion(x: 0.6, y: 0, z: 0, w: 0.8))
    try reference.set(to: turn(90)).additive(relativeTo: []).expect(at: [0], [0, 0, turn(90).z, turn(90).w])
  }

  @Test func aLongRunOfPartialWeightsIsFoldedToTheSameValue() throws {
    let targets = (0..<3000).map { Double($0 * 37 % 101) }
    let sampler = try Clip.sequence(targets.map { x.tween(to: $0, duration: 1).weight(0.5) }).compiled()
    let expected: Double = targets.reduce(0) { ($0 + $1) / 2 }
    #expect(abs(sampler.value(of: x, at: 3000) - expected) < 1e-9)
    #expect(sampler.inspector.snapshot(of: 0, at: AnimationTime.seconds(2999.5).ticks).visits < 20)
  }

  @Test func aBadWeightIsRefusedAtItsPlace() {
    x.set(to: 1).weight(1.5).expect(error: "weight is 1.5", "0 to 1")
    x.set(to: 1).weight(.nan).expect(error: "weight is")
    x.set(to: 1).weight([Keyframe(0), Keyframe(1)]).expect(error: "needs a time")
    x.set(to: 1).weight([]).expect(error: "empty")
    let text = #"{"timeline": {"set": "x", "to": 1, "weight": [{"time": 0, "value": -0.1}]}}"#
    let error = thrown(TimelineError.self) { try AnimationTimeline(sceneText: text) }
    #expect(error?.description == "f:1:68: error: weight is -0.1; use a number from 0 to 1")
  }

  @Test(arguments: [false, true]) func aGroupThatShowsNothingLeavesARotationsSpringOnItsCourse(isRelative: Bool) throws
  {
    let q = AnimatedProperty("q", base: turn(0))
    let spring = q.spring(to: turn(170), using: .bouncy)
    let silent = Clip.parallel([q.tween(to: turn(20), duration: 1).delay(5)])
    let group = isRelative ? silent.additive(relativeTo: []) : silent.weight(0.5)
    let expected = try spring.compiled().row(at: 0.3)
    try Clip.parallel([spring, group, spring.delay(0.1)]).expect(at: [0.3], expected, within: 1e-9)
  }
}
