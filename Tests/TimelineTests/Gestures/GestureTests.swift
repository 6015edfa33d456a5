import Testing
import Timeline

@Suite struct GestureTests {
  private func tracker(_ milliseconds: [Double], _ position: (Double) -> Double) -> VelocityTracker<Double> {
    var tracker = VelocityTracker<Double>()
    for time in milliseconds { tracker.add(position(time / 1000), at: .milliseconds(time)) }
    return tracker
  }

  @Test func unevenSamplesOfAnAcceleratingFingerGiveItsLastVelocity() {
    let finger = tracker([0, 100, 113, 114, 131, 160, 161, 177, 200]) { 300 * $0 + 2000 * $0 * $0 }
    #expect(abs(finger.velocity(at: 0.21) - 1100) < 1e-6)
    #expect(abs(tracker([0, 30]) { -500 * $0 }.velocity(at: 0.03) + 500) < 1e-6)
  }

  @Test func aFingerThatRestsHasNone() {
    let times = (0...20).map { Double($0) * 10 }
    #expect(tracker(times) { 1000 * $0 }.velocity(at: 0.3) == 0)
    #expect(tracker(times) { 1000 * min($0, 0.15) }.velocity(at: 0.2) == 0)
    #expect(tracker(times) { 1000 * min($0, 0.17) }.velocity(at: 0.2) >= 0)
    #expect(tracker(times + [500]) { 1000 * $0 }.velocity(at: 0.5) == 0)
    #expect(VelocityTracker<Double>().velocity(at: 0) == 0)
  }

  @Test func badSamplesAreIgnored() {
    var finger = VelocityTracker<AnimatedPoint>()
    for (x, time): (Double, AnimationTime) in [(0, 0), (.nan, 0.01), (7, 0.02), (2, 0.02), (9, 0.01), (9, .infinity)] {
      finger.add(AnimatedPoint(x: x, y: 2 * x), at: time)
    }
    expectNumbers(Array(finger.velocity(at: 0.02).components), [100, 200])
  }

  @Test func aRubberBandFollowsTheScrollViewsCurveAndItsInverse() throws {
    let band = RubberBand(limits: 0...400, dimension: 800)
    for excess in [0.001, 100, 5000] {
      let shown = excess * 800 * 0.55 / (800 + 0.55 * excess)
      expectNumbers([band.shown(for: 400 + excess), band.shown(for: -excess)], [400 + shown, -shown])
      expectNumbers([band.dragged(for: 400 + shown), band.dragged(for: -shown)], [400 + excess, -excess])
    }
    #expect(band.shown(for: 7) == 7 && band.shown(for: .infinity) == 1200 && band.dragged(for: 5000).isFinite)
    let both = RubberBand(min: AnimatedPoint(), max: .init(x: 400, y: 0), dimension: .init(x: 800, y: 0))
    #expect(both.shown(for: .init(x: 500, y: 9)) == AnimatedPoint(x: band.shown(for: 500), y: 0))
    try band.validate()
    #expect(throws: TimelineError.self) { try both.validate() }
  }
}
