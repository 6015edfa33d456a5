import Foundation
import Testing
import Timeline

@Suite struct SimplifyingTests {
  private func baked(_ type: String, _ value: (Double) -> [Double]) throws -> AnimationTimeline {
    let keys = (0...120).map { frame in
      let numbers = value(Double(frame) / 60)
      return #"{"time": \#(Double(frame) / 60), "value": \#(numbers.count == 1 ? "\(numbers[0])" : "\(numbers)")}"#
    }
    return try AnimationTimeline(
      sceneText:
        #"{"properties": {"p": {"type": "\#(type)"}}, "timeline": {"id": "a", "animate": "p", "keyframes": [\#(keys.joined(separator: ","))]}}"#
    )
  }

  @Test(arguments: ["number", "point", "angle", "quaternion", "color"])
  func aBakedClipKeepsItsShapeInFewKeyframes(type: String) throws {
    let timeline = try baked(type) { time in
      switch type {
      case "number": [exp(-2 * time) * cos(7 * time)]
      case "point": [cos(3 * time), sin(3 * time)]
      case "angle": [(400 * time).truncatingRemainder(dividingBy: 360)]
      case "quaternion": [0, sin(time * time), 0, cos(time * time)]
      default: [time * time / 4, 0.5, 1 - time * time / 4, 1]
      }
    }
    let simple = try timeline.simplified(tolerance: 0.005)
    #expect(simple.keyframeCount <= 12, "\(simple.keyframeCount)")
    let (source, copy) = (try timeline.compile(), try simple.compile())
    #expect(source.duration == copy.duration && Array(source.events(in: 0...3)) == Array(copy.events(in: 0...3)))
    for time in (0..<700).map({ AnimationTime.seconds(Double($0) * 0.003_1) }) {
      #expect(
        zip(source.row(at: time), copy.row(at: time)).allSatisfy { abs(($0 - $1).remainder(dividingBy: 360)) <= 0.005 },
        "\(time)")
    }
  }

  @Test func randomKeyframesStayWithinTheTolerance() throws {
    var shortened = 0
    // The added seeds give steep curves, whose worst miss lies between two of the times that are checked first.
    for seed in Set(SeededRandom.seeds(20)).union([269, 1499]).sorted() {
      var random = SeededRandom(seed: seed)
      var (time, value) = (0.0, 0.0)
      let keys = (0..<30).map { _ in
        (time, value) = (time + random.pick([0, 0.05, 0.05, 0.1]), value + random.pick([0, 0.1, 0.2, 3]))
        return
          #"{"time": \#(time), "value": \#(value), "easing": "\#(random.pick(["linear", "linear", "hold", "ease", "smooth"]))"}"#
      }
      let timeline = try AnimationTimeline(
        sceneText: #"{"timeline": {"animate": "x", "keyframes": [\#(keys.joined(separator: ","))]}}"#)
      let simple = try timeline.simplified(tolerance: 0.5)
      let (source, copy) = (try timeline.compile(), try simple.compile())
      if simple.keyframeCount < 30 { shortened += 1 }
      let times = (0..<800).map { AnimationTime.seconds(Double($0) * 0.002_5) }
      #expect(times.first { abs(source.row(at: $0)[0] - copy.row(at: $0)[0]) > 0.5 } == nil, "seed \(seed)")
    }
    #expect(shortened > 15)
  }

  @Test(arguments: [-0.5, 0, 2])
  func measurementsBecomeKeyframesOnTheirOwnClock(start: Double) throws {
    let times = (0..<200).map { start + Double($0) / 100 }
    let values = times.map { (100 * sin(4 * $0)).rounded() }
    let x = AnimatedProperty("x", base: values[0])
    let motion = try MeasuredMotion(times: times.map(AnimationTime.seconds), values: values)
    let timeline = AnimationTimeline(root: try motion.keyframes(of: x, tolerance: 1))
    let sampler = try timeline.compile()
    #expect(timeline.keyframeCount <= 10, "\(timeline.keyframeCount)")
    #expect(zip(times, values).allSatisfy { $0 < 0 || abs(sampler.value(of: x, at: .seconds($0)) - $1) <= 1 })
    #expect(throws: TimelineError.self) { try motion.keyframes(of: x, tolerance: 0) }
  }

  @Test func aToleranceForPositionsDoesNotEraseAnOpacity() throws {
    let opacity = AnimatedProperty("opacity", base: 0.0)
    let times = (0...40).map { AnimationTime.milliseconds(50) * $0 }
    let values = times.map { min($0.seconds * 4, 1, 8 - $0.seconds * 4) }
    let baked = AnimationTimeline(root: opacity.keyframes(zip(times, values).map { Keyframe($1, at: $0) }))
    let measured = try MeasuredMotion(times: times, values: values).keyframes(of: opacity, tolerance: 2)
    for clip in [try baked.simplified(tolerance: 2).root, measured] { try clip.expect(at: times, values, within: 0.02) }
  }
}
