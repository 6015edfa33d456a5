import Testing
import Timeline

@Suite struct OracleTests {
  @Test func randomTimelinesShowWhatTheSlowEvaluatorShows() throws {
    try checkSeeds(120, of: RandomTimeline.forOracle, for: Self.valueDisagreement)
  }

  @Test func everyKindOfValueIsExactWithoutBeziersOrWarps() throws {
    try checkSeeds(160, of: RandomAnimations.exact) { try Self.valueDisagreement(in: $0, seed: $1, within: 1e-9) }
  }

  @Test func everyKindOfValueIsCloseWithBeziersAndWarps() throws {
    try checkSeeds(96, of: RandomAnimations.approximated, for: Self.valueDisagreement)
  }

  @Test func aClippedWeightAndAnEmptyWeightedGroupHandOverAsTheSlowEvaluatorSays() throws {
    #expect(try Self.valueDisagreement(in: RandomTimeline.forOracle(seed: 1388), seed: 1388) == nil)
    #expect(try Self.valueDisagreement(in: RandomAnimations.approximated(seed: 4504), seed: 4504) == nil)
  }

  @Test func randomTimelinesReportTheEventsThatTheSlowEvaluatorLists() throws {
    try checkSeeds(200, of: RandomTimeline.forOracle, for: Self.eventDisagreement)
  }

  static func valueDisagreement(in timeline: AnimationTimeline, seed: Int) throws -> String? {
    try valueDisagreement(in: timeline, seed: seed, within: 1e-6)
  }

  /// `tolerance` is for values of size 10 or less. An angle's is larger in proportion.
  static func valueDisagreement(in timeline: AnimationTimeline, seed: Int, within tolerance: Double) throws -> String? {
    let sampler = try timeline.compile()
    let oracle = Oracle(timeline.root)
    let hasWeights = oracle.root.subtree.contains { $0.weight != nil }
    let cursor = sampler.makeCursor()
    var cursorTicks: Int64 = 0
    var played: [Double] = []
    // Far enough beside a boundary that three halved speeds still count whole ticks.
    let times = sampler.boundaries(seed: seed).flatMap { [$0 - 64, $0, $0 + 64, $0 + 23_456_768] }
    for ticks in times.sorted() where ticks >= 0 {
      // A cursor takes a long step for a seek, which would leave its cache untested.
      repeat {
        cursorTicks = min(cursorTicks + RandomTimeline.grid.ticks, ticks)
        cursor.sample(at: AnimationTime(ticks: cursorTicks), into: &played)
      } while cursorTicks < ticks
      let time = AnimationTime(ticks: ticks)
      let sought = sampler.row(at: time)
      for property in timeline.properties {
        let columns = try #require(sampler.columns(of: property))
        // Oklab's matrices as first published, which the engine has, differ from those of CSS in the ninth digit.
        let tolerance = property.space == .oklab ? max(tolerance, 1e-6) : tolerance
        let expected = oracle.value(of: property, at: Double(ticks))
        let nudged = [-0.5, 0.5, -1, 1, -2, 2].lazy.map { oracle.value(of: property, at: Double(ticks), nudge: $0) }
        for (reader, row) in [("seek", sought), ("cursor", played)] {
          func agrees(with expected: [Double]) -> Bool {
            // A rotation has its own sign at a weight of exactly 1, and otherwise that of what lies under it.
            let signs: [Double] = property.kind == .quaternion && hasWeights ? [1, -1] : [1]
            return signs.contains { sign in
              misses(of: row[columns].map { $0 * sign }, from: expected, kind: property.kind).allSatisfy {
                $0 <= tolerance
              }
            }
          }
          if agrees(with: expected) || nudged.contains(where: agrees) { continue }
          return "a \(reader) shows \(property.name) as \(row[columns]), not \(expected), at \(time)"
        }
      }
    }
    return nil
  }

  private static func misses(of shown: [Double], from expected: [Double], kind: ValueKind) -> [Double] {
    let gaps = zip(shown, expected).map { abs($0 - $1) }
    switch kind {
    case .angle: return [(0..<360).contains(shown[0]) ? min(gaps[0], 360 - gaps[0]) / 36 : .infinity]
    // The last bit decides which way a half goes.
    case .integer: return [shown[0] == shown[0].rounded() ? gaps[0] - 0.5 : .infinity]
    // Dividing by a tiny alpha magnifies any rounding, so the channels count for as much as they show.
    case .color where expected[3] > 0: return gaps[..<3].map { $0 * expected[3] } + [gaps[3]]
    default: return gaps
    }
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
