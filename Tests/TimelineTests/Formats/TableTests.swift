import Testing
import Timeline

@Suite struct TableTests {
  private let ramp: TimelineSampler

  init() throws {
    ramp = try AnimationTimeline { AnimatedProperty("x", base: 0.0).tween(to: -1, duration: 1).id("=go, \"now\"") }
      .compile()
  }

  private func sampler(naming names: [String]) throws -> TimelineSampler {
    let vector = AnimatedProperty("v", base: SIMD2(7.0, 8)).definition
    let numbers = names.enumerated().map { AnimatedProperty($1, base: Double($0)).definition }
    return try AnimationTimeline(properties: numbers + [vector], root: .pause(1)).compile()
  }

  @Test(arguments: [
    (TableFormat.csv, "frame,time,x\n0,0.0,0.0\n1,0.333333,-0.333333\n"),
    (.tsv, "frame\ttime\tx\n0\t0.0\t0.0\n1\t0.333333\t-0.333333\n"),
    (.json, "[\n{\"frame\":0,\"time\":0.0,\"x\":0.0},\n{\"frame\":1,\"time\":0.333333,\"x\":-0.333333}\n]\n"),
    (.ndjson, "{\"frame\":0,\"time\":0.0,\"x\":0.0}\n{\"frame\":1,\"time\":0.333333,\"x\":-0.333333}\n"),
  ])
  func writesEachFormat(format: TableFormat, text: String) throws {
    #expect(try FrameTable(ramp, rows: .frames(0...1, at: FrameRate(frames: 3)), format: format).text == text)
  }

  @Test func timesComeInTheOrderGivenWithVelocitiesBesideValues() throws {
    let table = try FrameTable(ramp, rows: .times([2, 0.25]), includesVelocity: true)
    #expect(table.text == "frame,time,x,x.velocity\n0,2.0,-1.0,0.0\n1,0.25,-0.25,-1.0\n")
    #expect(try FrameTable(ramp, rows: .times([]), format: .json).text == "[\n]\n")
  }

  @Test func propertiesComeInNaturalOrder() throws {
    let table = try FrameTable(
      sampler(naming: ["a10", "B", "a2", "a02x", "a", "w"]), rows: .times([0]), keepsDecimalPoint: false)
    #expect(table.text == "frame,time,a,a2,a02x,a10,B,v.0,v.1,w\n0,0,4,2,3,0,1,7,8,5\n")
  }

  @Test(arguments: [
    (["v.1", "a*"], "v.1,a2,a10,a[0]\n0,0,8,1,0,3"), (["?2", "v", "*2"], "a2,é2,v.0,v.1\n0,0,1,2,7,8"),
    (["a[0]"], "a[0]\n0,0,3"), (["[!b-z]1*", "*.0"], "a10,v.0\n0,0,0,7"), ([#"*\[*"#], "a[0]\n0,0,3"),
  ])
  func aSelectionGivesItsMatchesInItsOwnOrder(patterns: [String], text: String) throws {
    let table = try FrameTable(
      sampler(naming: ["a10", "a2", "é2", "a[0]"]), rows: .times([0]), selecting: patterns, keepsDecimalPoint: false)
    #expect(table.text == "frame,time,\(text)\n")
  }

  @Test func refusesAnEmptyMatchAClashOfNamesAndAFrameOutOfRange() throws {
    let clashing = try sampler(naming: ["opacity", "opacity.velocity"])
    let error = thrown(TimelineError.self) {
      try FrameTable(clashing, rows: .times([0]), selecting: ["opacty"])
    }
    #expect(error?.message.contains("did you mean \"opacity\"?") == true)
    #expect(throws: TimelineError.self) { try FrameTable(clashing, rows: .times([0]), includesVelocity: true) }
    #expect(throws: TimelineError.self) { try FrameTable(ramp, rows: .frames(0 ... .max, at: .standard)) }
    #expect(throws: TimelineError.self) { try FrameTable(ramp, rows: .times([0]), decimals: 18) }
  }

  @Test func namesAndIdsStayText() throws {
    let table = try FrameTable(sampler(naming: ["-a", "@b\nc"]), rows: .times([]))
    #expect(table.text == "frame,time,'-a,\"'@b\nc\",v.0,v.1\n")
    #expect(
      try EventTable(ramp, in: 0.5...1).text == "time,event,id\n1.0,finish,\"'=go, \"\"now\"\"\"\n1.0,finish,timeline\n"
    )
    #expect(
      try EventTable(ramp, in: 0...0, format: .json).text == #"""
        [
        {"time":0.0,"event":"start","id":"timeline"},
        {"time":0.0,"event":"start","id":"=go, \"now\""}
        ]

        """#)
  }

  @Test func piecesMadeInAnyOrderJoinIntoTheSameTable() throws {
    let table = try FrameTable(ramp, rows: .frames(3...100, at: .standard), format: .json, decimals: nil)
    let pieces = FrameTable.Pieces(of: table, valuesInEach: 30)
    let writer = FrameWriter(pieces)
    var bytes: [UInt8] = []
    for index in (0..<pieces.count).reversed() { writer.withText(ofPiece: index) { bytes = $0 + bytes } }
    #expect(pieces.count > 10)
    #expect(String(decoding: bytes, as: UTF8.self) == table.text)
  }
}
