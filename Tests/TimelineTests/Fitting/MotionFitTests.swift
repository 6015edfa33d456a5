import Foundation
import Testing
import Timeline

/// `.ci/check_fit.py` tries hundreds of recordings on the release build.
@Suite struct MotionFitTests {
  /// 60 frames a second, from a closed form of the seconds since 0.3, with a pixel of noise and rounded to pixels.
  private func recording(seed: Int, noise: Double = 1, seconds: Double = 1.8, _ position: (Double) -> Double) -> [(
    time: Double, value: Double
  )] {
    var random = SeededRandom(seed: seed)
    return (0..<Int(seconds * 60)).map { frame in
      let error = noise * (-2 * log(1 - random.number(0, 1))).squareRoot() * cos(random.number(0, 2 * .pi))
      return (Double(frame) / 60, (position(max(Double(frame) / 60 - 0.3, 0)) + error).rounded())
    }
  }

  private func fit(_ rows: [(time: Double, value: Double)]) throws -> MotionFit {
    try MeasuredMotion(times: rows.map { .seconds($0.time) }, values: rows.map(\.value)).fit()
  }

  /// From 400 to 100.
  private func spring(response: Double, ratio: Double, velocity: Double = 0) -> (Double) -> Double {
    let (decay, turning) = (2 * .pi / response * ratio, 2 * .pi / response * (1 - ratio * ratio).squareRoot())
    return {
      100 + exp(-decay * $0) * (300 * cos(turning * $0) + (velocity + 300 * decay) / turning * sin(turning * $0))
    }
  }

  @Test(arguments: SeededRandom.seeds(6))
  func aSpringIsRecoveredDespiteLostRepeatedAndWildFrames(seed: Int) throws {
    var random = SeededRandom(seed: ~seed)
    let (response, ratio) = (random.number(0.35, 0.8), random.number(0.3, 0.8))
    var rows = recording(seed: seed, spring(response: response, ratio: ratio))
    rows[25].value = rows[24].value
    rows[70].value += 90
    rows.remove(at: 30)
    let fit = try fit(rows.shuffled(using: &random))
    let found = try #require(fit.spring)
    #expect(abs(found.response / response - 1) < 0.03 && abs(found.dampingRatio - ratio) < 0.03, "\(found)")
    #expect(abs(fit.start.seconds - 0.3) < 0.005 && abs(fit.from - 400) < 1 && abs(fit.to - 100) < 1)
    #expect(fit.velocity == 0 && (0.7...1.4).contains(fit.error) && (2...4).contains(fit.ignoredCount), "\(fit)")
  }

  @Test func aThrownSpringHasItsVelocity() throws {
    let fit = try fit(recording(seed: 1, spring(response: 0.6, ratio: 0.6, velocity: -2500)))
    let found = try #require(fit.spring)
    #expect(abs(fit.velocity / -2500 - 1) < 0.1 && abs(found.response - 0.6) < 0.018, "\(fit)")
  }

  @Test func aDecayIsRecoveredAndPlaysOnTheRecordingsClock() throws {
    func position(_ time: Double) -> Double { 50 + 300 * (1 - pow(0.996, 1000 * time)) }
    let fit = try fit(recording(seed: 2, position))
    #expect(abs((fit.decay?.rate ?? 0) - 0.996) < 1e-4 && fit.spring == nil && fit.easing == nil)
    let x = AnimatedProperty("x", base: fit.from)
    let sampler = try AnimationTimeline(root: fit.clip(for: x)).compile()
    for time in [0.1, 0.4, 0.9, 1.7] {
      #expect(abs(sampler.value(of: x, at: .seconds(time)) - position(max(time - 0.3, 0))) < 1)
    }
  }

  @Test(arguments: [
    EasingCurve.linear, .easeInOut, .easeOut, .cubicBezier(0.3, 1.5, 0.6, 1), .cubicBezier(0.8, 0, 0.1, 1),
  ])
  func anEasingIsRecoveredByItsNameIfItHasOne(easing: EasingCurve) throws {
    let fit = try fit(recording(seed: 3, noise: 0.5) { 300 * easing.value(at: min($0 / 0.8, 1)) })
    let found = try #require(fit.easing)
    #expect(found == easing || (easing.description.hasPrefix("cubic") && fit.error < 0.7), "\(found)")
    #expect(abs(fit.start.seconds - 0.3) < 0.05 && abs(fit.duration.seconds - 0.8) < 0.08, "\(fit)")
  }

  @Test func whatCannotBeFittedSaysWhy() {
    let cases: [(rows: [(time: Double, value: Double)], cause: String)] = [
      ([], "empty"), ([(0, 1), (1, 2)], "too few rows"), (recording(seed: 0, noise: 0) { _ in 4 }, "constant"),
      (recording(seed: 0) { _ in 4 }, "noise"), (recording(seed: 0) { $0 > 0 ? 300 : 0 }, "jumps"),
      (recording(seed: 0) { 300 * min($0 * 4, 1) + 200 * min(max($0 - 0.8, 0) * 4, 1) }, "nothing fits"),
      (recording(seed: 0) { 300 * abs(sin(6 * $0)) }, "nothing fits"), ([(0, .nan)], "not a finite"),
    ]
    for (rows, cause) in cases {
      let message = thrown(TimelineError.self) { try fit(rows) }?.message ?? ""
      #expect(message.contains(cause), "\(message)")
    }
  }

  @Test(arguments: SeededRandom.seeds(4)) func aSmallNoisySpringIsAtLeastOffered(seed: Int) throws {
    let rows = recording(seed: seed, seconds: 1) { spring(response: 0.35, ratio: 0.9)($0) / 10 }
    let found = try fit(rows)
    #expect(([found] + found.alternatives).contains { $0.model == .spring })
    let measured = try MeasuredMotion(times: rows.map { .seconds($0.time) }, values: rows.map(\.value))
    #expect(try measured.fit(model: .spring).spring != nil)
    #expect(try fit(recording(seed: seed, spring(response: 0.5, ratio: 0.3))).alternatives.isEmpty)
  }
}
