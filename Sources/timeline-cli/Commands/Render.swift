import Timeline

extension Command {
  static let render = Command(
    name: "render",
    summary: "Draw objects or a component as SVG, at one time, at every frame or moving",
    details: "With --fps, or a folder after -o, it writes frame-00000.svg and so on, numbered by frame.",
    operands: [.scene],
    options: [.instant, .animate, .fps, .from, .to, .page, .output] + Option.sceneOptions,
    examples: [
      "One picture": "render shimmer --time 0.9 -o shimmer.svg",
      "A scene's objects": "render Examples/clock.json --time 0.8 -o clock.svg",
      "One picture that moves": "render Examples/onboarding.json --animate --fps 30 -o onboarding.svg",
      "A picture for each frame, on a dark page": "render slider-snap --fps 30 --to 2 --page dark -o frames",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    try arguments.forbid(.instant, with: [.animate, .fps, .from, .to])
    let (page, window) = (try arguments.page(), try TimeWindow(arguments))
    let time = try arguments.value(of: .instant, AnimationTime.init(parsing:))
    let givenRate = try arguments.value(of: .fps, FrameRate.init(parsing:))
    let path = arguments[.output] ?? "-"
    let namesFolder = path.hasSuffix("/") || stat(path: path)?.isFolder == true
    let isSequence =
      time == nil && !arguments.has(.animate) && (namesFolder || [.fps, .from, .to].contains(where: arguments.has))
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
    let rate = givenRate ?? scene.timeline.frameRate ?? .standard
    if arguments.has(.animate), let picture = try invocation.movingPicture(of: scene, in: window, at: rate, on: page) {
      return try invocation.withOutput(as: "svg") { try $0.write(picture.markup) }
    }
    guard isSequence, scene.component != nil || scene.objectDrawing != nil else {
      return try write(at: time ?? .zero, to: path)
    }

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

extension Invocation {
  /// Nil if the scene has nothing to draw.
  fileprivate func movingPicture(
    of scene: LoadedScene, in window: TimeWindow, at rate: FrameRate, on page: PageBackground
  ) throws -> SVGElement? {
    var frames = try PreviewFrames(covering: window.range(in: scene.sampler, for: self), at: rate)
    guard let still = scene.picture(at: frames.window.lowerBound, on: page) else { return nil }
    frames.thin(seriesCount: 0, drawing: still)
    if frames.stride > 1 { note("only one frame in \(frames.stride) is drawn; to have all, narrow --from or --to") }
    console.setProgress("Drawing the frames")
    // The last frame of a loop is its first again. That of a scene that ends is shown, too.
    let times =
      scene.sampler.duration <= frames.window.upperBound || frames.count == 1
      ? frames.times : Array(frames.times.dropLast())
    let start = frames.window.lowerBound
    let seconds = (times[times.count - 1] - start).seconds + Double(frames.stride) / rate.framesPerSecond
    return still.animated(
      by: scene.changingAttributes(at: times), frames: times.map { ($0 - start).seconds / seconds }, seconds: seconds)
  }
}

extension Option {
  fileprivate static let animate = Option(
    name: "--animate", summary: "Write one picture that plays the frames in a loop")
  fileprivate static let instant = Option(name: "--time", value: "TIME", summary: "Draw this instant (0)")
}

extension stat {
  var isFolder: Bool { st_mode & S_IFMT == S_IFDIR }
}
