import Timeline

/// What a SCENE argument came to.
struct LoadedScene {
  let timeline: AnimationTimeline
  let sampler: TimelineSampler
}

extension Command.Operand {
  static let scene = Command.Operand(name: "SCENE", summary: "A scene file, or - for standard input")
}

extension Option {
  /// The options that `loadScene` reads, which every command with a SCENE takes.
  static let sceneOptions: [Option] = [.quiet]
}

extension Invocation {
  /// Reads and compiles a SCENE, and shows its warnings. Every command gets its scenes here.
  func loadScene(_ argument: String) throws -> LoadedScene {
    if argument != "-" { console.setProgress("Reading the scene") }
    let file = try read(argument)
    console.setProgress("Reading the scene")
    do {
      let timeline = try timeline(in: file)
      console.setProgress("Compiling the scene")
      let sampler = try timeline.compile()
      for warning in sampler.warnings { warn(warning) }
      return LoadedScene(timeline: timeline, sampler: sampler)
    } catch let error as TimelineError where error.location == nil {
      throw TimelineError(error.message, at: TextLocation(file: file.name, line: 1, column: 1))
    }
  }

  /// Tells the kind of file from its content.
  private func timeline(in file: InputFile) throws -> AnimationTimeline {
    try SourceText(file.bytes, fileName: file.name).withJSON { root in
      try AnimationTimeline(scene: root)
    }
  }
}
