import Testing

struct ComponentCommandTests {
  @Test func aBuiltInSceneTakesSettingsAndAFileOfItsNameWins() throws {
    let sandbox = try Sandbox()
    let command = "timeline-cli sample slider-snap --times 0"
    let outcome = try sandbox.run(command + " --set segments=S,M --set width=203 --set selected=1 --select slider.x")
    #expect(outcome.lines == ["frame,time,slider.x", "0,0.0,105.0"])
    #expect(try sandbox.run("cp ramp.json slider-snap; " + command).lines == ["frame,time,x", "0,0.0,0.0"])
  }

  @Test(arguments: [
    ("sample shimmer --set colour=red", "did you mean \"color\"", 2), ("events shimmer --set width", "NAME=VALUE", 2),
    ("sample wave-emission --set period=0", "\"period\"", 2), ("sample ramp.json --set x=1", "not a component", 2),
    ("sample shimer", "did you mean shimmer", 1), ("render ramp.json", "no layers", 1),
    ("render shimmer --fps 30", "needs a folder", 2), ("render shimmer --fps 1e6 -o frames", "limit", 2),
  ])
  func aMistakeIsExplained(arguments: String, words: String, status: Int) throws {
    let sandbox = try Sandbox()
    let outcome = try sandbox.run("timeline-cli " + arguments)
    #expect(outcome.status == status && outcome.output.isEmpty && outcome.messages.contains(words), "\(outcome)")
    #expect(sandbox.fileNames == ["ramp.json"])
  }

  @Test(arguments: [("slider-snap", "segments"), ("master-toggle", "options"), ("side-menu", "items")])
  func titlesStayTextInAPicture(component: String, parameter: String) throws {
    let titles = #"["<b>&\"</script>", "Привет", "مرحبا", "a\u0000b"]"#
    let picture = try Sandbox().run("timeline-cli render \(component) --set '\(parameter)=\(titles)'").output
    for text in [">&lt;b&gt;&amp;&quot;&lt;/script&gt;<", ">Привет<", ">مرحبا<", ">a\u{FFFD}b<"] {
      #expect(picture.contains(text))
    }
  }

  @Test func aSequenceHoldsThePicturesOfItsFrames() throws {
    let sandbox = try Sandbox()
    let outcome = try sandbox.run("timeline-cli render shimmer --fps 4 --from 0.5 --to 1 -o frames && ls frames")
    #expect(outcome.lines == ["frame-00002.svg", "frame-00003.svg", "frame-00004.svg"])
    #expect(try sandbox.read("frames/frame-00003.svg") == sandbox.run("timeline-cli render shimmer --time 0.75").output)
    #expect(try sandbox.read("frames/frame-00003.svg") != sandbox.read("frames/frame-00004.svg"))
  }

  @Test func theExampleFilesRun() throws {
    let sandbox = try Sandbox()
    let slider = try sandbox.run(#"timeline-cli events "$REPOSITORY/Examples/size-picker.json""#)
    #expect(slider.lines.filter { $0.contains("marker") } == ["0.6,marker,selection-0", "1.4,marker,selection-1"])
    let bar = try sandbox.run(#"timeline-cli events "$REPOSITORY/Examples/download-bar.json""#)
    #expect(bar.lines.contains("0.9,cancel,progress-0"))
  }
}
