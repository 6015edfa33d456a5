import ComponentScenes
import Testing
import Timeline

struct SideMenuTests {
  @Test func theHighlightFadesInOnTheSpotTravelsAndFadesOut() throws {
    let run = try record(
      "side-menu", linearSecond,
      inputs:
        #"{"time": 0, "select": 2}, {"time": 0.5, "select": 0}, {"time": 2, "select": 0}, {"time": 2.5, "select": 1}"#)
    run.expect(["highlight.y": 184, "highlight.opacity": 0.25, "selected": 2], at: 0.25)
    run.expect(["highlight.y": 158, "highlight.opacity": 0.75], at: 0.75)
    run.expect(["highlight.y": 80, "highlight.opacity": 0.75, "selected": -1], at: 2.25)
    run.expect(["highlight.y": 132, "highlight.opacity": 0.75], at: 3)
  }

  @Test func theOldSchemeChosenMidFlightShrinksTheNewOneAway() throws {
    let run = try record(
      "side-menu", linearSecond,
      inputs:
        #"{"time": 0, "scheme": "light"}, {"time": 1, "scheme": "dark"}, {"time": 1.2, "scheme": "dark"}, {"time": 1.5, "scheme": "light"}"#
    )
    #expect(run.log == ["1.0 start scheme-0", "1.5 cancel scheme-0", "1.5 start scheme-1", "2.5 finish scheme-1"])
    run.expect(["background.y": 520, "background.radius": 22, "outgoing.visible": 1, "background.dark": 1], at: 1)
    run.expect(["background.y": 390, "outgoing.visible": 1, "background.dark": 1], at: 2)
    run.expect(["outgoing.visible": 1], at: 2.499)
    run.expect(["background.y": 0, "background.height": 600, "outgoing.visible": 0, "background.dark": 0], at: 2.5)
  }

  @Test func aShrinkingSchemeGrowsAgainFromWhereItIs() throws {
    let run = try record(
      "side-menu", linearSecond,
      inputs:
        #"{"time": 0, "scheme": "dark"}, {"time": 0.5, "scheme": "light"}, {"time": 1, "scheme": "dark"}, {"time": 2, "scheme": "light"}"#
    )
    #expect(run.log.suffix(5).prefix(3) == ["1.0 cancel scheme-1", "1.0 start scheme-2", "2.0 finish scheme-2"])
    run.expect(["background.y": 195, "outgoing.visible": 1, "background.dark": 1], at: 1.5)
    run.expect(["background.y": 520, "outgoing.visible": 1, "background.dark": 0], at: 2)
  }
}
