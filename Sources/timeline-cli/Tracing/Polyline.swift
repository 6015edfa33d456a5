import Timeline

/// Straight lines that follow a curve.
struct Polyline {
  /// In order of time. A jump is two of them, a tick apart.
  private(set) var points: [PropertyCurve.Sample] = []

  /// Samples an interval until the lines are within `error` of it, which finds each jump to the tick.
  mutating func trace(_ interval: CurveInterval, of curve: PropertyCurve, error: Double, density: Int) throws {
    func read(_ time: Int64) throws -> CurveValue { try curve.value(at: time, cost: interval.cost) }
    points.append(Reading(time: interval.start, value: try read(interval.start)))
    for time in interval.probes(count: interval.grid * density) + [interval.end - 1] {
      guard let last = points.last, time > last.time else { continue }
      try Tracing.subdivide(from: last, to: Reading(time: time, value: try read(time)), finest: 1, read: read) {
        $0.value.distance(to: $1.value + ($2.value - $1.value) * $0.share(from: $1, to: $2)) > error
      } record: {
        points.append($0)
        // Most samples are dropped again, so they count for less than points, but they do take memory.
        if points.count.isMultiple(of: 16) { try curve.budget.spend(points: 1) }
      }
    }
  }

  mutating func append(_ point: PropertyCurve.Sample) { points.append(point) }

  func simplified(error: Double) -> [PropertyCurve.Sample] {
    Tracing.simplify(points, error: error) { (Double($1.time - $0.time), $1.value - $0.value) }
  }

  /// The points from each jump to the next, with the middle of every line as one more to pass by.
  func stretches(betweenJumpsOver size: Double) -> [SampledCurve] {
    var stretches: [SampledCurve] = []
    for (index, point) in points.enumerated() {
      let previous = index > 0 ? points[index - 1] : point
      let gap = point.time - previous.time
      if index == 0 || (gap <= 1 && point.value.distance(to: previous.value) > size) {
        stretches.append(SampledCurve(width: 4))
      } else if gap > 1 {
        let middle = previous.value + (point.value - previous.value) * (Double(gap / 2) / Double(gap))
        stretches[stretches.count - 1].append(middle.numbers, at: previous.time + gap / 2, isCandidate: false)
      }
      stretches[stretches.count - 1].append(point.value.numbers, at: point.time)
    }
    return stretches
  }

  /// The `linear()` that passes within `error` of each point on its way between two values, in as few digits as that
  /// allows; nil if a point lies off that way.
  static func stops(through points: [PropertyCurve.Sample], from: CurveValue, to: CurveValue, error: Double)
    -> [LinearStop]?
  {
    guard let first = points.first, let last = points.last, points.count > 1, from != to else { return nil }
    let (change, length) = (to - from, Double(last.time - first.time))
    let decimals = (error / 8 / from.distance(to: to)).decimalsToKeep
    var stops: [LinearStop] = []
    for (index, point) in points.enumerated() {
      let value = (((point.value - from) * change).sum() / (change * change).sum()).rounded(decimals: decimals)
      guard point.value.distance(to: from + change * value) <= error else { return nil }
      guard index > 0, index < points.count - 1 else {
        stops.append(LinearStop(value))
        continue
      }
      let time = points[index + 1].time - point.time == 1 ? point.time + 1 : point.time
      let place = Double(time - first.time) / length
      stops.append(
        LinearStop(
          value, at: place.rounded(decimals: (leeway(at: index, in: points, error: error) / length).decimalsToKeep)))
    }
    return stops
  }

  /// The ticks by which a point may move in time without moving its lines by more than half of `error`.
  static func leeway(at index: Int, in points: [PropertyCurve.Sample], error: Double) -> Double {
    let point = points[index]
    let limits = [index - 1, index + 1].filter(points.indices.contains).map { other in
      Double(abs(points[other].time - point.time))
        * min(error / 2 / points[other].value.distance(to: point.value), 0.25)
    }
    return max(limits.min() ?? 0, Double(PropertyCurve.instant) / 20)
  }
}
