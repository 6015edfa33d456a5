import Timeline

/// Two Lottie or glTF files with all that can be compared: still values, keyframes under expressions, and settings.
struct WholeFiles {
  let columns: [SceneColumns]
  let details: [ImportedDetails]

  /// Nil unless both are imported, and stay within the limits when read whole.
  init?(_ scenes: [LoadedScene], columns: (AnimationTimeline) throws -> SceneColumns) {
    let readers = scenes.compactMap(\.reread)
    guard readers.count == 2, let files = try? readers.map({ try $0(.everything) }),
      let columns = try? files.map({ try columns($0.timeline) })
    else { return nil }
    self.columns = columns
    details = files.map(\.details)
  }
}
