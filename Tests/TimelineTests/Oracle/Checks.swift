import Foundation
import Testing
import Timeline

/// Fails for each seed in whose timeline `problem` finds something to describe, and shows the part that is at fault.
func checkSeeds(
  _ count: Int, of make: (Int) -> AnimationTimeline, for problem: (AnimationTimeline, Int) throws -> String?,
  sourceLocation: SourceLocation = #_sourceLocation
) throws {
  for seed in SeededRandom.seeds(count) {
    let timeline = make(seed)
    let found = try simplestProblem(from: timeline.root, simpler: \.simpler) {
      try problem(AnimationTimeline(properties: timeline.properties, root: $0), seed)
    }
    if let (clip, text) = found {
      Issue.record("seed \(seed): \(text), in \(clip.line)", sourceLocation: sourceLocation)
    }
  }
}

/// Compares numbers one by one.
func expectNumbers(
  _ numbers: [Double], _ expected: [Double], within tolerance: Double = 1e-6,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  if numbers.count == expected.count, zip(numbers, expected).allSatisfy({ abs($0 - $1) <= tolerance }) { return }
  Issue.record("\(numbers) is not \(expected)", sourceLocation: sourceLocation)
}

extension TimelineSampler {
  func row(at time: AnimationTime) -> [Double] {
    var values: [Double] = []
    sample(at: time, into: &values)
    return values
  }

  func velocityRow(at time: AnimationTime) -> [Double] {
    var velocities: [Double] = []
    sampleVelocities(at: time, into: &velocities)
    return velocities
  }

  /// The ticks of some events, and of some lines of the random timelines' grid, in order.
  func boundaries(seed: Int) -> [Int64] {
    var random = SeededRandom(seed: seed)
    let (grid, events) = (RandomTimeline.grid.ticks, events(in: 0...1000).prefix(200).map(\.time.ticks))
    let lines = (0..<10).map { _ in grid * Int64(random.whole(0...Int(previewDuration.ticks / grid) + 2)) }
    return Set(lines + events.prefix(12).map { _ in random.pick(events) }).sorted()
  }
}

// Worked examples, each a clip and what it must do.
extension Clip {
  func compiled(motion: MotionPolicy = .full) throws -> TimelineSampler {
    try AnimationTimeline(root: self).compile(motion: motion)
  }

  /// Checks every column at each time in turn.
  func expect(
    at times: [AnimationTime], _ values: [Double], within tolerance: Double = 1e-6,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    expectNumbers(times.flatMap(try compiled().row), values, within: tolerance, sourceLocation: sourceLocation)
  }

  func expect(
    at times: [AnimationTime], velocities: [Double], within tolerance: Double = 1e-6,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    expectNumbers(
      times.flatMap(try compiled().velocityRow), velocities, within: tolerance, sourceLocation: sourceLocation)
  }

  /// Checks the events, but for those of a root with no id, written like `0 start a, 1.5 finish a`.
  func expect(
    events: String, in window: ClosedRange<AnimationTime> = 0...100, motion: MotionPolicy = .full,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let reported = try compiled(motion: motion).events(in: window).prefix(100).filter { $0.id != "timeline" }
      .map { "\((($0.time.seconds * 1e6).rounded() / 1e6).plainText) \($0.kind) \($0.id)" }.joined(separator: ", ")
    #expect(reported == events, sourceLocation: sourceLocation)
  }

  /// Checks that compiling fails with a message that holds all the words.
  func expect(error words: String..., sourceLocation: SourceLocation = #_sourceLocation) {
    let error = thrown(TimelineError.self) { try compiled() }
    guard let message = error?.message else {
      Issue.record("it compiles", sourceLocation: sourceLocation)
      return
    }
    for word in words { #expect(message.contains(word), sourceLocation: sourceLocation) }
  }
}
