import Foundation
import Testing
import Timeline

extension AnimationTimeline {
  /// The table that `--world` gives at one time, by column.
  func worldRow(at seconds: Double) throws -> [String: Double] {
    let columns = try SceneColumns(compile(), withWorldOf: self)
    let reader = RowReader(columns, hasVelocities: true)
    reader.read(at: .seconds(seconds))
    let names = columns.properties.flatMap(\.columnNames)
    return Dictionary(uniqueKeysWithValues: zip(names + names.map { $0 + ".velocity" }, reader.row))
  }

  func world(_ object: String, _ entries: String, at seconds: Double) throws -> [Double] {
    let row = try worldRow(at: seconds)
    return try entries.split(separator: " ").map { try #require(row["\(object)/world.\($0)"]) }
  }
}

@Suite struct ObjectTests {
  private let arm = #"""
    {"objects": {"arm": {"position": [100, 50], "opacity": 0.5},
                 "hand": {"parent": "arm", "position": [40, 0], "y": 10, "anchor": [5, 0], "scale": 2, "scaleY": 0.5, "opacity": 0.8}},
     "timeline": {"animate": "arm/rotation", "duration": 1, "to": 90}}
    """#

  private func failure(_ objects: String, timeline: String = #"{"pause": 1}"#) -> String {
    importFailure { try AnimationFile(#"{"objects": {\#(objects)}, "timeline": \#(timeline)}"#.utf8) }
  }

  @Test func anObjectCarriesItsChildren() throws {
    let scene = try AnimationTimeline(sceneText: arm)
    let entries = "a b c d tx ty x y opacity"
    #expect(try scene.world("hand", entries, at: 0) == [2, 0, 0, 1, 130, 60, 140, 60, 0.4])
    #expect(try scene.world("hand", entries, at: 1) == [0, 2, -1, 0, 90, 80, 90, 90, 0.4])
    // The hand is at (40, 10) on an arm that turns a quarter in a second.
    expectNumbers(try scene.world("hand", "x.velocity y.velocity", at: 0), [-10 * .pi / 2, 40 * .pi / 2])
    #expect(
      try scene.compile().columnNames.sorted().prefix(4) == [
        "arm/opacity", "arm/position.x", "arm/position.y", "arm/rotation",
      ])
  }

  @Test func theBuilderSaysTheSameAndBothAreWrittenBack() throws {
    let upper = AnimatedObject("arm").setting(.position, to: AnimatedPoint(x: 100, y: 50)).setting(.opacity, to: 0.5)
    let hand = AnimatedObject("hand", parent: "arm").setting(.position, to: AnimatedPoint(x: 40, y: 0)).setting(
      .y, to: 10
    )
    .setting(.anchor, to: AnimatedPoint(x: 5, y: 0)).setting(.scale, to: 2).setting(.scaleY, to: 0.5).setting(
      .opacity, to: 0.8)
    let built = AnimationTimeline(objects: [upper, hand]) { upper[.rotation].tween(to: 90, duration: 1) }
    let expected = try AnimationTimeline(sceneText: arm).worldRow(at: 0.3)
    #expect(try built.worldRow(at: 0.3) == expected)
    #expect(try AnimationTimeline(sceneText: built.sceneText()).worldRow(at: 0.3) == expected)
  }

  @Test func aCountMakesCopiesAndPairsThemWithTheirParents() throws {
    let scene = try AnimationTimeline(
      sceneText: #"""
        {"objects": {"row": {"count": 12, "step": [0, 48], "position": [5, 5]}, "label": {"count": 12, "parent": "row", "x": 3}},
         "timeline": {"set": "row12/y", "to": 1}}
        """#)
    #expect(try scene.world("label12", "x y", at: 0) + scene.world("label1", "x y", at: 0) == [8, 534, 8, 5])
  }

  @Test func everySourceGivesTheSamePose() throws {
    let scene = try AnimationTimeline(sceneText: arm)
    let (sampler, player) = (try scene.compile(), TimelinePlayer())
    let scope = player.makeScope()
    var poses = Array(repeating: try WorldPose(scene), count: 5)
    scope.sample(into: &poses[3])
    #expect(poses[3]["hand"]?.position == SIMD3(140, 60, 0))
    try scope.play(scene)
    try player.play(scene)
    player.advance(to: 1)
    sampler.sample(at: 1, into: &poses[0])
    sampler.makeCursor().sample(at: 1, into: &poses[1])
    player.sample(into: &poses[2])
    scope.sample(into: &poses[3])
    try poses[4].update(from: sampler.row(at: 1), of: sampler)
    #expect(poses.allSatisfy { $0["hand"]?.applied(to: SIMD3(5, 1, 0)) == SIMD3(89, 90, 0) && $0[1]?.opacity == 0.4 })
    #expect(throws: TimelineError.self) { try poses[4].update(from: [1], of: sampler) }

    var matrices: [Float] = []
    try poses[0].writeMatrices(into: &matrices)
    #expect(matrices[16...] == [0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 90, 80, 0, 1])
    scope.release()
    scope.sample(into: &poses[3])
    #expect(poses[3]["hand"]?.position == SIMD3(140, 60, 0))
  }

  @Test func worldVelocitiesAgreeWithFiniteDifferences() throws {
    var random = SeededRandom(seed: 1)
    let keys: [(AnimatedObject.Kind, [(String, Int)])] = [
      (.flat, [("position", 2), ("anchor", 2), ("scale", 1), ("scaleX", 1), ("rotation", 1), ("opacity", 1)]),
      (
        .layer,
        [
          ("position", 3), ("scale", 3), ("rotationX", 1), ("rotationY", 1), ("skew", 1), ("skewAxis", 1),
          ("auto-orient/new", 2),
        ]
      ),
      (.node, [("translation", 3), ("rotation", 4), ("scale", 3)]),
    ]
    for (kind, keys) in keys {
      let clips = ["a", "b"].flatMap { object in
        keys.map { key, width in
          let ends = (0..<2).map { _ in (0..<width).map { _ in random.number(0.1, kind == .layer ? 70 : 0.9) } }
          return AnimatedProperty("\(object)/\(key)", base: ends[0]).tween(to: ends[1], duration: 1)
        }
      }
      let scene = AnimationTimeline(
        objects: [AnimatedObject("b", kind: kind, parent: "a"), AnimatedObject("a", kind: kind)], root: .parallel(clips)
      )
      let (before, now, after) = (
        try scene.worldRow(at: 0.4999), try scene.worldRow(at: 0.5), try scene.worldRow(at: 0.5001)
      )
      let names = now.keys.filter { $0.hasPrefix("b/world") && !$0.hasSuffix("velocity") }
      #expect(names.count >= 9)
      expectNumbers(
        names.map { now[$0 + ".velocity"]! }, names.map { (after[$0]! - before[$0]!) / 0.0002 }, within: 1e-4)
    }
  }

  @Test func aLongChainIsFollowedWhateverItsOrder() throws {
    let chain = (0..<20_000).reversed().map {
      AnimatedObject("\($0)", parent: $0 == 0 ? nil : "\($0 - 1)").setting(.x, to: 1)
    }
    var scene = AnimationTimeline(root: .pause(1))
    scene.objects = chain
    let pose = try WorldPose(scene)
    #expect(pose["19999"]?.position.x == 20_000)
    #expect(pose.tree.subtree(of: 2) == [2, 1, 0])
    scene.objects[19_999].parent = "19999"
    let error = thrown(TimelineError.self) { try ObjectTree(scene) }
    #expect(error?.message.contains("cycle") == true && error?.message.contains("19992 more") == true)
  }

  @Test func faultsAreNamedAtTheirPlace() {
    #expect(
      failure(#""a": {"parent": "b"}, "b": {"parent": "a"}"#).contains(
        #"1:14: error: these are each other's parents in a cycle: "a" -> "b" -> "a""#))
    #expect(failure(#""arm": {}, "b": {"parent": "arn"}"#).contains(#"did you mean "arm"?"#))
    #expect(failure(#""a": {"opactiy": 1}"#).contains(#"did you mean "opacity"?"#))
    #expect(failure(#""a": {"position": 1}"#).contains("1:32"))
    #expect(failure(#""a": {"count": 2}, "a2": {}"#).contains(#"two objects are named "a2""#))
    #expect(failure(#""a": {"count": 1e9}"#).contains("limit of 1,000,000"))
    #expect(failure(#""a": {"step": [1, 1]}"#).contains("count"))
    #expect(
      failure(#""a": {}"#, timeline: #"{"animate": "a/opactiy", "to": 1, "duration": 1}"#).contains(
        #"did you mean "a/opacity"?"#))
    #expect(failure(#""a": {}"#, timeline: #"{"set": "a/position", "to": 1}"#).contains("list of numbers"))
  }

  @Test(arguments: [
    ("buton/opacity", #"did you mean "button/opacity"?"#), ("button.opacity", #"did you mean "button/opacity"?"#),
    ("button/width", "use one of position"), ("opacity", "name the object"), ("panel/x", #"add an object "panel""#),
  ])
  func aPropertyThatMissesItsObjectIsWarnedOf(name: String, advice: String) throws {
    let nodes =
      #"[{"animate": "\#(name)", "to": 2, "duration": 1, "at": 1}, {"set": "\#(name)", "to": 1}, {"set": "score", "to": 1}]"#
    let timeline = try AnimationTimeline(
      sceneText: #"{"objects": {"button": {}}, "timeline": {"parallel": \#(nodes)}}"#)
    #expect(timeline.warnings.count == 1 && timeline.warnings[0].message.contains(advice), "\(timeline.warnings)")
  }
}
