/// The objects that bend one mesh. A joint's *skinning matrix* is its world matrix times its inverse bind matrix.
public struct ObjectSkin: Hashable, Sendable {
  /// What the file calls it, if anything.
  public let name: String?
  /// The index of each joint among the objects, in the order in which the mesh refers to them.
  public let joints: [Int]
  /// Sixteen numbers for each joint, column by column.
  public let inverseBindMatrices: [Float]
  /// One more than the highest joint.
  private let neededObjects: Int

  /// Creates a skin. Without `inverseBindMatrices`, each is the identity.
  ///
  /// - Throws: A ``TimelineError`` for a negative index, or matrices that are not sixteen finite numbers a joint.
  public init(name: String? = nil, joints: [Int], inverseBindMatrices: [Float]? = nil) throws {
    if let joint = joints.first(where: { !(0..<Limits.objects).contains($0) }) {
      throw TimelineError("the joint index \(joint) is out of range; give the index of an object")
    }
    let identity: [Float] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    let matrices = inverseBindMatrices ?? joints.flatMap { _ in identity }
    guard matrices.count == 16 * joints.count, matrices.allSatisfy(\.isFinite) else {
      throw TimelineError(
        "\(joints.count) joints need \(16 * joints.count) finite numbers as inverse bind matrices; there are \(matrices.count)"
      )
    }
    self.name = name
    self.joints = joints
    self.inverseBindMatrices = matrices
    neededObjects = (joints.max() ?? -1) + 1
  }

  /// How many matrices are written for a skin, or for all objects. Throws unless they exist, and fit in `room` numbers.
  static func matrixCount(for skin: ObjectSkin?, objectCount: Int, room: Int) throws -> Int {
    if let skin, skin.neededObjects > objectCount {
      throw TimelineError(
        "the joint index \(skin.neededObjects - 1) is out of range, as there are \(objectCount) objects; use this tree's skin"
      )
    }
    let count = skin?.joints.count ?? objectCount
    guard room >= 16 * count else {
      throw TimelineError("the buffer holds \(room) numbers; make room for all \(16 * count)")
    }
    return count
  }
}
