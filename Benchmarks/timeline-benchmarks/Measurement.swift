import Foundation

/// How much work a workload does.
struct Extent {
  /// Tracks, springs or joints, each of one or more values.
  let count: Int
  let frames: Int
}

/// Values kept from five frames spread over a run, to be checked afterwards.
struct Probes {
  let frames: [Int]
  let columnCount: Int
  private(set) var values: [Double] = []

  /// The frames are odd, so that they fall between a skeleton's keys.
  init(frameCount: Int, columnCount: Int) {
    frames = (0..<5).map { (2 * $0 + 1) * frameCount / 10 | 1 }
    self.columnCount = min(columnCount, 2000)
  }

  mutating func keep(_ row: @autoclosure () -> [Double], ofFrame frame: Int) {
    guard frames.contains(frame) else { return }
    if frame == frames[0] { values.removeAll(keepingCapacity: true) }
    values += row().prefix(columnCount)
  }
}

/// What a workload found.
protocol Report {
  /// How its values were off, if they were.
  var faults: [String] { get }
  var summary: String { get }
  func json(includingReference: Bool) throws -> String
}

/// What a seeded workload cost, and how close its values came to the true ones.
struct Measurement: Report {
  /// Of a motion's size.
  var tolerance = 1e-7
  let extent: Extent
  /// Named times and sizes, in the order to print them.
  var figures: [(name: String, value: Double)]
  private let values: [Double]
  private let expected: [Expected]

  init(
    _ extent: Extent, seconds: Double, valuesPerFrame: Int, compileSeconds: Double, probes: Probes,
    expected: (_ frame: Int, _ column: Int) -> Expected
  ) {
    self.extent = extent
    let perFrame = seconds * 1e9 / Double(extent.frames)
    figures = [
      ("nsPerValue", perFrame / Double(valuesPerFrame)), ("nsPerFrame", perFrame), ("compileMs", compileSeconds * 1e3),
    ]
    values = probes.values
    self.expected = probes.frames.flatMap { frame in (0..<probes.columnCount).map { expected(frame, $0) } }
  }

  /// The worst miss as a share of its motion's size; infinite if a value is missing, or it or the true one is not a number.
  var error: Double {
    guard values.count == expected.count else { return .infinity }
    return zip(values, expected).map { abs($0 - $1.value) / $1.scale }.map { $0.isNaN ? .infinity : $0 }.max()
      ?? .infinity
  }

  var faults: [String] { error <= tolerance ? [] : ["by \(error)"] }

  func json(includingReference: Bool) -> String {
    var members = (figures + [("error", error)]).map { "\"\($0.name)\": \($0.value.isFinite ? "\($0.value)" : "null")" }
    members += ["\"count\": \(extent.count)", "\"frames\": \(extent.frames)"]
    if includingReference {
      members += ["\"expected\": \(expected.map(\.value))", "\"scales\": \(expected.map(\.scale))"]
    }
    return "{\(members.joined(separator: ", "))}"
  }

  var summary: String {
    (figures.map { "\($0.name) \(String(format: "%.2f", $0.value))" } + ["error \(String(format: "%.1e", error))"])
      .joined(separator: "  ")
  }
}

enum Stopwatch {
  /// The CPU seconds that some work takes.
  static func seconds(_ work: () throws -> Void) rethrows -> Double {
    func now() -> Double {
      var time = timespec()
      clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
      return Double(time.tv_sec) + Double(time.tv_nsec) * 1e-9
    }
    let start = now()
    try work()
    return now() - start
  }

  /// The least of ten timings, or of as many as start within a second and a half.
  static func best(of timing: () throws -> Double) rethrows -> Double {
    var timings: [Double] = []
    while timings.count < 10, timings.reduce(0, +) < 1.5 { timings.append(try timing()) }
    return timings.reduce(.infinity, min)
  }
}
