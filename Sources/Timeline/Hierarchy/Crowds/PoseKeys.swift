/// Whole poses at every time at which any straight channel turns a corner. A part of a slerp is a slerp, so this is exact.
/// Without it the `crowd` benchmark takes 44 times as long.
struct PoseKeys: Sendable {
  private struct Key: Sendable {
    var block: JointBlock
    var arc = QuadRotation.Arc()
  }

  /// The channels that are not in the keys.
  private(set) var others: [PoseChannel] = []
  /// A jump is two keys at one time.
  private var times: [Int64] = []
  /// For each time, every block.
  private var keys: [Key] = []

  init(_ channels: [PoseChannel], of sampler: TimelineSampler, rest: [JointBlock]) {
    // Channels with unrelated times, or loops that are written out, would take far more memory than the timeline does.
    let limit = max(1 << 16, 4 * sampler.inspector.keyCount) / max(rest.count, 1) + 2
    var (corners, straight) = (Set<Int64>([0]), [PoseChannel]())
    for channel in channels {
      let own = sampler.duration.isFinite ? channel.corners(in: sampler, limit: limit) : nil
      if let own, case let new = own.filter({ !corners.contains($0) }), corners.count + new.count <= limit {
        corners.formUnion(new)
        straight.append(channel)
      } else {
        others.append(channel)
      }
    }
    for time in corners.sorted() {
      let poses = [Int8(-1), 0].map { side in
        var pose = rest
        for channel in straight { channel.write(from: sampler, at: time, side: side, into: &pose[channel.joint / 4]) }
        return pose
      }
      let jumps = zip(poses[0], poses[1]).contains { before, after in
        (0..<40).contains { before[$0 % 4, $0 / 4] != after[$0 % 4, $0 / 4] }
      }
      if jumps, time > 0 { append(poses[0], at: time) }
      append(poses[1], at: time)
    }
  }

  private mutating func append(_ pose: [JointBlock], at time: Int64) {
    for var block in pose {
      for joint in 0..<4 where !times.isEmpty {
        let previous = keys.count - pose.count
        let from = SIMD4((3..<7).map { Double(keys[previous].block[joint, $0]) })
        var to = SIMD4((3..<7).map { Double(block[joint, $0]) })
        if (from * to).sum() < 0 { to = -to }
        for index in 0..<4 { block[joint, 3 + index] = Float(to[index]) }
        let arc = Slerp(from: from, to: to)
        keys[previous].arc.angleSquared[joint] = Float(arc.angleSquared)
        if arc.inverseSinc > 0 { keys[previous].arc.inverseSinc[joint] = Float(arc.inverseSinc) }
      }
      keys.append(Key(block: block))
    }
    times.append(time)
  }

  /// For a time of 0 or more.
  @inline(__always) func sample(at time: Int64, into blocks: BufferView<JointBlock>) {
    let first = SortedTimes.position(of: time, among: times.count) { times[$0] }
    let second = min(first + 1, times.count - 1)
    let progress = second == first ? 0 : Double(time - times[first]) / Double(times[second] - times[first])
    let share = Quad(repeating: Float(progress))
    keys.withView { keys in
      for index in blocks.indices {
        let (from, to) = (keys[first &* blocks.count &+ index], keys[second &* blocks.count &+ index].block)
        blocks[index] = JointBlock(
          translation: from.block.translation.mixed(with: to.translation, by: share),
          rotation: from.block.rotation.moved(along: from.arc, to: to.rotation, by: share),
          scale: from.block.scale.mixed(with: to.scale, by: share))
      }
    }
  }
}
