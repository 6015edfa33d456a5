// The seeded scenes as plain numbers, and their values worked out slowly, without the library.
// `native/scenes.h`, `peers/three.js` and `scenes.py` draw the same numbers in the same order.
import Foundation

/// The Park-Miller generator, which is exact in every language's numbers.
struct SeededNumbers {
  private var state: Int64 = 20_240_229

  /// A number between 0 and 1.
  mutating func next() -> Double {
    state = state * 48271 % 2_147_483_647
    return Double(state) / 2_147_483_647
  }
}

/// A true value, and the size of the motion that an error in it is measured against.
struct Expected {
  let value: Double
  let scale: Double
}

struct Curve {
  let x1, y1, x2, y2: Double

  static func random(_ numbers: inout SeededNumbers) -> Curve {
    Curve(x1: numbers.next(), y1: 1.6 * numbers.next() - 0.3, x2: numbers.next(), y2: 1.6 * numbers.next() - 0.3)
  }

  /// By bisection, to the last bit.
  func value(at progress: Double) -> Double {
    func blend(_ first: Double, _ second: Double, _ t: Double) -> Double {
      let inner: Double = (1 - t) * first + t * second
      return 3 * (1 - t) * t * inner + t * t * t
    }
    var (low, high) = (0.0, 1.0)
    for _ in 0..<55 {
      let middle = (low + high) / 2
      if blend(x1, x2, middle) < progress { low = middle } else { high = middle }
    }
    return blend(y1, y2, low)
  }
}

/// Keyframes of one number, at irregular whole milliseconds.
struct Track {
  enum Curves { case shared, unique, linear }

  var keys: [(time: Double, value: Double, curve: Curve?)] = []

  static func random(count: Int, keys: Int, seconds: Double, curves: Curves) -> [Track] {
    var numbers = SeededNumbers()
    let palette = (0..<16).map { _ in Curve.random(&numbers) }
    return (0..<count).map { _ in
      Track(
        keys: (0..<keys).map { key in
          let jitter = 0.8 * (numbers.next() - 0.5)
          let place = Double(key) + (key == 0 || key == keys - 1 ? 0 : jitter)
          let time = (place * seconds / Double(keys - 1) * 1000 + 0.5).rounded(.down) / 1000
          let value = 100 * numbers.next()
          switch curves {
          case .shared: return (time, value, palette[Int(16 * numbers.next())])
          case .unique: return (time, value, Curve.random(&numbers))
          case .linear: return (time, value, nil)
          }
        })
    }
  }

  func expected(at time: Double) -> Expected {
    let index = keys.dropLast().lastIndex { $0.time <= time } ?? 0
    let (start, end) = (keys[index], keys[index + 1])
    let progress = min(max((time - start.time) / (end.time - start.time), 0), 1)
    let range = end.value - start.value
    return Expected(value: start.value + range * (start.curve?.value(at: progress) ?? progress), scale: abs(range))
  }
}

/// An under-damped spring that is still moving after two seconds.
struct Spring {
  let response, dampingRatio, from, to: Double

  static func random(count: Int) -> [Spring] {
    var numbers = SeededNumbers()
    return (0..<count).map { _ in
      Spring(
        response: 0.5 + numbers.next(), dampingRatio: 0.05 + 0.4 * numbers.next(), from: 40 * numbers.next(),
        to: 60 + 40 * numbers.next())
    }
  }

  /// The displacement and velocity some time after others.
  func state(after time: Double, displacement: Double, velocity: Double) -> (displacement: Double, velocity: Double) {
    let decay = dampingRatio * 2 * .pi / response
    let frequency = (1 - dampingRatio * dampingRatio).squareRoot() * 2 * .pi / response
    let weight = (velocity + decay * displacement) / frequency
    let (envelope, sine, cosine) = (exp(-decay * time), sin(frequency * time), cos(frequency * time))
    let position = envelope * (displacement * cosine + weight * sine)
    return (position, envelope * frequency * (weight * cosine - displacement * sine) - decay * position)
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
          rotation = rotation.map { $0 + 0.2 * (numbers.next() - 0.5) }
          let length = rotation.reduce(0) { $0 + $1 * $1 }.squareRoot()
          rotation = rotation.map { $0 / length }
          return translation + rotation + (0..<3).map { _ in 0.5 + numbers.next() }
        })
    }
  }

  func expected(component: Int, at time: Double) -> Expected {
    let index = min(Int(time * 30), poses.count - 2)
    let (start, end, progress) = (poses[index], poses[index + 1], time * 30 - Double(index))
    var weights = (1 - progress, progress)
    if (3..<7).contains(component) {
      let angle = acos((3..<7).reduce(0) { $0 + start[$1] * end[$1] })
      weights = (sin(weights.0 * angle) / sin(angle), sin(weights.1 * angle) / sin(angle))
    }
    return Expected(value: weights.0 * start[component] + weights.1 * end[component], scale: 1)
  }
}
