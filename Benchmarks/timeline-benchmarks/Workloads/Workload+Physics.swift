import Timeline

extension Workload {
  /// So small that nothing comes to rest during a run.
  private static let epsilon = 1e-12

  static func springs(_ extent: Extent, dampingRatios: ClosedRange<Double>) throws -> Measurement {
    let springs = Spring.random(count: extent.count, dampingRatios: dampingRatios)
    let clips = try springs.enumerated().map { index, spring in
      let model = SpringModel(response: spring.response, dampingRatio: spring.dampingRatio, epsilon: epsilon)
      try checkOutlasts(extent, seconds: model.settlingTime(displacement: spring.from - spring.to))
      return AnimatedProperty("p\(index)", base: spring.from).spring(to: spring.to, using: model)
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { seconds, column in
      let spring = springs[column]
      let state = spring.state(after: seconds, displacement: spring.from - spring.to, velocity: 0)
      return Expected(value: spring.to + state.displacement, scale: spring.to - spring.from)
    }
  }

  static func decay(_ extent: Extent) throws -> Measurement {
    let flings = Fling.random(count: extent.count)
    let clips = try flings.enumerated().map { index, fling in
      let model = DecayModel(rate: fling.rate, epsilon: epsilon)
      try checkOutlasts(extent, seconds: model.settlingTime(velocity: fling.velocity))
      return AnimatedProperty("p\(index)", base: fling.from).decay(velocity: fling.velocity, using: model)
    }
    return try sample(AnimationTimeline(root: .parallel(clips)), extent) { flings[$1].expected(at: $0) }
  }

  private static func checkOutlasts(_ extent: Extent, seconds: Double) throws {
    guard seconds < time(ofFrame: extent.frames).seconds else { return }
    throw Failure("a motion rests after \(seconds) s, which would flatter the time")
  }
}
