/// What world transforms are worked out in: plain numbers, or numbers with their rates for exact velocities.
protocol WorldNumber: Sendable {
  init(still value: Double)
  var value: Double { get }

  static func + (left: Self, right: Self) -> Self
  static func - (left: Self, right: Self) -> Self
  static func * (left: Self, right: Self) -> Self
  static func / (left: Self, right: Self) -> Self

  /// Whether it is 0 and stays so.
  var isNothing: Bool { get }
  /// Of degrees. They are exact at every quarter turn.
  var sineAndCosine: (sine: Self, cosine: Self) { get }
  /// The degrees from the x axis to a vector; 0 for none.
  static func direction(x: Self, y: Self) -> Self
  /// Not-a-number stays so.
  func clamped(_ low: Double, _ high: Double) -> Self
}

extension Double: WorldNumber {
  @inline(__always) init(still value: Double) { self = value }
  @inline(__always) var value: Double { self }
  @inline(__always) var isNothing: Bool { self == 0 }

  var sineAndCosine: (sine: Double, cosine: Double) {
    let rest = remainder(dividingBy: 90)
    let quarters = (truncatingRemainder(dividingBy: 360) - rest) / 90
    let (sine, cosine) = (Maths.sin(rest * (.pi / 180)), Maths.cos(rest * (.pi / 180)))
    switch quarters.isNaN ? 0 : Int(quarters.rounded()) & 3 {
    case 1: return (cosine, -sine)
    case 2: return (-sine, -cosine)
    case 3: return (-cosine, sine)
    default: return (sine, cosine)
    }
  }

  static func direction(x: Double, y: Double) -> Double { x == 0 && y == 0 ? 0 : Maths.atan2(y, x) * (180 / .pi) }

  @inline(__always) func clamped(_ low: Double, _ high: Double) -> Double {
    self < low ? low : self > high ? high : self
  }
}

extension Dual: WorldNumber {
  @inline(__always) init(still value: Double) { self.init(value, 0) }

  static func + (left: Dual, right: Dual) -> Dual { Dual(left.value + right.value, left.rate + right.rate) }
  static func - (left: Dual, right: Dual) -> Dual { Dual(left.value - right.value, left.rate - right.rate) }

  @inline(__always) var isNothing: Bool { value == 0 && rate == 0 }

  var sineAndCosine: (sine: Dual, cosine: Dual) {
    let ((sine, cosine), turning) = (value.sineAndCosine, rate * (.pi / 180))
    return (Dual(sine, cosine * turning), Dual(cosine, -sine * turning))
  }

  static func direction(x: Dual, y: Dual) -> Dual {
    let square = x.value * x.value + y.value * y.value
    let turning = square == 0 ? 0 : (x.value * y.rate - y.value * x.rate) / square
    return Dual(Double.direction(x: x.value, y: y.value), turning * (180 / .pi))
  }

  /// Rates are those just after an instant.
  func clamped(_ low: Double, _ high: Double) -> Dual {
    let isStopped = value < low || value > high || (value == low && rate < 0) || (value == high && rate > 0)
    return Dual(value.clamped(low, high), isStopped ? 0 : rate)
  }
}
