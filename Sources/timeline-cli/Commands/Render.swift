import Timeline

extension Command {
  static let render = Command(
    name: "render",
    summary: "Draw objects or a component as SVG, at one time or at every frame",
    details: "With --fps, or a folder after -o, it writes frame-00000.svg and so on, numbered by frame.",
    operands: [.scene],
    options: [.instant, .fps, .from, .to, .page, .output] + Option.sceneOptions,
    examples: [
      "One picture": "render shimmer --time 0.9 -o shimmer.svg",
      "A scene's objects": "render Examples/clock.json --time 0.8 -o clock.svg",
      "A picture for each frame, on a dark page": "render slider-snap --fps 30 --to 2 --page dark -o frames",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    try arguments.forbid(.instant, with: [.fps, .from, .to])
    let (page, window) = (try arguments.page(), try TimeWindow(arguments))
    let time = try arguments.value(of: .instant, AnimationTime.init(parsing:))
    let givenRate = try arguments.value(of: .fps, FrameRate.init(parsing:))
    let path = arguments[.output] ?? "-"
    let namesFolder = path.hasSuffix("/") || stat(path: path)?.isFolder == true
    let isSequence = time == nil && (namesFolder || [.fps, .from, .to].contains(where: arguments.has))
    if isSequence, path == "-" || path.isEmpty || (!namesFolder && path.lowercased().hasSuffix(".svg")) {
      throw UsageError("a sequence needs a folder, as in -o frames; for one picture use --time")
    }

    var scene = try invocation.loadScene(arguments.operands[0])
    if let fault = scene.timeline.objectsFault { throw fault }
    try invocation.prepareObjects(of: &scene)
    func write(at time: AnimationTime, to path: String) throws {
      guard let picture = scene.picture(at: time, on: page) else {
        throw TimelineError(
          "\(arguments.operands[0].quoted) has no objects and is not a component, so it has no layers to draw; "
            + "use plot for its curves, or list to see the components")
      }
      try invocation.withOutput(path: path, as: "svg") { try $0.write(picture.markup) }
    }
    guard isSequence, scene.component != nil || scene.objectDrawing != nil else {
      return try write(at: time ?? .zero, to: path)
    }

    let rate = givenRate ?? scene.timeline.frameRate ?? .standard
    let frames = rate.frames(covering: window.range(in: scene.sampler, for: invocation))
    guard frames.upperBound - frames.lowerBound < 100_000 else {
      throw UsageError("this would make more than the limit of 100000 files; lower --fps, or take a part with --to")
    }
    guard stat(path: path)?.isFolder == true || mkdir(path.systemName, 0o777) == 0 else {
      throw TimelineError(cannot: "make the folder \(path.quoted)")
    }
    let digits = max(5, String(frames.upperBound).count)
    var older = Set(names(inFolder: path).filter { $0.hasPrefix("frame-") && $0.hasSuffix(".svg") })
    for frame in frames {
      let number = String(repeating: "0", count: digits - String(frame).count) + String(frame)
      try write(at: rate.time(ofFrame: frame), to: "\(path)/frame-\(number).svg")
      older.remove("frame-\(number).svg")
      invocation.console.setProgress("Drawing frame \(frame) of \(frames.upperBound)")
    }
    if let first = older.min() {
      invocation.warn(
        "\(path.quoted) still holds \(counted(older.count, "older frame")), from \(first) on; remove them, or use an empty folder"
      )
    }
  }
}

extension Option {
  fileprivate static let instant = Option(name: "--time", value: "TIME", summary: "Draw this instant (0)")
}

extension stat {
  var isFolder: Bool { st_mode & S_IFMT == S_IFDIR }
}
