import Foundation
import Testing
import Timeline

/// The snippets of the pages on objects, blending and skeletons, word for word, with what each is said to do.
@Suite struct PosingGuideTests {
  private let bytes: [UInt8]

  init() throws { bytes = try RepositoryFiles.bytes("Examples/imports/arm.gltf") }

  @Test(arguments: ["docs/objects.md", "docs/blending.md", "docs/skeletons.md"]) func everySnippetIsCompiledHere(
    page: String
  ) throws {
    let snippets = try RepositoryFiles.snippets(of: page)
    #expect(!snippets.isEmpty)
    for snippet in snippets { #expect(snippet.isCompiled, "\(snippet.text)") }
  }

  @Test func objects() throws {
    let arm = AnimatedObject("arm").setting(.position, to: AnimatedPoint(x: 100, y: 50))
    let hand = AnimatedObject("hand", parent: "arm").setting(.x, to: 40)
    let timeline = AnimationTimeline(objects: [arm, hand]) {
      arm[.rotation].tween(to: 90, duration: 1)
    }

    var pose = try WorldPose(timeline)
    try timeline.compile().sample(at: 1, into: &pose)
    let fingertip = pose["hand"]?.applied(to: SIMD3(10, 0, 0))
    #expect(fingertip == SIMD3(100, 100, 0))
  }

  @Test func aSkin() throws {
    let file = try AnimationFile(bytes, animation: "Wave", options: .init(includesSkins: true))
    let wave = file.timeline
    let swing = try AnimationFile(bytes, animation: "Swing").timeline

    let cursor = try wave.compile().makeCursor()
    var pose = try WorldPose(wave)
    var matrices: [Float] = []

    cursor.sample(at: 0.5, into: &pose)
    try pose.writeMatrices(for: file.skins[0], into: &matrices)
    let hand = pose["Hand"]?.position
    // The elbow is at (1, 1) and has turned a quarter.
    expectNumbers([Double(matrices[16]), Double(matrices[17])], [0, 1])
    expectNumbers([hand?.x ?? 0, hand?.y ?? 0], [1, 2])

    let player = TimelinePlayer()
    let character = player.makeScope()
    try character.play(wave)
    try character.crossFade(to: swing.repeated(.infinity), duration: 0.3)

    player.advance(to: 0.5)
    character.sample(into: &pose)
    // Swing is at 30 degrees, and leaves the elbow straight.
    expectNumbers([pose["Hand"]?.position.y ?? 0], [2])
  }

  @Test func layersAndACrowd() throws {
    let scope = TimelinePlayer().makeScope()
    let swing = try AnimationFile(bytes, animation: "Swing").timeline
    let wave = try AnimationFile(bytes, animation: "Wave").timeline

    try scope.play(wave)
    try scope.crossFade(to: swing.repeated(.infinity), duration: 0.3, easing: .easeInOut)

    let forearm = try scope.playLayer(wave.masked(toSubtreeOf: "Elbow"), weight: 0)
    try forearm.fade(to: 1, duration: 0.2)
    let sway = try scope.playLayer(swing.additive(), weight: 0.5)
    try sway.fadeOut(duration: 1)
    scope.player.advance(to: 1.5)
    var pose = try WorldPose(swing)
    scope.sample(into: &pose)
    // Swing is at 30 degrees, and Wave has ended with a straight elbow.
    expectNumbers([pose["Hand"]?.position.y ?? 0], [2])

    let (characters, now): ([(AnimationTime, Double)], AnimationTime) = ([(0, 0), (3, 1)], 0.5)
    var heights: [Double] = []
    func draw(_ matrices: [Float]) { heights.append(Double(matrices[29])) }
    let tree = try ObjectTree(swing)
    let clips = try [swing, wave].map { try PoseClip($0, for: tree, loops: true) }
    let mixer = try PoseMixer(tree)
    var matrices: [Float] = []

    for (phase, weight) in characters {
      let layers = [PoseLayer(clips[0], at: now + phase), PoseLayer(clips[1], at: now + phase, weight: weight)]
      try mixer.writeMatrices(of: layers, into: &matrices)
      draw(matrices)
    }
    expectNumbers(heights, [1.5, 1], within: 1e-5)
  }
}
