import Timeline

/// Follows one property through a window, from each segment to the next, so that nothing falls between two readings.
///
/// A loop may have more segments than there is time for. Once its readings run ahead of the budget, the tracer first
/// stops refining curves, and then skips to the next slot.
struct PropertyTracer {
  private struct Reading {
    let time: Int64
    let values: [Double]
  }

  /// Where an extreme was read inside a curve, and how far off the true one may be.
  private typealias Lead = (time: Int64, step: Int64)

  private let sampler: TimelineSampler
  private let property: Int
  private let components: [Int]
  private let start: Int64
  private let end: Int64
  private let isVelocity: Bool
  private let slot: Int64
  private let budget: Int
  private var traces: [ColumnTrace]
  private var leads: [(low: Lead?, high: Lead?)]
  private var spent = 0

  /// The traces are blank ones, all of one property.
  init(
    _ sampler: TimelineSampler, traces: [ColumnTrace], window: ClosedRange<AnimationTime>, velocity: Bool, slots: Int,
    budget: Int
  ) {
    (self.sampler, self.traces, self.budget, isVelocity) = (sampler, traces, budget, velocity)
    (property, components) = (traces[0].property, traces.map(\.component))
    (start, end) = (window.lowerBound.ticks, window.upperBound.ticks)
    slot = max((end - start) / Int64(slots), 1)
    leads = Array(repeating: (nil, nil), count: traces.count)
  }

  mutating func run() -> [ColumnTrace] {
    var (time, isComplete) = (start, true)
    while time < end {
      let stretch = sampler.stretch(of: property, from: time)
      let stop = min(stretch.end, end)
      follow(stretch, from: time, through: stop - 1)
      time = stop
      if time < end, isAhead(of: 0.5, at: time) {
        // An uneven step, so that the readings do not keep time with a loop.
        time += slot / 2 + Int64(Double(slot) * (Double(spent) * 0.618_034).truncatingRemainder(dividingBy: 1))
        isComplete = false
      }
    }
    let (first, last) = (read(at: start), read(at: end))
    record(last)
    for index in traces.indices {
      (traces[index].first, traces[index].last) = (first.values[index], last.values[index])
      traces[index].isComplete = isComplete
      // A climb reads the whole property for one column's sake, which a wide vector cannot afford.
      guard !isVelocity, sampler.properties[property].componentCount <= 16 else { continue }
      if let lead = leads[index].low { traces[index].low = climb(index, from: lead, sign: -1) }
      if let lead = leads[index].high { traces[index].high = climb(index, from: lead, sign: 1) }
    }
    return traces
  }

  /// Whether more is spent than `share` of the budget and an even part of its second half.
  private func isAhead(of share: Double, at time: Int64) -> Bool {
    Double(spent) > Double(budget) * (share + 0.5 * position(of: time))
  }

  private func position(of time: Int64) -> Double { Double(time - start) / Double(max(end - start, 1)) }

  private mutating func follow(_ stretch: Stretch, from first: Int64, through last: Int64) {
    var previous = read(at: first)
    record(previous)
    let length = last - first
    guard length > 0 else { return }
    guard !stretch.isStill else { return record(Reading(time: last, values: previous.values)) }
    // Some easings end vertically, and their last tick's rate would flatten all else on the axis.
    let inset = isVelocity ? min(length / 256, AnimationTime.ticksPerSecond / 1000) : 0
    let wanted = stretch.hidesBoundaries ? 4 * (length / slot) + 64 : length / slot + 2
    let count = min(wanted, length - inset, Int64(budget / 16))
    let finest = max(min(slot / 8, length / 256), 1)
    for index in 1...count {
      let offset = Int64(Double(length - inset) * Double(index) / Double(count))
      let next = read(at: index == count ? last - inset : min(first + offset, last - inset))
      refine(between: previous, and: next, finest: finest, isFirst: true)
      record(next, step: index == count ? nil : next.time - previous.time)
      previous = next
    }
    if inset > 0 { record(Reading(time: last, values: previous.values)) }
  }

  /// Records readings between two others until straight lines fit, which also closes in on the jumps of `steps()`.
  private mutating func refine(between left: Reading, and right: Reading, finest: Int64, isFirst: Bool = false) {
    let length = right.time - left.time
    guard length > finest, isFirst || !isAhead(of: 0.25, at: left.time) else { return }
    // Off the centre, where a symmetric easing would look straight.
    let middle = read(at: left.time + max(length / 16 * 7, 1))
    let share = Double(middle.time - left.time) / Double(length)
    let isBent = traces.indices.contains { index in
      let (from, to) = (left.values[index], right.values[index])
      let size = max(traces[index].high, to) - min(traces[index].low, to)
      return abs(middle.values[index] - (from + (to - from) * share)) > size / 500 + abs(from) * 1e-12
    }
    if isBent { refine(between: left, and: middle, finest: finest) }
    record(middle, step: length / 2)
    if isBent { refine(between: middle, and: right, finest: finest) }
  }

  private mutating func read(at time: Int64) -> Reading {
    spent += 1
    return sampler.withComponents(of: property, at: time, velocity: isVelocity) { [components] all in
      Reading(time: time, values: components.map { all[$0].tamed })
    }
  }

  /// A reading inside a curve has the `step` to its neighbours.
  private mutating func record(_ reading: Reading, step: Int64? = nil) {
    let (x, lead) = (position(of: reading.time), step.map { (reading.time, $0) })
    for (index, value) in reading.values.enumerated() {
      if value < traces[index].low { (traces[index].low, leads[index].low) = (value, lead) }
      if value > traces[index].high { (traces[index].high, leads[index].high) = (value, lead) }
      traces[index].curve?.append(Polyline.Point(x: x, y: value))
    }
  }

  /// The top (`sign` 1) or bottom of the hump that a lead lies on, such as a spring's overshoot.
  private mutating func climb(_ index: Int, from lead: Lead, sign: Double) -> Double {
    var (time, step, best) = (lead.time, lead.step, sign > 0 ? traces[index].high : traces[index].low)
    for _ in 0..<16 where step > 1 {
      step /= 2
      for candidate in [time - step, time + step] where (start...end).contains(candidate) {
        let value = read(at: candidate).values[index]
        if (value - best) * sign > 0 { (time, best) = (candidate, value) }
      }
    }
    return best
  }
}
