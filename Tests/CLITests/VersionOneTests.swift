import Foundation
import Testing

/// Version 1 of the file format is kept for ever, so these files and their tables are never edited.
@Suite struct VersionOneTests {
  private static let folder = "Tests/TimelineTests/Fixtures/version-1"
  private static let names = [
    "values", "keyframes", "physics", "timing", "stacking",
    "shimmer", "wave-emission", "slider-snap", "master-toggle", "side-menu",
  ]

  @Test(arguments: names) func aFileStillGivesItsTableAndEvents(name: String) throws {
    let (sandbox, stem) = (try Sandbox(), "\(Self.folder)/\(name)")
    let scene = "\"$REPOSITORY/\(stem).json\""
    let (table, kept) = (try sandbox.run("timeline-cli sample -q \(scene)"), try RepositoryFiles.text("\(stem).csv"))
    let keptLines = kept.split(separator: "\n")
    #expect(table.status == 0 && table.messages == "")
    #expect(table.lines.first == keptLines.first && table.lines.count == keptLines.count)
    for (line, keptLine) in zip(table.lines, keptLines).dropFirst() {
      let (cells, keptCells) = (numbers(in: line), numbers(in: keptLine))
      // Another maths library may round the sixth decimal the other way.
      let agrees = cells.count == keptCells.count && zip(cells, keptCells).allSatisfy { abs($0 - $1) < 1.5e-6 }
      #expect(agrees, "\(line) was \(keptLine)")
    }
    #expect(try sandbox.run("timeline-cli events \(scene)").output == RepositoryFiles.text("\(stem).events.csv"))
  }

  private func numbers(in line: Substring) -> [Double] { line.split(separator: ",").map { Double($0) ?? .nan } }
}
