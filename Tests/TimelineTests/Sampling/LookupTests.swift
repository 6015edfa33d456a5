import Testing
import Timeline

@Suite struct LookupTests {
  let scene = try? AnimationTimeline(
    sceneText: """
      {"properties": {"opacity": 1, "path": [1, 2, 3, 4, 5], "a/color": "red", "b/color": "red", "c/color": 0,
        "fill": {"value": [1, 0, 0], "components": ["r", "g", "b"]}},
       "timeline": {"sequence": [
        {"animate": "a/color", "to": "blue", "spring": "bouncy"},
        {"animate": "x", "from": 7, "to": 9, "duration": 1, "id": "next"}]}}
      """)

  @Test func aLookupChecksTheNameAndTheType() throws {
    let scene = try #require(scene)
    #expect(try scene.property("path", as: [Double].self).base == [1, 2, 3, 4, 5])
    #expect(
      try scene.property("x", as: Float.self).base == 7 && scene.compile().property("x", as: Double.self).base == 7)
    #expect(
      thrown(TimelineError.self) { try scene.property("opacty", as: Double.self) }?.message.contains(
        "did you mean \"opacity\"") == true)
    #expect(
      thrown(TimelineError.self) { try scene.compile().property("a/color", as: Double.self) }?.message
        .contains("use AnimatedColor") == true)
    #expect(throws: TimelineError.self) { try scene.property("path", as: SIMD4<Double>.self) }
    #expect(throws: TimelineError.self) { try scene.property("opacity", as: Bool.self) }
  }

  @Test func whatIsLookedUpCanBeAnimatedBesideItsTimeline() throws {
    let scene = try #require(scene)
    let x = try scene.property("x", as: Double.self)
    try Clip.sequence([scene.root, x.tween(to: 0, duration: 1)]).expect(at: [99], [0, 0, 1, 1, 0])
  }

  @Test func aColourOfThreeNumbersIsOpaque() throws {
    let scene = try #require(scene)
    let (fill, player) = (try scene.property("fill", as: AnimatedColor.self), TimelinePlayer())
    #expect(
      try scene.compile().value(of: AnimatedProperty("fill", base: AnimatedColor()), at: 0)
        == AnimatedColor(red: 1, green: 0, blue: 0))
    try player.play(fill.tween(to: AnimatedColor(red: 0, green: 0, blue: 1), duration: 1))
    player.advance(to: 0.5)
    #expect(player[fill] == AnimatedColor(red: 0.5, green: 0, blue: 0.5) && player.velocity(of: fill).alpha == 0)
  }

  @Test func overridingKeepsEveryTime() throws {
    let (scene, green) = (try #require(scene), AnimatedColor(red: 0, green: 1, blue: 0))
    let (before, after) = (
      try scene.compile(), try scene.overriding("*/color", with: green).overriding("fill", with: green).compile()
    )
    #expect(
      Array(after.events(in: 0...9)) == Array(before.events(in: 0...9)) && after.columnNames == before.columnNames)
    #expect(Array(after.row(at: 0.1)[6...]) == [0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0, 7])
    #expect(throws: TimelineError.self) { try scene.overriding("*/colour", with: green) }
    #expect(throws: TimelineError.self) { try scene.overriding("opacity", with: green) }
    let x = try scene.property("x", as: Double.self)
    #expect(try scene.overriding(x, with: 3).compile().value(of: x, at: 1) == 3)
  }
}
