import Testing
import Timeline

struct LottieStructureTests {
  private let ramp = LottieText.ramp

  @Test func namesAreMadeUniqueWithinTheirArray() throws {
    let layers =
      #"{"nm": "Dot"}, {"nm": "a/b"}, {}, {"nm": "Dot"}, {"nm": ""}, {"nm": "Dot#0"}, {"nm": "c/d"}, {"nm": "c_d"}"#
    let names = ["Dot#0#0", "a_b", "#2", "Dot#3", "#4", "Dot#0", "c_d#6", "c_d#7"]
    #expect(try LottieText.sample(LottieText.file(layers)).columns == names.map { $0 + "/visible" })
  }

  @Test(arguments: [
    ("tr", "a p s rz rx ry o sk sa q", "anchor position scale rotation rotationX rotationY opacity skew skewAxis q"),
    ("rc", "p s r", "position size radius"), ("rd", "r", "radius"), ("sr", "p r or pt", "position rotation or pt"),
    ("gs", "o w s e h a", "opacity width start end h a"), ("tm", "s e o", "start end offset"),
    ("rp", "c o", "copies offset"), ("zz", "s r", "s r"),
  ])
  func aKeyIsNamedByItsOwner(type: String, keys: String, names: String) throws {
    let members = keys.split(separator: " ").map { #""\#($0)": \#(ramp)"# }.joined(separator: ",")
    let group = #"{"ty": "gr", "nm": "G", "it": [{"ty": "\#(type)", "nm": "S", \#(members)}]}"#
    let sample = try LottieText.sample(LottieText.file(#"{"nm": "L", "shapes": [\#(group)]}"#))
    #expect(
      Array(sample.columns.dropFirst()) == names.split(separator: " ").map { (type == "tr" ? "L/G/" : "L/G/S/") + $0 })
  }

  @Test func masksRepeatersAndSplitPositionsAreFound() throws {
    let layer = #"""
      {"nm": "L", "ks": {"p": {"s": true, "x": \#(ramp), "y": {"k": 3}, "z": \#(ramp)}},
       "masksProperties": [{"nm": "M", "o": \#(ramp), "x": \#(ramp)}],
       "shapes": [{"ty": "rp", "nm": "R", "tr": {"r": \#(ramp), "so": \#(ramp)}}]}
      """#
    let names = ["visible", "position.x", "masks/M/opacity", "masks/M/x", "R/rotation", "R/so"]
    let sample = try LottieText.sample(LottieText.file(layer))
    #expect(sample.columns == names.map { "L/" + $0 })
    #expect(sample.warned.isEmpty)
  }

  @Test func whatCannotBeSampledIsNamedAndHasNoColumn() throws {
    let layers = #"""
      {"nm": "L", "ao": 1, "ks": {"o": {"k": 1, "x": "time"}, "or": \#(ramp), "s": {"sid": "size"},
                                  "p": {"s": true, "x": {"k": 0, "x": "time"}, "y": {"k": 0}}},
       "ef": [{"nm": "Still", "ef": [{"v": {"k": 1}}]}, {"nm": "Blur", "ef": [{"nm": "r", "v": {"k": 1, "x": "time"}}]}],
       "sy": [{"nm": "Glow", "o": \#(ramp)}], "t": {"a": [{"a": {"o": \#(ramp)}}]}},
      {"nm": "P", "ty": 0, "refId": "a", "tm": {"k": 0, "x": "loopOut()"}}, {"nm": "Lost", "ty": 0, "refId": "b"}
      """#
    let sample = try LottieText.sample(LottieText.file(layers, extra: #""assets": [{"id": "a", "layers": [{}]}]"#))
    let parts = [
      "opacity", "orientation", "scale", "position.x", "effects/Blur/r", "styles/Glow", "text", "auto-orient",
    ]
    #expect(sample.warned == parts.map { "L/" + $0 } + ["P/timeRemap", "P", "Lost"])
    #expect(sample.columns == ["L/visible", "P/visible", "Lost/visible"])
  }

  @Test(arguments: [
    (#"{"k": [{"t": 8, "s": []}]}"#, "L/position"),
    (#"{"s": true, "x": {"k": [{"t": 8, "s": []}]}, "y": {"k": 0}}"#, "L/position.x"),
  ]) func autoOrientIsLeftOutWithAPositionWhoseOnlyKeyframeIsDamaged(position: String, name: String) throws {
    let sample = try LottieText.sample(
      LottieText.file(#"{"nm": "L", "ao": 1, "ks": {"p": \#(position), "o": \#(ramp)}}"#))
    #expect(sample.warned == [name, "L/auto-orient"])
    #expect(sample.columns.contains("L/opacity"))
  }

  @Test func timeRunsFromTheInPointToTheOutPointAndALayersStartMovesNothing() throws {
    let layers = #"""
      {"nm": "L", "st": 3, "sr": 2, "ip": 6, "op": 8, "ks": {"o": \#(ramp)}}, {"nm": "H", "hd": true, "ks": {"o": \#(ramp)}}
      """#
    let sample = try LottieText.sample(LottieText.file(layers, range: #""ip": 4, "op": 9"#))
    #expect(sample.sampler.duration == 0.5)
    #expect(sample.file.timeline.frameRate?.framesPerSecond == 10)
    let times = [0, 0.2, 0.399, 0.4, 2]
    #expect(try sample.values(of: "L/opacity", at: times) == [40, 60, 79.9, 80, 90])
    #expect(try sample.values(of: "L/visible", at: times) == [0, 1, 1, 0, 0])
    #expect(try sample.values(of: "H/opacity", at: [0.2]) + sample.values(of: "H/visible", at: [0.2]) == [60, 0])
  }

  @Test func aMarkerIsAnEventAndCanBePlayedAlone() throws {
    let markers = #"""
      "markers": [{"cm": "In\r", "tm": 2, "dr": 4}, {"cm": "timeline", "tm": 5}, {"cm": "x", "tm": 8}, {"cm": "x", "tm": 99}]
      """#
    let text = LottieText.file(#"{"nm": "L", "ks": {"o": \#(ramp)}}"#, extra: markers)
    let whole = try LottieText.sample(text)
    #expect(whole.file.animations.map(\.name) == ["In\r", "timeline#1", "x#2", "x#3"])
    #expect(whole.sampler.events(in: 0.1...3.9).map(\.time) == [0.2, 0.5, 0.8])
    let part = try LottieText.sample(text, marker: "in")
    #expect(try part.values(of: "L/opacity", at: [0, 0.1, 1]) == [20, 30, 60])
    #expect(part.sampler.events(in: 0.1...9).map(\.time) == [0.3, 0.4])
    #expect(try LottieText.sample(text, marker: "2").values(of: "L/opacity", at: [0, 1]) == [80, 80])
    #expect(importFailure { try AnimationFile(text.utf8, animation: "x") }.contains(#"choose from "x#2", "x#3""#))
    #expect(importFailure { try AnimationFile(text.utf8, animation: "Out") }.contains(#"no marker "Out""#))
  }

  @Test(arguments: [
    (#"{"layers": [], "ip": 0, "op": 1}"#, #"no "fr""#),
    (#"{"layers": [], "fr": 0, "ip": 0, "op": 1}"#, "not a frame rate"),
    (#"{"layers": [], "fr": 1, "ip": 2, "op": 1}"#, "before"),
    (#"{"layers": [], "fr": 1, "ip": 0, "op": 1e300}"#, "100 years"),
    (LottieText.file(#"{"ks": {"o": {"k": [{"t": 1e300, "s": 0}]}}}"#), "100 years"),
    (LottieText.file(#"{"ks": {"o": {"k": [{"t": 0, "s": 1e305}]}}}"#), "overflows"),
    ("PK\u{3}\u{4}", "truncated"),
  ])
  func aBadFileIsRefusedWithItsCause(text: String, cause: String) {
    #expect(importFailure { try AnimationFile(text.utf8) }.contains(cause))
  }

  @Test func aSceneIsReadAsOne() throws {
    let scene = #"{"timeline": {"pause": 1}}"#.utf8
    #expect(try AnimationFile(scene).format == .scene)
    #expect(importFailure { try AnimationFile(scene, animation: "Walk") }.contains("cannot be chosen"))
  }

  @Test(arguments: [nil, "Part"]) func theLastFrameHoldsWhenTheFileOrAMarkerEnds(marker: String?) throws {
    let layers = #"""
      {"nm": "A", "op": 20, "ks": {"o": {"k": [{"t": 0, "s": [7], "h": 1}, {"t": 20, "s": [0]}]}, "r": \#(ramp)}},
      {"nm": "B", "op": 19.5}, {"nm": "C", "op": 19}, {"nm": "D", "ip": 20}
      """#
    let text = LottieText.file(
      layers, range: #""ip": 0, "op": \#(marker == nil ? 20 : 40)"#,
      extra: #""markers": [{"cm": "Part", "tm": 0, "dr": 20}]"#)
    let sample = try LottieText.sample(text, marker: marker)
    #expect(sample.row(at: 1.975) == [1, 7, 100, 0, 0, 0])
    #expect(sample.row(at: 2) + sample.row(at: 9) == [1, 7, 100, 1, 0, 0, 1, 7, 100, 1, 0, 0])
  }

  @Test(arguments: [#"{\r\"name\":\"shut\"\r}"#, #"loop: 1\r\nname: shut"#, "shut"])
  func aMarkersNameMayLieInsideItsComment(comment: String) throws {
    let text = LottieText.file(
      "", extra: #""markers": [{"cm": "a", "tm": 0}, {"cm": "\#(comment)", "tm": 5, "dr": 5}]"#)
    #expect(try LottieText.sample(text).file.animations.map(\.name) == ["a", "shut"])
    #expect(try LottieText.sample(text, marker: "shut").sampler.duration == 0.5)
  }

  @Test func aSlotHasTheFilesValueOrElseThePropertysOwn() throws {
    let layer =
      #"{"nm": "L", "ks": {"o": {"sid": "a", "k": 3}, "r": {"sid": "b", "k": [{"t": 0, "s": [8]}]}, "sk": {"sid": "c", "k": 1}}}"#
    let sample = try LottieText.sample(LottieText.file(layer, extra: #""slots": {"a": {"p": \#(ramp)}}"#))
    #expect(sample.row(at: 0.5) == [1, 50, 8] && sample.warned.isEmpty)
  }

  @Test func stillTextIsNoFaultAndTheLastOfARepeatedKeyCounts() throws {
    let layer =
      #"{"nm": "K", "nm": "L", "t": {"d": {"k": [{"t": 0, "s": {"t": "Hi"}}]}}, "ks": {"o": \#(ramp), "o": {"k": [{"t": 0, "s": 4}]}}}"#
    let sample = try LottieText.sample(LottieText.file(layer))
    #expect(sample.columns == ["L/visible", "L/opacity"] && sample.row(at: 0.5) == [1, 4] && sample.warned.isEmpty)
    #expect(
      importFailure { try AnimationFile(#"{"timeline": {"pause": 1, "pause": 2}}"#.utf8) }.contains("duplicate key"))
  }
}
