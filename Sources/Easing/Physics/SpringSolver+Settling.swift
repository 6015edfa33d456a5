extension SpringSolver {
  /// The first whole millisecond from which the motion stays within `epsilon` of the target: 0 if it always does,
  /// and infinity if it never will.
  ///
  /// The peaks have a closed form, so only the last fall through `epsilon` is searched for. Sizes are compared as
  /// logarithms, which neither underflow nor bend much.
  package func settlingMilliseconds(displacement: Double, velocity: Double, epsilon: Double) -> Double {
    if displacement == 0, velocity == 0 { return 0 }
    guard epsilon > 0 else { return .infinity }
    let floor = Maths.log(epsilon)
    let seconds: Double
    if let peak = firstPeak(displacement: displacement, velocity: velocity), peak.logSize > floor {
      guard decay > 0 else { return .infinity }
      var (time, excess) = (peak.time, peak.logSize - floor)
      if oscillates {
        let halfPeriod = .pi / spread
        let loss = decay * halfPeriod
        let laterPeaks = (excess / loss).rounded(.down)
        time += laterPeaks * halfPeriod
        excess = min(excess - laterPeaks * loss, loss)
      }
      seconds = time + timeToFall(by: excess, relativeVelocity: 0)
    } else if abs(displacement) > epsilon {
      seconds = timeToFall(by: Maths.log(abs(displacement)) - floor, relativeVelocity: velocity / displacement)
    } else {
      return 0
    }
    return seconds.isNaN ? .infinity : max((seconds * 1000).rounded(.up), 1)
  }

  /// The first instant from the start on at which the velocity is 0, and the logarithm of the distance then.
  private func firstPeak(displacement: Double, velocity: Double) -> (time: Double, logSize: Double)? {
    if velocity == 0 { return (0, Maths.log(abs(displacement))) }
    // Scaled so that nothing overflows, and mirrored so that the motion sets off upwards.
    let scale = Double(signOf: velocity, magnitudeOf: max(abs(displacement), abs(velocity)))
    let (start, speed) = (displacement / scale, velocity / scale)
    let pull = pull(displacement: start, velocity: speed)
    guard oscillates || pull > 0 else { return nil }
    let time = (oscillates ? Maths.atan2(speed * spread, pull) : Maths.log1p(speed * spread / pull)) / spread
    let size = abs(shape(at: time, start: start, weight: speed + decay * start).value)
    return (time, Maths.log(size) + Maths.log(abs(scale)) - decay * time)
  }

  /// The motion without its factor exp(-decay t), from its value and slope at 0.
  private func shape(at time: Double, start: Double, weight: Double) -> (value: Double, slope: Double) {
    if oscillates {
      let (sine, cosine) = Oscillation.halfAngle(phase: Oscillation.phase(turns: spread * time * (0.5 / .pi)))
      let norm = 1 / (cosine * cosine + sine * sine)
      let (even, odd) = ((cosine * cosine - sine * sine) * norm, 2 * sine * cosine * norm)
      return (start * even + weight * odd / spread, weight * even - start * spread * odd)
    }
    let rise = overdampedRise(at: time)
    return (start + weight * rise, weight * (1 - spread * rise))
  }

  /// How long a distance of 1 that is not growing takes to fall to exp(-excess): Newton's method inside a bracket.
  private func timeToFall(by excess: Double, relativeVelocity: Double) -> Double {
    guard excess > 0 else { return 0 }
    var (low, high) = (0.0, oscillates ? .pi / spread : .infinity)
    var time = min((2 * excess).squareRoot() / angularFrequency, high / 2)
    for _ in 0..<200 {
      let (value, slope) = shape(at: time, start: 1, weight: relativeVelocity + decay)
      // Past the target there is no logarithm, and NaN counts as too late.
      let remaining = Maths.log(value) - decay * time + excess
      if remaining > 0 { low = time } else { high = time }
      let next = time - remaining / (slope / value - decay)
      if abs(next - time) <= 1e-7 * time, abs(remaining) < 1e-4 { return next }
      time = next > low && next < high ? next : high.isFinite ? (low + high) / 2 : 2 * time
      if high - low <= 1e-13 * time { break }
    }
    return time
  }
}
