/// A timeline compiled for posing many characters, in `Float`. It never changes, so all of them, on any thread, share it.
///
/// Linear and stepped keyframes, which baked and captured animations consist of, are read for four joints at once. Any
/// other motion is read as a sampler reads it, which takes several times as long.
public final class PoseClip: Sendable {
  /// The length of the timeline, or ``AnimationTime/infinity``.
  public let duration: AnimationTime
  /// Whether a time past the end, or before the start, wraps round.
  public let loops: Bool

  /// For each block, and each joint's translation, rotation and scale, 1 if it has that use and otherwise 0.
  struct Mask: Sendable {
    var translation = Quad.zero
    var rotation = Quad.zero
    var scale = Quad.zero
  }

  let rig: UInt64
  let replaced: [Mask]
  /// Empty if the clip adds to nothing.
  let added: [Mask]
  private let keys: PoseKeys
  private let sampler: TimelineSampler

  /// Compiles a timeline for the objects of a tree, whose properties it finds by name. It may be masked or additive.
  ///
  /// - Throws: A ``TimelineError`` if the timeline is invalid, an object is not a node, or a property does not suit its key.
  public init(_ timeline: AnimationTimeline, for tree: ObjectTree, loops: Bool = false) throws {
    rig = try tree.rigDigest()
    sampler = try timeline.compileWithShared()
    duration = sampler.duration
    self.loops = loops
    let channels = try PoseChannel.all(of: sampler, for: tree)
    var masks = Array(repeating: Array(repeating: Mask(), count: tree.blockCount), count: 2)
    for channel in channels {
      let part = channel.firstNumber == 0 ? \Mask.translation : channel.isRotation ? \Mask.rotation : \Mask.scale
      masks[channel.adds ? 1 : 0][channel.joint / 4][keyPath: part][channel.joint % 4] = 1
    }
    replaced = masks[0]
    added = channels.contains(where: \.adds) ? masks[1] : []
    keys = PoseKeys(channels, of: sampler, rest: tree.restBlocks)
  }

  /// Writes every joint: at rest where the clip has nothing, and its difference where the clip adds.
  @inline(__always) func sample(at time: AnimationTime, into blocks: BufferView<JointBlock>) {
    var ticks = time.instant
    if loops, duration.isFinite, duration > .zero, ticks < 0 || ticks >= duration.ticks {
      ticks = (ticks % duration.ticks + duration.ticks) % duration.ticks
    }
    keys.sample(at: max(ticks, 0), into: blocks)
    for channel in keys.others { channel.write(from: sampler, at: max(ticks, 0), into: &blocks[channel.joint / 4]) }
  }
}

extension ObjectTree {
  var blockCount: Int { (objects.count + 3) / 4 }

  var restBlocks: [JointBlock] {
    var blocks = Array(repeating: JointBlock(), count: blockCount)
    for (joint, link) in links.enumerated() {
      var numbers = Array(restInputs[Int(link.firstInput)...].prefix(10))
      Slerp.normalize(&numbers, at: 3)
      for (index, number) in numbers.enumerated() { blocks[joint / 4][joint % 4, index] = Float(number) }
    }
    return blocks
  }

  /// The same for trees whose joints have the same names and order. Throws unless all are nodes.
  func rigDigest() throws -> UInt64 {
    for object in objects {
      guard object.kind == .node else {
        throw TimelineError(
          "\(object.name.quoted) is a \(object.kind) object, but a crowd has only nodes; use a WorldPose")
      }
    }
    return Digest(of: objects.map(\.name)).bits
  }
}
