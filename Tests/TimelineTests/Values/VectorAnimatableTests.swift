import Testing
import Timeline

@Suite struct VectorAnimatableTests {
  private struct Pose: VectorAnimatable, Equatable {
    var x = 1.0
    var tilt = 1.0

    mutating func updateComponents(_ update: (inout Double) -> Void) {
      update(&x)
      update(&tilt)
    }
  }

  private func halfway<Value: VectorAnimatable>(_ from: Value, _ to: Value) throws -> Value {
    let property = AnimatedProperty("p", base: from)
    return try property.tween(to: to, duration: 1).compiled().value(of: property, at: 0.5)
  }

  @Test func aUsersStructIsInterpolated() {
    let (pose, other) = (Pose(x: 3, tilt: 4), Pose(x: 1, tilt: -2))
    #expect(pose.vectorInterpolated(to: other, progress: 0.5) == Pose(x: 2, tilt: 1))
  }

  @Test func aUsersStructIsKeyframedSprungAndAdded() throws {
    let pose = AnimatedProperty("pose", base: Pose(x: 0, tilt: 0))
    let sampler = try Clip.sequence {
      pose.keyframes([Keyframe(Pose(x: 0, tilt: 0)), Keyframe(Pose(x: 2, tilt: 4))], duration: 1)
      pose.spring(to: Pose(x: 5, tilt: 6))
      pose.tween(to: Pose(x: 1, tilt: -1), duration: 1).additive()
    }.compiled()
    #expect(sampler.columnNames == ["pose.0", "pose.1"])
    expectNumbers(Array(sampler.velocity(of: pose, at: 1).components), [2, 4])
    #expect(sampler.value(of: pose, at: 9) == Pose(x: 6, tilt: 5))
  }

  @Test func theReadyMadeTypesAreTweened() throws {
    #expect(try halfway(Float(1), 2) == 1.5)
    #expect(try halfway(SIMD3<Float>(0, 2, 4), SIMD3(2, 2, 0)) == SIMD3(1, 2, 2))
    expectNumbers(try halfway([0.0, 10], [4, 0]), [2, 5])
    expectNumbers(try halfway([SIMD2(0.0, 2)], [SIMD2(2, 4)]).flatMap { [$0.x, $0.y] }, [1, 3])
    let pair = try halfway(AnimatedPair(0.0, AnimatedPoint()), AnimatedPair(2, AnimatedPoint(x: 4, y: 6)))
    expectNumbers([pair.first, pair.second.x, pair.second.y], [1, 2, 3])
  }

  @Test func arraysOfDifferentLengthsArePaddedButNotAnimated() {
    #expect([1.0].vectorInterpolated(to: [3, 2], progress: 0.5) == [2, 1])
    AnimatedProperty("list", base: [1.0, 2]).tween(to: [1], duration: 1).expect(error: "list", "give it 2")
  }

  @Test func interpolationFollowsTheKind() {
    #expect(AnimatedAngle(degrees: 350).vectorInterpolated(to: AnimatedAngle(degrees: 30), progress: 0.5).degrees == 10)
    #expect(0.vectorInterpolated(to: 3, progress: 0.5) == 2)
    #expect(!false.vectorInterpolated(to: true, progress: 0.99))
    let turn = AnimatedQuaternion().vectorInterpolated(to: AnimatedQuaternion(x: 0, y: 0, z: 1, w: 0), progress: 1 / 3)
    expectNumbers(Array(turn.components), [0, 0, 0.5, 0.866025])
  }
}
