import Foundation
import Testing
import Timeline

@Suite struct LottieLoopTests {
  /// Linear keyframes with a loop expression, worked out by the formulas of the imports page.
  private struct Loop {
    let frames: [Double]
    let values: [Double]
    let isOut: Bool
    let kind: String
    let amount: Double
    let countsSeconds: Bool
    let rate: Double
    let layer = (first: -7.0, last: 61.0)

    init(seed: Int) {
      var random = SeededRandom(seed: seed)
      var frame = Double(random.whole(-20...25))
      frames = (0..<random.whole(2...4)).map { _ in
        defer { frame += Double(random.whole(1...7)) }
        return frame
      }
      values = frames.map { _ in random.number(0.5, 3) }
      (isOut, kind) = (seed % 2 == 0, ["cycle", "pingpong", "offset", "continue"][seed / 2 % 4])
      (countsSeconds, rate) = (random.chance(0.4), random.pick([10, 30, 29.97]))
      amount = countsSeconds ? random.pick([0, 0.2371, 0.9137]) : Double(random.whole(0...4))
    }

    var text: String {
      let keys = zip(frames, values).map { #"{"t": \#($0), "s": [\#($1)]}"# }.joined(separator: ",")
      let name = "loop" + (isOut ? "Out" : "In") + (countsSeconds ? "Duration" : "")
      return #"{"k": [\#(keys)], "x": "var $bm_rt;\n$bm_rt = \#(name)('\#(kind)', \#(amount));"}"#
    }

    private func keyed(_ frame: Double) -> Double {
      guard let key = frames.lastIndex(where: { $0 <= frame }) else { return values[0] }
      guard key + 1 < frames.count else { return values[key] }
      return values[key] + (values[key + 1] - values[key]) * (frame - frames[key]) / (frames[key + 1] - frames[key])
    }

    func value(at frame: Double) -> Double {
      let (first, last) = (frames[0], frames[frames.count - 1])
      guard isOut ? frame > last : frame < first else { return keyed(frame) }
      if kind == "continue" {
        let (edge, inward) = isOut ? (last, -0.001) : (first, 0.001)
        return keyed(edge) + (keyed(edge + inward) - keyed(edge)) / inward * (frame - edge)
      }
      let segments = amount == 0 || Int(amount) >= frames.count ? frames.count - 1 : Int(amount)
      var (from, to) = isOut ? (frames[frames.count - 1 - segments], last) : (first, frames[segments])
      if countsSeconds, isOut { from = amount == 0 ? layer.first : last - amount * rate }
      if countsSeconds, !isOut { to = amount == 0 ? layer.last : first + amount * rate }
      guard to > from else { return keyed(frame) }
      let pass = ((frame - from) / (to - from)).rounded(.down)
      let within = frame - pass * (to - from)
      if kind == "pingpong", Int(pass) % 2 != 0 { return keyed(from + to - within) }
      return keyed(within) + (kind == "offset" ? pass * (keyed(to) - keyed(from)) : 0)
    }
  }

