import Foundation
import Testing

struct FileComparisonTests {
  private let lottie = #"""
    {"fr": 2, "ip": 0, "op": 2, "w": 10, "markers": [{"cm": "M", "tm": 1, "dr": 1}], "layers": [{"nm": "A", "ind": 1, "sc": "#ff0000"}, {"nm": "B", "ind": 2},
      {"nm": "L", "parent": 1, "ks": {"sk": {"k": 0}, "r": {"x": "wiggle(1, 1)", "k": [{"t": 0, "s": [0]}, {"t": 2, "s": [8]}]}},
       "ef": [{"nm": "Tint", "ef": [{"v": {"k": 25}}]}],
       "shapes": [{"ty": "rc", "nm": "R", "s": {"k": [20, 30]}}, {"ty": "fl", "nm": "F", "c": {"k": [1, 0.5, 0]}},
         {"ty": "sh", "nm": "P", "ks": {"k": {"c": false, "v": [[0, 0], [1, 1]], "i": [[0, 0], [0, 0]], "o": [[0, 0], [0, 0]]}}},
         {"ty": "gr", "nm": "G"}, {"ty": "gr", "nm": "H"}]}]}
    """#

  /// A weight that goes from 0 to 1, and a node that is mirrored, turned a quarter about z, and moved.
  private let model = #"""
    {"asset": {"version": "2.0"},
     "nodes": [{"name": "N", "children": [1]}, {"name": "M", "matrix": [0, -2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1]}],
     "buffers": [{"byteLength": 8, "uri": "data:;base64,AAAAAAAAgD8="}], "bufferViews": [{"buffer": 0, "byteLength": 8}],
     "accessors": [{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2}],
     "animations": [{"samplers": [{"input": 0, "output": 0}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]}
    """#

  private func diff(_ text: String, replacing old: String, with new: String) throws -> Sandbox.Outcome {
    let sandbox = try Sandbox()
    try sandbox.write(text, to: "a")
    try sandbox.write(text.replacingOccurrences(of: old, with: new), to: "b")
    return try sandbox.run("timeline-cli diff a b")
  }

  @Test(arguments: [
    ("0.5, 0]", "0.6, 0]", #""L/F/color.g" at frame 0"#), ("[20, 30]", "[20, 31]", #""L/R/size.y""#),
    (#""parent": 1"#, #""parent": 2"#, #""L/parent": "A" in a, "B" in b"#), ("[8]", "[9]", #""L/rotation" at frame 1"#),
    ("(1, 1)", "(2, 1)", #""L/rotation (expression)" is written differently"#),
    (#""w": 10"#, #""w": 11"#, #""width": 10 in a"#),
    ("#ff0000", "#00ff00", #""A/solidColor""#), ("25", "26", #""L/effects/Tint/#0" at frame 0"#),
    (#""c": false"#, #""c": true"#, "L/P/path (closed)"), (#""nm": "G""#, #""nm": "G", "hd": true"#, "L/G/hidden"),
    (#""G"}, {"ty": "gr", "nm": "H""#, #""H"}, {"ty": "gr", "nm": "G""#, "L/shape order"),
    (#""tm": 1"#, #""tm": 0"#, "markers/M"), (#""dr": 1"#, #""dr": 0"#, "markers/M"),
    (#""nm": "F""#, #""nm": "F", "r": 2"#, "L/F/fillRule"),
  ])
  func twoLottieFilesDifferInWhatIsNotAnimatedToo(old: String, new: String, report: String) throws {
    let outcome = try diff(lottie, replacing: old, with: new)
    #expect(outcome.status == 1 && outcome.output.contains(report), "\(outcome.output)")
  }

  @Test(arguments: [
    (#""sk": {"k": 0},"#, ""), ("25", "25.0"), ("#ff0000", "#FF0000"),
    (#""nm": "F""#, #""nm": "F", "r": 1, "hd": false, "ix": 3"#),
  ])
  func anotherWayToWriteTheSameIsNoDifference(old: String, new: String) throws {
    let outcome = try diff(lottie, replacing: old, with: new)
    #expect(outcome.status == 0 && outcome.messages.contains("compared as written, not played"))
  }

  @Test func aTablePinnedWithStillValuesCatchesARecolouring() throws {
    let sandbox = try Sandbox()
    try sandbox.write(lottie, to: "a")
    try sandbox.write(lottie.replacingOccurrences(of: "0.5, 0]", with: "0.6, 0]"), to: "b")
    #expect(try sandbox.run("timeline-cli sample a --still | timeline-cli diff b - --still").status == 1)
    #expect(try sandbox.run("timeline-cli sample a | timeline-cli diff b -").messages.contains("compare with --still"))
  }

  @Test func artworkIsNotExportedAsABlank() throws {
    let sandbox = try Sandbox()
    try sandbox.write(lottie, to: "a")
    for script in ["convert a", "convert a --simplify 1", "convert a | timeline-cli convert -"] {
      let outcome = try sandbox.run("timeline-cli \(script) -o b.lottie.json")
      #expect(
        outcome.status == 1 && outcome.messages.contains("would be lost")
          && !sandbox.fileNames.contains("b.lottie.json"))
    }
    #expect(try sandbox.run(#"timeline-cli convert "$REPOSITORY/Examples/clock.json" -o b.lottie.json"#).status == 0)
    #expect(try sandbox.read("b.lottie.json").contains(#""layers""#))
  }

  @Test func warningsOfOneCauseAreSummedUp() throws {
    let sandbox = try Sandbox()
    let layers = (0..<50).map { #"{"nm": "L\#($0)", "ks": {"r": {"k": 0, "x": "wiggle(1, 1)"}}}"# }
    try sandbox.write(#"{"fr": 1, "ip": 0, "op": 1, "layers": [\#(layers.joined(separator: ","))]}"#, to: "a")
    let lines = try sandbox.run("timeline-cli sample a").messages.split(separator: "\n")
    #expect(lines.count == 4 && lines[3].contains("likewise 47 more"))
    #expect(try sandbox.run("timeline-cli inspect a").messages.contains("L49/rotation"))
    #expect(try sandbox.run("timeline-cli spec a").output.contains("whether it loops cleanly is not known"))
  }

  @Test func twoModelsDifferInTheirRestPosesAndParents() throws {
    #expect(try diff(model, replacing: "5, 6, 7", with: "5, 6, 8").output.contains(#""M/translation.z""#))
    #expect(try diff(model, replacing: "[1]}", with: "[]}").output.contains(#""M/parent": "N" in a, none in b"#))
  }

  @Test func stillPropertiesGetColumnsWhenAskedFor() throws {
    let sandbox = try Sandbox()
    try sandbox.write(lottie, to: "a")
    try sandbox.write(model, to: "m")
    #expect(try sandbox.run("timeline-cli sample a --select L/F/color").messages.contains("add --still"))
    #expect(try sandbox.run("timeline-cli plot a --select L -o a.svg").messages.contains(#"did you mean "L/*"?"#))
    #expect(
      try sandbox.run("timeline-cli sample a --select L/F/color --still --times 0").lines.last == "0,0.0,1.0,0.5,0.0")
    #expect(
      try sandbox.run("timeline-cli sample m --select 'M/*' --still --times 0").lines.last
        == "0,0.0,0.0,0.0,0.707107,0.707107,-2.0,3.0,4.0,5.0,6.0,7.0")
  }
}
