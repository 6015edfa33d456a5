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
}

extension Command.Operand {
  static let scene = Command.Operand(
    name: "SCENE", summary: "A scene, component, Lottie or glTF file, - for standard input, or a name from list")
}

extension Option {
  /// The options that `loadScene` reads, which every command with a SCENE takes.
  static let sceneOptions: [Option] = [.set, .animation, .allowOutsideBuffers, .quiet]
}

extension Invocation {
  /// Reads and compiles a SCENE, and shows its warnings. Every command gets its scenes here.
  func loadScene(_ argument: String) throws -> LoadedScene {
    if let scene = try builtInScene(named: argument) { return scene }
    if argument != "-" { console.setProgress("Reading the scene") }
    let file = try read(argument)
    console.setProgress("Reading the scene")
    do {
      var component: ComponentRecording?
      let contents = try animationFile(file, at: argument) { root in
        component = try self.component(in: root)
        return try component?.timeline ?? AnimationTimeline(scene: root)
      }
      if let component { return LoadedScene(component) }
      try refuseSettings(for: file)
      console.setProgress("Compiling the scene")
      let sampler = try contents.timeline.compile()
      for warning in sampler.warnings { warn(warning) }
      return LoadedScene(timeline: contents.timeline, sampler: sampler, animations: contents.animations)
    } catch let error as TimelineError where error.location == nil {
      throw TimelineError(error.message, at: TextLocation(file: file.name, line: 1, column: 1))
    }
  }
}
