import Timeline

/// One animation's coordinates through an iteration, once it is known what the animation starts from.
struct OracleMotion {
  let animation: PropertyAnimation
  let property: OracleProperty
  private var keyframes: OracleKeyframes?
  private var from: [Double] = []
  private var to: [Double] = []
  /// For each second of the animation's own clock.
  private var velocity: [Double] = []

  init(_ animation: PropertyAnimation) {
    self.animation = animation
    property = OracleProperty(animation.property)
    if case .keyframes(let list) = animation.motion { keyframes = OracleKeyframes(list, of: property) }
  }

  /// Takes the components that the animation starts from, their velocities, and the length of a rotation's.
  mutating func start(from components: [Double], velocity rates: [Double], length: Double) {
    from = property.coordinates(of: components)
    velocity = property.coordinateRates(of: rates, at: components)
    to = animation.to.map { property.coordinates(of: $0) } ?? from
    if case .set = animation.motion { return }
    to = property.nearest(to, to: from)
    from = from.map { $0 * length }
  }

  /// The seconds that a spring or a decay takes, which is as long as its slowest component.
  var settlingTime: Double {
    func largest(_ numbers: [Double]) -> Double { numbers.map(abs).reduce(0, max) }
    // A colour's straight channels only follow the premultiplied ones.
    let displacements = Array(zip(from, to).map(-).prefix(animation.property.componentCount))
    let velocity = Array(velocity.prefix(displacements.count))
    switch animation.motion {
    case .spring(var model):
      let angularFrequency = (model.stiffness / model.mass).squareRoot()
      let size = max(largest(displacements), largest(velocity) / angularFrequency)
      guard size > 0 else { return 0 }
      model.epsilon = model.epsilon ?? size / 1000
      return largest(zip(displacements, velocity).map { model.settlingTime(displacement: $0, velocity: $1) })
    case .decay(let model): return model.settlingTime(velocity: largest(velocity))
    default: return 0
    }
  }

  /// `time` is `progress` in ticks, and like it may overshoot an iteration of `length` ticks.
  func coordinates(at progress: Moving, time: Moving, length: Double, beforeFlag: Bool) -> [Moving] {
    if let keyframes { return keyframes.coordinates(at: time, beforeFlag: beforeFlag) }
    let seconds = time.clamped(0, length).scaled(1 / OracleNode.second)
    let isMoving = progress.value < 1 && length > 0
    switch animation.motion {
    case .tween(_, let easing):
      return property.mix(from: from, to: to, at: progress, easing: easing, beforeFlag: beforeFlag)
    case .spring(let model) where isMoving:
      return from.indices.map { index in
        let displacement = from[index] - to[index]
        return Moving(
          value: to[index] + model.value(at: seconds.value, displacement: displacement, velocity: velocity[index]),
          rate: seconds.rate * model.velocity(at: seconds.value, displacement: displacement, velocity: velocity[index]))
      }
    case .decay(let model) where isMoving:
      return zip(from, velocity).map {
        Moving(
          value: $0 + model.value(at: seconds.value, velocity: $1),
          rate: seconds.rate * model.velocity(at: seconds.value, velocity: $1))
      }
    case .decay(let model): return zip(from, velocity).map { Moving(value: $0 + model.travel(velocity: $1)) }
    default: return [Moving](still: to)
    }
  }
}
