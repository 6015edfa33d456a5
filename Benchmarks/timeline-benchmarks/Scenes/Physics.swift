import Foundation

struct Spring {
  let response, dampingRatio, from, to: Double

  static let underdamped = 0.05...0.45

  static func random(count: Int, dampingRatios: ClosedRange<Double>) -> [Spring] {
    var numbers = SeededNumbers()
    return (0..<count).map { _ in
      Spring(
        response: 0.5 + numbers.next(),
        dampingRatio: mix(dampingRatios.lowerBound, dampingRatios.upperBound, numbers.next()),
        from: 40 * numbers.next(), to: 60 + 40 * numbers.next())
    }
  }

  /// The displacement and velocity some time after others.
  func state(after time: Double, displacement: Double, velocity: Double) -> (displacement: Double, velocity: Double) {
    let omega = 2 * .pi / response
    let decay = dampingRatio * omega
    let root = abs(1 - dampingRatio * dampingRatio).squareRoot() * omega
    // With the envelope taken out, these are the motions that begin with a unit displacement and a unit velocity.
    let even = dampingRatio < 1 ? cos(root * time) : cosh(root * time)
    let odd = root == 0 ? time : (dampingRatio < 1 ? sin(root * time) : sinh(root * time)) / root
    let envelope = exp(-decay * time)
    return (
      envelope * (displacement * even + (velocity + decay * displacement) * odd),
      envelope * (velocity * even - (decay * velocity + omega * omega * displacement) * odd)
    )
  }
}

/// A value that keeps `rate` of its velocity each millisecond.
struct Fling {
  let rate, from, velocity: Double

  static func random(count: Int) -> [Fling] {
    var numbers = SeededNumbers()
    return (0..<count).map { _ in
      Fling(rate: 0.995 + 0.004 * numbers.next(), from: 100 * numbers.next(), velocity: 100 + 900 * numbers.next())
    }
  }

  func expected(at time: Double) -> Expected {
    let travel = -velocity / (1000 * log(rate))
    return Expected(value: from + travel * (1 - pow(rate, 1000 * time)), scale: travel)
  }
}
