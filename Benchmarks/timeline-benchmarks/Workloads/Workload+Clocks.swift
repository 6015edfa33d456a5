import Timeline

extension Workload {
  /// The tracks last 15 s, so that they move until the last frame.
  static func speed(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count, seconds: 15)
    return try sample(describe(tracks, group: { .parallel($0).speed(1.5) }), extent) {
      tracks[$1].expected(at: 1.5 * $0)
    }
  }

  /// No clock is shared: each track has a speed from 0.5 to 1.5.
  static func ownSpeed(_ extent: Extent) throws -> Measurement {
    var numbers = SeededNumbers()
    let tracks = Track.random(count: extent.count, seconds: 15)
    let speeds = tracks.map { _ in (500 + 1000 * numbers.next()).rounded(.down) / 1000 }
    let timeline = describe(tracks, group: { .parallel(zip($0, speeds).map { $0.speed($1) }) })
    return try sample(timeline, extent) { tracks[$1].expected(at: speeds[$1] * $0) }
  }

  static func warp(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count)
    return try sample(describe(tracks, group: { .parallel($0).warp(.easeInOut) }), extent) { seconds, column in
      tracks[column].expected(at: 10 * Curve.easeInOut.value(at: seconds / 10))
    }
  }

  /// The clock eases forwards to 6 s, back to 4 s and on to 10 s. Its keys are at shares of the run, so that a short
  /// run goes backwards too.
  static func remap(_ extent: Extent) throws -> Measurement {
    let length = time(ofFrame: extent.frames).seconds
    let readings: [(share: Double, seconds: Double)] = [(0, 0), (0.4, 6), (0.65, 4), (1, 10)]
    let clock = Track<Double>(
      keys: readings.map { .init(time: $0.share * length, value: $0.seconds, shape: .bezier(.easeInOut)) })
    let keys = clock.keys.map { TimeKeyframe(.seconds($0.value), at: .seconds($0.time), easing: $0.shape.easing) }
    let tracks = Track.random(count: extent.count)
    return try sample(describe(tracks, group: { .parallel($0).remapped(keys) }), extent) { seconds, column in
      tracks[column].expected(at: clock.expected(at: seconds).value)
    }
  }

  /// `eased` in groups of ten, three deep, each played twice. The frames begin at 36 s, so that they run through
  /// second passes, reversed ones, and the turn of the outermost groups.
  static func nested(_ extent: Extent) throws -> Measurement {
    let levels: [(stagger: Double, duration: Double, alternates: Bool)] = [
      (0.01, 10.1, true), (0.02, 20.4, false), (0.03, 41.1, true),
    ]
    let tracks = Track.random(count: extent.count)
    let timeline = describe(
      tracks,
      group: { leaves in
        .parallel(
          levels.reduce(leaves) { clips, level in
            stride(from: 0, to: clips.count, by: 10).map { first in
              Clip.parallel(Array(clips[first...].prefix(10)), stagger: .seconds(level.stagger))
                .duration(.seconds(level.duration)).repeated(2, direction: level.alternates ? .alternate : .normal)
            }
          })
      })
    func late(frame: Int) -> AnimationTime { .seconds(36) + time(ofFrame: frame) }
    return try sample(timeline, extent, at: late) { seconds, column in
      var local = seconds
      for (level, place) in zip(levels, [column % 10, column / 10 % 10, column / 100 % 10]).reversed() {
        local = min(max(local, 0), 2 * level.duration)
        if local >= level.duration { local = level.alternates ? 2 * level.duration - local : local - level.duration }
        local -= level.stagger * Double(place)
      }
      return tracks[column].expected(at: local)
    }
  }
}
