import ComponentScenes
import Testing
import Timeline

/// At a width of 306 each segment is 100 wide, and the slider rests at 2, 105 and 208.
struct SliderSnapTests {
  @Test(arguments: [
    (#"{"time": 0, "drag": 51.5}, {"time": 0, "release": true}"#, 1),
    (#"{"time": 0, "drag": 51.4}, {"time": 0, "release": true}"#, 0),
    (#"{"time": 0, "drag": 1e308}, {"time": 0, "release": true}"#, 2),
    (#"{"time": 0, "tap": 101.5}"#, 1), (#"{"time": 0, "tap": 101.4}"#, 0), (#"{"time": 0, "tap": -1e308}"#, 0),
    (#"{"time": 0, "drag": 200}, {"time": 0.1, "select": 0}, {"time": 0.2, "release": true}"#, 0),
    (#"{"time": 0, "drag": 200}, {"time": 0.1, "resize": 306}, {"time": 0.2, "release": true}"#, 0),
  ])
  func theNearestSegmentIsPickedAndOnlyAChangeIsReported(inputs: String, index: Int) throws {
    let run = try record("slider-snap", #""width": 306"#, inputs: inputs)
    run.expect(["selected": Double(index), "slider.x": Double(2 + 103 * index)], at: 9)
    #expect(run.log == (index == 0 ? [] : ["0.0 marker selection-0"]))
  }

  @Test func aResizeStopsTheSliderAtItsNewRest() throws {
    let run = try record("slider-snap", inputs: #"{"time": 0, "select": 2}, {"time": 0.1, "resize": 306}"#)
    run.expect(["slider.x": 208, "slider.width": 96, "slider.height": 36], at: 0.1)
    #expect(run.size.width == 343 && run.layers(at: 0.1).frame.width == 306)
  }

  @Test func aDragPastTheEndDoesNotStallATween() throws {
    let run = try record(
      "slider-snap", #""width": 306, "# + linearSecond, inputs: #"{"time": 0, "drag": 300}, {"time": 0.5, "drag": 400}"#
    )
    run.expect(["slider.x": 156.5, "selected": 0], at: 0.75)
  }

  @Test func oneSegmentNeverMoves() throws {
    let run = try record(
      "slider-snap", #""segments": ["Only"]"#,
      inputs: #"{"time": 0, "drag": 90}, {"time": 0.2, "release": true}, {"time": 0.3, "tap": 900}"#)
    for time: AnimationTime in [0.1, 0.4] { run.expect(["slider.x": 2, "slider.width": 339, "selected": 0], at: time) }
    #expect(run.log.isEmpty)
  }

  @Test(arguments: [0.0, 1.0], [true, false])
  func aLetterIsBlackOverTheSliderAndWhiteOffIt(page: Double, isOverSlider: Bool) throws {
    var seen = AnimatedColor(red: page, green: page, blue: page)
    for layer in try record("slider-snap").layers(at: 0).sublayers where layer.name != "slider" || isOverSlider {
      if case .color(let color) = layer.fill { seen = layer.blendMode.blend(color, over: seen) }
      if let text = layer["title0"]?.text { seen = layer.blendMode.blend(text.color, over: seen) }
    }
    let level = isOverSlider ? 0.0 : 1.0
    #expect(seen == AnimatedColor(red: level, green: level, blue: level))
  }
}
