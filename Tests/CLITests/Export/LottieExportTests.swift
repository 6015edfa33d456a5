import Foundation
import Testing
import Timeline

@testable import timeline_cli

/// That other players draw the files as we read them is checked by `.ci/check_lottie.py`.
@Suite struct LottieExportTests {
  private func export(
    _ timeline: AnimationTimeline, within tolerance: Double = 0.1, in window: ClosedRange<AnimationTime>? = nil
  ) throws -> LottieExport {
    let sampler = try timeline.compile()
    return try LottieExport(
      timeline, sampler: sampler, from: window?.lowerBound ?? 0, to: window?.upperBound, rate: FrameRate(frames: 30),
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
      [{"t": 15, "s": [0], "o": {"x": 0.2, "y": -0.4}, "i": {"x": 0, "y": 1}}, {"t": 45, "s": [90], "h": 1}, {"t": 60, "s": [10], "h": 1}]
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
    let tilted = try scene(#"{"pause": 1}"#, objects: #""a": {"type": "layer", "size": [9, 9], "rotationX": 30}"#)
    #expect(throws: TimelineError.self) { try self.export(tilted) }
    #expect(throws: TimelineError.self) { try self.export(AnimationTimeline { Clip.pause(1) }) }
  }

  private func file(_ export: LottieExport) throws -> [String: Any] {
    try #require(try JSONSerialization.jsonObject(with: Data(export.text.utf8)) as? [String: Any])
  }

  @Test func theLastFrameThatPlayersShowHasTheEndState() throws {
    let export = try export(scene(#"{"animate": "a/opacity", "to": 0, "duration": 0.25}"#))
    #expect(try file(export)["op"] as? Double == 9 && keyframes("o", in: export).last?["t"] as? Double == 7.5)
  }

  @Test func anEndlessSceneGivesOnePeriodOfItsSteadyState() throws {
    func loops(_ first: Double, _ second: Double) throws -> AnimationTimeline {
      try scene(
        #"""
        {"parallel": [{"animate": "a/opacity", "from": 0, "to": 1, "duration": 0.5},
          {"animate": "a/x", "to": 9, "duration": \#(first), "delay": 0.1, "iterations": "infinite", "direction": "alternate"},
          {"animate": "a/rotation", "to": 360, "duration": \#(second), "iterations": "infinite"}]}
        """#)
    }
    for (first, second, period) in [(0.2, 0.6, 1.2), (0.125, 0.25, 0.5), (0.1665, 0.333, 0.333)] {
      let (timeline, text) = (try loops(first, second), try export(loops(first, second)).text)
      let copy = try AnimationFile(text.utf8).timeline
      var (wanted, found) = (try WorldPose(timeline), try WorldPose(copy))
      #expect(abs(try copy.compile().duration.seconds - period) < 1e-6)
      for time in [0.001, 0.13, period - 0.001] {
        try timeline.compile().sample(at: .seconds(20 * period + time), into: &wanted)
        try copy.compile().sample(at: .seconds(time), into: &found)
        let miss =
          try #require(wanted["a"]).applied(to: SIMD3(9, 9, 0)) - #require(found["a"]).applied(to: SIMD3(9, 9, 0))
        #expect(abs(miss.x) + abs(miss.y) < 0.2 && found["a"]?.opacity == 1)
      }
    }
    #expect(thrown(TimelineError.self) { try export(loops(0.5035, 1.013)) }?.message.contains("short enough") == true)
  }

  @Test func groupsBecomeRangesAndEveryNameIsFoundOnTheWeb() throws {
    let export = try export(
      scene(
        #"{"sequence": [{"marker": "3"}, {"pause": 1}, {"id": "in", "parallel": [{"pause": 2}]}, {"marker": "step:2"}]}"#
      ))
    let markers = try #require(try file(export)["markers"] as? [[String: Any]])
    #expect(markers.map { $0["cm"] as? String } == ["3", #"{"name":"3"}"#, "in", "step:2", #"{"name":"step:2"}"#])
    #expect(markers[2]["tm"] as? Double == 30 && markers[2]["dr"] as? Double == 60)
    #expect(try AnimationFile(export.text.utf8).animations.map(\.name) == ["3", "in", "step:2"])
  }

  @Test func aJumpAtTheEndIsTwoFloatsApartAndHeld() throws {
    let node = #"{"sequence": [{"animate": "a/rotation", "to": 90, "duration": 1}, {"set": "a/rotation", "to": 5}]}"#
    let keys = try keyframes("r", in: export(scene(node)))
    let frames = keys.compactMap { $0["t"] as? Double }
    #expect(Float(frames[1]) < Float(frames[2]) && frames[1] > 29.999 && keys[2]["h"] as? Int == 1)
  }

  @Test func curvesThatAndroidWouldTakeForOneAreWrittenApart() throws {
    let timeline = try scene(
      #"""
      {"sequence": [{"animate": "a/rotation", "to": 90, "duration": 1, "easing": [0.2, 0, 0, 1]},
        {"animate": "a/rotation", "to": 0, "duration": 1, "easing": [0, 0, 0.2, 1]}]}
      """#)
    let export = try export(timeline)
    let curves = try keyframes("r", in: export).dropLast().map { key in
      ["o", "i"].flatMap { handle in ["x", "y"].compactMap { (key[handle] as? [String: Double])?[$0] } }
    }
    #expect(curves.count == 3 && Set(curves.map { $0.filter { $0 != 0 } }).count == 3)
    let copy = try AnimationFile(export.text.utf8).timeline.compile()
    let rotation = try copy.property("a/rotation", as: Double.self)
    for time in [1.01, 1.2, 1.5, 1.9] {
      let expected = 90 - 90 * EasingCurve.cubicBezier(0, 0, 0.2, 1).value(at: time - 1)
      #expect(abs(copy.value(of: rotation, at: .seconds(time)) - expected) < 1e-3)
    }
  }

  @Test func coloursAreWithinTheToleranceWhenMixedInLinearLightToo() throws {
    let objects = ##""a": {"size": [9, 9], "color": "#000000"}"##
    let export = try export(scene(##"{"animate": "a/color", "to": "#ffffff", "duration": 1}"##, objects: objects))
    let shapes = (try file(export)["layers"] as? [[String: Any]])?.first?["shapes"] as? [[String: Any]]
    let keys = try #require((shapes?.last?["c"] as? [String: Any])?["k"] as? [[String: Any]])
    let reds = keys.compactMap { ($0["s"] as? [Double])?.first }
    func light(_ channel: Double) -> Double {
      channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4)
    }
    for (from, to) in zip(reds, reds.dropFirst()) {
      #expect((light(from) + light(to)) / 2 <= light((from + to) / 2 + 0.002))
    }
    #expect(reds.first == 0 && reds.last == 1 && reds.count < 40)
  }

  @Test func aSkewIsWrittenAsTurnsAndAStretch() throws {
    let objects = #"""
      "a": {"type": "layer", "size": [9, 9], "position": [30, 40, 0], "anchor": [2, 3, 0], "scale": [150, 80, 100],
        "rotation": 20, "skew": -25, "skewAxis": 35}, "b": {"type": "layer", "parent": "a", "size": [9, 9], "position": [9, 0, 0]}
      """#
    let timeline = try scene(#"{"animate": "a/skew", "to": 40, "duration": 1}"#, objects: objects)
    let text = try export(timeline, within: 0.01).text
    let copy = try AnimationFile(text.utf8).timeline
    var (wanted, found) = (try WorldPose(timeline), try WorldPose(copy))
    for time in [0, 0.3, 0.385, 1] as [AnimationTime] {
      try timeline.compile().sample(at: time, into: &wanted)
      try copy.compile().sample(at: time, into: &found)
      let miss =
        try #require(wanted["b"]).applied(to: SIMD3(9, 9, 0)) - #require(found["b"]).applied(to: SIMD3(9, 9, 0))
      #expect(abs(miss.x) + abs(miss.y) < 0.03, "\(miss) at \(time)")
    }
    #expect(!text.contains(#""sk""#))
  }
}
