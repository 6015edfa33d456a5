import Timeline

extension Command {
  static let preview = Command(
    name: "preview",
    summary: "Write a web page that plays the scene",
    details: "The page is one file and uses no network. It replays sampled frames: the objects or the component, "
      + "if there are any, and the plot with a playhead and current values.",
    operands: [.scene],
    options: [.fps, .from, .to, .select, .plotVelocity, .output] + Option.sceneOptions,
    examples: [
      "A page to open in a browser": "preview Examples/toast.json -o toast.html",
      "Finer steps through the first half second": "preview Examples/toast.json --fps 240 --to 0.5 -o toast.html",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    let (window, givenRate) = (try TimeWindow(arguments), try arguments.value(of: .fps, FrameRate.init(parsing:)))
    try invocation.refuseTerminal(for: "preview.html")
    var scene = try invocation.loadScene(arguments.operands[0])
    if let fault = scene.timeline.objectsFault {
      invocation.warn(TimelineWarning("the objects are not drawn: \(fault.message)", at: fault.location))
    }
    try invocation.prepareObjects(of: &scene)
    var frames = try PreviewFrames(
      covering: window.range(in: scene.sampler, for: invocation), at: givenRate ?? scene.timeline.frameRate ?? .standard
    )
    let plot = try invocation.plot(of: scene, in: frames.window, showsValues: true)
    let drawing = scene.picture(at: frames.window.lowerBound)
    frames.thin(seriesCount: plot.series.count, drawing: drawing)
    if let note = frames.note { invocation.note(note) }
    invocation.console.setProgress("Sampling the frames")
    let page = PreviewPage.html(of: scene, plot: plot, drawing: drawing, frames: frames)
    try invocation.withOutput(as: "html") { try $0.write(page) }
  }
}
