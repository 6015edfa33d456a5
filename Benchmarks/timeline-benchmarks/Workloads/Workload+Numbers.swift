import Timeline

extension Workload {
  static func keyframes(_ extent: Extent, shapes: ShapeSource) throws -> Measurement {
    let tracks = Track.random(count: extent.count, shapes: shapes)
    return try sample(describe(tracks), extent) { tracks[$1].expected(at: $0) }
  }

  static func seek(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count)
    var numbers = SeededNumbers()
    return try sample(
      describe(tracks), extent, usesCursor: false, at: { _ in .milliseconds((10_000 * numbers.next()).rounded(.down)) },
      expected: { tracks[$1].expected(at: $0) })
  }

  static func hermite(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count)
    let clips = tracks.enumerated().map { index, track in
      AnimatedProperty("p\(index)", base: 0.0)
        .keyframes(track.keys.map { Keyframe($0.value, at: .seconds($0.time)) }, interpolation: .smooth)
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { tracks[$1].expectedSmooth(at: $0) }
  }

  static func clamped(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count)
    let timeline = describe(tracks, property: { AnimatedProperty($0, base: $1, min: 20, max: 80) })
    return try sample(timeline, extent) { seconds, column in
      let free = tracks[column].expected(at: seconds)
      return Expected(value: free.value.clamped(to: 20...80), scale: free.scale)
    }
  }

  static func additive(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: 2 * extent.count)
    let clips = (0..<extent.count).flatMap { index in
      let property = AnimatedProperty("p\(index)", base: 0.0)
      return [
        property.keyframes(tracks[2 * index].keyframes), property.keyframes(tracks[2 * index + 1].keyframes).additive(),
      ]
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { seconds, column in
      let under = tracks[2 * column].expected(at: seconds)
      let over = tracks[2 * column + 1].expected(at: seconds)
      return Expected(value: under.value + over.value, scale: under.scale + over.scale)
    }
  }

  /// Linear, as `integer` is, so that solving a Bezier does not hide the cost of the kind.
  static func angle(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count, shapes: .linear).map {
      $0.mapValues { AnimatedAngle(degrees: 3.6 * $1) }
    }
    return try sample(describe(tracks), extent) { seconds, column in
      let (from, to, progress) = tracks[column].ends(at: seconds)
      let turn = (to.degrees - from.degrees).remainder(dividingBy: 360)
      return Expected(value: (from.degrees + turn * progress + 360).truncatingRemainder(dividingBy: 360), scale: 180)
    }
  }

  /// As with `Shape.stairs`, no segment climbs by a multiple of three, so no check lands halfway between integers.
  static func integer(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count, shapes: .linear).map {
      $0.mapValues { key, value in 3 * Int(value) + key }
    }
    return try sample(describe(tracks), extent) { seconds, column in
      let (from, to, progress) = tracks[column].ends(at: seconds)
      return Expected(value: mix(Double(from), Double(to), progress).rounded(), scale: 1)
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
    var measurement = Measurement(
      extent, seconds: crowd.seconds, valuesPerFrame: 100, compileSeconds: crowd.compile, probes: crowd.probes
    ) { frame, column in
      let progress = 1 + Double(frame) / 60 - Double(column) / 100
      return Expected(value: Double(column + 1) * Curve.easeInOut.value(at: progress), scale: Double(column + 1))
    }
    measurement.figures.append(("aloneNsPerFrame", alone.seconds * 1e9 / Double(extent.frames)))
    return measurement
  }
}
