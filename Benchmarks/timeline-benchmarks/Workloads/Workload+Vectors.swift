import Timeline

extension Workload {
  static func colors(_ extent: Extent, space: ColorMixingSpace) throws -> Measurement {
    let tracks = Track.random(count: extent.count, value: Color.random)
    let colors = tracks.map { track in
      track.mapValues {
        AnimatedColor(red: $1.channels[0], green: $1.channels[1], blue: $1.channels[2], alpha: $1.alpha)
      }
    }
    let timeline = describe(colors, property: { AnimatedProperty($0, base: $1, space: space) })
    return try sample(timeline, extent) { seconds, column in
      let (from, to, progress) = tracks[column / 4].ends(at: seconds)
      let channel = from.mixed(with: to, progress, inOklab: space == .oklab)[column % 4]
      return Expected(value: channel.clamped(to: 0...1), scale: 1)
    }
  }

  static func path(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count, value: Waypoint.random)
    let clips = tracks.enumerated().map { index, track in
      let paths = zip(track.keys, track.keys.dropFirst()).map { Path(from: $0.value, to: $1.value) }
      let keyframes = track.mapValues { $1.point }.keyframes.enumerated().map { key, keyframe in
        keyframe.controls(
          in: key > 0 ? paths[key - 1].inControl : nil, out: key < paths.count ? paths[key].outControl : nil)
      }
      return AnimatedProperty("p\(index)", base: SIMD2<Double>.zero).keyframes(keyframes)
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { seconds, column in
      let (from, to, progress) = tracks[column / 2].ends(at: seconds)
      return Path(from: from, to: to).expected(axis: column % 2, atShare: progress)
    }
  }

  static func perComponent(_ extent: Extent) throws -> Measurement {
    var numbers = SeededNumbers()
    let shapes = ShapeSource.palette(Shape.beziers)
    let xs = Track.random(count: extent.count)
    let ys = xs.map { x in
      Track<Double>(
        keys: x.keys.map { .init(time: $0.time, value: 100 * numbers.next(), shape: shapes.next(&numbers)) })
    }
    let clips = xs.indices.map { index in
      let keyframes = zip(xs[index].keys, ys[index].keys).map { x, y in
        Keyframe(
          SIMD2(x.value, y.value), at: .seconds(x.time), interpolation: .perComponent([x.shape.easing, y.shape.easing]))
      }
      return AnimatedProperty("p\(index)", base: SIMD2<Double>.zero).keyframes(keyframes)
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { seconds, column in
      (column % 2 == 0 ? xs : ys)[column / 2].expected(at: seconds)
    }
  }

  static func rotation(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: extent.count) { numbers in normalized((0..<4).map { _ in numbers.next() - 0.5 }) }
    let rotations = tracks.map { $0.mapValues { AnimatedQuaternion(x: $1[0], y: $1[1], z: $1[2], w: $1[3]) } }
    return try sample(describe(rotations), extent) { seconds, column in
      let (from, to, progress) = tracks[column / 4].aligned.ends(at: seconds)
      return Expected(value: slerp(from, to, progress)[column % 4], scale: 1)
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
}
