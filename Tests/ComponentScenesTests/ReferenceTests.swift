import ComponentScenes
import Testing
import Timeline

@Test func everyRecordedCaseIsReproduced() throws {
  let lines = try RepositoryFiles.bytes("Tests/ComponentScenesTests/Fixtures/components.jsonl").split(separator: 10)
  #expect(lines.count == 30)
  for line in lines {
    try SourceText(Array(line), fileName: "case").withJSON { reference in
      let name = reference["name"]?.string ?? ""
      let run = try ComponentRecording(file: try #require(reference["scene"]))
      if let events = reference["events"] {
        let rows = events.elements.map { Array($0.elements) }
        let expected = rows.map { "\($0[0].number ?? .nan) \($0[1].string ?? "") \($0[2].string ?? "")" }
        let watched = Set(rows.map { $0[2].string })
        #expect(run.sampler.events(in: 0...100).filter { watched.contains($0.id) }.map(\.line) == expected, "\(name)")
        return
      }
      let rows = try #require(reference["times"]).elements.map { run.row(at: try $0.asTime()) }
      let tolerance = try #require(reference["tolerance"]?.number)
      for (key, values) in try #require(reference["expect"]).members {
        let column = key.string ?? ""
        let agrees = zip(rows, values.elements).allSatisfy {
          abs(($0[column] ?? .nan) - ($1.number ?? .nan)) <= tolerance
        }
        #expect(agrees, "\(name): \(column)")
      }
    }
  }
}
