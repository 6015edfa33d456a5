import Timeline

extension Option {
  static let map = Option(
    name: "--map", value: "DECLARATION",
    summary: "CSS: animate a real property, as in 'translate: 0 {y}px'; may be repeated")
  static let exportTolerance = Option(
    name: "--tolerance", value: "X",
    summary: "How far CSS or Lottie may stray, in a property's units or as a share of its range (0.2%)")
  static let className = Option(
    name: "--class", value: "NAME", summary: "CSS: the class that plays the scene (the scene's name, or timeline)")
  static let prefix = Option(
    name: "--prefix", value: "TEXT", summary: "CSS: begin the name of each custom property and object's class with this"
  )
}

// Each checks its options before the scene is read.
extension Invocation {
  func cssWriter() throws -> (LoadedScene) throws -> String {
    var options = CSSExport()
    options.patterns = arguments.list(of: .select)
    options.mappings = try blaming(.map) { try arguments.values(of: .map).map(CSSMapping.init(parsing:)) }
    options.tolerance = try arguments.value(of: .exportTolerance, FitTolerance.init(parsing:)) ?? .standard
    options.end = try arguments.value(of: .to, AnimationTime.init(parsing:)) ?? .infinity
    options.prefix = arguments[.prefix] ?? ""
    let className = arguments[.className].map { String($0.drop { $0 == "." }) }
    guard className != "" else { throw UsageError("--class needs a name, as in --class toast") }
    return { [options] scene in
      var export = options
      if let name = className ?? scene.timeline.name, !name.isEmpty { export.className = name }
      do {
        try export.checkNames(in: scene.sampler)
      } catch let error as TimelineError {
        throw UsageError(error.message)
      }
      self.console.setProgress("Fitting keyframes")
      return try export.text(of: scene.sampler, withObjectsOf: scene.timeline)
    }
  }

  func lottieWriter() throws -> (LoadedScene) throws -> String {
    let tolerance = try arguments.value(of: .exportTolerance, FitTolerance.init(parsing:)) ?? .standard
    let (window, rate) = (try TimeWindow(arguments), try arguments.value(of: .fps, FrameRate.init(parsing:)))
    return { scene in
      if let layer = scene.firstLayerWithArtwork {
        throw TimelineError(
          "the artwork of \(layer.quoted) would be lost, since only motion is read and only rectangles are written; "
            + "keep the Lottie file that it came from, and use sample or spec for its motion")
      }
      self.console.setProgress("Fitting keyframes")
      let export = try LottieExport(
        scene.timeline, sampler: scene.sampler, from: window.start, to: window.to,
        rate: rate ?? scene.timeline.frameRate ?? .standard, stage: scene.timeline.size ?? self.stage(around: scene),
        tolerance: tolerance)
      self.warn(export.warnings)
      export.note.map(self.note)
      return export.text
    }
  }

  /// From the origin, so that the objects keep their coordinates.
  private func stage(around scene: LoadedScene) throws -> AnimatedSize {
    let survey = ObjectSurvey(scene.sampler, pose: try WorldPose(scene.timeline), count: scene.timeline.objects.count)
    if min(survey.low.x, survey.low.y) < -0.5, scene.timeline.objects.contains(where: { $0.kind != .node }) {
      warn(
        "some objects reach above or left of the origin, where a Lottie player cuts them off; move them, or give the scene a \"size\""
      )
    }
    return AnimatedSize(width: min(max(survey.high.x, 16), 1e9), height: min(max(survey.high.y, 16), 1e9))
  }
}

extension LoadedScene {
  /// A scene that was converted from Lottie no longer says what its layers drew. One that has no size and carries
  /// nothing can only have been there for its artwork.
  fileprivate var firstLayerWithArtwork: String? {
    guard format == .scene else { return firstArtwork }
    let carriers = Set(timeline.objects.flatMap { [$0.parent, $0.container] })
    let sized = Set(sampler.properties.lazy.map(\.name).filter { $0.hasSuffix("/size") })
    return timeline.objects.first {
      $0.kind == .layer && $0.restValues["size"] == nil && !sized.contains($0.name + "/size")
        && !carriers.contains($0.name)
    }?.name
  }
}
