/// As much of a value as can be blended on its own, with its rate: one lane, or the four of a rotation.
protocol BlendPart {
  /// The value that has no effect when it is added.
  static var nothing: Self { get }

  /// `rateOffset` is from a lane to its rate, or 0 if there are no rates.
  init(at lanes: Lanes, rateOffset: Int)
  func write(to lanes: Lanes, rateOffset: Int)

  func adding(_ other: Self, withRates: Bool) -> Self
  /// What must be added to a still reference to give this.
  func subtracting(_ reference: Self, as base: ValueKind.Base) -> Self
  /// What a tween to `other` shows when its progress, from 0 to 1, is `weight`.
  func mixed(with other: Self, by weight: Dual, as base: ValueKind.Base, withRates: Bool) -> Self
}

extension Dual: BlendPart {
  @inline(__always) static var nothing: Dual { Dual(0, 0) }

  @inline(__always) init(at lanes: Lanes, rateOffset: Int) {
    self.init(lanes[0], rateOffset > 0 ? lanes[rateOffset] : 0)
  }

  @inline(__always) func write(to lanes: Lanes, rateOffset: Int) {
    lanes[0] = value
    if rateOffset > 0 { lanes[rateOffset] = rate }
  }

  @inline(__always) func adding(_ other: Dual, withRates: Bool) -> Dual { Dual(value + other.value, rate + other.rate) }

  @inline(__always) func subtracting(_ reference: Dual, as base: ValueKind.Base) -> Dual {
    Dual((base == .angle ? ValueForm.angle(value, near: reference.value) : value) - reference.value, rate)
  }

  @inline(__always) func mixed(with other: Dual, by weight: Dual, as base: ValueKind.Base, withRates: Bool) -> Dual {
    guard base != .boolean else { return weight.value < 1 ? self : other }
    let change = other.subtracting(self, as: base).value
    // A weight may rise vertically, which moves nothing where the two sides are equal.
    let fromWeight = withRates && change != 0 ? change * weight.rate : 0
    return Dual(value + change * weight.value, rate + (other.rate - rate) * weight.value + fromWeight)
  }
}

/// A unit quaternion with its rate of change.
struct MovingRotation: BlendPart {
  var value: SIMD4<Double>
  var rate = SIMD4<Double>.zero

  @inline(__always) static var nothing: MovingRotation { MovingRotation(value: SIMD4(0, 0, 0, 1)) }

  @inline(__always) func write(to lanes: Lanes, rateOffset: Int) {
    for lane in 0..<4 { lanes[lane] = value[lane] }
    for lane in 0..<4 where rateOffset > 0 { lanes[rateOffset + lane] = rate[lane] }
  }

  @inline(__always) func adding(_ other: MovingRotation, withRates: Bool) -> MovingRotation {
    guard withRates || other.value != Self.nothing.value else { return self }
    return MovingRotation(
      value: Slerp.composed(value, other.value),
      rate: withRates ? Slerp.product(rate, other.value) + Slerp.product(value, other.rate) : .zero)
  }

  func subtracting(_ reference: MovingRotation, as base: ValueKind.Base) -> MovingRotation {
    let inverse = reference.value * SIMD4(-1, -1, -1, 1)
    return MovingRotation(value: Slerp.composed(inverse, value), rate: Slerp.product(inverse, rate))
  }

  @inline(__always)
  func mixed(with other: MovingRotation, by weight: Dual, as base: ValueKind.Base, withRates: Bool) -> MovingRotation {
    let sign: Double = (value * other.value).sum() < 0 ? -1 : 1
    let end = MovingRotation(value: other.value * sign, rate: other.rate * sign)
    let arc = Slerp(from: value, to: end.value)
    let shares = arc.weights(within: weight.value)
    let mixed = value * shares.0 + end.value * shares.1
    guard withRates else { return MovingRotation(value: mixed + 0) }
    // A full weight shows the other side with its own sign.
    let shown = weight.value == 1 ? sign : 1
    return MovingRotation(value: mixed * shown, rate: rate(along: arc, to: end, by: weight) * shown)
  }

  /// The mix moves with its two ends, with the angle between them, and with the weight.
  @inline(never) private func rate(along arc: Slerp, to end: MovingRotation, by weight: Dual) -> SIMD4<Double> {
    guard arc.angleSquared > 0 else { return rate + (end.rate - rate) * weight.value }
    let angle = arc.angleSquared.squareRoot()
    /// The change of sin(share × angle) / sin(angle) with half the angle's square.
    func sensitivity(_ share: Double) -> Double {
      guard angle > 1e-3 else { return share * (1 - share * share) / 3 }
      let sine = Maths.sin(angle)
      return (share * Maths.cos(share * angle) * sine - Maths.sin(share * angle) * Maths.cos(angle))
        / (sine * sine * angle)
    }
    let (shares, slopes) = (arc.weights(within: weight.value), arc.slopes(at: weight.value))
    let opening = -((rate * end.value).sum() + (value * end.rate).sum()) * arc.inverseSinc
    let fromEnds = rate * shares.0 + end.rate * shares.1
    let fromAngle = (value * sensitivity(1 - weight.value) + end.value * sensitivity(weight.value)) * opening
    return fromEnds + fromAngle + (value * slopes.0 + end.value * slopes.1) * weight.rate
  }
}

extension MovingRotation {
  @inline(__always) init(at lanes: Lanes, rateOffset: Int) {
    let rates = lanes.advanced(by: rateOffset)
    self.init(
      value: SIMD4(lanes[0], lanes[1], lanes[2], lanes[3]),
      rate: rateOffset > 0 ? SIMD4(rates[0], rates[1], rates[2], rates[3]) : .zero)
  }
}
