import Timeline

/// Two Lottie or glTF files with all that can be compared: still values, keyframes under expressions, and settings.
struct WholeFiles {
  let columns: [SceneColumns]
  let details: [ImportedDetails]
  private let formats: Set<AnimationFile.Format>
  private let hasOtherAnimations: Bool

  /// Nil unless both are imported, and stay within the limits when read whole.
  init?(_ scenes: [LoadedScene], columns: (AnimationTimeline) throws -> SceneColumns) {
    let readers = scenes.compactMap(\.reread)
    guard readers.count == 2, let files = try? readers.map({ try $0(.everything) }),
      let columns = try? files.map({ try columns($0.timeline) })
    else { return nil }
    self.columns = columns
    details = files.map(\.details)
    formats = Set(files.map(\.format))
    hasOtherAnimations = files.contains { $0.format == .glTF && $0.animations.count > 1 }
  }

  /// Sentences on what a comparison cannot see.
  var blindSpots: [String] {
    var lines: [String] = []
    if formats.contains(.lottie) {
      lines.append(
        "expressions other than loops, text and styles are compared as written, not played; images, fonts and markers are not compared"
      )
    }
    if formats.contains(.glTF) {
      lines.append(
        "meshes, skins and materials are not compared"
          + (hasOtherAnimations ? ", nor the other animations; choose one with --animation" : ""))
    }
    return lines
  }

  static func blindSpots(ofKeyframesIn scenes: [LoadedScene]) -> [String] {
    guard scenes.contains(where: { $0.format != .scene }) else { return [] }
    return [
      "only the columns that sample writes are compared; parents, what is left out, and still values without --still are not"
    ]
  }
}
