import Testing
import Timeline

/// Python's `zipfile` and `gzip` made the fixtures. `.ci/check_packed.py` tries many more of their files.
@Suite struct PackedFileTests {
  private func bytes(_ name: String) throws -> [UInt8] {
    try RepositoryFiles.bytes("Tests/TimelineTests/Fixtures/packed/" + name)
  }

  private func rotation(_ bytes: [UInt8], _ choice: String? = nil) throws -> [Double] {
    try ImportedSample(AnimationFile(bytes, animation: choice)).values(of: "L/rotation", at: [0, 1])
  }

  @Test func anArchivePlaysItsDefaultOrAnIDOrAMarker() throws {
    let archive = try bytes("two.lottie")
    #expect(try AnimationFile(archive).animations.map(\.name) == ["one", "two", "Late"])
    #expect(try [nil, "one", "Late", "0"].flatMap { try rotation(archive, $0) } == [0, 20, 0, 10, 10, 20, 0, 10])
    #expect(
      importFailure { try AnimationFile(archive, animation: "three") }.contains(#"choose from "one", "two", "Late""#))
  }

  @Test func aStickerIsUnpacked() throws { #expect(try rotation(bytes("sticker.tgs")) == [0, 30]) }

  @Test(arguments: ["two.lottie", "sticker.tgs"])
  func noCutOrChangedByteGivesOtherValues(name: String) throws {
    let whole = try bytes(name)
    let expected = try AnimationFile(whole).timeline.compile().row(at: 1)
    for index in 4..<whole.count {
      #expect(importFailure { try AnimationFile(whole[..<index]) }.contains("truncated"), "cut at \(index)")
      var changed = whole
      changed[index] ^= 1 << (index % 8)
      if let file = try? AnimationFile(changed) { #expect(try file.timeline.compile().row(at: 1) == expected) }
    }
  }
}
