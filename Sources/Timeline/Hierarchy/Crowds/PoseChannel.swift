/// A property that is one joint's translation, rotation or scale.
struct PoseChannel: Sendable {
  let property: Int
  let joint: Int
  /// Where it begins among the joint's ten numbers.
  let firstNumber: Int
  /// Its animations only add, so it stands for its difference from its base.
  let adds: Bool

  var isRotation: Bool { firstNumber == 3 }

  static func all(of sampler: TimelineSampler, for tree: ObjectTree) throws -> [PoseChannel] {
    try sampler.properties.enumerated().compactMap { index, property in
      guard let (joint, field, _) = tree.field(drivenBy: property.name) else { return nil }
      guard property.componentCount == field.width, (property.kind == .quaternion) == (field.kind == .quaternion) else {
        throw TimelineError(
          "\(property.name.quoted) is a key of a node, so it must be a \(field.kind) of \(field.width)")
      }
      let adds = sampler.inspector.onlyAdds(to: index)
      return PoseChannel(property: index, joint: joint, firstNumber: field.offset, adds: adds)
    }
  }

  /// With a `side` of -1, it writes the value that the property arrives with.
  func write(from sampler: TimelineSampler, at time: Int64, side: Int8 = 0, into block: inout JointBlock) {
    func write(_ numbers: Lanes?) {
      for index in 0..<(isRotation ? 4 : 3) {
        block[joint % 4, firstNumber + index] = Float(numbers?[index] ?? (index == 3 ? 1 : 0))
      }
    }
    if adds {
      sampler.inspector.withAdditions(to: property, at: time, side: side, write)
    } else {
      sampler.inspector.withValue(of: property, at: time, side: side, write)
    }
  }

  /// The times, from 0 on, between which it moves straight and evenly or not at all; `nil` if it does anything else, or
  /// there are more than `limit`.
  func corners(in sampler: TimelineSampler, limit: Int) -> [Int64]? {
    guard !sampler.inspector.isBounded(property) else { return nil }
    var corners: [Int64] = []
    var time: Int64 = 0
    while time != Ticks.never {
      let snapshot = sampler.inspector.snapshot(of: property, at: time)
      guard snapshot.isLinear, corners.count < limit else { return nil }
      corners.append(time)
      time = snapshot.validity.expiry(after: time)
    }
    return corners
  }
}

extension StackSnapshot {
  /// Whether the layers are still but for at most one, which is linear.
  fileprivate var isLinear: Bool {
    !validity.isVarying && layers.allSatisfy { $0.role != .weight && ($0.isHeld || $0.isLinear) }
      && layers.count { !$0.isHeld } <= 1
  }
}
