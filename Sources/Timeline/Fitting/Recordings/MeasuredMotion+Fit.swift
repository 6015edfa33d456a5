extension MeasuredMotion {
  /// Finds the one spring, easing or decay that the recording shows, and when it starts.
  ///
  /// The recording may rest at either end, be rounded or noisy, and lack or repeat frames. Of two models that fit alike,
  /// the simpler is chosen.
  ///
  /// - Throws: A ``TimelineError`` if there is too little to go by, or nothing fits.
  public func fit() throws -> MotionFit {
    guard times.count >= 6 else {
      throw TimelineError(
        "the recording has too few rows, only \(times.count); a fit needs at least 6, and 20 is better")
    }
    guard values.contains(where: { $0 != values[0] }) else {
      throw TimelineError(
        "the value is constant, at \(values[0].plainText), so there is no motion to fit; check the column")
    }
    var search = try FitSearch(seconds: times.map { Double($0 - times[0]) / Ticks.perSecond }, values: values)
    var best = try search.best()
    for _ in 0..<4 where search.dropOutliers(of: best) { best = try search.best() }

    var fit = best.motion(scaledBy: search.survey, origin: times[0])
    let isUsable = (fit.spring?.problem ?? fit.decay?.problem ?? fit.easing?.problem) == nil && fit.start.isFinite
    func misses(in rows: [Int]) -> [Double] {
      rows.map {
        isUsable ? abs(fit.value(after: (AnimationTime(ticks: times[$0]) - fit.start).seconds) - values[$0]) : .infinity
      }
    }
    // A long rest would hide a bad fit of the movement.
    let (all, whileMoving) = (misses(in: search.rows), misses(in: search.rows.filter(search.survey.moving.contains)))
    let (survey, error) = (search.survey, max(all.rootMeanSquare, whileMoving.rootMeanSquare))
    guard error <= max(min(2.5 * survey.noise, survey.size / 12), survey.size / 100) else {
      let nearest =
        error.isFinite
        ? ": the nearest, a \(best.model.name), is off by \(error.brief) (root mean square) on a move of \(survey.size.brief), "
          + "with noise of about \(survey.noise.brief)" : ""
      throw TimelineError(
        "nothing fits: no one spring, Bezier or decay follows this\(nearest); fit one movement at a time, or simplify it to keyframes"
      )
    }
    (fit.error, fit.largestError, fit.ignoredCount) = (all.rootMeanSquare, all.max() ?? 0, times.count - all.count)
    return fit
  }
}

/// Tries every model on the rows that count.
private struct FitSearch {
  let survey: RecordingSurvey
  private(set) var rows: [Int]
  /// In the units of the models' guesses.
  private let times: [Double]
  private let values: [Double]

  init(seconds: [Double], values: [Double]) throws {
    let survey = RecordingSurvey(times: seconds, values: values)
    guard survey.size > (values.count < 20 ? 2 : 10) * survey.noise else {
      throw TimelineError(
        "nothing fits: no movement stands out from the noise, which is about \(survey.noise.brief); check the column")
    }
    guard survey.moving.count >= 5, survey.rise > 0 else {
      throw TimelineError(
        "nothing fits: the value jumps within \(max(survey.moving.count - 1, 1)) of the rows, too few to show a curve; record at a higher frame rate"
      )
    }
    let stale = survey.staleRows(in: values)
    self.survey = survey
    rows = values.indices.filter { !stale.contains($0) }
    times = seconds.map { ($0 - survey.middle) / survey.rise }
    self.values = values.map { ($0 - survey.startValue) / survey.size }
  }

  func best() throws -> ModelFit {
    // The cost stays the same however long the recording is.
    let reach = survey.moving.count / 2
    let near = survey.moving.lowerBound - reach...survey.moving.upperBound + reach
    let chosen =
      rows.filter { $0 < near.lowerBound }.thinned(to: 60) + rows.filter(near.contains).thinned(to: 500)
      + rows.filter { $0 > near.upperBound }.thinned(to: 60)
    let (times, values) = (chosen.map { self.times[$0] }, chosen.map { self.values[$0] })
    let fits = MotionModel.all.filter { $0.unknownCount + 1 < chosen.count }.map {
      ModelFit($0, times: times, values: values)
    }
    guard let closest = fits.min(by: { $0.sum < $1.sum }), closest.sum.isFinite else {
      throw TimelineError("nothing fits: too few rows are left once repeated frames are taken out; record it again")
    }
    // A rounded recording has no noise at rest. The floor is the jump with which springs and decays end.
    let misses = zip(chosen, closest.residuals(times: times, values: values)).filter { survey.moving.contains($0.0) }
      .map(\.1)
    let variance = max(
      LeastSquares.dot(misses, misses) / Double(max(misses.count - closest.model.unknownCount + 2, 1)),
      closest.sum / Double(chosen.count - closest.model.unknownCount), 1e-7)
    return fits.min { $0.sum / variance + $0.model.handicap < $1.sum / variance + $1.model.handicap } ?? closest
  }

  /// Takes out the rows that miss a fit by far, if they repeat the row before or are alone in it. Returns whether any did.
  mutating func dropOutliers(of fit: ModelFit) -> Bool {
    let misses = fit.residuals(times: rows.map { times[$0] }, values: rows.map { values[$0] }).map { abs($0) }
    let usual = zip(rows, misses).filter { survey.moving.contains($0.0) }.map(\.1).median / 0.6745
    let limit = 3.5 * max(usual, survey.noise / survey.size, 5e-4)
    let outliers = Set(
      rows.indices.filter { index in
        let row = rows[index]
        guard misses[index] > limit else { return false }
        let isAlone = [index - 1, index + 1].allSatisfy {
          !misses.indices.contains($0) || misses[$0] < misses[index] / 3
        }
        return (isAlone && misses[index] > 1.5 * limit)
          || (survey.moving.contains(row) && row > 0 && abs(values[row] - values[row - 1]) < misses[index] / 2)
      })
    // Many of them are no accident, but the shape of the motion.
    let kept = rows.indices.filter { !outliers.contains($0) }.map { rows[$0] }
    guard !outliers.isEmpty, 3 * kept.count(where: survey.moving.contains) >= 2 * survey.moving.count else {
      return false
    }
    rows = kept
    return true
  }
}

extension [Double] {
  fileprivate var rootMeanSquare: Double { isEmpty ? 0 : (LeastSquares.dot(self, self) / Double(count)).squareRoot() }
}

extension Double {
  /// To about three digits.
  fileprivate var brief: String { rounded(decimals: (self / 200).decimalsToKeep).plainText }
}
