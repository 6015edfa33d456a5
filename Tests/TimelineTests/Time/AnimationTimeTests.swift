import Testing
import Timeline

@Suite struct AnimationTimeTests {
  @Test func decimalTimesAddUpExactly() {
    #expect(AnimationTime.seconds(0.1) + .seconds(0.2) == .seconds(0.3))
    #expect(AnimationTime.milliseconds(1) * 1000 == 1)
    #expect((AnimationTime.seconds(0.25) - 1).ticks == -529_200_000)
  }

  @Test func timesRoundToTheNearestTick() {
    let ticks = [1.4, 1.6, -1.4, -1.6].map { AnimationTime.seconds($0 / 705_600_000).ticks }
    #expect(ticks == [1, 2, -1, -2])
    #expect(AnimationTime.seconds(3e9 + 0.5).ticks == 2_116_800_000_352_800_000)
  }

  @Test(arguments: [Double.nan, -.infinity, 1e300, -1e300, 3.2e9])
  func aTimeOutOfRangeIsInvalidAndStaysSo(seconds: Double) {
    let time = AnimationTime.seconds(seconds)
    for result in [time, time + 1, 1 - time, -time, time * 2, time * 0, time + .infinity] {
      #expect(result.seconds.isNaN)
    }
  }

  @Test func arithmeticPastTheLimitDoesNotTrap() {
    let long = AnimationTime.seconds(3e9)
    for result in [long + long, -long - long, long * .max, long * .min] { #expect(result.description == "invalid") }
    #expect(AnimationTime.infinity + 1 == .infinity)
  }

  @Test func textIsReadInSecondsOrWithAUnit() throws {
    let times = try ["1.5", " 1.5 S ", "1500ms", "15e-1s", "1058400000 ticks"].map(AnimationTime.init(parsing:))
    #expect(times.allSatisfy { $0 == 1.5 })
  }

  @Test(arguments: ["", "ms", "1,5", "nan", "inf", "0x10", "1 min", "1e400", "4e9"])
  func otherTextIsRefused(text: String) {
    #expect(throws: TimelineError.self) { try AnimationTime(parsing: text) }
  }

  @Test func everyTimeReadsBackFromItsText() throws {
    var random = SeededRandom(seed: 1)
    for shift in 4..<64 {
      let time = AnimationTime(ticks: Int64(truncatingIfNeeded: random.next()) >> shift)
      #expect(try AnimationTime(parsing: time.description) == time)
    }
  }
}
