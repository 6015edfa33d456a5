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

/// What the evaluator chooses at one instant.
private struct Choices: StackVisitor {
  /// Of the input that is being walked.
  var form = ValueForm.number
  var lane = 0
  /// Differs if any choice of animation, iteration or segment does.
  var digest = Digest()
  var observer = Validity()
  var visits = 1
  var moving: [(segment: Segment, reading: ClockReading, lane: Int)] = []

  mutating func intercept(_ id: ID<StackEntry>, at reading: ClockReading, in store: TrackStore) -> Bool? {
    visits += 1
    digest.mix(~id.index)
    return nil
  }

  mutating func didEnter(_ id: ID<StackEntry>, at reading: ClockReading) {
    digest.mix(id.index)
    digest.mix(Int(truncatingIfNeeded: Ticks.nearest(reading.iteration)))
    digest.mix(reading.progressDigest)
  }

  mutating func visit(_ entry: StackEntry, at reading: ClockReading, in store: TrackStore) {
    visit(entry.keys, form, at: reading, in: store)
  }

  mutating func visit(weight keys: KeyRange, at reading: ClockReading, in store: TrackStore) {
    visit(keys, .number, at: reading, in: store)
  }

  private mutating func visit(_ keys: KeyRange, _ form: ValueForm, at reading: ClockReading, in store: TrackStore) {
    var reading = reading
    let segment = store.segments.segment(in: keys, form, at: &reading, &observer)
    digest.mix(2 * segment.key.index + (reading.motion == .held ? 1 : 0))
    if reading.motion != .held { moving.append((segment, reading, lane)) }
  }
}

extension PropertyCurve {
  /// Cuts a range into intervals, leaving out any too short for a browser to show.
  func intervals(in range: Range<Int64>) throws -> [CurveInterval] {
    var (intervals, start) = ([CurveInterval](), range.lowerBound)
    while start < range.upperBound {
      let first = try choices(at: start)
      let end = try ChoiceSummary(digest: first.digest, validity: first.observer)
        .firstChange(after: start, before: range.upperBound) {
          let found = try choices(at: $0)
          return ChoiceSummary(digest: found.digest, validity: found.observer)
        }
      try budget.spend(points: 1)
      if end - start >= Self.instant { intervals.append(interval(start..<end, first)) }
      start = end
    }
    return intervals
  }

  private func interval(_ range: Range<Int64>, _ choices: Choices) -> CurveInterval {
    let length = Double(range.upperBound - range.lowerBound)
    var (grid, source) = (choices.observer.isVarying ? 128.0 : 16, CurveInterval.Source?.none)
    let store = sampler.store.segments
    for (segment, reading, lane) in choices.moving {
      if let spring = store.spring(of: segment.shape), spring.oscillates {
        let ticks = reading.motion == .varying ? 4 * Double(segment.length) : length * abs(reading.rate)
        grid = max(grid, 2 * spring.angularFrequency * ticks / Ticks.perSecond)
      }
      guard let easing = store.easing(of: segment.shape, lane: lane) else { continue }
      grid = max(grid, 4 * Double(easing.corners.count + easing.turningPoints.count))
      // Inputs of a formula often share one easing, and whoever takes a source checks it.
      guard choices.moving.count == 1 || (formula != nil && !store.isFlat(segment)), reading.motion != .varying else {
        continue
      }
      let from = Double(segment.elapsed) / Double(segment.length)
      source = (easing, from, from + length * reading.rate / Double(segment.length))
    }
    return CurveInterval(
      start: range.lowerBound, end: range.upperBound, isStill: choices.moving.isEmpty, source: source,
      grid: Int(min(grid, 1e6)), cost: choices.visits)
  }

  private func choices(at time: Int64) throws -> Choices {
    var choices = Choices()
    for (property, components) in inputs {
      (choices.form, choices.lane) = (sampler.tracks.form(of: property), components[0])
      sampler.tracks.walk(property, at: ClockReading(ticks: time), &choices)
    }
    try budget.spend(steps: choices.visits)
    return choices
  }
}
