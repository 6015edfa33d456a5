import Testing
import Timeline

@testable import timeline_cli

@Suite struct RecordedTableTests {
  private func read(_ text: String) throws -> RecordedTable? { try RecordedTable.read(Array(text.utf8), fileName: "t") }

  @Test(arguments: [
    "frame,time,'=x\n0,0,-1234.5\n1,0.125,0.001\n",
    "frame\ttime\t'=x\r0\t0\t-1234.5\r1\t0.125\t1E-03",
    "\u{FEFF}sep=;\r\nMy table;;\r\n\r\n\"Frame\";Time;=x;\r\n0;0;-1.234,5;\r\n;;;\r\n1;0,125;0,00100;\r\n",
    ",frame,time,=x\n0,0,0,\"\u{2212}1,234.5\"\n,frame,time,=x\n1, \"1\" ,'0.125, 0.001\n",
    #"[{"frame":0,"time":0,"=x":-1234.5}, {"time":0.125,"=x":"0.001","frame":1}]"#,
    "{\"frame\":0,\"time\":0,\"=x\":-1234.5}\r\n\r\n{\"frame\":1,\"time\":0.125,\"=x\":1e-3}",
  ])
  func everyWayOfSavingATableReadsTheSame(text: String) throws {
    let table = try #require(try read(text))
    #expect(table.columnNames == ["=x"] && table.frames == [0, 1] && table.times == [0, 0.125])
    #expect(table.values == [-1234.5, 0.001] && table.decimals == 3)
  }

  @Test(arguments: [
    ("frame;time;x\n0;0;1,234\n", "t:2:5: error: \"1,234\" is ambiguous"),
    ("frame;time;x\n0;0,5;1.5\n", "t:2:7: error: \"1.5\" is ambiguous"),
    ("frame,time,x\n0,0,1,5\n", "decimal commas"), ("frame,time,x\n0,0\n", "has 2 cells"),
    ("frame,time,x\n0,0,\n", "is empty"), ("frame,time,x\n0,0,1-Feb\n", "not a number"),
    ("frame,time,x\n0,0,\"1\n", "never closed"), ("frame,time,x,x\n", "two columns"),
    ("0,0,1\n", "neither a scene nor a table"),
    ("frame,time\n0,1e300\n", "100 years"), ("frame,time\n1e300,0\n", "whole number"),
    ("{\"time\":0,\"x\":1}\n{\"time\":1}", "t:2:1: error: this row has no \"x\""),
  ])
  func whatIsAmbiguousOrDamagedIsNamed(text: String, message: String) {
    let error = thrown(TimelineError.self) { try read(text) }
    #expect(error?.description.contains(message) == true, "\(String(describing: error))")
  }

  @Test(arguments: [
    #"{"timeline": {"animate": "x", "keyframes": [{"time": 0}]}}"#, "// a scene\n{}", "{\n\"time\"", "glTF", "",
  ])
  func otherFilesAreLeftAlone(text: String) throws { #expect(try read(text) == nil) }
}

@Suite struct ComparisonTests {
  private func scene(stepAt time: String = "0.3", to target: Double = 500) throws -> TimelineSampler {
    try AnimationTimeline(
      sceneText: #"""
        {"properties": {"=x": 0, "on": 0}, "timeline": {"parallel": [{"set": "on", "to": 1, "at": "\#(time)"},
          {"animate": "=x", "to": \#(target), "duration": 0.25, "iterations": 3, "easing": "ease-in"}]}}
        """#
    ).compile()
  }

  private func table(_ rows: TableRows, format: TableFormat = .csv, decimals: Int? = 6) throws -> Comparison.Side {
    let text = try FrameTable(scene(), rows: rows, includesVelocity: true, format: format, decimals: decimals).text
    return .table(try #require(try RecordedTable.read(Array(text.utf8), fileName: "t")))
  }

  @Test(arguments: ["60", "29.97", "24", "12.345"], [2, 6, nil])
  func anExportedTableEqualsItsScene(fps: String, decimals: Int?) throws {
    for format in TableFormat.all {
      let table = try table(.frames(0...30, at: FrameRate(parsing: fps)), format: format, decimals: decimals)
      var comparison = Comparison()
      comparison.to = try FrameRate(parsing: fps).time(ofFrame: 31)
      let found = try comparison.differences(.scene(SceneColumns(scene())), table)
      #expect(found.isEmpty && found.rowCount == 31 && found.columnCount == 4, "\(found)")
    }
  }

  @Test func timesThatRoundOntoAJumpStillMatch() throws {
    #expect(
      try Comparison().differences(
        table(.times([0.2999999, 0.2499999, 0.5, 0.1234567])), .scene(SceneColumns(scene()))
      ).isEmpty)
  }

  @Test(arguments: [("199920000 ticks", 17), ("211680001 ticks", 18)])
  func aStepThatMovesByOneFrameIsFound(time: String, frame: Int64) throws {
    let found = try Comparison().differences(
      table(.frames(0...30, at: .standard)), .scene(SceneColumns(scene(stepAt: time))))
    #expect(found.cellCount == 1 && found.first?.column == "on" && found.first?.row.frame == frame)
  }

  @Test func twoScenesGiveTheFirstAndTheWorstDifference() throws {
    var comparison = Comparison()
    let found = try comparison.differences(.scene(SceneColumns(scene())), .scene(SceneColumns(scene(to: 502))))
    #expect(found.first?.row.frame == 1 && found.worst?.row.frame == 45 && found.worst?.values.1 == 502)
    comparison.tolerance = 2
    #expect(try comparison.differences(.scene(SceneColumns(scene())), .scene(SceneColumns(scene(to: 502)))).isEmpty)
  }

  @Test(arguments: [(5e-8, true), (5e-6, false)]) func aPinnedTableAllowsForTheLastDigits(drift: Double, passes: Bool)
    throws
  {
    let pinned = try #require(
      try RecordedTable.read(Array("frame,time,x\n0,0,1.000001\n60,1,1000000\n".utf8), fileName: "t"))
    let scene = try AnimationTimeline(root: AnimatedProperty("x", base: 1.0000015 + drift).set(to: 1e6).delay(0.5))
      .compile()
    #expect(try Comparison().differences(.table(pinned), .scene(SceneColumns(scene))).isEmpty == passes)
  }

  @Test func twoTablesArePairedByTime() throws {
    let found = try Comparison().differences(
      table(.frames(0...10, at: .standard)), table(.frames(0...6, at: FrameRate(frames: 30)), decimals: 3))
    #expect(
      found.cellCount == 0 && found.rowCount == 6 && found.extraRows.0?.count == 5 && found.extraRows.1?.count == 1)
  }
}
