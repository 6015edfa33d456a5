/// One clip of a character's pose, at the character's own phase and weight.
public struct PoseLayer: Sendable {
  /// What plays.
  public var clip: PoseClip
  /// The clip's own time.
  public var time: AnimationTime
  /// How much of it shows over the layers before it, from 0 to 1.
  public var weight: Double

  /// Creates a layer.
  public init(_ clip: PoseClip, at time: AnimationTime, weight: Double = 1) {
    self.clip = clip
    self.time = time
    self.weight = weight
  }
}

/// Poses the characters of a crowd: it samples clips, mixes them and writes matrices, with no state for any character.
///
/// It holds only scratch memory, so one serves a whole crowd. It is not thread-safe; give each thread its own.
public final class PoseMixer {
  private struct Joint {
    let index: Int32
    /// One past the last joint for a root, where there is the identity.
    let parent: Int32
    /// Its place among `fixedMatrices`, if it has one.
    @Packed var matrix: ID<[Float]>?
  }

  private struct Matrix {
    var x = Quad(1, 0, 0, 0)
    var y = Quad(0, 1, 0, 0)
    var z = Quad(0, 0, 1, 0)
    var translation = Quad(0, 0, 0, 1)

    @inline(__always) func direction(_ first: Float, _ second: Float, _ third: Float) -> Quad {
      x * first + y * second + z * third
    }

    /// This times a matrix whose last row is 0, 0, 0, 1, given by the place of each number, column by column.
    @inline(__always) func times(_ number: (_ column: Int, _ row: Int) -> Float) -> Matrix {
      @inline(__always) func image(_ column: Int) -> Quad {
        direction(number(column, 0), number(column, 1), number(column, 2))
      }
      return Matrix(x: image(0), y: image(1), z: image(2), translation: image(3) + translation)
    }
  }

  private let rig: UInt64
  private let rest: [JointBlock]
  /// Parents first.
  private let joints: [Joint]
  private let fixedMatrices: [[Float]]
  // No user code runs while these are in use.
  @exclusivity(unchecked) private var pose: Buffer<JointBlock>
  @exclusivity(unchecked) private var sampled: Buffer<JointBlock>
  /// For each block, the twelve numbers of its joints' own matrices, column by column.
  @exclusivity(unchecked) private var locals: Buffer<Quad>
  @exclusivity(unchecked) private var worlds: Buffer<Matrix>

  /// Creates a mixer for the objects of a tree. Throws unless all of them are nodes.
  public init(_ tree: ObjectTree) throws {
    rig = try tree.rigDigest()
    rest = tree.restBlocks
    var matrices: [[Float]] = []
    joints = tree.order.map { index in
      let matrix = tree.objects[Int(index)].matrix?.map(Float.init)
      let parent = tree.parent(of: Int(index)) ?? tree.objects.count
      return Joint(index: index, parent: Int32(parent), matrix: matrix.map { matrices.add($0) })
    }
    fixedMatrices = matrices
    pose = Buffer(repeating: JointBlock(), count: rest.count)
    sampled = Buffer(repeating: JointBlock(), count: rest.count)
    locals = Buffer(repeating: .zero, count: 12 * rest.count)
    worlds = Buffer(repeating: Matrix(), count: joints.count + 1)
  }

  /// Poses one character, and writes sixteen numbers, column by column, for each object or each joint of a skin.
  ///
  /// - Parameters:
  ///   - layers: From the bottom up, over the pose at rest. They mix as weighted clips do.
  ///   - skin: With one, the matrices are its skinning matrices, and otherwise the objects' world matrices.
  ///   - buffer: The caller's memory, which is written from its start.
  /// - Throws: A ``TimelineError`` for a weight outside 0 to 1, a clip or skin of another tree, or too short a buffer.
  public func writeMatrices(
    of layers: [PoseLayer], for skin: ObjectSkin? = nil, into buffer: UnsafeMutableBufferPointer<Float>
  ) throws {
    let count = try ObjectSkin.matrixCount(for: skin, objectCount: joints.count, room: buffer.count)
    try mix(layers)
    findLocalMatrices()
    guard !joints.isEmpty, let output = buffer.baseAddress.map(UnsafeMutableRawPointer.init) else { return }
    @inline(__always) func write(_ matrix: Matrix, at index: Int) {
      output.storeBytes(of: matrix, toByteOffset: 64 &* index, as: Matrix.self)
    }
    guard let skin else { return findWorldMatrices(reporting: write) }
    findWorldMatrices { _, _ in }
    skin.inverseBindMatrices.withView { inverses in
      for index in 0..<count {
        write(worlds[skin.joints[index]].times { inverses[16 &* index &+ 4 &* $0 &+ $1] }, at: index)
      }
    }
  }

