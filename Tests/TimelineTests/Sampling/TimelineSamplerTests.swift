import Testing
import Timeline

@Suite struct TimelineSamplerTests {
  @Test func aToastIsDescribedOnceAndReadAtAnyTime() throws {
    let y = AnimatedProperty("y", base: 80.0)
    let opacity = AnimatedProperty("opacity", base: 0.0)
    let sampler = try AnimationTimeline {
      Clip.parallel {
        y.tween(to: 0, duration: 0.5, easing: .easeOut)
        opacity.tween(to: 1, duration: .milliseconds(200))
      }.id("enter")
      Clip.pause(2)
      opacity.keyframes([Keyframe(1, at: 0), Keyframe(0.5, at: 0.25)]).repeated(4, direction: .alternate)
    }.compile()
    expectNumbers([0.1, 2.75].map { sampler.value(of: opacity, at: $0) }, [0.5, 0.5])
    expectNumbers([sampler.velocity(of: opacity, at: 0.1)], [5])
    #expect(sampler.events(in: 0...3).first { $0.id == "enter" && $0.kind == .finish }?.time == 0.5)
    #expect(sampler.duration == 3.5)
    #expect(sampler.columnNames == ["y", "opacity"])
  }

  @Test func advancingListsOnlyWhatChanged() throws {
    let clips = ["a", "b", "c"].map { AnimatedProperty($0, base: 0.0).tween(to: 1, duration: 1) }
    let cursor = try Clip.sequence(clips).compiled().makeCursor()
    var values: [Double] = []
    let changes = [0, 0.5, 1.5, 1.6, 9, 10].map { (time: AnimationTime) in
      cursor.sampleChanges(at: time, into: &values).sorted()
    }
    #expect(changes == [[0, 1, 2], [0], [0, 1], [1], [1, 2], []])
  }
}
