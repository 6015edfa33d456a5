/// All that CSS needs to follow one signal: a value to start from, and animations that each cover the one before.
struct CSSTrack {
  let signal: Signal
  /// In the signal's units.
  let tolerance: Double
  private(set) var initial = SignalValue.zero
  private(set) var animations: [CSSAnimation] = []

  private typealias Part = (passage: Passage, pieces: [Piece])

  /// Follows a signal up to `limit`, which may be never, and checks the result. Throws if it cannot keep the tolerance.
  init(_ signal: Signal, tolerance: CSSTolerance, until limit: Int64) throws {
    self.signal = signal
    let parts: [Part] = try signal.passages(until: limit).map { passage in
      if let loop = passage.loop {
        return (passage, try signal.pieces(in: loop.firstPass..<loop.firstPass + Ticks.nearest(loop.period)))
      }
      let end = min(passage.end, limit, AnimationTime.limit)
      let rest = Piece(start: end, end: end + 1, isStill: true, source: nil, grid: 1, cost: 1)
      return (
        passage,
        try signal.pieces(in: passage.start..<max(end, passage.start)) + (passage.end == Ticks.never ? [rest] : [])
      )
    }
    self.tolerance = try Self.resolve(tolerance, for: signal, over: parts.flatMap(\.pieces))
    guard try !fit(parts, density: 1), try !fit(parts, density: 8) else { return }
    throw TimelineError(
      "CSS cannot follow \(signal.name.quoted) to within \(self.tolerance.plainText); raise the tolerance, or leave it out"
    )
  }

  private static func resolve(_ tolerance: CSSTolerance, for signal: Signal, over pieces: [Piece]) throws -> Double {
    let share: Double
    switch tolerance {
    case .absolute(let amount): return signal.kind == .integer ? min(amount, 0.25) : amount
    case .relative(let given): share = given
    }
    if signal.kind != .numbers { return signal.kind == .color ? max(share, CSSTolerance.leastForColor) : 0.25 }
    var low = try signal.value(at: 0)
    var high = low
    for piece in pieces {
      for time in [piece.start] + (piece.isStill ? [] : piece.probes(count: piece.grid)) {
        let value = try signal.value(at: time, cost: piece.cost)
        (low, high) = (pointwiseMin(low, value), pointwiseMax(high, value))
      }
    }
    let amount = max(share * high.distance(to: low), 1e-9 * max(high.distance(to: .zero), 1))
    return amount.rounded(decimals: (amount / 20).decimalsToKeep)
  }

  /// Returns whether the result passed its check.
  private mutating func fit(_ parts: [Part], density: Int) throws -> Bool {
    let allowed = tolerance - (signal.kind == .color ? Signal.colorRounding : 0)
    var fitter = StrokeFitter(signal, tolerance: allowed, density: density)
    func written(at time: Int64) throws -> SignalValue {
      signal.written(try signal.value(at: time), decimals: fitter.exactDecimals)
    }
    (initial, animations) = (try written(at: 0), [])
    var later: [(time: Int64, cost: Int)] = []
    for (passage, all) in parts {
      let held = animations.last?.value(at: .infinity) ?? initial
      var (pieces, closing) = (all[...], SignalValue?.none)
      var range = passage.loop.map { $0.firstPass..<$0.firstPass + Ticks.nearest($0.period) } ?? 0..<0
      if passage.loop == nil {
        // Rests at the start become a delay, and those at the end the fill.
        while let rest = pieces.first, rest.isStill, try written(at: rest.start).distance(to: held) <= allowed * 1e-6 {
          later.append((pieces.removeFirst().time(at: 0.5), rest.cost))
        }
        guard let start = pieces.first?.start, var end = pieces.last?.end else { continue }
        while let rest = pieces.last, rest.isStill, try closing == nil || closing == written(at: rest.start) {
          (closing, end) = (try written(at: rest.start), rest.start)
          later.append((pieces.removeLast().time(at: 0.5), rest.cost))
        }
        range = start..<end
      }
      let firstCheck = fitter.checks.count
      let strokes = try fitter.strokes(for: Array(pieces), closing: closing)
      let fill = try closing ?? (strokes.isEmpty ? written(at: range.lowerBound) : nil)
      if let loop = passage.loop {
        let lastPass = min(
          (Double(min(passage.end, AnimationTime.limit) - loop.firstPass) / loop.period).rounded(.down) - 1, 1001)
        for pass in [1, lastPass] where pass >= 1 && pass <= lastPass {
          later += fitter.checks[firstCheck...].map { ($0.time + Ticks.nearest(pass * loop.period), $0.cost) }
        }
      }
      if fill ?? held == held, strokes.allSatisfy({ $0.from == held && $0.to == held }) { continue }
      animations.append(CSSAnimation(strokes, over: range, closing: fill, as: passage, rounding: allowed / 100))
    }
    return try (fitter.checks + later).allSatisfy { try isWithin(allowed, at: $0.time, cost: $0.cost) }
  }

  /// Whether the CSS comes that close to the signal, no more than a microsecond early or late.
  private func isWithin(_ allowed: Double, at time: Int64, cost: Int) throws -> Bool {
    let (wanted, seconds) = (try signal.value(at: time, cost: cost), Double(time) / Ticks.perSecond)
    let shown = value(at: seconds)
    if shown.distance(to: wanted) <= allowed { return true }
    let (early, late) = (value(at: seconds - 1e-6), value(at: seconds + 1e-6))
    let (low, high) = (pointwiseMin(pointwiseMin(early, late), shown), pointwiseMax(pointwiseMax(early, late), shown))
    return wanted.clamped(lowerBound: low, upperBound: high).distance(to: wanted) <= allowed
  }

  /// What a browser shows.
  func value(at seconds: Double) -> SignalValue {
    let started = Int(Ticks.first(in: 0..<Int64(animations.count)) { animations[Int($0)].delay > seconds })
    return signal.shown(started == 0 ? initial : animations[started - 1].value(at: seconds))
  }
}
