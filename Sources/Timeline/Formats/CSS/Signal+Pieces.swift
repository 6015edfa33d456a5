/// A stretch of time in which the same segments of the same animations decide a signal.
struct Piece {
  /// The only segment that moves: its easing, and the part of it that the piece plays, perhaps backwards.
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

  /// Times all over the piece. They are uneven, so that nothing regular can hide between them.
  func probes(count: Int) -> [Int64] {
    (0..<count).map {
      time(at: (Double($0) + (Double($0 + 1) * 0.618_034).truncatingRemainder(dividingBy: 1)) / Double(count))
    }
  }
}

/// What the evaluator chooses at one instant.
private struct Choices {
  /// Differs if any choice of animation, iteration or segment does.
  var digest = Digest()
  var horizon = Validity()
  var visits = 1
  var moving: [(entry: StackEntry, segment: Segment, moment: ClockReading)] = []
}

/// A hash that is the same in every run, as an export must be.
struct Digest: Equatable {
  private var bits: UInt64 = 0

  mutating func mix(_ number: Int) {
    bits = (bits ^ bits >> 29 ^ UInt64(truncatingIfNeeded: number)) &* 0x9E37_79B9_7F4A_7C15 &+ 1
  }
}

extension Signal {
  /// Cuts a range into pieces, leaving out any too short for a browser to show.
  func pieces(in range: Range<Int64>) throws -> [Piece] {
    var (pieces, start) = ([Piece](), range.lowerBound)
    while start < range.upperBound {
      let first = try choices(at: start)
      let end = try firstChange(after: start, from: first, before: range.upperBound)
      try budget.spend(points: 1)
      if end - start >= Self.instant { pieces.append(piece(start..<end, first)) }
      start = end
    }
    return pieces
  }

  private func firstChange(after start: Int64, from first: Choices, before limit: Int64) throws -> Int64 {
    // A horizon is exact under plain clocks, a little early under scaled ones, and blind inside a warp.
    let longestStep = first.horizon.isVarying ? max(min(first.horizon.ticks, limit - start) / 256, 1) : Ticks.never
    var (time, horizon, leastStep) = (start, first.horizon.ticks, Int64(1))
    while time < limit - 1 {
      let next = time + min(max(horizon, leastStep), longestStep, limit - 1 - time)
      leastStep = horizon <= leastStep ? min(2 * leastStep, Ticks.far) : 1
      let found = try choices(at: next)
      guard found.digest == first.digest else {
        var (same, changed, probe) = (time, next, next - 1)
        while changed - same > 1 {
          if try choices(at: probe).digest == first.digest { same = probe } else { changed = probe }
          probe = same + (changed - same) / 2
        }
        return changed
      }
      (time, horizon) = (next, found.horizon.ticks)
    }
    return limit
  }

  private func piece(_ range: Range<Int64>, _ choices: Choices) -> Piece {
    let length = Double(range.upperBound - range.lowerBound)
    var (grid, source) = (choices.horizon.isVarying ? 128.0 : 16, Piece.Source?.none)
    for (_, segment, moment) in choices.moving {
      let shape = store.keys[segment.key].shape
      if shape.kind == .spring, store.springs[shape.index].oscillates {
        let isWarped = moment.pace == .varying
        let ticks = isWarped ? 4 * Double(segment.length) : length * abs(moment.rate)
        grid = max(grid, 2 * store.springs[shape.index].angularFrequency * ticks / Ticks.perSecond)
      }
      guard let easing = easing(of: shape) else { continue }
      grid = max(grid, 4 * Double(easing.corners.count + easing.turningPoints.count))
      guard choices.moving.count == 1, moment.pace != .varying else { continue }
      let from = Double(segment.elapsed) / Double(segment.length)
      source = (easing, from, from + length * moment.rate / Double(segment.length))
    }
    return Piece(
      start: range.lowerBound, end: range.upperBound, isStill: choices.moving.isEmpty, source: source,
      grid: Int(min(grid, 1e6)), cost: choices.visits)
  }

  private func easing(of shape: Shape) -> EasingCurve? {
    func curve(_ bezier: UnitBezier) -> EasingCurve { .cubicBezier(bezier.x1, bezier.y1, bezier.x2, bezier.y2) }
    switch shape.kind {
    case .linear: return .linear
    case .table: return curve(store.curves.beziers[shape.index])
    case .bezier: return curve(store.beziers[shape.index])
    case .curve: return store.easings[shape.index]
    case .perComponent: return easing(of: store.componentShapes[shape.index + components[0]])
    case .hold, .spring, .decay: return nil
    }
  }

  private func choices(at time: Int64) throws -> Choices {
    var choices = Choices()
    _ = note(track: property, at: ClockReading(ticks: time), in: &choices)
    try budget.spend(steps: choices.visits)
    return choices
  }

  /// Walks a track from the top. Returns whether something in it hides all that lies under it.
  private func note(track: Int, at moment: ClockReading, in choices: inout Choices) -> Bool {
    let early = store.earlyEntries(of: store.tracks[track], at: moment, &choices.horizon)
    let active = store.activeEntries(of: store.tracks[track], at: moment, &choices.horizon)
    choices.digest.mix(active.upperBound)
    for index in [early.reversed(), active.reversed()].joined() {
      let entry = store.entries[index]
      choices.visits += 1
      guard var inner = store.enter(entry, at: moment, &choices.horizon) else { continue }
      choices.digest.mix(index)
      choices.digest.mix(Int(truncatingIfNeeded: Ticks.nearest(inner.iteration)))
      if inner.pace != .varying { choices.digest.mix(Int(truncatingIfNeeded: inner.rate.bitPattern >> 32)) }
      if entry.isGroup {
        if note(track: Int(entry.content), at: inner, in: &choices) { return true }
        continue
      }
      let segment = store.segment(of: entry, store.forms[property], at: &inner, &choices.horizon)
      choices.digest.mix(2 * segment.key + (inner.pace == .held ? 1 : 0))
      if inner.pace != .held { choices.moving.append((entry, segment, inner)) }
      if !entry.isAdditive { return true }
    }
    return false
  }
}
