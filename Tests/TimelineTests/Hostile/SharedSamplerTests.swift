import Testing
import Timeline

/// `Tests/Fuzz/run threads` does the same under Thread Sanitizer.
@Suite struct SharedSamplerTests {
  private struct Readings: Equatable, Sendable {
    var numbers: [Double] = []
    var events: [TimelineEvent] = []
    var table: String
  }

  @Test(arguments: ["loops", "physics", "color", "remap"]) func threadsThatShareASamplerSeeWhatOneSees(seed: String)
    async throws
  {
    let scene = try AnimationTimeline(scene: RepositoryFiles.bytes("Tests/Fuzz/Seeds/scene/\(seed).json"))
    let (expected, sampler) = (try readings(of: scene.compile()), try scene.compile())
    #expect(Set(expected.numbers).count > 2 && !expected.events.isEmpty)
    try await withThrowingTaskGroup(of: Readings.self) { group in
      for _ in 0..<8 { group.addTask { try readings(of: sampler) } }
      for try await found in group { #expect(found == expected) }
    }
  }

  private func readings(of sampler: TimelineSampler) throws -> Readings {
    var readings = Readings(table: try FrameTable(sampler, rows: .frames(0...20, at: .standard)).text)
    let cursor = sampler.makeCursor()
    var played: [Double] = []
    for frame in 0..<30 {
      let time = AnimationTime.seconds(Double(frame) / 11)
      cursor.sample(at: time, into: &played)
      readings.numbers += played + sampler.row(at: time) + sampler.velocityRow(at: time)
      readings.numbers += sampler.inspector.value(of: 0, at: time.ticks)
      readings.events += sampler.events(in: time...time + 0.5)
    }
    return readings
  }
}
