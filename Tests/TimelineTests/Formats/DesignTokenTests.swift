import Testing
import Timeline

@Suite struct DesignTokenTests {
  private func tokens(_ text: String) throws -> DesignTokens { try DesignTokens(text.utf8, fileName: "t") }

  private func failure(_ read: () throws -> Any) -> String {
    thrown(TimelineError.self) { _ = try read() }?.description ?? ""
  }

  @Test func aTokenStandsForItsValueAnywhere() throws {
    let named = #"""
      {"tokens": {"fast": "200ms", "alias": "{fast}", "curve": {"soft": [0.2, 0, 0, 1]}, "far": 40, "blue": "#0a84ff",
        "lively": {"duration": 0.4, "bounce": 0.2}},
      "objects": {"a": {"position": ["{far}", 2], "color": "{blue}", "comment": "{no token}"}},
      "timeline": {"sequence": [{"animate": "a/x", "to": "{far}", "duration": "{alias}", "easing": "{curve.soft}"},
        {"id": "not {fast}", "animate": "a/y", "to": 3, "spring": "{lively}"}]}}
      """#
    let plain = #"""
      {"objects": {"a": {"position": [40, 2], "color": "#0a84ff"}},
      "timeline": {"sequence": [{"animate": "a/x", "to": 40, "duration": 0.2, "easing": [0.2, 0, 0, 1]},
        {"id": "not {fast}", "animate": "a/y", "to": 3, "spring": {"duration": 0.4, "bounce": 0.2}}]}}
      """#
    #expect(try AnimationTimeline(sceneText: named).fingerprint() == AnimationTimeline(sceneText: plain).fingerprint())
  }

  @Test func bracesAreTextInASceneWithoutTokens() throws {
    let sampler = try AnimationTimeline(sceneText: #"{"properties": {"{x}": 0}, "timeline": {"set": "{x}", "to": 1}}"#)
      .compile()
    #expect(sampler.columnNames == ["{x}"])
  }

  @Test func aFileWinsOverTheSceneAndItsAliasesFollow() throws {
    let scene = #"{"tokens": {"base": 1, "wait": "{base}"}, "timeline": {"pause": "{wait}"}}"#
    let file = try tokens(#"{"base": {"$type": "Time", "$value": {"value": 250, "unit": "ms"}}}"#)
    let theme = try tokens(#"{"base": {"$type": "duration", "$value": "3s"}}"#)
    #expect(try AnimationTimeline(scene: scene.utf8, tokens: file).compile().duration == 0.25)
    #expect(try AnimationTimeline(scene: scene.utf8, tokens: file.overridden(by: theme)).compile().duration == 3)
  }

  @Test func theFormatsGroupsTypesAndReferencesAreFollowed() throws {
    let file = try tokens(
      #"""
      {"$description": "d", "time": {"$type": "duration", "$root": {"$value": {"value": 1.5, "unit": "s"}},
          "inner": {"short": {"$value": {"value": 80, "unit": "ms"}, "$extensions": {"x": {"$value": "{no}"}}}}},
        "slow": {"$extends": "{time}", "own": {"$value": "{time.$root}"}},
        "gap": {"$type": "dimension", "a/b": {"$value": {"value": 0.5, "unit": "rem"}}, "old": {"$value": "12px"}},
        "ease": {"$type": "cubicBezier", "$value": [0.5, 0, "{half}", 1]},
        "half": {"$type": "number", "$value": {"$ref": "#/gap/a~1b/$value/value"}},
        "whole": {"$ref": "#/gap/old"},
        "font": {"$type": "typography", "$value": {"fontFamily": "{missing}"}}}
      """#)
    #expect(
      try [file.time(named: "time.$root"), file.time(named: "slow.own"), file.time(named: "slow.inner.short")] == [
        1.5, 1.5, 0.08,
      ])
    #expect(
      try [file.number(named: "gap.a/b"), file.number(named: "half"), file.number(named: "whole")] == [8, 0.5, 12])
    #expect(try file.easing(named: "ease") == .cubicBezier(0.5, 0, 0.5, 1))
    #expect(
      try AnimationTimeline(scene: #"{"timeline": {"pause": "{slow.own}"}}"#.utf8, tokens: file).compile().duration
        == 1.5)
  }

  /// Chromium gives these for the same colours as `color(from ... srgb r g b)`.
  @Test(arguments: [
    ("srgb", "0.2, 0.4, 0.6", [0.2, 0.4, 0.6]),
    ("srgb-linear", "0.2, 0.4, 0.6", [0.4845, 0.6652, 0.7978]),
    ("display-p3", "0.3, 0.5, 0.7", [0.2252, 0.5064, 0.7178]),
    ("a98-rgb", "0.4, 0.5, 0.7", [0.3484, 0.5039, 0.7128]),
    ("prophoto-rgb", "0.4, 0.45, 0.6", [0.3419, 0.5346, 0.6838]),
    ("rec2020", "0.4, 0.5, 0.6", [0.3625, 0.5561, 0.6501]),
    ("xyz-d65", "0.2, 0.25, 0.4", [0.2814, 0.5765, 0.6523]),
    ("xyz-d50", "0.2, 0.25, 0.3", [0.3041, 0.5779, 0.649]),
    ("hsl", "210, 60, 40", [0.16, 0.4, 0.64]),
    ("hwb", "\"none\", 20, 30", [0.7, 0.2, 0.2]),
    ("lab", "50, 20, -30", [0.5211, 0.4237, 0.6685]),
    ("lch", "50, 30, 200", [0.1148, 0.5194, 0.531]),
    ("oklab", "0.6, 0.05, -0.1", [0.5294, 0.4435, 0.7329]),
    ("oklch", "0.7, 0.1, 150", [0.4361, 0.6906, 0.4908]),
  ])
  func aColorMayBeInAnySpace(space: String, components: String, expected: [Double]) throws {
    let value = #"{"colorSpace": "\#(space)", "components": [\#(components)], "alpha": 0.5}"#
    let color = try tokens(#"{"c": {"$type": "color", "$value": \#(value)}}"#).color(named: "c")
    #expect(zip([color.red, color.green, color.blue], expected).allSatisfy { abs($0 - $1) < 5e-4 }, "\(color)")
    #expect(color.alpha == 0.5)
  }

  @Test(arguments: [
    (#""a": ^"{a}""#, #""{a}""#, "refers to itself"),
    (#""a": "{b}", "b": [^"{a}"]"#, "1", #"cycle: "a" -> "b" -> "a""#),
    (#""fast": 1"#, #"^"{fats}""#, #"unknown token "fats"; did you mean "fast"?"#),
    (#""a": ^"{gone}""#, #""{a}""#, #"unknown token "gone""#),
    (#""wide": [1, 2, 3]"#, #"^"{wide}""#, #"(in the value of the token "wide")"#),
    (#""long": 1234.5678"#, #""{long}", "delay": "{long}", "speed": ^0"#, "above 0"),
  ])
  func aFaultIsNamedWhereItIsWritten(tokens: String, pause: String, cause: String) {
    expectError(in: "{\"tokens\": {\(tokens)},\n\"timeline\": {\"pause\": \(pause)}}", saying: cause)
  }

  @Test(arguments: [
    (#"{"a": {"$type": "duration", "$value": 200}}"#, "t:1:7: error: in the token \"a\", expected a duration"),
    (#"{"a": {"short": "200ms"}}"#, "is a group of tokens"),
    (#"{"a": {"$value": {"$ref": "other.json#/b"}}}"#, "t:1:27: error: expected a pointer"),
    (#"{"a": {"$type": "cubicBezier", "$value": [0, 0, 1, 1]}}"#, "does not suit"),
    (#"{"a": {"$extends": "{b}"}, "b": {"$extends": "{a}"}, "c": 1}"#, "is a group"), ("[1]", "t:1:1: error: "),
  ])
  func aFaultInAFileNamesItsCause(file: String, cause: String) {
    let message = failure { try tokens(file).time(named: "a") }
    #expect(message.contains(cause), "\(message)")
  }

  @Test func longChainsAreFollowedAndDoublingIsRefused() throws {
    func file(_ count: Int, _ value: (String) -> String) throws -> DesignTokens {
      let members = (0..<count).map { #""t\#($0)": {"$value": \#(value(#""{t\#($0 + 1)}""#))},"# }
      return try tokens(#"{\#(members.joined()) "t\#(count)": {"$value": 7}}"#)
    }
    #expect(try file(5000) { $0 }.number(named: "t0") == 7)
    #expect(failure { try file(60) { "[\($0), \($0)]" }.number(named: "t0") }.contains("limit of 16 MB"))
  }

  private func fade(taking name: String, from file: String) throws -> AnimationTimeline {
    let scene = #"{"timeline": {"animate": "x", "from": 0, "to": 1, "duration": "{\#(name)}"}}"#
    return try AnimationTimeline(scene: scene.utf8, tokens: DesignTokens(file.utf8))
  }

  @Test(arguments: [
    ("a.duration", #"{"a": {"$type": "transition", "$value": {"duration": {"value": 250, "unit": "ms"}}}}"#),
    ("b.delay", #"{"t": {"$value": "250ms"}, "a": {"$value": {"delay": "{t}"}}, "b": {"$value": "{a}"}}"#),
    (
      "a",
      #"{"z": {"a": {"value": "{b}"}}, "y": {"a": {"value": "9s"}, "b": {"value": "250ms"}}, "$metadata": {"tokenSetOrder": ["y", "z"]}}"#
    ),
    ("b", #"{"a": {"value": "0.25s", "type": "time"}, "b": {"value": "{a.value}"}}"#),
    ("a", #"{"a": {"value": 250, "unit": "ms"}}"#), ("a", #"{"a": {"$type": "number", "$value": 0.25}}"#),
    ("a.value", #"{"a": {"value": {"$value": "250ms"}}}"#),
  ])
  func aDurationIsFoundInEveryToolsFile(name: String, file: String) throws {
    let timeline = try fade(taking: name, from: file)
    #expect(try timeline.compile().duration == 0.25 && timeline.warnings.isEmpty)
  }

  @Test(arguments: [
    ("a", #"{"a": {"$type": "number", "$value": 200}}"#, "with no unit"),
    ("a", #"{"a": {"value": "200"}}"#, "with no unit"),
    ("a", #"{"a": {"$value": "{b}"}, "b": {"$type": "dimension", "$value": "2px"}}"#, "is a dimension"),
    ("b.t", #"{"a": {"$type": "duration"}, "b": {"$extends": "{a}", "t": {"$value": 2}}}"#, "with the unit ms or s"),
    ("b.t", #"{"base": {}, "b": {"$extends": "{bsae}", "t": {"$value": "1s"}}}"#, #"no group; did you mean "base"?"#),
    ("a", #"{"$description": "none yet"}"#, "has no tokens"), ("a", "{a: {$value: '1s'}}", "JSON5"),
  ])
  func whatIsNoDurationIsRefused(name: String, file: String, cause: String) {
    do {
      Issue.record("it lasts \(try fade(taking: name, from: file).compile().duration)")
    } catch {
      #expect("\(error)".contains(cause), "\(error)")
    }
  }

  @Test func aFileThatTheSceneTakesNothingFromIsNamed() throws {
    let scene = #"{"tokens": {"fast": 20, "slide": {"pause": "{n}"}}, "timeline": {"pause": "{fast}"}}"#
    let tokens = try DesignTokens(#"{"motion": {"fast": {"$value": "1s"}}, "n": 200}"#.utf8)
    let timeline = try AnimationTimeline(scene: scene.utf8, tokens: tokens)
    #expect(try timeline.compile().duration == 20 && timeline.warnings.first?.message.contains("uses no token") == true)
    let nested = #"{"tokens": {"slide": {"pause": "{n}"}}, "timeline": "{slide}"}"#
    #expect(throws: TimelineError.self) { try AnimationTimeline(scene: nested.utf8, tokens: tokens) }
    #expect(throws: TimelineError.self) { try tokens.time(named: "n") }
  }
}
