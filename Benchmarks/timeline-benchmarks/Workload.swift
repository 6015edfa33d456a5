import Timeline

/// A named piece of work, at its full size and at one small enough for a debug build.
struct Workload: Sendable {
  let name: String
  let full: Extent
  let tiny: Extent
  let run: @Sendable (Extent) throws -> Measurement

  init(
    _ name: String, count: Int = 10_000, frames: Int = 600, tinyCount: Int = 200,
    run: @escaping @Sendable (Extent) throws -> Measurement
  ) {
    self.name = name
    full = Extent(count: count, frames: frames)
    tiny = Extent(count: tinyCount, frames: 60)
    self.run = run
  }

  static let all = [
    Workload("live", frames: 6000, run: live),
    Workload("eased") { try keyframes($0, curves: .shared) },
    Workload("unique") { try keyframes($0, curves: .unique) },
    Workload("linear") { try keyframes($0, curves: .linear) },
    Workload("seek", run: seek),
    Workload("springs", frames: 120, run: springs),
    Workload("skeleton", count: 1000, tinyCount: 10, run: skeleton),
    Workload("nested", run: nested),
    Workload("idle", count: 100_000, frames: 1200, tinyCount: 1000, run: idle),
    Workload("export", count: 100, frames: 100_000, tinyCount: 10) { try export($0, decimals: 6) },
    Workload("exportFull", count: 100, frames: 100_000, tinyCount: 10) { try export($0, decimals: nil) },
  ]

  static func time(ofFrame frame: Int) -> AnimationTime { FrameRate.standard.time(ofFrame: Int64(frame)) }

  static func compile(_ timeline: AnimationTimeline) throws -> (sampler: TimelineSampler, seconds: Double) {
    let seconds = try Stopwatch.best { try Stopwatch.seconds { _ = try timeline.compile() } }
    return (try timeline.compile(), seconds)
  }

  /// Properties in the order of their tracks, and a clip of keyframes for each.
  static func describe(_ tracks: [Track], group: ([Clip]) -> Clip = { .parallel($0) }) -> AnimationTimeline {
    let properties = tracks.enumerated().map { AnimatedProperty("p\($0)", base: $1.keys[0].value) }
    let clips = zip(properties, tracks).map { property, track in
      property.keyframes(
        track.keys.map { key in
          let easing = key.curve.map { EasingCurve.cubicBezier($0.x1, $0.y1, $0.x2, $0.y2) }
          return Keyframe(key.value, at: .seconds(key.time), easing: easing ?? .linear)
        })
    }
    return AnimationTimeline(properties: properties.map(\.definition), root: group(clips))
  }
}
