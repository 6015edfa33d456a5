import Foundation
import Testing

@Suite(.serialized) struct HandOffCommandTests {
  @Test func aConvertedSceneAndItsTableEqualTheSource() throws {
    let outcome = try Sandbox().run(
      """
      set -e
      timeline-cli convert "$REPOSITORY/Examples/bottom-sheet.json" -o tidy.json
      timeline-cli diff - tidy.json --velocity --tolerance 0 < "$REPOSITORY/Examples/bottom-sheet.json"
      timeline-cli diff <(cat tidy.json) <(timeline-cli sample tidy.json --fps 29.97 --format ndjson)
      """)
    #expect(outcome.status == 0 && outcome.output.isEmpty, "\(outcome)")
  }

  @Test func diffNamesWhatDiffers() throws {
    let sandbox = try Sandbox()
    try sandbox.write("frame,time,x,y\n0,0,0,0\n1,0.5,5.001,0\n2,1,12,0\n", to: "t.csv")
    let outcome = try sandbox.run("timeline-cli diff ramp.json t.csv")
    #expect(outcome.status == 1)
    #expect(
      outcome.output == """
        ramp.json and t.csv differ
        first: "x" at frame 1 (0.5 s): 5 in ramp.json, 5.001 in t.csv (0.001 apart)
        worst: "x" at frame 2 (1 s): 10 in ramp.json, 12 in t.csv (2 apart)
        1 column missing from ramp.json: "y"
        2 values out of tolerance in 3 rows of 1 column

        """)
    #expect(try sandbox.run("timeline-cli diff ramp.json t.csv --select x --tolerance 2").status == 0)
  }

  @Test(arguments: [
    ("diff ramp.json absent.csv", "absent.csv"), ("diff ramp.json <(echo {)", "error"), ("diff - -", "only one"),
    ("diff ramp.json ramp.json --select z", "matches no column"), ("convert ramp.json -o t.csv", "use sample"),
    ("convert ramp.json --map opacity", "only to CSS"), ("convert ramp.json -o a.css --map 'top: {z}px'", "matches no"),
    ("curve bouncey", "did you mean bouncy?"), ("curve bouncy --duration 1", "its own length"),
  ])
  func troubleHasTheStatus2(arguments: String, advice: String) throws {
    let outcome = try Sandbox().run("timeline-cli " + arguments)
    #expect(outcome.status == 2 && outcome.output.isEmpty && outcome.messages.contains(advice), "\(outcome)")
  }

  @Test func aSpringIsGivenInEveryForm() throws {
    // Its angular frequency is 10 and its damping ratio 0.6, so it peaks at pi / 8 s, by exp(-0.75 pi).
    let sandbox = try Sandbox()
    let command = "timeline-cli curve 'spring(mass: 2, stiffness: 200, damping: 24)'"
    let text = try sandbox.run(command).output
    for part in [
      "duration 0.628319, bounce 0.4", "9.478% at 0.3927 s",
      "spring(dampingRatio = 0.6f, stiffness = 100f, visibilityThreshold = 0.001f)",
      "linear(0, ",
    ] {
      #expect(text.contains(part), "\(text)")
    }
    let json = try JSONSerialization.jsonObject(with: Data(sandbox.run(command + " --format json").output.utf8))
    let overshoot = try #require((json as? [String: Any])?["overshoot"] as? Double)
    #expect(abs(overshoot - exp(-0.75 * .pi)) < 1e-12)
  }

  @Test(arguments: [
    ("ease --duration 300ms", "tween(durationMillis = 300, easing = CubicBezierEasing(0.25f, 0.1f, 0.25f, 1f))"),
    ("ease-out-back", "overshoot       10% at 0.5801 s"), ("'steps(2)'", "animation.keyTimes = [0, 0.5, 0.5, 1, 1]"),
    ("'spring(duration: 1, bounce: -0.5)'", "allowOverDamping: true"),
    ("'spring(duration: 1, bounce: 1)'", "never ends"),
    ("decay", "frictionMultiplier = 0.476667f"),
  ])
  func otherCurvesAreHandedOffToo(arguments: String, part: String) throws {
    let outcome = try Sandbox().run("timeline-cli curve " + arguments)
    #expect(outcome.status == 0 && outcome.output.contains(part), "\(outcome)")
  }

  @Test func theExamplesOfTheirHelpPagesRun() throws {
    let outcome = try Sandbox().run(
      """
      set -e -o pipefail
      ln -s "$REPOSITORY/Examples" Examples
      for command in convert curve diff; do
        timeline-cli $command --help | grep '^  timeline-cli ' | bash -e > /dev/null
      done
      """)
    #expect(outcome.status == 0, "\(outcome)")
  }

  @Test(arguments: ["bouncy", "spring(mass: 3, stiffness: 1000, damping: 500)", "decay"])
  func curveAndScenesReadTheSnippetsThatCurvePrints(curve: String) throws {
    let sandbox = try Sandbox()
    func length(_ output: String) -> Substring? {
      output.split(separator: "\n").first { $0.hasPrefix("length") }?.prefix { $0 != "," }
    }
    let sheet = try sandbox.run("timeline-cli curve '\(curve)'").output
    let snippets = sheet.split(separator: "\n").map { $0.dropFirst(16) }.filter { line in
      [".spring(", "spring(", "exponentialDecay("].contains(where: line.hasPrefix)
    }
    #expect(snippets.count == (curve == "decay" ? 1 : 4))
    for snippet in snippets {
      #expect(length(try sandbox.run("timeline-cli curve '\(snippet)'").output) == length(sheet))
      let motion = curve == "decay" ? #""velocity": 1, "decay""# : #""to": 1, "spring""#
      try sandbox.write(#"{"timeline": {"animate": "x", "from": 0, \#(motion): "\#(snippet)"}}"#, to: "a.json")
      #expect(try sandbox.run("timeline-cli events a.json").status == 0)
    }
    #expect(sheet.contains("to critical damping, which takes 0.506 s") == curve.contains("500"))
  }

  @Test(arguments: [#""response": 0.6283185307179586, "dampingFraction": 1"#, #""stiffness": 100, "dampingRatio": 1"#])
  func aSceneTakesTheSpringKeysOfSwiftUIAndCompose(keys: String) throws {
    let scene = #"{"timeline": {"animate": "x", "from": 0, "to": 1, "spring": {\#(keys)}}}"#
    #expect(try Sandbox().run("echo '\(scene)' | timeline-cli events -").lines.last == "0.924,finish,timeline")
  }
}
