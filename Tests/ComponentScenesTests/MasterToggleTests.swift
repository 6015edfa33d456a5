import Testing
import Timeline

@testable import ComponentScenes

struct MasterToggleTests {
  /// Walks the tree of taps on copies of the value, and looks at what each tap's clip would do.
  @Test func theRulesHoldForEverySequenceOfUpToSixTaps() throws {
    let start = try MasterToggle()
    let (switches, screen) = (start.options + [start.master], PropertyValues(TimelinePlayer().makeScope()))
    var visited = 0
    func explore(_ toggle: MasterToggle, _ before: [Bool], taps: [Int]) throws {
      guard taps.count < 6 else { return }
      for tap in 0...3 {
        var (toggle, after) = (toggle, before)
        if tap == 3 { after = before.map { _ in !before[3] } } else { after[tap].toggle() }
        after[3] = after[0] && after[1] && after[2]
        let clip = try toggle.respond(to: tap == 3 ? .tapMaster : .tapOption(tap), showing: screen)
        let sampler = try AnimationTimeline(root: try #require(clip)).compile()
        let obeys = switches.indices.allSatisfy { index in
          let control = switches[index]
          guard after[index] != before[index] else { return sampler.columns(of: control.knob.definition) == nil }
          return sampler.columns(of: control.knob.definition) != nil
            && sampler.value(of: control.isOn, at: 0) == after[index]
            && sampler.value(of: control.knob, at: 0.35) == (after[index] ? 1 : 0)
        }
        #expect(obeys, "\(taps + [tap])")
        visited += 1
        try explore(toggle, after, taps: taps + [tap])
      }
    }
    try explore(start, [false, false, false, false], taps: [])
    #expect(visited == 5460)
  }

  @Test func aGroupThatIsPartlyTakenOverCancelsWhenTheRestHaveEnded() throws {
    let run = try record(
      "master-toggle", linearSecond, inputs: #"{"time": 0, "tap": "master"}, {"time": 0.5, "tap": 1}"#)
    #expect(run.log == ["0.0 start change-0", "0.5 start change-1", "1.0 cancel change-0", "1.5 finish change-1"])
    run.expect(["option0.knob": 0.75, "option1.knob": 0.375, "master.knob": 0.375, "master.on": 0], at: 0.75)
  }

  @Test func theMasterIsOnOnlyIfThereAreOptionsAndAllAreOn() throws {
    try record("master-toggle", #""on": [2, 0, 1, 1]"#).expect(["master.on": 1, "master.knob": 1], at: 0)
    try record("master-toggle", #""on": [0, 0, 0]"#).expect(["master.on": 0], at: 0)
    let empty = try record("master-toggle", #""options": []"#, inputs: #"{"time": 1, "tap": "master"}"#)
    empty.expect(["master.on": 0, "master.knob": 0], at: 2)
    #expect(empty.log == ["1.0 start change-0", "1.0 finish change-0"])
  }

  @Test func aThousandOptionsMoveTogether() throws {
    let options = #""options": \#((0..<1000).map(String.init)), "#
    let run = try record("master-toggle", options + linearSecond, inputs: #"{"time": 0, "tap": "master"}"#)
    run.expect(["option0.knob": 0.5, "option999.knob": 0.5, "master.knob": 0.5], at: 0.5)
    #expect(run.layers(at: 0)["options"]?.sublayers.count == 1000)
  }

  @Test func underReducedMotionTheKnobJumpsAndTheTrackStillFades() throws {
    let toggle = try MasterToggle()
    let run = try ComponentRecording(toggle, inputs: [TimedInput(.tapMaster, at: 0)], motion: .reduced)
    let green = (toggle.parameters.onColor.green + toggle.parameters.offColor.green) / 2
    run.expect(["master.knob": 1, "master.track.g": green], at: 0.175)
  }
}
