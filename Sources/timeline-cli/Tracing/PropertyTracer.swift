import Timeline

/// Follows one property through a window, from each segment to the next, so that nothing falls between two readings.
///
/// A loop may have more segments than there is time for. Once its readings run ahead of the budget, the tracer first
/// stops refining curves, and then skips to the next slot.
final class PropertyTracer {
  private typealias Sample = Reading<[Double]>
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
  /// What a reading is charged at present, which grows with the additions that it sums.
  private var readingCost = 1

  /// The traces are blank ones, all of one property.
  init(
    _ sampler: TimelineSampler, traces: [ColumnTrace], window: ClosedRange<AnimationTime>, velocity: Bool, slots: Int,
    budget: Int
  ) {
    self.sampler = sampler
    self.traces = traces
    self.budget = budget
    isVelocity = velocity
    property = traces[0].property
    components = traces.map(\.component)
    start = window.lowerBound.ticks
    end = window.upperBound.ticks
    slot = max((end - start) / Int64(slots), 1)
    leads = Array(repeating: (nil, nil), count: traces.count)
  }

  func run() -> [ColumnTrace] {
    var (time, isComplete) = (start, true)
    while time < end {
      let (isMoving, validity, additionCount) = sampler.inspector.outlook(of: property, at: time)
      readingCost = 1 + additionCount / 4
      let stop = min(validity.expiry(after: time), end)
      follow(from: time, through: stop - 1, isMoving: isMoving, hidesBoundaries: validity.isVarying)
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
      traces[index].first = first.value[index]
      traces[index].last = last.value[index]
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

  private func follow(from first: Int64, through last: Int64, isMoving: Bool, hidesBoundaries: Bool) {
    var previous = read(at: first)
    record(previous)
    let length = last - first
    guard length > 0 else { return }
    guard isMoving else { return record(Reading(time: last, value: previous.value)) }
    // Some easings end vertically, and their last tick's rate would flatten all else on the axis.
    let inset = isVelocity ? min(length / 256, AnimationTime.ticksPerSecond / 1000) : 0
    let wanted = hidesBoundaries ? 4 * (length / slot) + 64 : length / slot + 2
    let count = min(wanted, length - inset, Int64(budget / 16))
    let finest = max(min(slot / 8, length / 256), 1)
    for index in 1...count {
      let offset = Int64(Double(length - inset) * Double(index) / Double(count))
      let next = read(at: index == count ? last - inset : min(first + offset, last - inset))
      refine(between: previous, and: next, finest: finest)
      previous = next
    }
    if inset > 0 { record(Reading(time: last, value: previous.value)) }
  }

  /// Records readings after `left`, up to `right`, until straight lines fit or the budget runs short.
  private func refine(between left: Sample, and right: Sample, finest: Int64) {
    Tracing.subdivide(from: left, to: right, finest: finest) {
      read(at: $0).value
    } strays: { inner, start, end in
      let isFirst = start.time == left.time && end.time == right.time
      return (isFirst || !isAhead(of: 0.25, at: start.time)) && strays(inner, from: start, to: end)
    } record: {
      record($0, step: right.time - left.time)
    }
  }

  private func strays(_ inner: Sample, from start: Sample, to end: Sample) -> Bool {
    let share = inner.share(from: start, to: end)
    return traces.indices.contains { index in
      let (from, to) = (start.value[index], end.value[index])
      let size = max(traces[index].high, to) - min(traces[index].low, to)
      return abs(inner.value[index] - (from + (to - from) * share)) > size / 500 + abs(from) * 1e-12
    }
  }

  private func read(at time: Int64) -> Sample {
    spent += readingCost
    var values: [Double] = []
    sampler.inspector.withComponents(of: property, at: time, velocity: isVelocity) { all in
      values = components.map { all[$0].tamed }
    }
    return Reading(time: time, value: values)
  }

  /// A reading inside a curve has a `step` that reaches past its neighbours.
  private func record(_ reading: Sample, step: Int64? = nil) {
    let (x, lead) = (position(of: reading.time), step.map { (reading.time, $0) })
    for (index, value) in reading.value.enumerated() {
      if value < traces[index].low {
        traces[index].low = value
        leads[index].low = lead
      }
      if value > traces[index].high {
        traces[index].high = value
        leads[index].high = lead
      }
      traces[index].curve?.append(Envelope.Point(x: x, y: value))
    }
  }

  /// The top (`sign` 1) or bottom of the hump that a lead lies on, such as a spring's overshoot.
  private func climb(_ index: Int, from lead: Lead, sign: Double) -> Double {
    var (time, step, best) = (lead.time, lead.step, sign > 0 ? traces[index].high : traces[index].low)
    for _ in 0..<24 where step > 1 {
      step /= 2
      for candidate in [time - step, time + step] where (start...end).contains(candidate) {
        let value = read(at: candidate).value[index]
        if (value - best) * sign > 0 {
          time = candidate
          best = value
        }
      }
    }
    return best
  }
}
