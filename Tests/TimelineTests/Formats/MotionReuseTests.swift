import Foundation
import Testing
import Timeline

@Suite struct MotionReuseTests {
  private static let fade = #""fade": {"id": "go", "animate": "opacity", "from": 0, "to": 1, "duration": 1}"#

  private func scene(_ node: String, motions: String = fade, objects: String = #""row": {"count": 11}"#) -> String {
    "{\"objects\": {\(objects)},\n\"motions\": {\(motions)},\n\"timeline\": \(node)}"
  }

  /// The second at which each node with an id starts.
  private func starts(_ text: String) throws -> [String: Double] {
    let events = try AnimationTimeline(sceneText: text).compile().events(in: 0...100)
    return Dictionary(uniqueKeysWithValues: events.filter { $0.kind == .start }.map { ($0.id, $0.time.seconds) })
  }

  @Test func aUseIsItsCopiesWrittenOut() throws {
    let motions = #"""
      "pop": {"sequence": [{"id": "up", "animate": "y", "to": -8, "spring": "snappy"}, {"marker": "top"},
        {"animate": "x", "to": 5, "duration": 0.3, "at": "up.end-0.1", "until": "top+0.1", "after": "cue"}]}
      """#
    let copies = ["a", "b"].map {
      """
      {"sequence": [{"id": "\($0)/up", "animate": "\($0)/y", "to": -8, "spring": "snappy"}, {"marker": "\($0)/top"},
        {"animate": "\($0)/x", "to": 5, "duration": 0.3, "at": "\($0)/up.end-0.1", "until": "\($0)/top+0.1", "after": "cue"}]}
      """
    }
    let tables = try [#""use": "pop", "on": ["a", "b"]"#, #""parallel": [\#(copies[0]), \#(copies[1])]"#].map { keys in
      let node = #"{"parallel": [{"id": "cue", "pause": 0.9}, {\#(keys), "stagger": 0.2, "delay": 0.1, "speed": 2}]}"#
      return try AnimationTimeline(sceneText: scene(node, motions: motions, objects: #""a": {}, "b": {}"#))
        .fingerprint()
    }
    #expect(tables[0] == tables[1] && tables[0].contains("b/top"))
  }

  @Test(arguments: [
    ("start", 4, [0.0, 1, 2, 3]), ("end", 4, [3, 2, 1, 0]), ("center", 4, [1, 0, 0, 1]),
    ("center", 5, [2, 1, 0, 1, 2]),
    ("center", 1, [0]), ("start", 11, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
  ])
  func aStaggerGoesFromItsOriginInNaturalOrder(origin: String, count: Int, expected: [Double]) throws {
    let node = #"{"use": "fade", "on": "row*", "stagger": 1, "staggerFrom": "\#(origin)"}"#
    let text = scene(node, objects: #""row": {"count": \#(count)}"#)
    let rewritten = try AnimationTimeline(sceneText: text).sceneText()
    for found in try [starts(text), starts(rewritten)] { #expect((1...count).map { found["row\($0)/go"] } == expected) }
  }

  @Test func aMotionInsideAnotherGetsBothTargets() throws {
    let text = scene(
      #"{"use": "card", "on": ["a", "b"], "stagger": 2}"#,
      motions: Self.fade + #", "card": {"use": "fade", "on": "part*", "stagger": 0.5}"#,
      objects: #""a": {}, "b": {}, "a/part": {"count": 2}, "b/part": {"count": 1}"#)
    #expect(try starts(text) == ["timeline": 0, "a/part1/go": 0, "a/part2/go": 0.5, "b/part1/go": 2])
  }

  @Test func theBuilderDoesTheSame() throws {
    let rows = (1...3).map { AnimatedObject("row\($0)") }
    let built = AnimationTimeline(objects: rows) {
      Clip.parallel(on: rows, stagger: 0.25) { $0[.opacity].tween(from: 0, to: 1, duration: 1).id("go") }
        .staggered(from: .end)
    }
    let node = #"{"use": "fade", "on": "row*", "stagger": 0.25, "staggerFrom": "end"}"#
    let read = try AnimationTimeline(sceneText: scene(node, objects: #""row": {"count": 3}"#))
    #expect(try built.fingerprint() == read.fingerprint())
    #expect(throws: TimelineError.self) { try AnimationTimeline { Clip.pause(1).staggered(from: .end) }.compile() }
  }

  @Test(arguments: [
    (#"{"use": ^"fde"}"#, #"did you mean "fade"?"#), (#"{"use": "fade", "on": ^"col*"}"#, "matches no object"),
    (#"{"use": "fade", "on": ^"row"}"#, #"did you mean "row*"?"#), (#"{"use": "fade", "on": ^[]}"#, "lists nothing"),
    (#"{"use": "fade", "on": ^3}"#, "a pattern"), (#"{"use": "fade", "staggerFrom": ^"middle"}"#, "center"),
    (#"{"sequence": [], ^"staggerFrom": "end"}"#, "only a parallel group"), (#"{"pause": ^"12f"}"#, #""fps""#),
    (#"{"set": "row1/x", "to": 1, ^"on": "row*"}"#, #"only a "use""#),
  ])
  func aFaultyUseIsNamedWhereItIsWritten(node: String, cause: String) { expectError(in: scene(node), saying: cause) }

  @Test(arguments: [
    (#""m": {"animate": "x", "to": 1, ^"durration": 1}"#, #"(in "m", used on "row1" on line 3)"#),
    (#""m": {"animate": "position", "to": ^[1, 2, 3], "duration": 1}"#, "give it 2"),
    (#""m": {"use": "n"}, "n": {"sequence": [{"use": ^"m"}]}"#, #"cycle: "m" -> "n" -> "m""#),
    (#""m": {"pause": 1}, "unused": {"use": ^"unused"}"#, "cycle"),
  ])
  func aFaultyMotionIsNamedWhereItIsWritten(motions: String, cause: String) {
    expectError(in: scene(#"{"use": "m", "on": "row*"}"#, motions: motions), saying: cause)
  }

  @Test(arguments: [#"{"parallel": [{"use": "NEXT"}, {"use": "NEXT"}]}"#, #"{"use": "NEXT", "on": ["a", "b"]}"#])
  func motionsThatDoubleSixtyTimesAreRefused(body: String) {
    let motions = (0..<60).map { #""m\#($0)": "# + body.replacingOccurrences(of: "NEXT", with: "m\($0 + 1)") }
    let text = scene(#"{"use": ^"m0"}"#, motions: motions.joined(separator: ", ") + #", "m60": {"pause": 1}"#)
    expectError(in: text, saying: "past the limit")
  }

  @Test func aListedTargetThatIsNoObjectGetsAWarning() throws {
    let timeline = try AnimationTimeline(sceneText: scene(#"{"use": "fade", "on": ["row1", "rwo2"]}"#))
    #expect(timeline.warnings.contains { $0.message.contains(#""rwo2" is no object"#) })
  }

  @Test func timesMayCountFramesAndOffsetsPercent() throws {
    func table(_ time: (Int) -> String, offset: String) throws -> String {
      try AnimationTimeline(
        sceneText: """
          {"fps": "30000/1001", "timeline": {"stagger": "\(time(1))", "parallel": [{"id": "wait", "pause": "\(time(12))"},
            {"animate": "x", "at": "wait.end-\(time(2))", "duration": "\(time(45))",
              "keyframes": [{"value": 0}, {"offset": \(offset), "value": 7}, {"value": 1}]}]}}
          """
      ).fingerprint()
    }
    #expect(try table({ "\($0)f" }, offset: #""40%""#) == table({ "\($0 * 23_543_520) ticks" }, offset: "0.4"))
  }

  @Test func aMarkerNamedLikeFramesStaysAMarker() throws {
    let text =
      #"{"fps": 12, "timeline": {"parallel": [{"marker": "12f", "at": 3}, {"id": "a", "pause": 1, "at": "12f"}]}}"#
    #expect(try starts(text)["a"] == 3)
  }
}
