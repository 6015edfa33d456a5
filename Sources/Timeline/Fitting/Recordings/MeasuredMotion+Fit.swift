extension MeasuredMotion {
  /// Finds the one spring, easing or decay that the recording shows, and when it starts.
  ///
  /// The recording may rest at either end, be rounded or noisy, and lack or repeat frames. Of two models that fit alike,
  /// the simpler is chosen, and the other is among its ``MotionFit/alternatives``.
  ///
  /// - Parameter model: The only family to try, if you know which it is.
  /// - Returns: The motion, with its error.
  /// - Throws: A ``TimelineError`` if there is too little to go by, or nothing fits.
  public func fit(model: MotionFit.Model? = nil) throws -> MotionFit {
    guard times.count >= 6 else {
      throw TimelineError(
        "the recording has too few rows, only \(times.count); a fit needs at least 6, and 20 is better")
    }
    guard values.contains(where: { $0 != values[0] }) else {
      throw TimelineError(
        "the value is constant, at \(values[0].plainText), so there is no motion to fit; check the column")
    }
    var search = try FitSearch(
      seconds: times.map { Double($0 - times[0]) / Ticks.perSecond }, values: values, family: model)
    var found = try search.bestFits()
    for _ in 0..<4 where search.dropOutliers(of: found[0]) { found = try search.bestFits() }
    var fit = try checked(found[0], in: search)
    fit.alternatives = found.dropFirst().compactMap { try? checked($0, in: search) }
    return fit
  }

  /// The motion in the recording's units, with its errors. Throws if those are more than the noise explains.
  private func checked(_ found: ModelFit, in search: FitSearch) throws -> MotionFit {
    var fit = found.motion(scaledBy: search.survey, origin: times[0])
    let isUsable = (fit.spring?.problem ?? fit.decay?.problem ?? fit.easing?.problem) == nil && fit.start.isFinite
    func misses(in rows: [Int]) -> [Double] {
      rows.map {
        isUsable ? abs(fit.value(after: (AnimationTime(ticks: times[$0]) - fit.start).seconds) - values[$0]) : .infinity
      }
    }
    // A long rest would hide a bad fit of the movement.
    let all = misses(in: search.rows)
    let survey = search.survey
    let error = max(all.rootMeanSquare, misses(in: search.rows.filter(survey.moving.contains)).rootMeanSquare)
    guard error <= max(min(2.5 * survey.noise, survey.size / 12), survey.size / 100) else {
      let nearest =
        error.isFinite
        ? ": the nearest, a \(fit.model.name), is off by \(error.brief) (root mean square) on a move of \(survey.size.brief), "
          + "with noise of about \(survey.noise.brief)" : ""
      throw TimelineError(
        "nothing fits: no one \(search.family?.name ?? "spring, Bezier or decay") follows this\(nearest); fit one movement at a time, or simplify it to keyframes"
      )
    }
    fit.error = all.rootMeanSquare
    fit.largestError = all.max() ?? 0
    fit.ignoredCount = times.count - all.count
    return fit
  }
}

extension MotionFit.Model {
  fileprivate var name: String { self == .bezier ? "Bezier" : rawValue }
}

/// Tries every model on the rows that count.
private struct FitSearch {
  let survey: RecordingSurvey
  /// Nil to try them all.
  let family: MotionFit.Model?
  private(set) var rows: [Int]
  /// In the units of the models' guesses.
  private let times: [Double]
  private let values: [Double]

  init(seconds: [Double], values: [Double], family: MotionFit.Model?) throws {
    self.family = family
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

  /// The best fit, and then the best of each other family that the noise does not rule out.
  func bestFits() throws -> [ModelFit] {
    // The cost stays the same however long the recording is.
    let reach = survey.moving.count / 2
    let near = survey.moving.lowerBound - reach...survey.moving.upperBound + reach
    let chosen =
      rows.filter { $0 < near.lowerBound }.thinned(to: 60) + rows.filter(near.contains).thinned(to: 500)
      + rows.filter { $0 > near.upperBound }.thinned(to: 60)
    let (times, values) = (chosen.map { self.times[$0] }, chosen.map { self.values[$0] })
    let fits = MotionModel.all.filter { $0.unknownCount + 1 < chosen.count && $0.family == family ?? $0.family }.map {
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
    let ranked = fits.sorted { $0.sum / variance + $0.model.handicap < $1.sum / variance + $1.model.handicap }
    // Chance seldom leaves the true model nine variances behind another.
    var families: Set<MotionFit.Model> = []
    return ranked.filter { $0.sum <= ranked[0].sum + 9 * variance && families.insert($0.model.family).inserted }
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
