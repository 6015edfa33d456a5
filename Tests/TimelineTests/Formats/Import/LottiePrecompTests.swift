import Foundation
import Testing
import Timeline

struct LottiePrecompTests {
  /// A precomp layer's timing keys, and the frame of its content that they should give.
  private struct Timing {
    let keys: String
    let frame: (Double) -> Double
  }

  private var timings: [Timing] {
    func remap(_ keyframes: String) -> String { #""st": 7, "sr": 3, "tm": {"k": \#(keyframes)}"# }
    let dipping = #""o": {"x": 0.333333333333, "y": -2}, "i": {"x": 0.666666666667, "y": 0}"#
    return [
      Timing(keys: #""st": 5, "sr": 0"#) { $0 - 5 },
      Timing(keys: #""st": -3, "sr": 1.5"#) { ($0 + 3) / 1.5 },
      Timing(keys: #""st": 30, "sr": -0.75"#) { ($0 - 30) / -0.75 },
      Timing(keys: remap("1.25")) { _ in 12.5 },
      Timing(keys: remap(#"[{"t": -10, "s": [3]}, {"t": 15, "s": [-2], "h": 1}, {"t": 21, "s": [0.9]}]"#)) {
        $0 < 15 ? 30 - 2 * (max($0, -10) + 10) : $0 < 21 ? -20 : 9
      },
      Timing(keys: remap(#"[{"t": 0, "s": [0], \#(dipping)}, {"t": 30, "s": [3]}]"#)) {
        let u = min(max($0 / 30, 0), 1)
        return 30 * (u * u * u - 6 * u * (1 - u) * (1 - u))
      },
    ]
  }

  private func chain(_ keys: [String], copies: Int = 1, leaf: String = "{}") -> String {
    func layers(_ level: Int) -> String {
      guard level < keys.count else { return leaf }
      let layer = #"{"nm": "P", "ty": 0, "refId": "\#(level + 1)", \#(keys[level])}"#
      return Array(repeating: layer, count: copies).joined(separator: ",")
    }
    let assets = (1...keys.count).map { #"{"id": "\#($0)", "layers": [\#(layers($0))]}"# }
    return LottieText.file(
      layers(0), range: #""ip": -6, "op": 34"#, extra: #""assets": [\#(assets.joined(separator: ","))]"#)
  }

  @Test(arguments: 0..<6) func anyThreePrecompsGiveTheFrameAndVisibilityOfTheirFormulas(first: Int) throws {
    let leaf = #"""
      {"nm": "L", "ip": -9, "op": 19, "ks": {"r": {"k": [{"t": -500, "s": [-500]}, {"t": 500, "s": [500]}]}}}
      """#
    for rest in 0..<36 {
      let path = [timings[first], timings[rest / 6], timings[rest % 6]]
      let text = chain(path.map { $0.keys + #", "ip": -4, "op": 26"# }, leaf: leaf)
      let sample = try LottieText.sample(text)
      for time in stride(from: 0.0137, to: 4, by: 0.31) {
        var (frame, isShown) = (10 * time - 6, true)
        for timing in path { (frame, isShown) = (timing.frame(frame), isShown && (-4..<26).contains(frame)) }
        let row = sample.row(at: time).suffix(2)
        #expect(row.first == (isShown && (-9..<19).contains(frame) ? 1 : 0), "\(first) \(rest) at \(time)")
        #expect(abs((row.last ?? .nan) - frame) < 1e-4, "\(first) \(rest) at \(time)")
      }
    }
  }

  @Test func aStretchedPrecompNeedsNoGroupAndKeepsItsFramesExact() throws {
    let sample = try LottieText.sample(chain([#""st": 1, "sr": 3"#], leaf: #"{"nm": "L", "ip": 2, "op": 3}"#))
    #expect(try sample.values(of: "P/L/visible", at: [1.299999, 1.3, 1.599999, 1.6]) == [0, 1, 1, 0])
    #expect(try sample.file.timeline.sceneText().components(separatedBy: "parallel").count == 2)
  }

  @Test func aPrecompThatContainsItselfIsRefused() {
    let text = chain([#""st": 0"#, #""st": 0"#], leaf: #"{"ty": 0, "refId": "1"}"#)
    #expect(importFailure { try AnimationFile(text.utf8) }.contains(#"the precomp "1" contains itself"#))
  }

  @Test func precompsThatDoubleSixtyTimesAreRefused() {
    let text = chain(Array(repeating: #""st": 0"#, count: 60), copies: 2)
    #expect(importFailure { try AnimationFile(text.utf8) }.contains("1,000,000 columns"))
  }

  @Test func aLargeLayerCopiedManyTimesIsRefused() {
    let leaf = #"{"nm": "\#(String(repeating: "x", count: 50_000))"}"#
    let text = chain(Array(repeating: #""st": 0"#, count: 16), copies: 2, leaf: leaf)
    #expect(importFailure { try AnimationFile(text.utf8) }.contains("256 MB"))
  }

  @Test func theDeepestNestingFitsOnASmallStack() async {
    let groups = String(repeating: #"{"ty": "gr", "it": ["#, count: 130) + #"{"ty": "fl", "o": \#(LottieText.ramp)}"#
    let leaf = #"{"shapes": [\#(groups + String(repeating: "]}", count: 130))]}"#
    let deepest = chain(Array(repeating: #""tm": {"k": 0.5}"#, count: 127), leaf: leaf)
    let opacity = await withCheckedContinuation { continuation in
      let thread = Thread {
        var values: [Double] = []
        try? AnimationFile(deepest.utf8).timeline.compile().sample(at: 1, into: &values)
        continuation.resume(returning: values.last)
      }
      thread.stackSize = 512 << 10
      thread.start()
    }
    #expect(opacity == 50)
    #expect(importFailure { try AnimationFile(chain(Array(repeating: #""st": 0"#, count: 128)).utf8) }.contains("128"))
  }

  @Test func aRemapThatRestsOnItsLayersOutPointStillShowsTheLastFrame() throws {
    let remap = #""op": 20, "tm": {"k": [{"t": 0, "s": [0]}, {"t": 10, "s": [2]}]}"#
    #expect(
      try LottieText.sample(chain([remap], leaf: #"{"nm": "L", "op": 20}"#)).values(of: "P/L/visible", at: [1.5, 2])
        == [1, 1])
    let running = #""tm": {"k": [{"t": -6, "s": [0]}, {"t": 34, "s": [1]}]}"#
    #expect(
      try LottieText.sample(chain([running], leaf: #"{"nm": "L", "op": 10}"#)).values(
        of: "P/L/visible", at: [3.99, 4, 9]) == [1, 1, 1])
  }
}
