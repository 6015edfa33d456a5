import ComponentScenes
import Testing
import Timeline

/// The snippets of the components page, word for word, with what each is said to do.
@Suite struct ComponentGuideTests {
  @Test func everySnippetIsCompiledHere() throws {
    let snippets = try RepositoryFiles.snippets(of: "docs/components.md")
    #expect(!snippets.isEmpty)
    for snippet in snippets { #expect(snippet.isCompiled, "\(snippet.text)") }
  }

  @Test func aLiveRunAndARecordingAgree() throws {
    var parameters = SliderSnap.Parameters()
    parameters.segments = ["S", "M", "L"]
    let slider = try SliderSnap(parameters)

    // Live: advance the player, send inputs, and draw.
    let live = try LiveComponent(slider)
    live.player.advance(to: 0.2)
    try live.send(.drag(70))
    live.player.advance(to: 0.3)
    let picture = live.layers

    // Known beforehand: any time can be read, in any order.
    let run = try ComponentRecording(slider, inputs: [TimedInput(.drag(70), at: 0.2)])
    let x = run.sampler.value(of: slider.sliderX, at: 0.3)
    #expect(picture == run.layers(at: 0.3))
    #expect(x > 2 && x < 72)
  }
}
