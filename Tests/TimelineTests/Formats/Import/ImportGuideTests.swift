import Foundation
import Testing
import Timeline

/// The snippets of the imports page, word for word, with what each is said to do.
@Suite struct ImportGuideTests {
  @Test func everySnippetIsCompiledHere() throws {
    let snippets = try RepositoryFiles.snippets(of: "docs/imports.md")
    #expect(!snippets.isEmpty)
    for snippet in snippets { #expect(snippet.isCompiled, "\(snippet.text)") }
  }

  @Test func aModelIsReadWithItsBuffer() throws {
    let folder = RepositoryFiles.root.appendingPathComponent("Examples/imports")
    let data = try Data(contentsOf: folder.appendingPathComponent("door.gltf"))
    let file = try AnimationFile(data, fileName: "door.gltf", animation: "Open") { path in
      Array(try Data(contentsOf: folder.appendingPathComponent(path)))
    }
    let sampler = try file.timeline.compile()
    let choices = file.animations.map(\.name)
    let leftOut = sampler.warnings
    #expect(choices == ["Open", "Slide"] && leftOut.isEmpty)

    // Half of a quarter turn about y.
    var rotation: [Double] = []
    sampler.sample(at: 0.5, into: &rotation)
    let expected: [Double] = [0, sin(Double.pi / 8), 0, cos(Double.pi / 8)]
    #expect(rotation.count == 4 && zip(rotation, expected).allSatisfy { abs($0 - $1) < 1e-6 })
  }
}
