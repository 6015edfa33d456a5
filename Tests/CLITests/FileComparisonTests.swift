import Foundation
import Testing

struct FileComparisonTests {
  private let lottie = #"""
    {"fr": 2, "ip": 0, "op": 2, "w": 10, "layers": [{"nm": "A", "ind": 1, "sc": "#ff0000"}, {"nm": "B", "ind": 2},
      {"nm": "L", "parent": 1, "ks": {"sk": {"k": 0}, "r": {"x": "wiggle(1, 1)", "k": [{"t": 0, "s": [0]}, {"t": 2, "s": [8]}]}},
       "ef": [{"nm": "Tint", "ef": [{"v": {"k": 25}}]}],
       "shapes": [{"ty": "rc", "nm": "R", "s": {"k": [20, 30]}}, {"ty": "fl", "nm": "F", "c": {"k": [1, 0.5, 0]}}]}]}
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
  ])
  func twoLottieFilesDifferInWhatIsNotAnimatedToo(old: String, new: String, report: String) throws {
    let outcome = try diff(lottie, replacing: old, with: new)
    #expect(outcome.status == 1 && outcome.output.contains(report), "\(outcome.output)")
  }

  @Test(arguments: [(#""sk": {"k": 0},"#, ""), ("25", "25.0"), ("#ff0000", "#FF0000")])
  func anotherWayToWriteTheSameIsNoDifference(old: String, new: String) throws {
    let outcome = try diff(lottie, replacing: old, with: new)
    #expect(outcome.status == 0 && outcome.messages.contains("images, fonts and markers are not compared"))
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
    #expect(try sandbox.run("timeline-cli sample a --select L/F/color --still --times 0").lines.last == "0,0,1,0.5,0")
    #expect(
      try sandbox.run("timeline-cli sample m --select 'M/*' --still --times 0").lines.last
        == "0,0,0,0,0.707107,0.707107,-2,3,4,5,6,7")
  }
}
