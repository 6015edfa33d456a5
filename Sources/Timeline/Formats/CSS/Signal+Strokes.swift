/// What one CSS keyframe does until the next begins.
struct Stroke {
  var start: Int64
  var from: SignalValue
  var to: SignalValue
  var easing = EasingCurve.linear
  /// The ticks by which its start may be moved to make it shorter to write.
  var leeway = 0.0
}

/// Turns pieces of a signal into strokes: exactly where CSS has the easing, and otherwise as straight lines.
struct StrokeFitter {
  let signal: Signal
  /// How far the numbers as written may stray from the signal.
  let tolerance: Double
  /// Multiplies the samples taken.
  let density: Int
  /// Times at which the result should be checked, none of which it was fitted to.
  private(set) var checks: [(time: Int64, cost: Int)] = []

  init(_ signal: Signal, tolerance: Double, density: Int) {
    (self.signal, self.tolerance, self.density) = (signal, tolerance, density)
  }

  /// The share of the tolerance that goes to writing few digits.
  var rounding: Double { tolerance / 25 + (signal.kind == .color ? Signal.colorRounding : 0) }
  /// For values that the scene gives, which should read as they were written.
  var exactDecimals: Int { max(rounding.decimalsToKeep, 6) }

  /// `closing` is the value at the end of the last piece, if that is to be held afterwards.
  mutating func strokes(for pieces: [Piece], closing: SignalValue?) throws -> [Stroke] {
    var (strokes, run) = ([Stroke](), [Piece]())
    for piece in pieces {
      checks += piece.probes(count: piece.isStill ? 1 : 5).map { ($0, piece.cost) }
      guard let stroke = try exactStroke(for: piece) else {
        run.append(piece)
        continue
      }
      strokes += try lines(through: run, closing: stroke.from)
      run = []
      let repeatsRest = stroke.from == stroke.to && strokes.last?.from == stroke.from && strokes.last?.to == stroke.from
      if !repeatsRest { strokes.append(stroke) }
    }
    return strokes + (try lines(through: run, closing: closing))
  }

  /// The fewest points that follow pieces, and then go to `closing`, which hides the small jump that ends a spring.
  mutating func points(through run: [Piece], closing: SignalValue?) throws -> [Signal.Sample] {
    var polyline = Polyline()
    for piece in run {
      let first = polyline.points.count
      try polyline.trace(piece, of: signal, error: tolerance / 100, density: density)
      for (left, right) in zip(polyline.points[first...], polyline.points[(first + 1)...])
      where right.time - left.time > 4 * Signal.instant {
        checks.append((left.time + (right.time - left.time) / 2, piece.cost))
      }
    }
    if let end = run.last?.end, let arrival = polyline.points.last { polyline.append((end, closing ?? arrival.value)) }
    let points = polyline.simplified(
      error: signal.kind == .integer ? 0 : (tolerance * 0.95 - rounding) / Double(min(density, 2)))
    try signal.budget.spend(points: points.count)
    return points
  }

  private mutating func lines(through run: [Piece], closing: SignalValue?) throws -> [Stroke] {
    let points = try points(through: run, closing: closing)
    guard let first = points.first, let last = points.last else { return [] }
    let (from, to) = (
      signal.written(first.value, decimals: exactDecimals), signal.written(last.value, decimals: exactDecimals)
    )
    let error = signal.kind == .color ? rounding : tolerance / 25
    // Stops far outside 0...1 would be hard to read, and would magnify a browser's rounding.
    if points.count > 2, let stops = Polyline.stops(through: points, from: from, to: to, error: error),
      stops.allSatisfy({ abs($0.value) < 20 })
    {
      return [Stroke(start: first.time, from: from, to: to, easing: .linear(stops: stops))]
    }
    let decimals = (rounding / 2).decimalsToKeep
    let values = points.indices.map {
      $0 == 0 ? from : $0 == points.count - 1 ? to : signal.written(points[$0].value, decimals: decimals)
    }
    return points.indices.dropLast().filter { points[$0 + 1].time - points[$0].time >= Signal.instant / 4 }.map {
      Stroke(
        start: points[$0].time, from: values[$0], to: values[$0 + 1],
        leeway: $0 == 0 ? 0 : Polyline.leeway(at: $0, in: points, error: tolerance / 25))
    }
  }

  /// One keyframe for the whole piece, if there is one that stays within the tolerance.
  private func exactStroke(for piece: Piece) throws -> Stroke? {
    func value(at time: Int64) throws -> SignalValue { try signal.value(at: time, cost: piece.cost) }
    let first = try value(at: piece.start)
    let still = signal.written(first, decimals: exactDecimals)
    if piece.isStill { return Stroke(start: piece.start, from: still, to: still) }
    var times =
      piece.probes(count: 3 * piece.grid * density) + [
        piece.start + Signal.instant / 2, piece.end - Signal.instant / 2,
      ]
    if let (easing, from, to) = piece.source {
      // A bound bites deepest where the curve turns.
      times += easing.turningPoints.map { ($0 - from) / (to - from) }.filter { $0 > 0 && $0 < 1 }.map(piece.time)
    }
    let samples = try times.map {
      (progress: Double($0 - piece.start) / Double(piece.end - piece.start), value: try value(at: $0))
    }
    if samples.allSatisfy({ $0.value == first }) { return Stroke(start: piece.start, from: still, to: still) }

    let arrival = try signal.value(at: piece.end, side: -1, cost: piece.cost)
    let thirds = try [1.0, 2].map { try value(at: piece.time(at: $0 / 3)) }
    let own = piece.source.flatMap { $0.easing.part(from: $0.from, to: $0.to) }
    for easing in [own, .linear, .cubic(through: [first] + thirds + [arrival])] {
      guard let easing else { continue }
      // Steps may begin above 0, and linear() may begin and end anywhere.
      let (opening, ending) = (easing.value(at: 0), easing.value(at: 1))
      let change = (arrival - first) / (ending - opening)
      guard opening != ending, change.distance(to: .zero) < 1e15 else { continue }
      let from = signal.written(first - change * opening, decimals: exactDecimals)
      let to = signal.written(first + change * (1 - opening), decimals: exactDecimals)
      let allowed = easing == own ? tolerance * 0.95 : tolerance * 0.9 / Double(density)
      let fits = samples.allSatisfy {
        signal.shown(from + (to - from) * easing.value(at: $0.progress)).distance(to: $0.value) <= allowed
      }
      if fits { return Stroke(start: piece.start, from: from, to: to, easing: easing) }
    }
    return nil
  }
}
