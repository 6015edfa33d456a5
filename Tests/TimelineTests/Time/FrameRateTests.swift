import Testing
import Timeline

@Suite struct FrameRateTests {
  @Test func theNTSCRatesAreFractions() throws {
    let rates = try ["23.976", "29.97", "59.94", "30000/1001", "120/2", "12.5"].map(FrameRate.init(parsing:))
    #expect(rates.map(\.description) == ["24000/1001", "30000/1001", "60000/1001", "30000/1001", "60", "25/2"])
  }

  @Test(arguments: ["", "0", "-24", "1/0", "1/2/3", "nan", "fast", "1e300"]) func otherTextIsRefused(text: String) {
    #expect(throws: TimelineError.self) { try FrameRate(parsing: text) }
  }

  @Test func aFramesTimeComesFromItsIndex() throws {
    #expect(FrameRate.standard.time(ofFrame: 18) == 0.3)
    #expect(try FrameRate(frames: 30000, seconds: 1001).time(ofFrame: 30_000_000_000) == 1_001_000_000)
    // 11 does not divide the ticks of a second, so adding up would drift.
    #expect(try FrameRate(frames: 11).time(ofFrame: 11_000_000_000) == 1_000_000_000)
    #expect(!FrameRate.standard.time(ofFrame: .max).isFinite)
    #expect(!FrameRate.standard.time(ofFrame: .min).isFinite)
  }

  @Test(arguments: ["60", "11", "29.97", "0.013", "1e10"]) func theFirstFrameAtOrAfterATimeIsExact(text: String) throws
  {
    let rate = try FrameRate(parsing: text)
    for frame: Int64 in [-7, 0, 1, 5, 1_000_003] {
      for offset: Int64 in -1...1 {
        let time = rate.time(ofFrame: frame) + AnimationTime(ticks: offset)
        let first = rate.firstFrame(atOrAfter: time)
        #expect(rate.time(ofFrame: first) >= time && rate.time(ofFrame: first - 1) < time)
      }
    }
  }
}
