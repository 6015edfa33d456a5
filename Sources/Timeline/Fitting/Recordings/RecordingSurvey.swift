/// What can be read off a recording without a model: its noise, its size, and when it moves.
struct RecordingSurvey {
  /// The standard deviation of a measurement.
  let noise: Double
  let startValue: Double
  /// The furthest that it gets from there.
  let size: Double
  /// The rows from the last of the first rest to the first of the last.
  let moving: ClosedRange<Int>
  /// In seconds: when it is first half way, and how long it takes from a fifth of the way to four fifths.
  let middle: Double
  let rise: Double

  /// It needs at least five rows.
  init(times: [Double], values: [Double]) {
    noise = Self.noise(times: times, values: values)
    // The middle of three takes out a glitch, and leaves a steady rise as it is.
    let smooth = values.indices.map { $0 == 0 || $0 == values.count - 1 ? values[$0] : values[$0 - 1...$0 + 1].median }
    let (startValue, endValue) = (smooth[0], smooth[smooth.count - 1])
    let distances = smooth.map { abs($0 - startValue) }
    let size = distances.max() ?? 0
    func time(reaching share: Double) -> Double {
      guard let row = distances.firstIndex(where: { $0 >= share * size }), row > 0 else { return times[0] }
      return times[row] - (times[row] - times[row - 1]) * (distances[row] - share * size)
        / (distances[row] - distances[row - 1])
    }
    middle = time(reaching: 0.5)
    rise = time(reaching: 0.8) - time(reaching: 0.2)
    let threshold = min(max(6 * noise, size / 200), size / 4)
    let first = max((distances.firstIndex { $0 > threshold } ?? 0) - 1, 0)
    let last = min((smooth.lastIndex { abs($0 - endValue) > threshold } ?? first) + 1, values.count - 1)
    self.startValue = startValue
    self.size = size
    moving = first...max(last, first)
  }

  /// From how far each row lies off the cubic through its four neighbours, which a smooth motion hardly does.
  private static func noise(times: [Double], values: [Double]) -> Double {
    let misses = (2..<values.count - 2).map { row in
      let others = [row - 2, row - 1, row + 1, row + 2]
      let weights = others.map { own in
        others.reduce(1.0) { $1 == own ? $0 : $0 * (times[row] - times[$1]) / (times[own] - times[$1]) }
      }
      let miss = zip(others, weights).reduce(0) { $0 + $1.1 * (values[$1.0] - values[row]) }
      return abs(miss) / (1 + LeastSquares.dot(weights, weights)).squareRoot()
    }
    // Rounding shows no noise while nothing moves. Values are on its grid if every step is a multiple of the least.
    let steps = zip(values, values.dropFirst()).map { abs($1 - $0) }.filter { $0 > 0 }
    let grid = [steps.min() ?? 1, 1].first { grid in
      steps.allSatisfy { abs(($0 / grid).remainder(dividingBy: 1)) < 0.02 }
    }
    let range = (values.max() ?? 0) - (values.min() ?? 0)
    return max(misses.median / 0.6745, min(grid ?? 0, range / 20) / (12 as Double).squareRoot())
  }

  /// The rows that repeat an earlier frame in the middle of a fast movement, as a recorder writes when it drops one.
  func staleRows(in values: [Double]) -> Set<Int> {
    var (stale, row) = (Set<Int>(), 2)
    while row < values.count - 1 {
      var before = row - 2
      while stale.contains(before) { before -= 1 }
      let approach = values[row - 1] - values[before]
      let run = (row..<min(row + 3, values.count - 1)).prefix { abs(values[$0] - values[row - 1]) <= abs(approach) / 5 }
      let leap = values[row + run.count] - values[row - 1]
      if !run.isEmpty, abs(approach) > 8 * noise, leap / approach > 0.7 { stale.formUnion(run) }
      row += run.count + 1
    }
    return stale
  }
}

extension Collection<Double> {
  /// 0 if there are no numbers.
  package var median: Double { isEmpty ? 0 : sorted()[count / 2] }
}
