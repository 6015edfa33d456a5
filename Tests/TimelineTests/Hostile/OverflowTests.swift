import Testing
import Timeline

/// Legal numbers whose results a `Double` cannot hold.
@Suite struct OverflowTests {
  private func compiled(_ node: String) throws -> TimelineSampler {
    try AnimationTimeline(sceneText: #"{"properties": {"x": 0}, "timeline": \#(node)}"#).compile()
  }

  private func expectOverflow(_ node: String) {
    let error = thrown(TimelineError.self) { try compiled(node) }
    #expect(error?.message.contains("overflow") == true)
  }

  @Test(arguments: [
    #""to": 1, "duration": 1, "warp": [0, -1, 1, 1], "easing": [5e-324, 1, 1, 1]"#,
    #""to": 1e10, "duration": 1, "warp": [0, -1e3, 1, 1], "easing": [1e-300, 1, 1, 1]"#,
    #""to": 1e300, "duration": 1, "easing": "linear(0, 1e50 50%, 0 50%, 1)""#,
    """
    "warp": [0, 1, 1, 2],
    "keyframes": [{"time": 0, "value": 0}, {"time": 1e6, "value": 0}, {"time": 1000000.000000002, "value": 1e298}]
    """,
  ])
  func aCurveThatCarriesAValueOutOfRangeIsRefused(keys: String) { expectOverflow(#"{"animate": "x", \#(keys)}"#) }

  @Test(arguments: ["linear(1.7e308, -1.7e308)", "linear(0 0%, 1e100 1e-300%)", "linear(0 -1e308%, 1)"])
  func stopsThatOverflowAreRefused(text: String) {
    let error = thrown((any Error).self) { try EasingCurve(parsing: text) }
    #expect(error.map { "\($0)" }?.contains("overflow") == true)
  }

  @Test func aFrameRateHasOneLimitHoweverItIsWritten() throws {
    for text in ["9007198509481986/3", "1000000000001/1", "1000000000001"] {
      #expect(throws: TimelineError.self) { try FrameRate(parsing: text) }
    }
    let fastest = try FrameRate(parsing: "3000000000000/3")
    #expect(try FrameRate(parsing: fastest.description) == fastest)
  }

  @Test func aSteepEasingIsKeptUnderAWarpThatDoesNotExtendIt() throws {
    let sampler = try compiled(
      #"{"animate": "x", "to": 1, "duration": 1, "warp": "ease", "easing": [5e-324, 1, 1, 1]}"#)
    #expect(sampler.row(at: 1) == [1])
  }

  @Test func additionsThatOverflowOnlyTogetherAreRefused() {
    let key = #"{"value": 1e300, "outTangent": 1e300, "inTangent": -1e300}"#
    let node = #"{"animate": "x", "composite": "add", "duration": 9e5, "keyframes": [\#(key), \#(key)]},"#
    expectOverflow(#"{"parallel": [\#(String(repeating: node, count: 1000))]}"#)
  }

  @Test func aVelocityStopsAtTheLargestNumber() throws {
    // Nine of these rise by 9 x 9e305 / 4 within a microsecond, and stay there.
    let keys = #"[{"value": 0, "outTangent": 1e300}, {"value": 0, "inTangent": -1e300}]"#
    let node =
      #"{"animate": "x", "composite": "add", "duration": 9e5, "speed": 1e12, "iterations": 0.5, "keyframes": \#(keys)},"#
    let sampler = try compiled(#"{"parallel": [\#(String(repeating: node, count: 9))]}"#)
    #expect(sampler.velocityRow(at: 0) == [.greatestFiniteMagnitude])
  }
}
