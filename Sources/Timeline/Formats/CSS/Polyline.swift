/// Straight lines that follow a signal.
struct Polyline {
  /// In order of time. A jump is two of them, a tick apart.
  private(set) var points: [Signal.Sample] = []

  /// Samples a piece until the lines are within `error` of it, which finds each jump to the tick.
  mutating func trace(_ piece: Piece, of signal: Signal, error: Double, density: Int) throws {
    func sample(_ time: Int64) throws -> Signal.Sample { (time, try signal.value(at: time, cost: piece.cost)) }
    var last = try sample(piece.start)
    points.append(last)
    for time in piece.probes(count: piece.grid * density) + [piece.end - 1] where time > last.time {
      var ahead = [try sample(time)]
      while let next = ahead.last {
        let width = next.time - last.time
        if width > 1 {
          // Off centre, since a symmetric curve and an even staircase both cross their chord in the middle.
          let inner = try [0.382, 0.707].map {
            try sample(last.time + min(max(Ticks.part($0, of: width), 1), width - 1))
          }
          if inner.contains(where: { $0.value.distance(to: Self.line(last, next, at: $0.time)) > error }) {
            ahead += inner[0].time == inner[1].time ? [inner[0]] : inner.reversed()
            continue
          }
        }
        last = ahead.removeLast()
        points.append(last)
        // Most samples are dropped again, so they count for less than points, but they do take memory.
        if points.count.isMultiple(of: 16) { try signal.budget.spend(points: 1) }
      }
    }
  }

  mutating func append(_ point: Signal.Sample) { points.append(point) }

  /// The few points whose lines pass within `error` of all the others: from each, the furthest that can be reached.
  func simplified(error: Double) -> [Signal.Sample] {
    var (kept, anchor) = (Array(points.prefix(1)), 0)
    while anchor < points.count - 1 {
      // The slopes that pass near every point so far.
      var (low, high) = (SignalValue(repeating: -.infinity), SignalValue(repeating: .infinity))
      var furthest = anchor + 1
      for index in anchor + 1..<points.count {
        let width = Double(points[index].time - points[anchor].time)
        let slope = (points[index].value - points[anchor].value) / width
        if all(slope .>= low .& slope .<= high) { furthest = index }
        (low, high) = (pointwiseMax(low, slope - error / width), pointwiseMin(high, slope + error / width))
        // Looking only so far past the last success keeps the cost linear.
        if any(low .> high) || index - furthest > 256 + 4 * (furthest - anchor) { break }
      }
      anchor = furthest
      kept.append(points[anchor])
    }
    return kept
  }

  private static func line(_ start: Signal.Sample, _ end: Signal.Sample, at time: Int64) -> SignalValue {
    start.value + (end.value - start.value) * (Double(time - start.time) / Double(end.time - start.time))
  }

  /// The `linear()` that passes within `error` of each point on its way between two values, in as few digits as that
  /// allows; nil if a point lies off that way.
  static func stops(through points: [Signal.Sample], from: SignalValue, to: SignalValue, error: Double) -> [LinearStop]?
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
  static func leeway(at index: Int, in points: [Signal.Sample], error: Double) -> Double {
    let point = points[index]
    let limits = [index - 1, index + 1].filter(points.indices.contains).map { other in
      Double(abs(points[other].time - point.time))
        * min(error / 2 / points[other].value.distance(to: point.value), 0.25)
    }
    return max(limits.min() ?? 0, Double(Signal.instant) / 20)
  }
}
