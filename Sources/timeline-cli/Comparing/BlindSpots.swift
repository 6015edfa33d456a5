import Timeline

/// Sentences on what a comparison cannot see.
struct BlindSpots {
  private(set) var lines: [String] = []

  /// Of two tables, which say nothing but their values.
  init() {}

  /// `areWhole` says that both are imported files, and were read with all that can be compared.
  init(of scenes: [LoadedScene], at rate: FrameRate, areWhole: Bool) {
    let rateText = rate.framesPerSecond.decimalText(places: 3)
    lines.append("not compared: what happens between frames at \(rateText) a second, and events other than markers")
    if scenes.contains(where: { $0.component != nil }) {
      lines.append("not compared: a component's parameters that change no value, such as its titles")
    }
    if scenes.contains(where: { $0.format == .lottie }) {
      lines.append(
        areWhole
          ? "compared as written, not played: expressions, text, styles and the paths of image files"
          : "not compared: the Lottie file's shapes, and its still values without --still")
    }
    if scenes.contains(where: { $0.format == .glTF }) { lines.append("not compared: meshes, skins and materials") }
    noteOtherAnimations(in: scenes)
  }

  init(of scene: LoadedScene, against table: RecordedTable, arguments: Arguments) {
    var unseen = ["markers"]
    if scene.format != .scene, !arguments.has(.still) {
      unseen.append("colours and other still values (pin and compare with --still)")
    }
    if !scene.timeline.objects.isEmpty {
      if !arguments.has(.world) { unseen.append("parents and values at rest (pin and compare with --world)") }
      unseen.append("text and the order of drawing")
    }
    lines.append("not compared, since the table does not hold them: " + unseen.joined(separator: "; "))
    if let first = table.times.min(), let last = table.times.max(), first > 0 || scene.sampler.duration.seconds > last {
      lines.append(
        "the table holds only \(first.decimalText(places: 6)) s to \(last.decimalText(places: 6)) s of a scene that "
          + (scene.sampler.duration.isFinite ? "lasts \(scene.sampler.duration)" : "never ends"))
    }
    noteOtherAnimations(in: [scene])
  }

  /// A marker has a duration, and lies within what was compared.
  private mutating func noteOtherAnimations(in scenes: [LoadedScene]) {
    let hasOthers = scenes.contains { scene in
      scene.animations.count { scene.format == .glTF || $0.duration == nil } > 1
    }
    if hasOthers { lines.append("not compared: the file's other animations; choose one with --animation") }
  }
}
