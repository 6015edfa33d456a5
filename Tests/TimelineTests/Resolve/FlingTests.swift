import Foundation
import Testing
import Timeline

@Suite struct FlingTests {
  let x = AnimatedProperty("x", base: 0.0)
  let friction = -1000 * log(0.998)

  @Test(arguments: [(300.0, 0.0), (1000, 400), (1300, 800), (-5000, 0), (1e200, 800)])
  func aFlingSnapsToThePointNearestItsStop(velocity: Double, rest: Double) throws {
    let sampler = try x.fling(velocity: velocity, snappingTo: [0, 400, 800]).compiled()
    #expect(sampler.value(of: x, at: 100) == rest && abs(sampler.velocity(of: x, at: 0) / velocity - 1) < 1e-12)
  }

  /// Steps each component by 10 microseconds: friction until it is past a limit and not coming back, and then a spring.
  private func simulated(from start: Double, velocity: Double, seconds: Double) -> Double {
    let (step, frequency, stop) = (1e-5, 2 * Double.pi / 0.5, start + velocity / friction)
    var (position, speed, limit) = (start, velocity, Double?.none)
    for _ in 0..<Int((seconds / step).rounded()) {
      if limit == nil { limit = position >= 100 && stop > 100 ? 100 : position <= 0 && stop < 0 ? 0 : nil }
      let push = limit.map { -frequency * frequency * (position - $0) - 2 * frequency * speed } ?? -friction * speed
      position += speed * step + push * step * step / 2
      speed += push * step
    }
    return position
  }

  @Test(arguments: [(50.0, 60.0), (50, 900), (120, 0), (120, -100), (120, -900), (-30, 20)])
  func eachComponentHandsOverToASpringAtItsLimit(start: Double, velocity: Double) throws {
    let point = AnimatedProperty("p", base: AnimatedPoint(x: start, y: 20))
    let fling = point.fling(velocity: .init(x: velocity, y: -150), min: .init(), max: .init(x: 100, y: 100))
    for seconds in [0.03, 0.2, 0.5] {
      let expected = [
        simulated(from: start, velocity: velocity, seconds: seconds),
        simulated(from: 20, velocity: -150, seconds: seconds),
      ]
      try fling.expect(at: [.seconds(seconds)], expected, within: 0.02)
    }
    try fling.expect(at: [100], [min(max(start + velocity / friction, 0), 100), 0])
  }

  @Test func aFlingEndsUnseenAndAPrecisionDoesAsMuchForADecay() throws {
    func lastJump(of clip: Clip) throws -> Double {
      let sampler = try clip.compiled()
      return abs(sampler.row(at: sampler.duration)[0] - sampler.row(at: sampler.duration - AnimationTime(ticks: 1))[0])
    }
    let fine = AnimatedProperty("x", base: 0.0, precision: 0.1)
    #expect(try lastJump(of: x.decay(velocity: 8000)) > 3.9)
    for clip in [
      x.fling(velocity: 8000), x.fling(velocity: 8000, snappingTo: [4000]), fine.decay(velocity: 8000),
      fine.spring(to: 4000),
    ] {
      #expect(try lastJump(of: clip) <= 0.1)
    }
  }

  @Test func aSceneHoldsFlingsAndPrecision() throws {
    let scene = try AnimationTimeline(
      sceneText: """
        {"properties": {"x": {"value": 0, "precision": 0.5}}, "timeline": {"sequence": [
          {"animate": "x", "velocity": 1000, "fling": {"snap": [0, 400], "spring": "bouncy", "decay": {"rate": 0.999}}},
          {"animate": "x", "velocity": -3000, "fling": {"min": 10, "max": "infinite"}}]}}
        """)
    let fine = AnimatedProperty("x", base: 0.0, precision: 0.5)
    let built = try Clip.sequence {
      fine.fling(velocity: 1000, snappingTo: [0, 400], decay: DecayModel(rate: 0.999), spring: .bouncy)
      fine.fling(velocity: -3000, min: 10)
    }.compiled()
    for timeline in [scene, try AnimationTimeline(sceneText: scene.sceneText())] {
      #expect([0.1, 1, 1.3, 9].map(try timeline.compile().row) == [0.1, 1, 1.3, 9].map(built.row))
    }
  }

  @Test func badFlingsAreRefused() {
    x.fling(velocity: 1, snappingTo: []).expect(error: "no snap points")
    x.fling(velocity: 1, snappingTo: [.nan]).expect(error: "snap point")
    x.fling(velocity: .infinity).expect(error: "velocity")
    x.fling(velocity: 1, min: 2, max: 1).expect(error: "above its max")
    x.fling(velocity: 1, min: .infinity).expect(error: "finite")
    x.fling(velocity: 1, spring: SpringModel(duration: 1, bounce: 1)).expect(error: "damping")
    AnimatedProperty("c", base: AnimatedColor()).fling().expect(error: "cannot be flung")
    AnimatedProperty("x", base: 0.0, precision: 0).set(to: 1).expect(error: "precision")
  }
}
