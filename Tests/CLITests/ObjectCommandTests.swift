import Testing

@Suite struct ObjectCommandTests {
  private let clock = #""$REPOSITORY/Examples/clock.json""#

  @Test func worldColumnsAreTheSameAloneAndAmongTheRest() throws {
    let outcome = try Sandbox().run(
      """
      set -e
      timeline-cli sample \(clock) --world --select 'tag/world.[xy]' --times 2
      timeline-cli sample \(clock) --world --velocity -o all.csv
      timeline-cli diff \(clock) all.csv --world -q
      timeline-cli inspect \(clock) --world --select tag/world.y | tail -n 2
      timeline-cli plot \(clock) --world --velocity | grep -c '>tag/world'
      """)
    #expect(outcome.status == 0, "\(outcome.messages)")
    #expect(outcome.lines.prefix(2) == ["frame,time,tag/world.x,tag/world.y", "0,2.0,120.0,40.0"])
    #expect(outcome.lines[2].hasPrefix("tag/world.y") && outcome.lines[2].contains("56"))
  }

  @Test func aWorldColumnWithoutTheFlagGetsAdvice() throws {
    let outcome = try Sandbox().run("timeline-cli sample \(clock) --select tag/world.x")
    #expect(outcome.status == 2 && outcome.messages.contains("add --world"))
  }

  @Test func objectsAreDrawnWhereTheyAreAndTheirTextStaysText() throws {
    let sandbox = try Sandbox()
    try sandbox.write(
      #"""
      {"size": [200, 200], "objects": {"<a>": {"size": [40, 20], "text": "<b>&"}, "dot": {"parent": "<a>", "x": 10}},
       "timeline": {"animate": "<a>/y", "to": 100, "duration": 1}}
      """#, to: "scene.json")
    let outcome = try sandbox.run("timeline-cli render scene.json --time 0.5")
    for part in [
      #"matrix(1 0 0 1 24 74)"#, #"cx="34" cy="74""#, "&lt;b&gt;&amp;</text>", #"data-object="&lt;a&gt;""#,
      #"dasharray="50 "#,
    ] {
      #expect(outcome.output.contains(part), "\(part)")
    }
    let figure = try sandbox.run(#"timeline-cli preview "$REPOSITORY/Examples/imports/arm.gltf" -o -"#)
    #expect(figure.output.contains(#"data-object="Hand""#) && figure.output.contains(#","d","M"#))
  }
}
