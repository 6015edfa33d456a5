import Timeline

/// A stretch of time in which the same segments of the same animations decide a curve.
struct CurveInterval {
  /// The segment that moves: its easing, and the part of it that the interval plays, perhaps backwards.
  typealias Source = (easing: EasingCurve, from: Double, to: Double)

  let start: Int64
  let end: Int64
  let isStill: Bool
  let source: Source?
  /// How many even samples are needed to see every swing.
  let grid: Int
  /// How many animations a sample passes through.
  let cost: Int

  /// The time at a fraction of the way from its first tick to its last.
  func time(at fraction: Double) -> Int64 { start + Ticks.part(fraction, of: end - 1 - start) }

  /// Times all over the interval. They are uneven, so that nothing regular can hide between them.
  func probes(count: Int) -> [Int64] {
    (0..<count).map {
      time(at: (Double($0) + (Double($0 + 1) * 0.618_034).truncatingRemainder(dividingBy: 1)) / Double(count))
    }
  }
}

extension PropertyCurve {
  /// Cuts a range into intervals, leaving out any too short for a browser to show.
  func intervals(in range: Range<Int64>) throws -> [CurveInterval] {
    var intervals: [CurveInterval] = []
    var start = range.lowerBound
    while start < range.upperBound {
      let first = try snapshots(at: start)
      let end = try ChoiceSummary(first).firstChange(after: start, before: range.upperBound) {
        ChoiceSummary(try snapshots(at: $0))
      }
      try budget.spend(points: 1)
      if end - start >= Self.instant { intervals.append(interval(start..<end, first)) }
      start = end
    }
    return intervals
  }

  private func interval(_ range: Range<Int64>, _ snapshots: [StackSnapshot]) -> CurveInterval {
    let length = Double(range.upperBound - range.lowerBound)
    var grid: Double = snapshots.contains(where: \.validity.isVarying) ? 128 : 16
    var source: CurveInterval.Source?
    let moving = zip(snapshots, inputs).flatMap { snapshot, input in
      snapshot.layers.filter { !$0.isHeld }.map { (layer: $0, component: input.components[0]) }
    }
    for (layer, component) in moving {
      if let spring = layer.spring, spring.oscillates {
        let ticks = layer.isWarped ? 4 * Double(layer.length) : length * abs(layer.rate)
        grid = max(grid, 2 * spring.angularFrequency * ticks / Ticks.perSecond)
      }
      guard let easing = layer.easing(ofComponent: component) else { continue }
      grid = max(grid, 4 * Double(easing.corners.count + easing.turningPoints.count))
      // Inputs of a formula often share one easing, and whoever takes a source checks it.
      guard moving.count == 1 || (formula != nil && !layer.isFlat), !layer.isWarped else { continue }
      let from = Double(layer.elapsed) / Double(layer.length)
      source = (easing, from, from + length * layer.rate / Double(layer.length))
    }
    return CurveInterval(
      start: range.lowerBound, end: range.upperBound, isStill: moving.isEmpty, source: source,
      grid: Int(min(grid, 1e6)), cost: snapshots.cost)
  }

  /// One for each input.
  private func snapshots(at time: Int64) throws -> [StackSnapshot] {
    let snapshots = inputs.map { sampler.inspector.snapshot(of: $0.property, at: time) }
    try budget.spend(steps: snapshots.cost)
    return snapshots
  }
}

extension [StackSnapshot] {
  /// How many animations a sample of them all passes through, and one more for the sample itself.
  var cost: Int { reduce(1) { $0 + $1.visits - 1 } }
}