  /// Writes the same into an array, which is resized if need be.
  public func writeMatrices(of layers: [PoseLayer], for skin: ObjectSkin? = nil, into matrices: inout [Float]) throws {
    let count = 16 * (skin?.joints.count ?? joints.count)
    if matrices.count != count { matrices = Array(repeating: 0, count: count) }
    try matrices.withUnsafeMutableBufferPointer { try writeMatrices(of: layers, for: skin, into: $0) }
  }

  @inline(never) private func mix(_ layers: [PoseLayer]) throws {
    let (pose, sampled) = (pose.elements, sampled.elements)
    var hasPose = false
    for layer in layers {
      if let problem = ClipWeight.problem(with: layer.weight) { throw TimelineError(problem) }
      guard layer.clip.rig == rig else {
        throw TimelineError("this clip was compiled for other objects; use the mixer's tree")
      }
      guard layer.weight > 0 else { continue }
      defer { hasPose = true }
      if !hasPose, layer.weight == 1, layer.clip.added.isEmpty {
        layer.clip.sample(at: layer.time, into: pose)
        continue
      }
      if !hasPose { pose.update(from: rest) }
      layer.clip.sample(at: layer.time, into: sampled)
      let weight = Float(layer.weight)
      for (index, mask) in layer.clip.replaced.enumerated() {
        pose[index] = JointBlock(
          translation: pose[index].translation.mixed(with: sampled[index].translation, by: mask.translation * weight),
          rotation: pose[index].rotation.mixed(with: sampled[index].rotation, by: mask.rotation * weight),
          scale: pose[index].scale.mixed(with: sampled[index].scale, by: mask.scale * weight))
      }
      for (index, mask) in layer.clip.added.enumerated() {
        let turn = QuadRotation().mixed(with: sampled[index].rotation, by: mask.rotation * weight)
        pose[index] = JointBlock(
          translation: pose[index].translation.adding(sampled[index].translation, times: mask.translation * weight),
          rotation: pose[index].rotation.composed(with: turn),
          scale: pose[index].scale.adding(sampled[index].scale, times: mask.scale * weight))
      }
    }
    if !hasPose { pose.update(from: rest) }
  }

  @inline(never) private func findLocalMatrices() {
    let (pose, locals) = (pose.elements, locals.elements)
    for index in pose.indices {
      let (q, scale, first) = (pose[index].rotation, pose[index].scale, 12 &* index)
      let (x2, y2, z2): (Quad, Quad, Quad) = (q.x + q.x, q.y + q.y, q.z + q.z)
      let (xx, yy, zz): (Quad, Quad, Quad) = (q.x * x2, q.y * y2, q.z * z2)
      let (xy, xz, yz): (Quad, Quad, Quad) = (q.x * y2, q.x * z2, q.y * z2)
      let (wx, wy, wz): (Quad, Quad, Quad) = (q.w * x2, q.w * y2, q.w * z2)
      @inline(__always) func set(column: Int, _ x: Quad, _ y: Quad, _ z: Quad, times factor: Quad) {
        locals[first &+ 3 &* column] = x * factor
        locals[first &+ 3 &* column &+ 1] = y * factor
        locals[first &+ 3 &* column &+ 2] = z * factor
      }
      set(column: 0, Quad.one - yy - zz, xy + wz, xz - wy, times: scale.x)
      set(column: 1, xy - wz, Quad.one - xx - zz, yz + wx, times: scale.y)
      set(column: 2, xz + wy, yz - wx, Quad.one - xx - yy, times: scale.z)
      set(column: 3, pose[index].translation.x, pose[index].translation.y, pose[index].translation.z, times: .one)
    }
  }

  @inline(__always) private func findWorldMatrices(reporting report: (Matrix, _ joint: Int) -> Void) {
    let (worlds, locals) = (worlds.elements, UnsafeRawPointer(locals.elements.address(of: 0)))
    for joint in joints {
      let (index, parent) = (Int(joint.index), worlds[Int(joint.parent)])
      let world: Matrix
      if let fixed = joint.matrix.map({ fixedMatrices[$0] }) {
        world = parent.times { fixed[4 * $0 + $1] }
      } else {
        let first = 192 &* (index >> 2) &+ 4 &* (index & 3)
        world = parent.times { locals.loadUnaligned(fromByteOffset: first &+ 16 &* (3 &* $0 &+ $1), as: Float.self) }
      }
      worlds[index] = world
      report(world, index)
    }
  }
}
