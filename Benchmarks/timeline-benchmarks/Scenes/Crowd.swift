/// Characters that share a skeleton and two looping clips, each at its own phases and with its own weight.
struct Crowd {
  struct Character {
    /// Whole milliseconds, in seconds.
    let phases: [Double]
    let weight: Double
  }

  static let jointCount = 64
  static let seconds = 2.0

  /// For each clip, every joint.
  let clips: [[Joint]]
  let characters: [Character]

  init(count: Int) {
    let joints = Joint.random(count: 2 * Self.jointCount, keys: 61)
    clips = [Array(joints[..<Self.jointCount]), Array(joints[Self.jointCount...])]
    var numbers = SeededNumbers()
    characters = (0..<count).map { _ in
      Character(
        phases: (0..<2).map { _ in (2000 * numbers.next()).rounded(.down) / 1000 }, weight: 0.05 + 0.9 * numbers.next())
    }
  }

  /// A root with nine limbs of seven joints.
  static func parent(of joint: Int) -> Int? { joint == 0 ? nil : joint % 7 == 1 ? 0 : joint - 1 }

  /// Where a point of a joint lands in the model; for a direction, leave its translations out.
  func place(_ point: [Double], isDirection: Bool, of joint: Int, in character: Character, at time: Double) -> [Double]
  {
    let poses = zip(clips, character.phases).map { clip, phase in
      (0..<10).map {
        clip[joint].expected(component: $0, at: (time + phase).truncatingRemainder(dividingBy: Self.seconds)).value
      }
    }
    let pose = zip(poses[0], poses[1]).map { mix($0, $1, character.weight) }
    let (from, to) = (Array(poses[0][3..<7]), Array(poses[1][3..<7]))
    let rotation = slerp(from, dot(from, to) < 0 ? to.map(-) : to, character.weight)
    func cross(_ vector: [Double]) -> [Double] {
      [(1, 2), (2, 0), (0, 1)].map { (next: Int, last: Int) in
        rotation[next] * vector[last] - rotation[last] * vector[next]
      }
    }
    let scaled = zip(point, pose[7...]).map(*)
    let (once, twice) = (cross(scaled), cross(cross(scaled)))
    let moved = (0..<3).map { (axis: Int) -> Double in
      let turn: Double = rotation[3] * once[axis] + twice[axis]
      return scaled[axis] + 2 * turn + (isDirection ? 0 : pose[axis])
    }
    return Self.parent(of: joint).map { place(moved, isDirection: isDirection, of: $0, in: character, at: time) }
      ?? moved
  }

  /// One number of all the characters' matrices, which lie one after another, column by column.
  func expected(_ index: Int, at time: Double) -> Expected {
    let (matrix, column, row) = (index / 16, index % 16 / 4, index % 4)
    guard row < 3 else { return Expected(value: column == 3 ? 1 : 0, scale: 1) }
    let image = place(
      (0..<3).map { $0 == column ? 1 : 0 }, isDirection: column < 3, of: matrix % Self.jointCount,
      in: characters[matrix / Self.jointCount], at: time)
    return Expected(value: image[row], scale: max(dot(image, image).squareRoot(), 1))
  }
}
