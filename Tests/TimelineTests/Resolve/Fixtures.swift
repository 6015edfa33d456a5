import Timeline

/// Two numbers that start at zero, and the clips that most worked examples are made of.
protocol WorkedExamples {}

extension WorkedExamples {
  var x: AnimatedProperty<Double> { AnimatedProperty("x", base: 0) }
  var y: AnimatedProperty<Double> { AnimatedProperty("y", base: 0) }

  /// `x` goes from 10 to 20 in one second.
  var ramp: Clip { x.tween(from: 10, to: 20, duration: 1) }

  func wait(_ id: String, _ duration: AnimationTime = 1) -> Clip { Clip.pause(duration).id(id) }
}

extension SpringModel {
  /// From a displacement d with velocity v, it is at (d + (v + 10 d) t) exp(-10 t). From rest it takes 0.924 s.
  static var critical: SpringModel { SpringModel(mass: 1, stiffness: 100, damping: 20) }
}
