import Timeline

extension Workload {
  /// Times the batch call over every frame: through a new cursor, whose making counts, or else without one.
  private static func sample(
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

  static func keyframes(_ extent: Extent, curves: Track.Curves) throws -> Measurement {
    let tracks = Track.random(count: extent.count, keys: 8, seconds: 10, curves: curves)
    return try sample(describe(tracks), extent) { tracks[$1].expected(at: $0) }
  }

  static func seek(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count, keys: 8, seconds: 10, curves: .shared)
    var numbers = SeededNumbers()
    return try sample(
      describe(tracks), extent, usesCursor: false, at: { _ in .milliseconds((10_000 * numbers.next()).rounded(.down)) },
      expected: { tracks[$1].expected(at: $0) })
  }

  static func springs(_ extent: Extent) throws -> Measurement {
    let springs = Spring.random(count: extent.count)
    let clips = springs.enumerated().map { index, spring in
      let model = SpringModel(response: spring.response, dampingRatio: spring.dampingRatio, epsilon: 1e-9)
      return AnimatedProperty("p\(index)", base: spring.from).spring(to: spring.to, using: model)
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { seconds, column in
      let spring = springs[column]
      let state = spring.state(after: seconds, displacement: spring.from - spring.to, velocity: 0)
      return Expected(value: spring.to + state.displacement, scale: spring.to - spring.from)
    }
  }

  static func skeleton(_ extent: Extent) throws -> Measurement {
    let joints = Joint.random(count: extent.count, keys: extent.frames / 2 + 1)
    let clips = joints.enumerated().flatMap { index, joint in
      func channel<Value: VectorAnimatable>(_ name: String, _ value: ([Double]) -> Value) -> Clip {
        AnimatedProperty("\(name)\(index)", base: value(joint.poses[0]))
          .keyframes(joint.poses.enumerated().map { Keyframe(value($1), at: time(ofFrame: 2 * $0)) })
      }
      return [
        channel("translation") { SIMD3($0[0], $0[1], $0[2]) },
        channel("rotation") { AnimatedQuaternion(x: $0[3], y: $0[4], z: $0[5], w: $0[6]) },
        channel("scale") { SIMD3($0[7], $0[8], $0[9]) },
      ]
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) {
      joints[$1 / 10].expected(component: $1 % 10, at: $0)
    }
  }

  /// `eased` in groups of ten, three deep, each played twice. The frames begin at 36 s, so that they run through
  /// second passes, reversed ones, and the turn of the outermost groups.
  static func nested(_ extent: Extent) throws -> Measurement {
    let levels: [(stagger: Double, duration: Double, alternates: Bool)] = [
      (0.01, 10.1, true), (0.02, 20.4, false), (0.03, 41.1, true),
    ]
    let tracks = Track.random(count: extent.count, keys: 8, seconds: 10, curves: .shared)
    let timeline = describe(tracks) { leaves in
      .parallel(
        levels.reduce(leaves) { clips, level in
          stride(from: 0, to: clips.count, by: 10).map { first in
            Clip.parallel(Array(clips[first...].prefix(10)), stagger: .seconds(level.stagger))
              .duration(.seconds(level.duration)).repeated(2, direction: level.alternates ? .alternate : .normal)
          }
        })
    }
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

  /// A tween of a second starts every 10 ms, so 100 are always moving: each on a property of its own, and for
  /// comparison the same tweens on just 100 properties. The figure for a value counts only the moving ones.
  static func idle(_ extent: Extent) throws -> Measurement {
    func play(propertyCount: Int, tweenCount: Int) throws -> (seconds: Double, compile: Double, probes: Probes) {
      let properties = (0..<propertyCount).map { AnimatedProperty("p\($0)", base: 0.0) }
      let clips = (0..<tweenCount).map {
        properties[$0 % propertyCount].tween(from: 0, to: Double($0 + 1), duration: 1, easing: .easeInOut)
      }
      let (sampler, compileSeconds) = try compile(AnimationTimeline(root: .parallel(clips, stagger: 0.01)))
      var probes = Probes(frameCount: extent.frames, columnCount: propertyCount)
      let seconds = Stopwatch.best {
        let cursor = sampler.makeCursor()
        var values: [Double] = []
        cursor.sampleChanges(at: 1, into: &values)
        return Stopwatch.seconds {
          for frame in 0..<extent.frames {
            cursor.sampleChanges(at: time(ofFrame: 60 + frame), into: &values)
            probes.keep(values, ofFrame: frame)
          }
        }
      }
      return (seconds, compileSeconds, probes)
    }
    let crowd = try play(propertyCount: extent.count, tweenCount: extent.count)
    let alone = try play(propertyCount: 100, tweenCount: 2 * extent.frames + 100)
    let curve = Curve(x1: 0.42, y1: 0, x2: 0.58, y2: 1)
    var measurement = Measurement(
      extent, seconds: crowd.seconds, valuesPerFrame: 100, compileSeconds: crowd.compile, probes: crowd.probes
    ) { frame, column in
      let progress = 1 + Double(frame) / 60 - Double(column) / 100
      return Expected(value: Double(column + 1) * curve.value(at: progress), scale: Double(column + 1))
    }
    measurement.figures.append(("aloneNsPerFrame", alone.seconds * 1e9 / Double(extent.frames)))
    return measurement
  }
}
