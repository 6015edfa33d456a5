import ComponentScenes
import Testing
import Timeline

struct ShimmerTests {
  @Test func aChangeWithNothingToMoveFinishesAtOnce() throws {
    let run = try record(
      "shimmer", #""value": 1"#,
      inputs:
        #"{"time": 1, "value": 7}, {"time": 2, "value": 0}, {"time": 2, "value": 1}, {"time": 4, "value": 0.01, "duration": 0}"#
    )
    #expect(
      run.log == [
        "1.0 start progress-0", "1.0 finish progress-0", "2.0 start progress-1", "2.0 cancel progress-1",
        "2.0 start progress-2", "2.0 finish progress-2", "4.0 start progress-3", "4.0 finish progress-3",
      ])
    run.expect(["mask.width": 299, "glare.width": 296], at: 3)
    run.expect(["mask.width": 2, "glare.width": 0, "shimmer.width": 0], at: 4)
  }

  @Test func anInputAtTheVeryEndLetsTheLastOneFinish() throws {
    let run = try record("shimmer", inputs: #"{"time": 1, "value": 0}, {"time": 0, "value": 1}"#)
    #expect(
      run.log == ["0.0 start progress-0", "1.0 finish progress-0", "1.0 start progress-1", "2.0 finish progress-1"])
  }

  @Test func theLoopCutsOffAFadeThatOutlastsThePause() throws {
    let run = try record("shimmer", #""sweep": 1, "fade": 2, "pause": 1"#)
    run.expect(["shimmer.opacity": 0.75, "shimmer.locations.0": 0], at: 86401.5)
    run.expect(["shimmer.opacity": 1, "shimmer.locations.0": -1], at: 86402)
    try record("shimmer", #""fade": 0"#).expect(["shimmer.opacity": 0], at: 1.5)
  }

  @Test func theLayersFollowTheBorder() throws {
    let bar = try record("shimmer", #""value": 0.5, "borderWidth": 2"#).layers(at: 0)
    #expect(bar["fill"]?.mask == .rect(AnimatedRect(x: 1, y: 1, width: 148, height: 18), cornerRadius: 4))
    #expect(bar["fill"]?.sublayers.map(\.name) == ["shimmer", "glare"])
    #expect(bar["fill"]?["glare"]?.frame == AnimatedRect(x: 2.5, y: 1, width: 145, height: 9))
  }
}
