/// The arithmetic of the segments that batch loops evaluate. A single read inlines the same functions, so both give
/// the same bits. `elapsed` is in ticks.
enum Kernel {
  /// A true division, though a stored slope would be quicker: halfway must give exactly half.
  @inline(__always) static func linear(from: Double, change: Double, elapsed: Double, length: Double) -> Double {
    mix(from: from, change: change, eased: elapsed / length)
  }

  /// Cells of a curve table for each tick.
  @inline(__always) static func tableScale(length: Double) -> Double { Double(BezierTable.cellCount) / length }

  /// Progress for each tick.
  @inline(__always) static func progressScale(length: Double) -> Double { 1 / length }

  @inline(__always) static func mix(from: Double, change: Double, eased: Double) -> Double { from + change * eased }

  @inline(__always) static func mix(from: Double, to: Double, weights: (Double, Double)) -> Double {
    from * weights.0 + to * weights.1
  }

  @inline(__always) static var secondsPerTick: Double { 1 / Ticks.perSecond }
}

/// The stretch between two keys that holds a moment.
struct Segment {
  /// The first of the two keys.
  var key: Int
  /// Where that key's lanes are.
  var values: Int
  /// Outside 0...length only under an overshooting warp.
  var elapsed: Int64
  /// Zero if the key's value simply holds.
  var length: Int64
}

extension TrackStore {
  /// The position among an entry's keys of the last one at or before `time`; 0 if there is none.
  @inline(__always) func keyPosition(in entry: StackEntry, at time: Int64) -> Int {
    Self.last(from: Int(entry.content), count: Int(entry.keyCount), atOrBefore: time) { keys[$0].time }
      - Int(entry.content)
  }

  /// The last of some sorted times that is at or before `time`; the first if none is.
  @inline(__always) static func last(from first: Int, count: Int, atOrBefore time: Int64, _ timeAt: (Int) -> Int64)
    -> Int
  {
    var (low, count) = (first, count)
    while count > 1 {
      // Arithmetic in place of a branch, which a seek would mispredict half the time. The sign is spread in two
      // steps, since the compiler turns a shift by 63 back into that branch; `time` is below 2^62.
      let (half, sign) = (count >> 1, (time &- timeAt(low &+ count >> 1)) >> 62)
      low &+= half & Int(truncatingIfNeeded: ~(sign | sign >> 1))
      count &-= half
    }
    return low
  }

  /// Finds the segment of an animation that holds a moment of its own time, and stops the moment if nothing moves.
  @inline(__always)
  func segment(of entry: StackEntry, _ form: ValueForm, at moment: inout ClockReading, _ horizon: inout Validity)
    -> Segment
  {
    let probe = max(moment.probe, -Ticks.far)
    var position = keyPosition(in: entry, at: probe)
    var key = Int(entry.content) + position
    horizon.limit(by: keys[key].time, at: moment)
    var length: Int64 = 0
    if position + 1 < entry.keyCount {
      horizon.limit(by: keys[key + 1].time, at: moment)
      let isInside = probe >= keys[key].time || (moment.overshoot < 0 && keys[key].time == 0)
      if isInside { length = keys[key + 1].time - keys[key].time }
    } else if position > 0, keys[key - 1].time < keys[key].time {
      // Past the last key, its segment still decides under an overshooting warp, or if its easing may not end at 1.
      let isExtended = moment.overshoot > 0 && moment.ticks - moment.overshoot == keys[key].time
      if isExtended || keys[key - 1].shape.kind.mayEndOffTarget {
        length = keys[key].time - keys[key - 1].time
        if !isExtended { moment.hold(at: keys[key].time) }
        (key, position) = (key - 1, position - 1)
      }
    }
    let elapsed = moment.ticks &- keys[key].time
    if length > 0, keys[key].shape.kind == .hold {
      if elapsed > length { (key, position) = (key + 1, position + 1) }
      length = 0
    }
    if length == 0 { moment.hold(at: moment.ticks) }
    return Segment(
      key: key, values: Int(entry.values) + position * Int(form.keyStride), elapsed: elapsed, length: length)
  }

  /// Writes an animation's lanes and, if asked, their rates for each second of the root.
  @inline(__always)
  func evaluate(
    _ segment: Segment, of entry: StackEntry, _ form: ValueForm, at moment: ClockReading, into lanes: Lanes,
    rates: Lanes?
  ) {
    let (count, from, to) = (Int(form.laneCount), segment.values, segment.values + Int(form.keyStride))
    let key = keys[segment.key]
    if segment.length == 0 {
      for lane in 0..<count { lanes[lane] = numbers[from + lane] }
    } else if key.geometry.kind != .straight || key.shape.kind == .perComponent {
      evaluateCurved(segment, form, at: moment, into: lanes)
    } else {
      let eased = progress(of: key.shape, in: segment, at: moment)
      if key.shape.kind == .curve, eased == 1 {
        for lane in 0..<count { lanes[lane] = numbers[to + lane] }
      } else if form.base == .quaternion {
        let weights = slerp(at: from).weights(at: eased)
        for lane in 0..<4 {
          lanes[lane] = Kernel.mix(from: numbers[from + lane], to: numbers[to + lane], weights: weights)
        }
      } else {
        for lane in 0..<count {
          let change = numbers[to + lane] - numbers[from + lane]
          lanes[lane] = Kernel.mix(from: numbers[from + lane], change: change, eased: eased)
        }
      }
    }
    if let rates { evaluateRates(segment, form, at: moment, into: rates) }
    if form.base == .quaternion, segment.length > 0, key.geometry.kind != .straight {
      Slerp.normalize(lanes, rates: rates)
    }
    if entry.accumulates, moment.iteration > 0 {
      let last = Int(entry.values) + Int(entry.keyCount - 1) * Int(form.keyStride)
      for lane in 0..<count { lanes[lane] += moment.iteration * numbers[last + lane] }
    }
  }

  @inline(__always) func slerp(at values: Int) -> Slerp {
    Slerp(angleSquared: numbers[values + 4], inverseSinc: numbers[values + 5])
  }

  /// The eased progress of a segment.
  @inline(__always) func progress(of shape: Shape, in segment: Segment, at moment: ClockReading) -> Double {
    let (elapsed, length) = (Double(segment.elapsed), Double(segment.length))
    switch shape.kind {
    case .table where segment.elapsed >= 0 && segment.elapsed < segment.length:
      return curves.value(ofTable: shape.index, at: elapsed * Kernel.tableScale(length: length))
    case .table: return curves.beziers[shape.index].value(at: elapsed / length)
    case .bezier where segment.elapsed == segment.length: return 1
    case .bezier: return beziers[shape.index].value(at: elapsed * Kernel.progressScale(length: length))
    case .curve: return easings[shape.index].value(at: elapsed / length, beforeFlag: moment.takesLowerStep)
    default: return elapsed / length
    }
  }
}
