/// The best that one model can do for some points, in the scaled units of its guesses.
struct ModelFit {
  private(set) var model: MotionModel
  private(set) var parameters: [Double] = []
  /// The constant, and then the multiple of each curve.
  private(set) var multiples: [Double] = []
  /// Of the squared residuals.
  private(set) var sum = Double.infinity

  init(_ model: MotionModel, times: [Double], values: [Double]) {
    self.model = model
    let ones = times.map { _ in 1.0 }
    func solved(_ given: [Double]) -> (fit: ModelFit, residuals: [Double]) {
      var fit = self
      fit.parameters = given
      // Bouncing off the first row, and not stopping there, lets the search come back from it.
      if !model.showsEarlyStart { fit.parameters[0] = times[0] + abs(given[0] - times[0]) }
      let curves = model.curves(fit.parameters, at: times)
      fit.multiples = LeastSquares.solve([ones] + curves, for: values)
      return (fit, fit.residuals(of: values, from: curves))
    }
    let ranked = model.guesses.map { guess in
      let found = solved(guess).residuals
      return (guess: guess, sum: LeastSquares.dot(found, found))
    }
    let starts = ranked.filter(\.sum.isFinite).sorted { $0.sum < $1.sum }.prefix(
      model.unknownCount > 4 ? model.unknownCount - 2 : 1)
    let found = starts.map { LeastSquares.minimize(from: $0.guess) { solved($0).residuals } }
    guard let best = found.min(by: { $0.sum < $1.sum }) else { return }
    self = solved(best.parameters).fit
    sum = best.sum
  }

  func residuals(times: [Double], values: [Double]) -> [Double] {
    residuals(of: values, from: model.curves(parameters, at: times))
  }

  private func residuals(of values: [Double], from curves: [[Double]]) -> [Double] {
    var rest = values.map { $0 - multiples[0] }
    for (multiple, curve) in zip(multiples.dropFirst(), curves) {
      for index in rest.indices { rest[index] -= multiple * curve[index] }
    }
    return rest
  }

  /// The motion in the recording's units, with no more digits than matter. `origin` is the tick of the survey's time 0.
  func motion(scaledBy survey: RecordingSurvey, origin: Int64) -> MotionFit {
    func tidy(_ number: Double, size: Double) -> Double { number.rounded(decimals: (abs(size) / 20000).decimalsToKeep) }
    let length = MotionModel.length(parameters) * survey.rise
    let (from, change) = (survey.startValue + multiples[0] * survey.size, multiples[1] * survey.size)
    let start = Double(origin) / Ticks.perSecond + survey.middle + parameters[0] * survey.rise
    var fit = MotionFit(
      start: .seconds(tidy(start, size: 4 * survey.rise)), from: tidy(from, size: survey.size),
      to: tidy(from + change, size: survey.size))
    switch model {
    case .tween(let easing):
      fit.easing = easing
      fit.duration = .seconds(tidy(length, size: 4 * length))
    case .bezier:
      let (x1, x2) = MotionModel.handleTimes(parameters)
      let numbers = [x1, multiples[2] / multiples[1], x2, multiples[3] / multiples[1]].map { $0.rounded(decimals: 3) }
      fit.easing = .cubicBezier(numbers[0], numbers[1], numbers[2], numbers[3])
      fit.duration = .seconds(tidy(length, size: 4 * length))
    case .decay:
      let rate = Maths.exp(-0.001 / length)
      let decay = DecayModel(rate: tidy(rate, size: 2 * min(rate, 1 - rate)))
      fit.decay = decay
      fit.velocity = tidy(change / decay.travel(velocity: 1), size: change / length)
      fit.duration = .seconds(decay.settlingTime(velocity: fit.velocity))
    case .criticalSpring, .spring:
      let ratio = MotionModel.dampingRatio(parameters)
      let spring = SpringModel(
        response: tidy(length, size: 4 * length), dampingRatio: ratio.rounded(decimals: ratio < 0.1 ? 4 : 3))
      let velocity = multiples.count > 2 ? multiples[2] * survey.size / survey.rise : 0
      fit.spring = spring
      fit.velocity = tidy(velocity, size: survey.size / survey.rise)
      guard spring.problem == nil else { break }
      fit.duration = .seconds(spring.settlingTime(displacement: fit.from - fit.to, velocity: fit.velocity))
    }
    return fit
  }
}
