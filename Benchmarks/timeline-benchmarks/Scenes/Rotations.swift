import Foundation

func dot(_ left: [Double], _ right: [Double]) -> Double { zip(left, right).map(*).reduce(0, +) }

func normalized(_ vector: [Double]) -> [Double] {
  let length = dot(vector, vector).squareRoot()
  return vector.map { $0 / length }
}

/// Between unit quaternions on the same side.
func slerp(_ from: [Double], _ to: [Double], _ progress: Double) -> [Double] {
  let angle = acos(dot(from, to))
  let fromWeight = sin((1 - progress) * angle) / sin(angle)
  let toWeight = sin(progress * angle) / sin(angle)
  return zip(from, to).map { fromWeight * $0 + toWeight * $1 }
}

extension Track<[Double]> {
  /// With each quaternion on the side of the one before it, so that every segment takes the shorter way.
  var aligned: Track {
    var previous = keys[0].value
    return mapValues { _, rotation in
      previous = dot(previous, rotation) < 0 ? rotation.map(-) : rotation
      return previous
    }
  }
}

/// Poses at 30 a second: a translation, a quaternion that wanders, and a scale, ten numbers in all.
struct Joint {
  var poses: [[Double]] = []

  static func random(count: Int, keys: Int) -> [Joint] {
    var numbers = SeededNumbers()
    return (0..<count).map { _ in
      var rotation: [Double] = [0, 0, 0, 1]
      return Joint(
        poses: (0..<keys).map { _ in
          let translation = (0..<3).map { _ in numbers.next() }
          rotation = normalized(rotation.map { $0 + 0.2 * (numbers.next() - 0.5) })
          return translation + rotation + (0..<3).map { _ in 0.5 + numbers.next() }
        })
    }
  }

  func expected(component: Int, at time: Double) -> Expected {
    let index = min(Int(time * 30), poses.count - 2)
    let (start, end, progress) = (poses[index], poses[index + 1], time * 30 - Double(index))
    guard (3..<7).contains(component) else {
      return Expected(value: mix(start[component], end[component], progress), scale: 1)
    }
    return Expected(value: slerp(Array(start[3..<7]), Array(end[3..<7]), progress)[component - 3], scale: 1)
  }
}
