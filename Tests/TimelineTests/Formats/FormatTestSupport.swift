import Testing
import Timeline

/// `^` in the text of a scene marks the place that the error must name.
func expectError(in marked: String, saying cause: String, sourceLocation: SourceLocation = #_sourceLocation) {
  let before = marked.prefix { $0 != "^" }.split(separator: "\n", omittingEmptySubsequences: false)
  let place = "f:\(before.count):\((before.last?.count ?? 0) + 1): error: "
  let error = thrown(TimelineError.self) {
    try AnimationTimeline(sceneText: marked.filter { $0 != "^" }).compile()
  }
  let message = error?.description ?? ""
  #expect(
    message.hasPrefix(place) && message.contains(cause), "\(message), expected at \(place)",
    sourceLocation: sourceLocation)
}

extension AnimationTimeline {
  /// Every value and velocity of the first seconds in full, and the events, for comparing two timelines.
  func fingerprint() throws -> String {
    let sampler = try compile()
    let frames = try FrameTable(
      sampler, rows: .frames(0...40, at: FrameRate(frames: 7)), includesVelocity: true, decimals: nil)
    return frames.text + (try EventTable(sampler, in: 0...6, decimals: nil)).text
  }
}
