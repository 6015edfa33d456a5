// What the last release's `*GuideTests` take from the rest of its tests, on public calls alone.
import Testing
import Timeline

func expectNumbers(
  _ numbers: [Double], _ expected: [Double], within tolerance: Double = 1e-6,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  let agrees = numbers.count == expected.count && zip(numbers, expected).allSatisfy { abs($0 - $1) <= tolerance }
  #expect(agrees, "\(numbers) is not \(expected)", sourceLocation: sourceLocation)
}

extension AnimationTimeline {
  init(sceneText text: String) throws { try self.init(scene: text.utf8) }
}
