import Timeline

extension Workload {
  /// Each number fades from one `eased` track to another, by an eased weight of its own.
  static func weights(_ extent: Extent) throws -> Measurement {
    let tracks = Track.random(count: 3 * extent.count)
    let clips = (0..<extent.count).flatMap { index in
      let property = AnimatedProperty("p\(index)", base: 0.0)
      let weight = tracks[3 * index + 2].mapValues { $1 / 100 }.keyframes
      return [
        property.keyframes(tracks[3 * index].keyframes),
        property.keyframes(tracks[3 * index + 1].keyframes).weight(weight),
      ]
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { seconds, column in
      let parts = (0..<3).map { tracks[3 * column + $0].expected(at: seconds).value }
      return Expected(value: mix(parts[0], parts[1], (parts[2] / 100).clamped(to: 0...1)), scale: 100)
    }
  }

  /// A value is a joint's matrix.
  static func crowd(_ extent: Extent) throws -> Measurement {
    let crowd = Crowd(count: extent.count)
    let objects = (0..<Crowd.jointCount).map {
      AnimatedObject("j\($0)", kind: .node, parent: Crowd.parent(of: $0).map { "j\($0)" })
    }
    let timelines = crowd.clips.map { joints in
      let channels = zip(objects, joints).flatMap { object, joint in
        func channel<Value>(_ key: ObjectKey<Value>, _ value: ([Double]) -> Value) -> Clip {
          object[key].keyframes(joint.poses.enumerated().map { Keyframe(value($1), at: time(ofFrame: 2 * $0)) })
        }
        return [
          channel(.nodeTranslation) { SIMD3($0[..<3]) },
          channel(.nodeRotation) { AnimatedQuaternion(x: $0[3], y: $0[4], z: $0[5], w: $0[6]) },
          channel(.nodeScale) { SIMD3($0[7...]) },
        ]
      }
      return AnimationTimeline(objects: objects, root: .parallel(channels))
    }
    let tree = try ObjectTree(timelines[0])
    var clips: [PoseClip] = []
    let compileSeconds = try Stopwatch.seconds {
      clips = try timelines.map { try PoseClip($0, for: tree, loops: true) }
    }

    let (mixer, size) = (try PoseMixer(tree), 16 * Crowd.jointCount)
    let phases = crowd.characters.map { (AnimationTime.seconds($0.phases[0]), AnimationTime.seconds($0.phases[1])) }
    var matrices = [Float](repeating: 0, count: size * extent.count)
    var probes = Probes(frameCount: extent.frames, columnCount: matrices.count)
    let seconds = try Stopwatch.best {
      try Stopwatch.seconds {
        for frame in 0..<extent.frames {
          let now = time(ofFrame: frame)
          try matrices.withUnsafeMutableBufferPointer { output in
            for (index, character) in crowd.characters.enumerated() {
              let layers = [
                PoseLayer(clips[0], at: now + phases[index].0),
                PoseLayer(clips[1], at: now + phases[index].1, weight: character.weight),
              ]
              try mixer.writeMatrices(of: layers, into: UnsafeMutableBufferPointer(rebasing: output[(index * size)...]))
            }
          }
          probes.keep(matrices.prefix(2000).map(Double.init), ofFrame: frame)
        }
      }
    }
    var measurement = Measurement(
      extent, seconds: seconds, valuesPerFrame: extent.count * Crowd.jointCount, compileSeconds: compileSeconds,
      probes: probes
    ) { crowd.expected($1, at: time(ofFrame: $0).seconds) }
    measurement.tolerance = 2e-5
    return measurement
  }
}