  @Test func everyFormFollowsItsFormulaOnEveryFrameAsAValueAndAsATimeRemap() throws {
    for seed in SeededRandom.seeds(64) {
      let loop = Loop(seed: seed)
      // The content's rotation is its own time in seconds.
      let text = #"""
        {"fr": \#(loop.rate), "ip": 0, "op": 60,
         "layers": [{"nm": "P", "ty": 0, "refId": "a", "ip": \#(loop.layer.first), "op": \#(loop.layer.last), "tm": \#(loop.text)}],
         "assets": [{"id": "a", "layers": [{"nm": "C", "ks": {"r": {"k": [
           {"t": \#(-999 * loop.rate), "s": [-999]}, {"t": \#(999 * loop.rate), "s": [999]}]}}}]}]}
        """#
      let file = try AnimationFile(text.utf8)
      let (sampler, rate) = (try file.timeline.compile(), try #require(file.timeline.frameRate))
      #expect(sampler.warnings.isEmpty && sampler.events(in: 0...99).map(\.kind) == [.start, .finish])
      for name in ["P/timeRemap", "P/C/rotation"] {
        let property = try sampler.property(name, as: Double.self)
        let misses = (0..<60).filter {
          abs(sampler.value(of: property, at: rate.time(ofFrame: Int64($0))) - loop.value(at: Double($0))) > 1e-5
        }
        #expect(misses.isEmpty, "\(name) with \(loop)")
      }
    }
  }

  private func sample(expression: String, ignoring: Bool = false) throws -> ImportedSample {
    let keys = #"{"k": [{"t": 0, "s": [0]}, {"t": 10, "s": [100]}], "x": "\#(expression)"}"#
    let text = LottieText.file(#"{"nm": "L", "ks": {"r": \#(keys)}}"#)
    return try ImportedSample(AnimationFile(text.utf8, options: .init(ignoresExpressions: ignoring)))
  }

  @Test(arguments: ["loopOut()", #"loop_out ( \"CYCLE\" , 0 ) ;\r\n"#, "loopOutDuration('cycle', 1);"])
  func aLoopHasSeveralSpellingsAndItsLastPassHoldsAtTheEnd(call: String) throws {
    let sample = try sample(expression: "var $bm_rt; $bm_rt=" + call, ignoring: true)
    #expect(try sample.values(of: "L/rotation", at: [1, 1.5, 2, 4, 9]) == [100, 50, 0, 100, 100])
  }

  @Test(arguments: [
    "loopOut('cycle') + 1", "loopOut('spin')", "loopOut('cycle', 1.5)", "wiggle(1, 2)", "loopOut(); x()",
  ])
  func anyOtherExpressionIsLeftOutUnlessItIsIgnored(call: String) throws {
    #expect(try sample(expression: "var $bm_rt; $bm_rt = " + call).warned == ["L/rotation"])
    #expect(
      try sample(expression: "var $bm_rt; $bm_rt = " + call, ignoring: true).values(of: "L/rotation", at: [0.5, 1.5])
        == [50, 100])
  }

  @Test func aPathIsPlayedOnceAndAStillValueStaysStill() throws {
    let loop = #""x": "var $bm_rt; $bm_rt = loopOut();""#
    let paths = [0, 8].map { #"{"t": \#($0), "s": [{"v": [[\#($0), 0]], "i": [[0, 0]], "o": [[0, 0]]}]}"# }.joined(
      separator: ",")
    let layer =
      #"{"nm": "L", "ks": {"r": {"k": 5, \#(loop)}}, "shapes": [{"ty": "sh", "nm": "S", "ks": {"k": [\#(paths)], \#(loop)}}]}"#
    let sample = try LottieText.sample(LottieText.file(layer))
    #expect(try sample.warned == ["L/S/path"] && sample.values(of: "L/S/path.0.x", at: [1.2]) == [8])
  }

  @Test(arguments: [
    ("$bm_mul(time, 90)", 0.0, 90.0), ("time * -2.5", 0, -2.5), ("mul(90, time)", 0, 90), ("time", 0, 1),
    ("$bm_sum(value, $bm_mul(time, 90))", 7, 90), ("value - time*4", 7, -4),
  ])
  func aMultipleOfTimeIsPlayed(expression: String, start: Double, rate: Double) throws {
    let layer = #"{"nm": "L", "ks": {"r": {"k": 7, "x": "var $bm_rt;\n$bm_rt = \#(expression);"}}}"#
    let sample = try LottieText.sample(LottieText.file(layer, range: #""ip": 10, "op": 40"#))
    #expect(
      try sample.values(of: "L/rotation", at: [0, 2]) == [start + rate, start + 3 * rate] && sample.warned.isEmpty)
    let nested = LottieText.file(
      #"{"nm": "P", "refId": "c", "st": 10, "sr": 2}"#, extra: #""assets": [{"id": "c", "layers": [\#(layer)]}]"#)
    #expect(try LottieText.sample(nested).values(of: "P/L/rotation", at: [3]) == [start + rate])
  }
}
