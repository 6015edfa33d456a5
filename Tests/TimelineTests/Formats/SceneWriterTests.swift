import Testing
import Timeline

@Suite struct SceneWriterTests {
  private func expectRoundTrip(_ timeline: AnimationTimeline) throws {
    let text = try timeline.sceneText()
    let copy = try AnimationTimeline(sceneText: text)
    #expect(try copy.fingerprint() == timeline.fingerprint())
    #expect(try copy.sceneText() == text)
    #expect(copy.name == timeline.name && copy.frameRate == timeline.frameRate)
  }

  @Test(arguments: ["toast", "loading-dots", "bottom-sheet", "add-to-cart", "camera-move"])
  func anExampleCompilesWithoutWarningsAndSurvivesBeingWritten(name: String) throws {
    let timeline = try AnimationTimeline(scene: RepositoryFiles.bytes("Examples/\(name).json"))
    #expect(try timeline.compile().warnings == [])
    try expectRoundTrip(timeline)
  }

  @Test func everythingThatTheBuilderSaysSurvivesBeingWritten() throws {
    let x = AnimatedProperty("x \"é\"\n", base: 1.0 / 3, min: -5, max: .infinity, isMotionSafe: true)
    let v = AnimatedProperty("v", base: SIMD2(0.1, 0.2), kind: .vector(componentNames: ["u", "w"]))
    let tint = AnimatedProperty("comment", base: AnimatedColor(red: 0.1, green: 1 / 7, blue: 1), space: .oklab)
    let turn = AnimatedProperty("turn", base: 350.0, kind: .angle)
    let timeline = AnimationTimeline(name: "all", frameRate: try FrameRate(framesPerSecond: 29.97)) {
      x.tween(
        from: 2, to: 1e-300, duration: .seconds(1.0 / 7), easing: .linear(stops: [0, LinearStop(0.7, at: 1 / 3), 1])
      )
      .id("a").delay(0.1).endDelay(-0.01).repeated(
        2.5, direction: .alternateReverse, repeatDelay: 0.1, iterationStart: 0.5
      )
      .fill(.both).speed(0.7).warp(.easeOutBack).additive().accumulating()
      Clip.marker("1.5")
      Clip.marker("a.end").delay(0.2)
      Clip.parallel(stagger: 0.05) {
        x.spring(to: 3, using: SpringModel(response: 1 / 3, dampingRatio: 0.4, epsilon: 0.01), velocity: -2).id("s")
        x.decay(velocity: 4, using: DecayModel(rate: 0.99)).at(.marker("1.5")).until(.end(of: "s", offset: -0.1))
        tint.spring(to: AnimatedColor(red: 1, green: 0, blue: 0, alpha: 0.3), using: .bouncy).at(.end(of: "a"))
        turn.set(to: 20).after("s", "a").during(0..<AnimationTime.infinity)
        turn.tween(to: 90, duration: 1).reducingMotion()
      }.duration(3)
      Clip.sequence {
        v.keyframes(
          [
            Keyframe(SIMD2(0, 1), interpolation: .perComponent([.ease, .steps(3, position: .jumpBoth)])),
            Keyframe(SIMD2(2, 3), offset: 0.3).tangents(out: SIMD2(1, -1)), Keyframe(SIMD2(4, 1), interpolation: .hold),
            Keyframe(SIMD2(5, 5), at: 0.8, easing: .easeIn).controls(out: SIMD2(1, 0)), Keyframe(SIMD2(6, 7)),
          ], duration: 1, interpolation: .smooth)
      }.remapped([TimeKeyframe(0, at: 0, easing: .ease), TimeKeyframe(1, at: 1, speed: -0.5)]).isolated().at(1)
      Clip.pause(AnimationTime(ticks: 1 << 60 + 1))
    }
    try expectRoundTrip(timeline)
  }

  @Test func defaultsAreLeftOutAndShortNodesTakeOneLine() throws {
    let opacity = AnimatedProperty("opacity", base: 0.0)
    let timeline = AnimationTimeline {
      opacity.tween(to: 1, duration: .milliseconds(200), easing: .easeOut).id("fade in")
      opacity.spring(to: 0, using: .snappy).delay(2)
    }
    #expect(
      try timeline.sceneText() == """
        {
          "version": 1,
          "properties": { "opacity": 0 },
          "timeline": {
            "sequence": [
              { "id": "fade in", "animate": "opacity", "to": 1, "duration": 0.2, "easing": "ease-out" },
              { "animate": "opacity", "to": 0, "spring": "snappy", "delay": 2 }
            ]
          }
        }

        """)
  }

  @Test func whatNoSceneCanHoldIsAnError() {
    let x = AnimatedProperty("x", base: 0.0)
    let clips = [
      x.set(to: .nan), .pause(.seconds(.nan)), Clip.pause(1).additive(),
      .sequence([x.set(to: 1), AnimatedProperty("x", base: 1.0).set(to: 1)]),
    ]
    for clip in clips { #expect(throws: TimelineError.self) { try AnimationTimeline(root: clip).sceneText() } }
  }

  @Test func theSchemaDefinesEverythingThatItRefersTo() throws {
    try SourceText(Array(SceneSchema.document().text().utf8), fileName: "schema").withJSON { schema in
      func references(in value: JSONValue) -> [String] {
        (value["$ref"]?.string.map { [$0] } ?? [])
          + (Array(value.elements) + value.members.map(\.value)).flatMap(references)
      }
      let defined = try #require(schema["definitions"]).members.map { "#/definitions/" + ($0.key.string ?? "") }
      #expect(Set(references(in: schema)) == Set(defined))
    }
  }
}
