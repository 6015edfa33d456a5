import Timeline

/// A named piece of work, at its full size and at one small enough for a debug build.
struct Workload: Sendable {
  let name: String
  let full: Extent
  let tiny: Extent
  let run: @Sendable (Extent) throws -> any Report

  init(
    _ name: String, count: Int = 10_000, frames: Int = 600, tinyCount: Int = 200,
    run: @escaping @Sendable (Extent) throws -> any Report
  ) {
    self.name = name
    full = Extent(count: count, frames: frames)
    tiny = Extent(count: tinyCount, frames: 60)
    self.run = run
  }

  /// `folders` are those that `files` plays.
  static func all(folders: [String]) -> [Workload] {
    let real = Workload("files", frames: 5000) { try files(in: folders, leastFrames: $0.frames) }
    let groups = [
      playerWorkloads, numberWorkloads, valueWorkloads, clockWorkloads, characterWorkloads, exportWorkloads, [real],
    ]
    return groups.flatMap { $0 }
  }

  private static var playerWorkloads: [Workload] {
    [
      Workload("live", frames: 6000, run: live),
      Workload("feed", count: 5000, frames: 10_000, run: feed),
      Workload("resting", run: resting),
      Workload("growth", run: growth),
      Workload("typed", frames: 120, run: typed),
      Workload("idle", count: 100_000, frames: 1200, tinyCount: 1000, run: idle),
    ]
  }

  private static var numberWorkloads: [Workload] {
    [
      Workload("eased") { try keyframes($0, shapes: .palette(Shape.beziers)) },
      Workload("unique") { try keyframes($0, shapes: .uniqueBeziers) },
      Workload("linear") { try keyframes($0, shapes: .linear) },
      Workload("seek", run: seek),
      Workload("springs", frames: 120) { try springs($0, dampingRatios: Spring.underdamped) },
      Workload("critical", frames: 120) { try springs($0, dampingRatios: 1...1) },
      Workload("overdamped", frames: 120) { try springs($0, dampingRatios: 1.2...3) },
      Workload("decay", frames: 120, run: decay),
      Workload("penner") { try keyframes($0, shapes: .palette(Shape.penners)) },
      Workload("hermite", run: hermite),
      Workload("steps") { try keyframes($0, shapes: .palette(Shape.stairs)) },
      Workload("stops") { try keyframes($0, shapes: .palette(Shape.polylines)) },
    ]
  }

  private static var valueWorkloads: [Workload] {
    [
      Workload("color", count: 2500, tinyCount: 50) { try colors($0, space: .sRGB) },
      Workload("oklab", count: 2500, tinyCount: 50) { try colors($0, space: .oklab) },
      Workload("clamped", run: clamped),
      Workload("path", count: 5000, tinyCount: 20, run: path),
      Workload("angle", run: angle),
      Workload("integer", run: integer),
      Workload("rotation", count: 2500, tinyCount: 50, run: rotation),
      Workload("slerp", frames: 120, run: interpolatedRotations),
      Workload("perComponent", count: 5000, tinyCount: 50, run: perComponent),
    ]
  }

  private static var clockWorkloads: [Workload] {
    [
      Workload("speed", run: speed),
      Workload("warp", run: warp),
      Workload("remap", run: remap),
      Workload("ownSpeed", run: ownSpeed),
      Workload("nested", run: nested),
      Workload("additive", run: additive),
      Workload("weights", run: weights),
    ]
  }

  private static var characterWorkloads: [Workload] {
    [
      Workload("skeleton", count: 1000, tinyCount: 10, run: skeleton),
      Workload("crowd", count: 200, frames: 120, tinyCount: 2, run: crowd),
    ]
  }

  private static var exportWorkloads: [Workload] {
    [
      Workload("export", count: 100, frames: 100_000, tinyCount: 10) { try export($0, decimals: 6) },
      Workload("exportFull", count: 100, frames: 100_000, tinyCount: 10) { try export($0, decimals: nil) },
    ]
  }

  static func time(ofFrame frame: Int) -> AnimationTime { FrameRate.standard.time(ofFrame: Int64(frame)) }

  static func compile(_ timeline: AnimationTimeline) throws -> (sampler: TimelineSampler, seconds: Double) {
    let seconds = try Stopwatch.best { try Stopwatch.seconds { _ = try timeline.compile() } }
    return (try timeline.compile(), seconds)
  }

  /// Times the batch call over every frame: through a new cursor, whose making counts, or else without one.
  static func sample(
    _ timeline: AnimationTimeline, _ extent: Extent, usesCursor: Bool = true,
    at time: (_ frame: Int) -> AnimationTime = time(ofFrame:), expected: (_ seconds: Double, _ column: Int) -> Expected
  ) throws -> Measurement {
    let (sampler, compileSeconds) = try compile(timeline)
    let times = (0..<extent.frames).map(time)
    var probes = Probes(frameCount: extent.frames, columnCount: sampler.columnCount)
    var values = [Double](repeating: 0, count: sampler.columnCount)
    let seconds = Stopwatch.best {
      Stopwatch.seconds {
        let cursor = usesCursor ? sampler.makeCursor() : nil
        for (frame, time) in times.enumerated() {
          if let cursor { cursor.sample(at: time, into: &values) } else { sampler.sample(at: time, into: &values) }
          probes.keep(values, ofFrame: frame)
        }
      }
    }
    return Measurement(
      extent, seconds: seconds, valuesPerFrame: values.count, compileSeconds: compileSeconds, probes: probes
    ) { expected(times[$0].seconds, $1) }
  }
}

/// Why a workload has no result.
struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}
