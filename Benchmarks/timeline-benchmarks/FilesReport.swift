import Foundation

/// What it cost to play some files.
struct FilesReport: Report {
  struct File: Encodable {
    let name, format: String
    let frames, columns, movingColumns: Int
    let nsPerFrame, nsPerValue: Double
    /// Those on which the cursor and a stateless read differ in any bit.
    let wrongFrames: Int
  }

  /// The nanoseconds a value among the files of one format.
  private struct Spread: Encodable {
    let format: String
    let fileCount: Int
    let median, worst: Double
    let worstFile: String
  }

  var files: [File] = []
  /// Each a name and a reason.
  var skipped: [String] = []

  private var spreads: [Spread] {
    Dictionary(grouping: files, by: \.format).sorted { $0.key < $1.key }.map { format, files in
      let ranked = files.sorted { $0.nsPerValue < $1.nsPerValue }
      let median = (ranked[(ranked.count - 1) / 2].nsPerValue + ranked[ranked.count / 2].nsPerValue) / 2
      let worst = ranked[ranked.count - 1]
      return Spread(
        format: format, fileCount: ranked.count, median: median, worst: worst.nsPerValue, worstFile: worst.name)
    }
  }

  var faults: [String] {
    files.filter { $0.wrongFrames > 0 }.map { "on \($0.wrongFrames) frames of \($0.name)" }
  }

  func json(includingReference: Bool) throws -> String {
    struct Contents: Encodable {
      let files: [File]
      let formats: [Spread]
      let skipped: [String]
    }
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    return String(
      decoding: try encoder.encode(Contents(files: files, formats: spreads, skipped: skipped)), as: UTF8.self)
  }

  var summary: String {
    let header = "nsPerValue  nsPerFrame  frames  columns  moving"
    let rows = files.map {
      String(
        format: "%10.2f  %10.0f  %6ld  %7ld  %6ld  ", $0.nsPerValue, $0.nsPerFrame, $0.frames, $0.columns,
        $0.movingColumns) + $0.name
    }
    let totals = spreads.map {
      "\($0.format): " + String(format: "median %.2f of %ld, worst %.2f", $0.median, $0.fileCount, $0.worst)
        + " (\($0.worstFile))"
    }
    return ([header] + rows + skipped.map { "skipped \($0)" } + totals).joined(separator: "\n")
  }
}
