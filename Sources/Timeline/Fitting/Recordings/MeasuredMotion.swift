/// One number as it was measured over time, such as a position on each frame of a screen recording.
public struct MeasuredMotion: Sendable {
  /// In order, and no two the same.
  let times: [Int64]
  package let values: [Double]

  /// Takes measurements in any order. Those at one instant count as their mean.
  ///
  /// - Throws: A ``TimelineError`` if there are none, the counts differ, or a time or value is not finite.
  public init(times: [AnimationTime], values: [Double]) throws {
    guard times.count == values.count else {
      throw TimelineError("there are \(times.count) times and \(values.count) values; give one value for each time")
    }
    guard !times.isEmpty else {
      throw TimelineError("the recording is empty: no row has a value; check the column and the times")
    }
    if let row = times.indices.first(where: { !times[$0].isFinite || !(abs(values[$0]) <= 1e100) }) {
      throw TimelineError("measurement \(row) is not a finite time with a value within the limit of 1e100; remove it")
    }
    var (ticks, means, repeats) = ([Int64](), [Double](), 1.0)
    for row in times.indices.sorted(by: { times[$0] < times[$1] }) {
      if ticks.last == times[row].ticks {
        repeats += 1
        means[means.count - 1] += (values[row] - means[means.count - 1]) / repeats
      } else {
        ticks.append(times[row].ticks)
        means.append(values[row])
        repeats = 1
      }
    }
    guard AnimationTime(ticks: ticks[ticks.count - 1] - ticks[0]).isFinite else {
      throw TimelineError("the recording lasts past the limit of 100 years; check its times")
    }
    self.times = ticks
    self.values = means
  }

  /// A clip of few keyframes that passes within a tolerance of every measurement, on the recording's own clock.
  ///
  /// - Throws: A ``TimelineError`` if the tolerance is not above 0.
  public func keyframes(of property: AnimatedProperty<Double>, tolerance: Double) throws -> Clip {
    keyframes(of: property.definition, tolerance: try FitTolerance(checking: tolerance))
  }

  package func keyframes(of property: PropertyDefinition, tolerance: FitTolerance) -> Clip {
    let allowed = tolerance.amount(forRange: (values.max() ?? 0) - (values.min() ?? 0))
    let curve = guardedCurve
    var list = KeyframeList()
    list.append(
      Decimator(curve: curve, tolerance: allowed * 0.97, style: .eased).steps(), along: curve,
      decimals: (allowed / 400).decimalsToKeep)
    // A keyframe's time cannot be negative, but a delay can.
    let lead = AnimationTime(ticks: min(times[0], 0))
    for key in list.keys.indices {
      if case .time(let time) = list.keys[key].position { list.keys[key].position = .time(time - lead) }
    }
    return Clip(.animation(PropertyAnimation(property: property, motion: .keyframes(list)))).delay(lead)
  }

  /// Between two measurements a curve must stay between their values, or it could swing wide unseen. Only at a peak may
  /// it go a little further.
  private var guardedCurve: SampledCurve {
    var curve = SampledCurve(width: 1)
    func rise(after row: Int) -> Double { row >= 0 && row + 1 < values.count ? values[row + 1] - values[row] : 0 }
    for row in times.indices {
      curve.append([values[row]], at: times[row])
      guard row + 1 < times.count, times[row + 1] - times[row] >= 3 else { continue }
      let (before, after) = (rise(after: row - 1), rise(after: row + 1))
      let peak = before * after < 0 ? min(abs(before), abs(after)) / 4 : 0
      for third in 1...2 as ClosedRange<Int64> {
        curve.append(
          [values[row] + rise(after: row) / 2], at: times[row] + (times[row + 1] - times[row]) / 3 * third,
          isCandidate: false, slack: max(abs(rise(after: row)) / 2 + peak, .leastNormalMagnitude))
      }
    }
    return curve
  }
}
