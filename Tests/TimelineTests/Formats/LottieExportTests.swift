import Foundation
import Testing
import Timeline

/// That other players draw the files as we read them is checked by `.ci/check_lottie.py`.
@Suite struct LottieExportTests {
  private func export(
    _ timeline: AnimationTimeline, within tolerance: Double = 0.1, in window: ClosedRange<AnimationTime>? = nil
  ) throws -> LottieExport {
    let sampler = try timeline.compile()
    return try LottieExport(
      timeline, sampler: sampler, in: window ?? 0...sampler.duration, rate: FrameRate(frames: 30),
      stage: AnimatedSize(width: 200, height: 200), tolerance: .absolute(tolerance))
  }

  private func scene(_ node: String, objects: String = #""a": {"size": [40, 20]}"#) throws -> AnimationTimeline {
    try AnimationTimeline(sceneText: #"{"objects": {\#(objects)}, "timeline": \#(node)}"#)
  }

  /// The keyframes of one key of the top layer's transform.
  private func keyframes(_ key: String, in export: LottieExport) throws -> [NSDictionary] {
    let file = try JSONSerialization.jsonObject(with: Data(export.text.utf8)) as? [String: Any]
    let transform = (file?["layers"] as? [[String: Any]])?.first?["ks"] as? [String: [String: Any]]
    return try #require(transform?[key]?["k"] as? [NSDictionary])
  }

  @Test func beziersAndHoldsStayAsTheyAre() throws {
    let export = try export(
      scene(
        #"""
        {"sequence": [{"animate": "a/rotation", "to": 90, "duration": 1, "delay": 0.5, "easing": [0.2, -0.4, 0, 1]},
          {"pause": 0.5}, {"set": "a/rotation", "to": 10}, {"pause": 1}]}
        """#))
    let expected = #"""
      [{"t": 15, "s": [0], "o": {"x": 0.2, "y": -0.4}, "i": {"x": 0, "y": 1}}, {"t": 45, "s": [90], "h": 1}, {"t": 60, "s": [10]}]
      """#
    #expect(
      try keyframes("r", in: export) == JSONSerialization.jsonObject(with: Data(expected.utf8)) as? [NSDictionary])
    #expect(export.warnings.isEmpty)
  }

  @Test func aSpringTakesFewKeysAndMoreForALowerTolerance() throws {
    let timeline = try scene(#"{"animate": "a/x", "to": 100, "spring": "bouncy"}"#)
    let counts = try [0.5, 0.01].map { try keyframes("p", in: export(timeline, within: $0)).count }
    #expect(counts[0] <= 4 && counts[0] < counts[1] && counts[1] <= 12, "\(counts)")
  }

  @Test func randomScenesReadBackWithinTheTolerance() throws {
    let easings = ["linear", "ease-in-out", "ease-out-bounce", "ease-in-back", "steps(3)"]
    let objects =
      #""a": {"size": [40, 20], "anchor": [9, 3]}, "b": {"parent": "a", "position": [60, 5], "size": [9, 9]}"#
    for seed in SeededRandom.seeds(12) {
      var random = SeededRandom(seed: seed)
      let nodes = (0..<5).map { _ in
        let (key, size) = random.pick([
          ("x", 99.0), ("y", 99), ("rotation", 200), ("scale", 2), ("scaleY", 2), ("opacity", 1),
        ])
        let pacing = random.pick([
          #""spring": {"bounce": \#(random.number(0, 0.6))}"#,
          #""duration": 0.4, "easing": "\#(random.pick(easings))""#,
          #""duration": 0.3, "iterations": 2.5, "direction": "\#(random.pick(["normal", "alternate"]))""#,
        ])
        return
          #"{"animate": "\#(random.pick(["a", "b"]))/\#(key)", "to": \#(random.number(0, size)), "at": \#(random.number(0, 0.6)), \#(pacing)}"#
      }
      let timeline = try scene(#"{"parallel": [\#(nodes.joined(separator: ","))]}"#, objects: objects)
      let start: AnimationTime = random.chance(0.3) ? 0.2 : 0
      let copy = try AnimationFile(export(timeline, in: start...1.5).text.utf8).timeline
      var (wanted, found) = (try WorldPose(timeline), try WorldPose(copy))
      let (source, result) = (try timeline.compile(), try copy.compile())
      for _ in 0..<100 {
        let time = AnimationTime.seconds(random.number(0, 1.3))
        source.sample(at: start + time, into: &wanted)
        result.sample(at: time, into: &found)
        for name in ["a", "b"] {
          let (mine, theirs) = (try #require(wanted[name]), try #require(found[name]))
          let miss = mine.applied(to: SIMD3(9, 9, 0)) - theirs.applied(to: SIMD3(9, 9, 0))
          #expect(
            max(abs(miss.x), abs(miss.y)) <= 0.1 && abs(mine.opacity - theirs.opacity) <= 0.001,
            "seed \(seed): \(name) at \(time)")
        }
      }
    }
  }

  @Test func whatIsLeftOutIsNamedAndNamesStayText() throws {
    let name = #"</script>\"é"#
    let export = try export(
      scene(
        #"{"animate": "loose", "from": 0, "to": 1, "duration": 1}"#,
        objects: #""\#(name)": {"size": [9, 9], "text": "Hi"}"#))
    #expect(
      export.warnings.map(\.message).joined().contains(
        #"no key of an object ("loose")left out of the Lottie file: text"#))
    #expect(!export.text.contains("<") && export.text.contains(#""\u003c/script>\"é""#))
    #expect(throws: TimelineError.self) { try self.export(AnimationTimeline { Clip.pause(1) }) }
  }
}
