import Foundation
import Testing
import Timeline

@Suite struct SceneReaderTests {
  private func scene(_ node: String, properties: String = #""x": 0, "v": [0, 0]"#) -> String {
    "{\"properties\": {\(properties)},\n\"timeline\": \(node)}"
  }

  @Test(arguments: [
    (#"{"animate": "x", "to": 1, ^"durration": 1}"#, #"did you mean "duration"?"#),
    (#"{"animate": "x", "to": 1, ^"sprng": "bouncy"}"#, #"did you mean "spring"?"#),
    (#"{^"sequnce": []}"#, #"did you mean "sequence"?"#),
    (#"{"animate": "x", "to": 1, "duration": 1, "easing": ^"ease-ot"}"#, #"did you mean "ease-out"?"#),
    (#"{"animate": "x", "to": 1, "duration": 1, "easing": ^[2, 0, 1, 1]}"#, "x"),
    (#"{"animate": "x", "to": 1, "duration": 1, "easing": ^"hold"}"#, "only keyframes"),
    (#"{"animate": "x", "to": 1, "duration": ^-1}"#, "0 or more"),
    (#"{"animate": "x", "to": 1, "duration": ^"0,5"}"#, "comma"),
    (#"{"animate": "x", "to": ^"1,5", "duration": 1}"#, "decimal comma"),
    (#"{"animate": "x", "to": ^1e999, "duration": 1}"#, "overflows"),
    (#"{"animate": "v", "to": ^[1, 2, 3], "duration": 1}"#, "give it 2"),
    (#"^{"animate": "x", "to": 1}"#, #"needs "duration""#),
    (#"^{"set": "x"}"#, #"needs "to""#),
    (#"{"animate": "x", "to": 1, "spring": "bouncy", ^"duration": 1}"#, "its own length"),
    (#"{"animate": "x", "to": 1, "spring": ^{"bounce": 0.2, "mass": 1}}"#, "mixes two forms"),
    (#"{"animate": "x", "keyframes": [{"time": 1, "value": 0}, {"time": ^0.5, "value": 1}]}"#, "order of time"),
    (#"{"animate": "x", "keyframes": [^{"time": 1}]}"#, #"needs "value""#),
    (#"{"pause": ^4e9}"#, "100 years"),
    (#"{"pause": 1, "speed": ^0}"#, "above 0"),
    (#"{"pause": 1, "fill": ^"forward"}"#, #"did you mean "forwards"?"#),
    (#"{"pause": 1, ^"marker": "m"}"#, "one thing"),
    (#"{"sequence": [], ^"stagger": 1}"#, "parallel"),
    (#"^[{"pause": 1}]"#, "sequence"),
    (#"{"parallel": [{"pause": 1}, ^{"pause": 1, "at": "nobody.end"}]}"#, "nobody"),
  ])
  func aFaultInANodeIsReportedAtItsPlace(node: String, cause: String) {
    expectError(in: scene(node), saying: cause)
  }

  @Test(arguments: [
    (#"{"future": 1, "version": ^2}"#, "version 2"), (#"^{"name": "a"}"#, #"needs "timeline""#), ("^[]", "a scene"),
    (#"{"fps": ^0, "timeline": {"pause": 1}}"#, "frame rate"),
    (#"{"properties": {"c": ^"purpel"}, "timeline": {"pause": 1}}"#, #""purple""#),
    (#"{"properties": {"p": ^{"type": "point", "value": [1]}}, "timeline": {"pause": 1}}"#, "give it 2"),
    (#"{"properties": {^"time": 0}, "timeline": {"pause": 1}}"#, "two columns"),
    ("{\"properties\": {\"\u{E9}\": 0,\n^\"e\u{301}\": 1}, \"timeline\": {\"pause\": 1}}", "twice"),
  ])
  func aFaultAtTheTopIsReportedAtItsPlace(text: String, cause: String) {
    expectError(in: text, saying: cause)
  }

  @Test func looseSpellingsMeanTheSameAsStrictOnes() throws {
    let strict =
      #"{"animate": "x", "to": 2, "duration": 0.2, "easing": "ease-in-out", "direction": "alternate-reverse", "iterations": 3}"#
    let loose =
      #"{"iterations": " 3", "direction": " ALTERNATE_reverse", "comment": [], "easing": "easeInOut ", "duration": "200 MS", "to": "2", "animate": "x",}"#
    #expect(
      try AnimationTimeline(sceneText: scene(strict)).fingerprint()
        == AnimationTimeline(sceneText: scene(loose)).fingerprint())
  }

  @Test(
    arguments: [
      ("0.5", 0.5), (#""250ms""#, 0.25), (#""beat-1""#, 3), (#""beat-1+0.5""#, 3.5), (#""a.b.end""#, 2),
      (#""a.b.START + 200ms""#, 1.2), (#""a.b.end-1e-1""#, 1.9), (#""c.end""#, 4), (#""2nd""#, 5),
    ] as [(String, Double)])
  func referencesAllowDotsAndDashesInIds(reference: String, seconds: Double) throws {
    let nodes = """
      {"parallel": [{"marker": "here", "at": \(reference)}, {"id": "a.b", "pause": 1, "delay": 1},
        {"marker": "beat-1", "at": 3}, {"marker": "c.end", "at": 4}, {"marker": "2nd", "at": 5}]}
      """
    let events = try AnimationTimeline(sceneText: scene(nodes)).compile().events(in: 0...9)
    #expect(events.first { $0.id == "here" }?.time == .seconds(seconds))
  }

  @Test(
    arguments: [
      (#""at": 2"#, 3), (#""at": 2, "delay": 0.5"#, 3.5), (#""delay": 0.5, "at": 2"#, 3.5),
      (#""at": 2, "id": "a""#, 3), (#""id": "a", "at": "2s""#, 3), (#""at": 2, "speed": 2"#, 2.5),
      (#""speed": 2, "at": 2"#, 2.5), (#""at": 2, "speed": 2, "delay": 1"#, 3.5),
    ] as [(String, Double)])
  func atHoldsBesideOtherTimingKeysInAnyOrder(keys: String, end: Double) throws {
    let nodes = #"{"sequence": [{"pause": 0.25}, {"animate": "x", "to": 1, "duration": 1, \#(keys)}]}"#
    #expect(try AnimationTimeline(sceneText: scene(nodes)).compile().duration == .seconds(end))
  }

  @Test func anUndeclaredPropertyTakesItsTypeFromItsValues() throws {
    let nodes = """
      {"parallel": [{"animate": "p", "decay": {}, "at": 1}, {"animate": "p", "from": [1, 2], "to": [3, 4], "duration": 1},
        {"animate": "c", "from": "red", "to": [0, 0, 1], "duration": 1},
        {"animate": "a", "from": {"type": "angle", "value": 350}, "to": 30, "duration": 1}]}
      """
    let sampler = try AnimationTimeline(sceneText: scene(nodes, properties: #""comment": true"#)).compile()
    #expect(
      try FrameTable(sampler, rows: .times([0.5])).text
        == "frame,time,a,c.r,c.g,c.b,c.a,comment,p.0,p.1\n0,0.5,10.0,0.5,0.0,0.5,1.0,1,2.0,3.0\n")
  }

  @Test func theDeepestNestingIsReadAndWrittenOnASmallStack() async {
    func nested(_ depth: Int) -> String {
      let leaf = #"{"animate": "v", "keyframes": [{"time": 1, "value": [1, 2], "easing": [[0, 0, 0.5, 1], "ease"]}]}"#
      return scene(String(repeating: #"{"sequence": ["#, count: depth) + leaf + String(repeating: "]}", count: depth))
    }
    let (deepest, tooDeep) = (nested(128), nested(129))
    let survives = await withCheckedContinuation { continuation in
      let thread = Thread {
        let copy = try? AnimationTimeline(sceneText: AnimationTimeline(sceneText: deepest).sceneText())
        continuation.resume(returning: copy != nil)
      }
      thread.stackSize = 512 << 10
      thread.start()
    }
    #expect(survives)
    #expect(
      thrown(TimelineError.self) { try AnimationTimeline(sceneText: tooDeep) }?.message.contains("128") == true
    )
  }
}
