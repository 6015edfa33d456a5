import Foundation
import Testing
import Timeline

@Suite struct LottieWorldTests {
  private let ramp = LottieText.ramp

  /// Also checks that the world survives being written as a scene.
  private func timeline(_ layers: String, extra: String = "") throws -> AnimationTimeline {
    let timeline = try AnimationFile(LottieText.file(layers, extra: extra).utf8).timeline
    #expect(try AnimationTimeline(sceneText: timeline.sceneText()).worldRow(at: 0.37) == timeline.worldRow(at: 0.37))
    return timeline
  }

  @Test func aParentCarriesButOnlyAPrecompFades() throws {
    let layers = #"""
      {"nm": "P", "ty": 0, "refId": "a", "parent": 9, "ks": {"p": {"k": [5, 0]}, "o": {"k": 50}, "s": {"k": [200]}}},
      {"nm": "Null", "ind": 9, "hd": true, "st": 3, "ks": {"r": {"k": [{"t": 0, "s": [0]}, {"t": 10, "s": [90]}]}, "o": {"k": 0}}},
      {"nm": "Orphan", "parent": 77, "ks": {"p": {"k": [1, 2]}}}
      """#
    let assets =
      #""assets": [{"id": "a", "layers": [{"nm": "C", "ks": {"p": {"k": [10, 1]}, "a": {"k": [1, 0]}, "o": {"k": 300}}}]}]"#
    let scene = try timeline(layers, extra: assets)
    #expect(try scene.world("P/C", "a b c d tx ty x y opacity", at: 1) == [0, 2, -1, 0, -1, 23, -1, 25, 0.5])
    #expect(try scene.world("Orphan", "x y", at: 1) == [1, 2])
    #expect(try scene.compile().columnNames.filter { !$0.hasSuffix("visible") } == ["Null/rotation"])
  }

  @Test func depthShowsOnlyUnderATurnOutOfThePlane() throws {
    let child = #"{"nm": "C", "parent": 1, "ks": {"p": {"k": [{"t": 0, "s": [0, 0, 0]}, {"t": 10, "s": [0, 0, 10]}]}}}"#
    let tilted = try timeline(child + #", {"ind": 1, "ks": {"ry": {"k": 90}}}"#)
    #expect(try tilted.world("C", "x y", at: 0.5) == [5, 0])
    #expect(
      try !timeline(child + #", {"ind": 1, "ks": {"ry": {"k": 0}}}"#).compile().columnNames.contains("C/position.z"))
  }

  @Test func autoOrientHeadsAlongTheWayAndKeepsItsEndsHeadings() throws {
    let keys =
      #"{"k": [{"t": 5, "s": [0, 0]}, {"t": 10, "s": [0, 9]}, {"t": 15, "s": [0, 9]}, {"t": 20, "s": [-9, 9]}]}"#
    let scene = try timeline(#"{"nm": "L", "ao": 1, "ks": {"p": \#(keys)}}"#)
    expectNumbers(
      try [0, 0.7, 1.2, 1.7, 3].flatMap { try scene.world("L", "a b", at: $0) }, [0, 1, 0, 1, 1, 0, -1, 0, -1, 0])
    let split = try timeline(#"{"nm": "L", "ao": 1, "ks": {"p": {"s": true, "x": \#(ramp), "y": \#(ramp)}}}"#)
    expectNumbers(try split.world("L", "a b", at: 2), [sqrt(0.5), sqrt(0.5)])
  }

  @Test func onlyTheColumnsThatNeedWhatIsLeftOutAreMissing() throws {
    let driven = #"{"k": 1, "x": "time"}"#
    let layers = #"""
      {"nm": "Turn", "ind": 1, "ks": {"r": \#(driven)}}, {"nm": "Child", "parent": 1}, {"nm": "Move", "ks": {"p": \#(driven)}},
      {"nm": "Fade", "ks": {"o": \#(driven)}}, {"nm": "Tumble", "ks": {"or": \#(ramp)}}, {"nm": "Deep", "ddd": 1}, {"nm": "Eye", "ty": 13}
      """#
    let scene = try timeline(layers)
    let columns = try SceneColumns(scene.compile(), withWorldOf: scene)
    let worlds = columns.properties.filter { $0.name.hasSuffix("/world") }
    #expect(
      worlds.map { $0.kind.componentNames.joined(separator: " ") } == [
        "x y opacity", "opacity", "a b c d opacity", "a b c d tx ty x y", "x y opacity", "opacity", "opacity",
      ])
    #expect(
      columns.warnings.contains {
        $0.message.hasPrefix(#""Child/world" has .a "#) && $0.message.hasSuffix(#""Turn/rotation""#)
      })
  }

  @Test func aCycleSpoilsTheWorldButNotTheKeyframes() throws {
    let text = LottieText.file(
      #"{"nm": "A", "ind": 1, "parent": 2, "ks": {"r": \#(ramp)}}, {"nm": "B", "ind": 2, "parent": 1}"#)
    let sample = try LottieText.sample(text)
    #expect(try sample.values(of: "A/rotation", at: [0.5]) == [50])
    let error = thrown(TimelineError.self) { try WorldPose(sample.file.timeline) }
    #expect(error?.message.contains(#"cycle: "A" -> "B" -> "A""#) == true && error?.location?.line == 1)
  }

  @Test func effectsAndDashesHaveColumnsThatOldTablesMayLack() throws {
    let tint = #"{"nm": "Tint", "ty": 2, "v": {"k": [{"t": 0, "s": [0, 0, 1, 1]}, {"t": 10, "s": [1, 0, 0, 1]}]}}"#
    let layer = #"""
      {"nm": "L", "ef": [{"nm": "Blur", "ef": [{"nm": "Size", "v": \#(ramp)}, {"nm": "Still", "v": {"k": 1}}, {"nm": "More", "ef": [\#(tint)]}]}],
       "shapes": [{"ty": "st", "nm": "S", "d": [{"nm": "dash", "v": {"k": 2}}, {"nm": "offset", "v": \#(ramp)}]}]}
      """#
    let sample = try LottieText.sample(LottieText.file(layer))
    let names = [
      "effects/Blur/Size", "effects/Blur/More/Tint.r", "effects/Blur/More/Tint.g", "effects/Blur/More/Tint.b",
      "S/dashes/offset",
    ]
    #expect(sample.columns == ["L/visible"] + names.map { "L/" + $0 } && sample.warned.isEmpty)
    expectNumbers(sample.row(at: 0.25), [1, 25, 0.25, 0, 0.75, 25])
  }

  @Test func aShearedMatrixIsKeptWholeAndAGLTFCycleIsNamed() throws {
    let arm = try RepositoryFiles.text("Examples/imports/arm.gltf")
    let hand = #""name": "Hand", "translation": [1, 0, 0]"#
    let sheared = arm.replacingOccurrences(
      of: hand, with: #""name": "Hand", "matrix": [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]"#)
    let scene = try AnimationTimeline(sceneText: AnimationFile(sheared.utf8, animation: "Wave").timeline.sceneText())
    #expect(try scene.world("Hand", "x y m21 m22", at: 0) == [4, 1, 2, 1])
    let looped = try AnimationFile(arm.replacingOccurrences(of: hand, with: #""children": [0]"#).utf8)
    let error = thrown(TimelineError.self) { try ObjectTree(looped.timeline) }
    #expect(error?.message.contains("cycle") == true)
  }
}
