import Timeline

extension CurveSheet {
  /// A spring released from rest.
  init(_ spring: SpringModel, tolerance: Double) throws {
    let (ratio, length) = (spring.dampingRatio, spring.settlingTime(displacement: 1))
    let (duration, bounce) = (spring.duration.digits(), spring.bounce.digits())
    let (mass, stiffness, damping) = (spring.mass.digits(), spring.stiffness.digits(), spring.damping.digits())
    facts = [
      (
        "spring",
        [
          "duration \(duration), bounce \(bounce)", "response \(duration), dampingRatio \(ratio.digits())",
          "mass \(mass), stiffness \(stiffness), damping \(damping)",
        ]
      )
    ]
    let numbers: KeyValuePairs = [
      "duration": spring.duration, "bounce": spring.bounce, "response": spring.response, "dampingRatio": ratio,
      "mass": spring.mass, "stiffness": spring.stiffness, "damping": spring.damping,
    ]
    fields = [("kind", "spring")] + numbers.map { ($0.key, .number($0.value)) }
    addLength(length, epsilon: spring.epsilon)
    // The first swing is the widest, and comes after half a damped period.
    let peak = ratio < 1 ? spring.duration / 2 / ((1 - ratio) * (1 + ratio)).squareRoot() : 0
    addOvershoot(ratio < 1 ? max(spring.value(at: peak, displacement: -1), 0) : 0, at: peak)
    if ratio > 1 {
      let clamped = SpringModel(response: spring.response, dampingRatio: 1, epsilon: spring.epsilon)
      facts.append(
        (
          "on iOS",
          [
            "SwiftUI and Core Animation clamp this mass, stiffness and damping to critical damping, which takes "
              + "\(clamped.settlingTime(displacement: 1).decimalText()) s,",
            "unless they are told to allow overdamping, as below",
          ]
        ))
    }
    try addCSS(following: Self.progress.spring(to: 1, using: spring), seconds: length, tolerance: tolerance)

    code.swiftUI = [
      ".spring(duration: \(duration), bounce: \(bounce))",
      ".spring(response: \(duration), dampingFraction: \(ratio.digits()))",
      ".spring(Spring(mass: \(mass), stiffness: \(stiffness), damping: \(damping)\(ratio > 1 ? ", allowOverDamping: true" : "")))",
    ]
    code.coreAnimation =
      [
        "let animation = CASpringAnimation()", "animation.mass = \(mass)", "animation.stiffness = \(stiffness)",
        "animation.damping = \(damping)",
      ]
      + (ratio > 1 ? ["animation.allowsOverdamping = true"] : [])
      + ["animation.duration = \(length.isFinite ? length.decimalText() : ".infinity")"]
    // Compose has no mass.
    code.compose = [
      "spring(dampingRatio = \(ratio.digits())f, stiffness = \((spring.stiffness / spring.mass).digits())f, "
        + "visibilityThreshold = \((spring.epsilon ?? 0.001).digits())f)"
    ]
  }

  /// A fling that is just fast enough to travel 1.
  init(_ decay: DecayModel, tolerance: Double) throws {
    let travel = decay.travel(velocity: 1)
    let length = decay.settlingTime(velocity: 1 / travel)
    facts = [
      ("decay", ["rate \(decay.rate.decimalText())"]), ("travel", ["\(travel.digits()) s times the starting velocity"]),
    ]
    fields = [("kind", "decay"), ("rate", .number(decay.rate)), ("travel", .number(travel))]
    addLength(length, epsilon: decay.epsilon)
    let stops = try addCSS(
      following: Self.progress.decay(velocity: 1 / travel, using: decay), seconds: length, tolerance: tolerance)
    addKeyframes(stops, seconds: length)
    // Compose stops at a velocity, and its default would leave a twentieth of the way untravelled.
    let (multiplier, threshold) = (1 / travel / DecayModel.composeFriction, (decay.epsilon ?? 0.001) / travel)
    code.compose = [
      "exponentialDecay(frictionMultiplier = \(multiplier.digits())f, absVelocityThreshold = \(threshold.digits())f)"
    ]
  }

  private mutating func addLength(_ seconds: Double, epsilon: Double?) {
    let bound = (100 * (epsilon ?? 0.001)).digits()
    facts.append(
      (
        "length",
        [
          seconds.isFinite
            ? "\(seconds.decimalText()) s, until it stays within \(bound)% of the distance" : "never ends"
        ]
      ))
    fields.append(("length", seconds.isFinite ? .number(seconds) : .null))
  }

  @discardableResult
  private mutating func addCSS(following clip: Clip, seconds: Double, tolerance: Double) throws -> [LinearStop] {
    guard seconds > 0, seconds.isFinite else {
      fields.append(("cssEasing", .null))
      return []
    }
    let stops = try clip.linearStops(tolerance: tolerance)
    addCSS(.linear(stops: stops), seconds: seconds)
    return stops
  }
}
