import Testing
import Timeline

@testable import timeline_cli

/// Checks `spec` on the random timelines of this folder.
@Suite struct SpecLawTests {
  @Test func nothingMovesOutsideTheRowsOfWhatPlaysOnce() throws {
    try checkSeeds(150, of: RandomTimeline.forOracle) { timeline, _ in
      let sampler = try timeline.compile()
      let all = try MotionSpec(timeline, sampler: sampler, properties: Array(sampler.properties.indices)).rows
      for (index, property) in sampler.properties.enumerated() {
        let rows = all.filter { $0.property.name == property.name }
        guard rows.allSatisfy({ $0.repeats == "1" }) else { continue }
        for start in stride(from: 0.0013, to: 4, by: 0.05)
        where !rows.contains(where: { $0.start <= start + 0.05 && $0.start + $0.duration >= start }) {
          let change = sampler.row(at: .seconds(start + 0.05))[index] - sampler.row(at: .seconds(start))[index]
          if abs(change) > 0.05 { return "\(property.name) changes by \(change) after \(start) s" }
        }
      }
      return nil
    }
  }
}
