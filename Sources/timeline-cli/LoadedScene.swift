import ComponentScenes
import Timeline

/// What a SCENE argument came to.
struct LoadedScene {
  let timeline: AnimationTimeline
  let sampler: TimelineSampler
  /// What `--animation` can choose: a glTF file's animations, or a Lottie file's markers.
  var animations: [AnimationFile.Choice] = []
  /// Has the layers, if the scene is a component.
  var component: ComponentRecording?
  var format = AnimationFile.Format.scene
  /// For a Lottie or glTF file, reads it again with other options.
  var reread: ((AnimationFile.Options) throws -> AnimationFile)?
}

extension Command.Operand {
  static let scene = Command.Operand(
    name: "SCENE", summary: "A scene, component, Lottie or glTF file, - for standard input, or a name from list")
}

extension Option {
  /// The options that `loadScene` reads, which every command with a SCENE takes.
  static let sceneOptions: [Option] = [.set, .animation, .still, .allowOutsideBuffers, .quiet]
}

extension Invocation {
  /// Reads and compiles a SCENE, and shows its warnings.
  func loadScene(_ argument: String) throws -> LoadedScene {
    let scene = try loadSceneSilently(argument)
    scene.sampler.warnings.forEach(warn)
    try explainStillSelection(in: scene)
    return scene
  }

  /// Says what to type if `--select` names something that the file has, but does not animate.
  private func explainStillSelection(in scene: LoadedScene) throws {
    guard let reread = scene.reread, !arguments.has(.still) else { return }
    func matches(_ patterns: [String], in properties: [PropertyDefinition]) -> Bool {
      (try? ColumnSelection.columns(of: properties, matching: patterns)) != nil
    }
    let (patterns, animated) = (arguments.list(of: .select), scene.sampler.properties)
    guard !patterns.isEmpty, !matches(patterns, in: animated),
      let missed = patterns.first(where: { !matches([$0], in: animated) })
    else { return }
    var options = AnimationFile.Options()
    options.includesStill = true
    guard let every = try? reread(options).timeline.properties else { return }
    if matches([missed], in: every) {
      throw UsageError("--select: \(missed.quoted) is not animated, so it has no column; add --still")
    }
    if !matches([missed + "/*"], in: animated), matches([missed + "/*"], in: every) {
      throw UsageError(
        "--select: nothing of \(missed.quoted) is animated; add --still, and select \((missed + "/*").quoted)")
    }
  }

  /// Every command gets its scenes here.
  func loadSceneSilently(_ argument: String) throws -> LoadedScene {
    if let scene = try builtInScene(named: argument) { return scene }
    if argument != "-" { console.setProgress("Reading the scene") }
    let file = try read(argument)
    console.setProgress("Reading the scene")
    do {
      var component: ComponentRecording?
      var options = AnimationFile.Options()
      options.includesStill = arguments.has(.still)
      let contents = try animationFile(file, at: argument, options: options) { root in
        component = try self.component(in: root)
        return try component?.timeline ?? AnimationTimeline(scene: root)
      }
      if let component { return LoadedScene(component) }
      try refuseSettings(for: file)
      console.setProgress("Compiling the scene")
      var scene = LoadedScene(
        timeline: contents.timeline, sampler: try contents.timeline.compile(), animations: contents.animations,
        format: contents.format)
      if contents.format != .scene {
        scene.reread = {
          try self.animationFile(file, at: argument, options: $0, readScene: AnimationTimeline.init(scene:))
        }
      }
      return scene
    } catch let error as TimelineError where error.location == nil {
      throw TimelineError(error.message, at: TextLocation(file: file.name, line: 1, column: 1))
    }
  }
}
