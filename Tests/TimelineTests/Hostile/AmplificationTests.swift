import Testing
import Timeline

/// Small scenes that would cost far more than their size.
@Suite struct AmplificationTests {
  @Test(.timeLimit(.minutes(1))) func loopsAroundAnEventThatIsNeverReachedAreSearchedOnce() throws {
    let unreached = Clip.sequence([.pause(1).id("late").delay(1)]).duration(1e-6)
    let loops = (0..<40).reduce(unreached) { clip, _ in .sequence([clip]).repeated(2) }
    try Clip.parallel([loops, .pause(1).id("other")]).expect(events: "0 start other, 1 finish other", in: 0...1e7)
  }

  @Test func aLongNameIsNotRepeatedInEveryColumnWithoutLimit() {
    let property = AnimatedProperty(String(repeating: "n", count: 100_000), base: [Double](repeating: 0, count: 3000))
    property.decay().expect(error: "names", "256 MB")
  }

  @Test func decaysDoNotCopyAWideVectorWithoutLimit() {
    let decay = AnimatedProperty("v", base: [Double](repeating: 0, count: 10_001)).decay()
    Clip.sequence(Array(repeating: decay, count: 1000)).expect(error: "10,000,000 numbers")
  }
}
