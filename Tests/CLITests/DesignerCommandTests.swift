import Foundation
import Testing

@Suite(.serialized) struct DesignerCommandTests {
  private let onboarding = #""$REPOSITORY/Examples/onboarding.json""#
  private let recording = #""$REPOSITORY/Examples/sheet-recording.csv""#

  @Test func specTakesItsFormatFromTheFileAndItsNamesFromTheTokens() throws {
    let outcome = try Sandbox().run(
      """
      timeline-cli spec \(onboarding) --tokens "$REPOSITORY/Examples/brand.tokens.json" --select 'row3/opacity' -o s.csv
      cat s.csv
      """)
    #expect(
      outcome.lines == ["property,start,duration,from,to,easing,repeat", "row3/opacity,0.38,0.32,0,1,standard,1"],
      "\(outcome)")
    #expect(outcome.messages.contains("does not loop cleanly"))
  }

  @Test func diffSpeaksOfMovements() throws {
    let sandbox = try Sandbox()
    try sandbox.write(
      #"{"properties": {"x": 0}, "timeline": {"animate": "x", "to": 10, "duration": 1, "delay": "50ms", "easing": "ease"}}"#,
      to: "late.json")
    let outcome = try sandbox.run("timeline-cli diff ramp.json late.json")
    #expect(outcome.status == 1)
    #expect(
      outcome.lines.contains(#"in late.json, "x" at 0 s starts 50 ms later; uses ease instead of linear"#), "\(outcome)"
    )
  }

  @Test(arguments: ["fit --column y", "fit --column Y", "convert --simplify 2"])
  func aRecordingBecomesASceneThatFollowsIt(command: String) throws {
    let outcome = try Sandbox().run(
      """
      set -e
      sed 's/,/;/; s/\\./,/; 5s/;.*/;/; 9s/;.*/;lost/; 1s/$/;notes/; 2,$s/$/;take 2/' \(recording) > european.csv
      timeline-cli \(command) european.csv -o scene.json
      timeline-cli diff scene.json \(recording) --tolerance 2
      """)
    #expect(
      outcome.status == 0 && outcome.output.contains("dampingRatio 0.72") == command.hasPrefix("fit"), "\(outcome)")
  }

  @Test func exportedLottieReadsBackAsTheSameWorld() throws {
    let outcome = try Sandbox().run(
      """
      set -e
      timeline-cli convert "$REPOSITORY/Examples/clock.json" --format lottie --tolerance 0.05 -o clock.json
      timeline-cli diff "$REPOSITORY/Examples/clock.json" clock.json --world --select '*/world.*[xy]' --tolerance 0.05
      """)
    #expect(outcome.status == 0 && outcome.messages.contains("text, which would need a font"), "\(outcome)")
  }

  @Test(arguments: [
    ("fit /dev/null", 1, "empty"), ("fit <(echo time,y)", 1, "empty"),
    ("fit <(printf 'time,y\\n0,1\\n1,2')", 1, "too few rows"),
    ("fit <(echo time,y; seq -f %g,4 9)", 1, "constant"), ("fit ramp.json", 1, "not a table"),
    ("fit <(printf 'time,a,b\\n0,1,2')", 2, "--column"),
    ("fit <(printf 'time,top\\n0,1') --column tpo", 2, "did you mean"),
    ("fit <(printf 'time,y\\n0,1\\n1,3 px')", 1, ":3:3: error: \"3 px\" under"),
    ("convert ramp.json --format lottie", 1, "no objects"), ("convert ramp.json -o a.lottie", 2, "archive"),
    ("convert ramp.json --fps 30", 2, "only to Lottie"), ("convert ramp.json --simplify 0", 2, "not a tolerance"),
    ("convert \"$REPOSITORY/Examples/toast-12fps.csv\"", 2, "--simplify"),
    ("spec ramp.json --format html", 2, "not a format"),
    ("sample ramp.json --tokens absent.json", 1, "absent.json"),
  ])
  func troubleNamesItsCause(arguments: String, status: Int32, cause: String) throws {
    let outcome = try Sandbox().run("timeline-cli " + arguments)
    #expect(outcome.status == status && outcome.output.isEmpty && outcome.messages.contains(cause), "\(outcome)")
  }
}
