import Foundation
import Timeline

/// A number, and how fast it changes for each tick of the root's clock.
struct Moving {
  var value: Double
  var rate = 0.0

  static func + (left: Moving, right: Moving) -> Moving {
    Moving(value: left.value + right.value, rate: left.rate + right.rate)
  }

  static func - (left: Moving, right: Moving) -> Moving { left + right.scaled(-1) }

  static func * (left: Moving, right: Moving) -> Moving {
    Moving(value: left.value * right.value, rate: left.rate * right.value + left.value * right.rate)
  }

  static func / (left: Moving, right: Moving) -> Moving {
    let quotient = left.value / right.value
    return Moving(value: quotient, rate: (left.rate - quotient * right.rate) / right.value)
  }

  var sine: Moving { Moving(value: sin(value), rate: cos(value) * rate) }

  /// The power of the magnitude, with the number's own sign.
  func raised(to power: Double) -> Moving {
    Moving(
      value: copysign(pow(abs(value), power), value), rate: rate == 0 ? 0 : power * pow(abs(value), power - 1) * rate)
  }

  func scaled(_ factor: Double, plus offset: Double = 0) -> Moving {
    Moving(value: value * factor + offset, rate: rate * factor)
  }

  func clamped(_ low: Double, _ high: Double) -> Moving {
    value < low ? Moving(value: low) : value > high ? Moving(value: high) : self
  }

  func eased(_ curve: EasingCurve, beforeFlag: Bool = false) -> Moving {
    // An elastic curve misses 1 by a thousandth until its very end, which a reading beside that end must not see.
    let progress = abs(value - 1) < 1e-10 && curve == .easeOutElastic ? 1 : value
    return Moving(
      value: curve.value(at: progress, beforeFlag: beforeFlag), rate: rate == 0 ? 0 : curve.slope(at: value) * rate)
  }
}

extension [Moving] {
  init(still numbers: some Sequence<Double>) { self = numbers.map { Moving(value: $0) } }

  var values: [Double] { map(\.value) }

  func dot(_ other: [Moving]) -> Moving { zip(self, other).map(*).reduce(Moving(value: 0), +) }
}
