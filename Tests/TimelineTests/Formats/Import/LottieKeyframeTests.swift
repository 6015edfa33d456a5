import Testing
import Timeline

struct LottieKeyframeTests {
  /// With handles at a third and two thirds, time is the curve's parameter: these are u³ and 3u(1 - u)(3 - u) + u³.
  private let cubed = #""o": {"x": 0.3333333333, "y": 0}, "i": {"x": 0.6666666667, "y": 0}"#
  private let overshooting = #""o": {"x": 0.3333333333, "y": 3}, "i": {"x": 0.6666666667, "y": 2}"#

  @Test func aSegmentEndsAtTheNextValueOrElseAtItsOwnEnd() throws {
    let sample = try LottieText.sample(
      key: "o", keyframes: #"{"t": 10, "s": [0], "e": [999]}, {"t": 20, "s": 10, "e": [30]}, {"t": 30}"#)
    #expect(try sample.values(of: "L/opacity", at: [0, 1.5, 2, 2.5, 3.5]) == [0, 5, 10, 20, 30])
  }

  @Test func aHoldJumpsOnItsFrameAndTheLaterOfTwoKeyframesWins() throws {
    let sample = try LottieText.sample(
      key: "r", keyframes: #"{"t": 0, "s": [1], "h": 1}, {"t": 3, "s": [2]}, {"t": 7, "s": [6]}, {"t": 7, "s": [400]}"#)
    #expect(try sample.values(of: "L/rotation", at: [0.299, 0.3, 0.5, 0.7]) == [1, 2, 4, 400])
  }

  @Test func eachDimensionHasItsOwnEasingAndAShortListLendsItsFirst() throws {
    let handles = #""o": {"x": [0.3333333333], "y": [0, 1]}, "i": {"x": 0.6666666667, "y": [0, 1]}"#
    let keyframes = #"{"t": 0, "s": [0, 0, 0], \#(handles)}, {"t": 10, "s": [8, 8, 16]}"#
    #expect(try LottieText.sample(key: "s", keyframes: keyframes).columns == ["L/visible", "L/scale.x", "L/scale.y"])
    let solid = try LottieText.sample(key: "s", keyframes: keyframes, layer: #""ddd": 1"#)
    #expect(try ["x", "y", "z"].flatMap { try solid.values(of: "L/scale.\($0)", at: [0.5]) } == [1, 7, 2])
  }

  @Test func aComponentThatStaysStillDoesNotLendItsEasing() throws {
    let handles = #""o": {"x": 0.3333333333, "y": [0, 1]}, "i": {"x": 0.6666666667, "y": [0, 1]}"#
    let sample = try LottieText.sample(
      key: "s", keyframes: #"{"t": 0, "s": [5, 0], \#(handles)}, {"t": 10, "s": [5, 8]}"#)
    #expect(try sample.values(of: "L/scale.y", at: [0.5]) == [7])
  }

  @Test func aPathIsTravelledByArcLength() throws {
    // The curve (3u², 3u - u³) has the length 3u + u³, so u = 1/2 is 13/32 of the way along.
    let sample = try LottieText.sample(
      key: "p", keyframes: #"{"t": 0, "s": [0, 0, 0], "to": [0, 1, 0], "ti": [-2, 0, 0]}, {"t": 32, "s": [3, 2, 0]}"#)
    #expect(try sample.values(of: "L/position.x", at: [1.3]) == [0.75])
    #expect(try sample.values(of: "L/position.y", at: [1.3]) == [1.375])
  }

  @Test func easingOvershootsAStraightPathOnly() throws {
    func x(controls: String) throws -> [Double] {
      try LottieText.sample(
        key: "p", keyframes: #"{"t": 0, "s": [0, 0], \#(controls), \#(overshooting)}, {"t": 10, "s": [6, 6]}"#
      )
      .values(of: "L/position.x", at: [0.5])
    }
    #expect(try x(controls: #""to": [1, 1], "ti": [-1, -1]"#) == [12])
    #expect(try x(controls: #""to": [1, 0], "ti": [-1, -1]"#) == [6])
  }

  @Test func aHandleOutsideItsSegmentIsStillFollowed() throws {
    // At u = 1/2 the curve is at (0.2375, 0.5).
    let handles = #""o": {"x": -0.2, "y": 0}, "i": {"x": 0.5, "y": 1}"#
    let sample = try LottieText.sample(key: "o", keyframes: #"{"t": 0, "s": [0], \#(handles)}, {"t": 10, "s": [100]}"#)
    #expect(try sample.values(of: "L/opacity", at: [0.2375, 1]) == [50, 100])
  }

  @Test func pathsGradientsAndColoursHaveTheirOwnColumns() throws {
    let shapes = #"""
      {"ty": "sh", "nm": "P", "ks": {"k": [
        {"t": 0, "s": [{"v": [[0, 0]], "i": [[0, 0]], "o": [[0, 0]]}], \#(cubed)},
        {"t": 10, "s": [{"v": [[8, 16]], "i": [[24, 32]], "o": [[40, 48]]}]}]}},
      {"ty": "gf", "nm": "G", "g": {"p": 1, "k": {"k": [{"t": 0, "s": [0, 0, 0, 0]}, {"t": 10, "s": [2, 4, 6, 8]}]}}},
      {"ty": "fl", "nm": "F", "c": {"k": [{"t": 0, "s": [1, 0, 0, 0]}, {"t": 10, "s": [0, 0, 1, 1]}]}}
      """#
    let sample = try LottieText.sample(LottieText.file(#"{"nm": "L", "shapes": [\#(shapes)]}"#))
    let expected: KeyValuePairs<String, Double> = [
      "visible": 1, "P/path.0.x": 1, "P/path.0.y": 2, "P/path.0.in.x": 3, "P/path.0.in.y": 4, "P/path.0.out.x": 5,
      "P/path.0.out.y": 6, "G/gradient.0": 1, "G/gradient.1": 2, "G/gradient.2": 3, "G/gradient.3": 4, "F/color.r": 0.5,
      "F/color.g": 0, "F/color.b": 0.5,
    ]
    #expect(sample.columns == expected.map { "L/" + $0.key })
    #expect(try sample.columns.flatMap { try sample.values(of: $0, at: [0.5]) } == expected.map(\.value))
  }

  @Test(arguments: [
    #"{"t": 5, "s": [0]}, {"t": 4, "s": [1]}"#, #"{"t": 0, "s": [null]}"#, #"{"t": 0}"#,
    #"{"t": 0, "s": [0, 0]}, {"t": 1, "s": [1]}"#, #"{"t": 0, "s": [0]}, 7"#,
    #"{"t": 0, "s": [{"v": [], "i": [], "o": []}]}, {"t": 1, "s": [{"v": [[0, 0]], "i": [[0, 0]], "o": [[0, 0]]}]}"#,
  ])
  func damagedKeyframesCostOnlyTheirOwnProperty(keyframes: String) throws {
    let sample = try LottieText.sample(key: "p", keyframes: keyframes)
    #expect(sample.warned == ["L/position"])
    #expect(sample.columns == ["L/visible"])
  }

  @Test func anEasingThatLoopsBackShowsThePartThatReachesATimeFirst() throws {
    let handles = #""o": {"x": 1, "y": 0}, "i": {"x": -1, "y": 1}"#
    let sample = try LottieText.sample(key: "o", keyframes: #"{"t": 0, "s": [0], \#(handles)}, {"t": 10, "s": [64]}"#)
    // With u = 1/8 the curve is at (127/512, 11/256), and with u = 7/8 at (217/512, 245/256).
    #expect(try sample.values(of: "L/opacity", at: [127.0 / 512, 217.0 / 512, 1]) == [2.75, 61.25, 64])
  }

  @Test func pathsPlayTheVerticesThatTheyAllHave() throws {
    let (one, two) = (#"[[2, 4]]"#, #"[[4, 8], [9, 9]]"#)
    let sample = try LottieText.sample(
      key: "q",
      keyframes:
        #"{"t": 0, "s": [{"v": \#(two), "i": \#(two), "o": \#(two)}]}, {"t": 10, "s": [{"v": \#(one), "i": \#(one), "o": \#(one)}]}"#
    )
    #expect(sample.row(at: 0.5) == [1, 3, 6, 3, 6, 3, 6])
    #expect(sample.warned == ["L/q"])
  }

  @Test func aJumpThatRoundingMadeLateIsOnItsFrameAndMovesNoMotion() throws {
    let sample = try LottieText.sample(
      key: "o", keyframes: #"{"t": 0, "s": [5], "h": 1}, {"t": 6.00000024, "s": [0]}, {"t": 16.00000024, "s": [1e7]}"#,
      layer: #""ip": 14.00000057"#)
    #expect(try sample.values(of: "L/opacity", at: [0.5999, 0.6]) == [5, 0])
    #expect(abs(sample.row(at: 1.1)[1] - 4_999_999.76) < 0.01)
    #expect(try sample.values(of: "L/visible", at: [1.3999, 1.4]) == [0, 1])
  }

  @Test(arguments: [("4.1.8", 0.2), ("3.10.0", 0.2), ("4.1.9", 51), ("4.10.0", 51)])
  func coloursOfOldFilesRunTo255(version: String, red: Double) throws {
    let layer = #"{"nm": "L", "shapes": [{"ty": "st", "nm": "S", "c": {"k": [{"t": 0, "s": [51, 0, 0, 255]}]}}]}"#
    #expect(
      try LottieText.sample(LottieText.file(layer, extra: #""v": "\#(version)""#)).values(of: "L/S/color.r", at: [0])
        == [red])
  }
}
