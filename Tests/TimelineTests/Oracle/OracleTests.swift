import Testing
import Timeline

@Suite struct OracleTests {
  @Test func randomTimelinesShowWhatTheSlowEvaluatorShows() throws {
    try checkSeeds(120, of: RandomTimeline.forOracle, for: Self.valueDisagreement)
  }

  @Test func randomTimelinesReportTheEventsThatTheSlowEvaluatorLists() throws {
    try checkSeeds(200, of: RandomTimeline.forOracle, for: Self.eventDisagreement)
  }

  static func valueDisagreement(in timeline: AnimationTimeline, seed: Int) throws -> String? {
    let (sampler, oracle) = (try timeline.compile(), Oracle(timeline.root))
    // Far enough beside a boundary that three halved speeds still count whole ticks.
    let times = sampler.boundaries(seed: seed).flatMap { [$0 - 64, $0, $0 + 64, $0 + 23_456_768] }
    for ticks in times where ticks >= 0 {
      let time = AnimationTime(ticks: ticks)
      for (property, value) in zip(timeline.properties, sampler.row(at: time)) {
        let expected = [0, -1, 1].lazy.map { oracle.value(of: property, at: Double(ticks), nudge: $0) }
        if expected.contains(where: { abs($0 - value) < 1e-4 }) { continue }
        return "\(property.name) is \(value), not \(expected[0]), at \(time)"
      }
    }
    return nil
  }

  static func eventDisagreement(in timeline: AnimationTimeline, seed: Int) throws -> String? {
    let (sampler, root) = (try timeline.compile(), Oracle(timeline.root).root)
    let ids = Set(root.subtree.filter { $0.ancestors.allSatisfy(\.playsForwards) }.compactMap(\.timing.id))
    let expected = root.events(upTo: .infinity).map { "\($0.id) \($0.kind) \(Float($0.ticks / OracleNode.second))" }
    let events = sampler.events(in: 0...1000).filter { ids.contains($0.id) }
    let reported = events.map { "\($0.id) \($0.kind) \(Float($0.time.seconds))" }
    if reported.sorted() == expected.sorted() { return nil }
    return "extra \(Set(reported).subtracting(expected)), missing \(Set(expected).subtracting(reported))"
  }
}
