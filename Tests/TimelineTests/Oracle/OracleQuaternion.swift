import Foundation

/// Rotations as `x`, `y`, `z` and `w`.
enum OracleQuaternion {
  static func normalized(_ quaternion: [Moving]) -> [Moving] {
    let length = quaternion.dot(quaternion).raised(to: 0.5)
    return quaternion.map { $0 / length }
  }

  /// Hamilton's product.
  static func product(_ left: [Moving], _ right: [Moving]) -> [Moving] {
    let vector = (0..<3).map { axis in
      let next = (axis + 1) % 3
      let last = (axis + 2) % 3
      let cross = left[next] * right[last] - left[last] * right[next]
      return left[3] * right[axis] + right[3] * left[axis] + cross
    }
    return vector + [left[3] * right[3] - Array(left[..<3]).dot(Array(right[..<3]))]
  }

  /// Between two quaternions of length 1, with the signs that they have.
  static func slerp(from start: [Double], to end: [Double], by share: Moving) -> [Moving] {
    // The arc cosine of the dot product would lose half the digits of a small angle.
    let angle = 2 * atan2(zip(start, end).map(-).reduce(0, hypot), zip(start, end).map(+).reduce(0, hypot))
    if angle == 0 { return [Moving](still: start) }
    let startWeight = share.scaled(-angle, plus: angle).sine.scaled(1 / sin(angle))
    let endWeight = share.scaled(angle).sine.scaled(1 / sin(angle))
    return zip(start, end).map { startWeight.scaled($0) + endWeight.scaled($1) }
  }

  /// The same between two that move.
  static func slerp(from start: [Moving], to end: [Moving], by share: Moving) -> [Moving] {
    let gap = zip(start, end).map(-)
    let halfChord = gap.dot(gap).raised(to: 0.5).scaled(0.5)
    guard halfChord.value > 1e-7 else { return zip(start, end).map { $0 + ($1 - $0) * share } }
    let angle = Moving(
      value: 2 * asin(halfChord.value), rate: 2 * halfChord.rate / (1 - halfChord.value * halfChord.value).squareRoot())
    let (startWeight, endWeight) = ((angle - share * angle).sine / angle.sine, (share * angle).sine / angle.sine)
    return zip(start, end).map { startWeight * $0 + endWeight * $1 }
  }
}
