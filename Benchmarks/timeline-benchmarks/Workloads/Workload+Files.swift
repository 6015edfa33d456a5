import Foundation
import Timeline

extension Workload {
  /// Plays every Lottie and glTF file in or under some folders. One that cannot be read, or is still, is only listed.
  static func files(in folders: [String], leastFrames: Int) throws -> FilesReport {
    var report = FilesReport()
    for folder in folders {
      guard let names = try? FileManager.default.subpathsOfDirectory(atPath: folder) else {
        throw Failure("cannot list \"\(folder)\"; name a folder of Lottie or glTF files with --files")
      }
      for name in names.sorted() {
        let url = URL(fileURLWithPath: folder).appendingPathComponent(name)
        guard ["json", "gltf", "glb"].contains(url.pathExtension.lowercased()) else { continue }
        do {
          report.files.append(try PlayedFile(url, name: name).measure(leastFrames: leastFrames))
        } catch {
          report.skipped.append("\(name): \(error)")
        }
      }
    }
    guard !report.files.isEmpty else {
      throw Failure((["found no Lottie or glTF file that moves"] + report.skipped).joined(separator: "\n"))
    }
    return report
  }
}

/// A file's animation and its frames at 60 a second.
private struct PlayedFile {
  let name: String
  let format: AnimationFile.Format
  let sampler: TimelineSampler
  let times: [AnimationTime]

  init(_ url: URL, name: String) throws {
    let file = try AnimationFile(Data(contentsOf: url), fileName: name) {
      Array(try Data(contentsOf: url.deletingLastPathComponent().appendingPathComponent($0)))
    }
    guard file.format != .scene else { throw Failure("it is a scene") }
    self.name = name
    format = file.format
    sampler = try file.timeline.compile()
    // Ten minutes of a file are enough, and it may claim to last for years.
    let lastFrame = FrameRate.standard.firstFrame(atOrAfter: min(sampler.previewDuration, 600))
    times = (0...lastFrame).map(FrameRate.standard.time(ofFrame:))
  }

  /// Loops the file through one cursor, as a player would. The time is shared among the columns that ever move.
  func measure(leastFrames: Int) throws -> FilesReport.File {
    let movingCount = movingColumnCount()
    guard movingCount > 0 else { throw Failure("nothing in it moves") }
    let plays = (leastFrames + times.count - 1) / times.count
    let cursor = sampler.makeCursor()
    var values = [Double](repeating: 0, count: sampler.columnCount)
    let seconds = Stopwatch.best {
      Stopwatch.seconds {
        for _ in 0..<plays {
          for time in times { cursor.sample(at: time, into: &values) }
        }
      }
    }
    let nsPerFrame = seconds * 1e9 / Double(plays * times.count)
    return FilesReport.File(
      name: name, format: format.description, frames: times.count, columns: values.count, movingColumns: movingCount,
      nsPerFrame: nsPerFrame, nsPerValue: nsPerFrame / Double(movingCount), wrongFrames: wrongFrameCount(of: cursor))
  }

  private func statelessValues(at time: AnimationTime) -> [Double] {
    var values: [Double] = []
    sampler.sample(at: time, into: &values)
    return values
  }

  private func movingColumnCount() -> Int {
    let first = statelessValues(at: 0)
    var moving: Set<Int> = []
    for time in times {
      let values = statelessValues(at: time)
      moving.formUnion(first.indices.filter { values[$0] != first[$0] })
    }
    return moving.count
  }

  private func wrongFrameCount(of cursor: TimelineCursor) -> Int {
    var values: [Double] = []
    return times.count { time in
      cursor.sample(at: time, into: &values)
      return values.map(\.bitPattern) != statelessValues(at: time).map(\.bitPattern)
    }
  }
}
