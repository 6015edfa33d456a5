/// A resolved `TimeKeyframe`.
struct RemapKey: Sendable {
  var time: Int64
  var value: Int64
  /// The rate from here to the next key; for an eased segment, the mean rate.
  var speed: Ratio
  /// Into the store's easings; -1 for a steady rate.
  var easing: Int32 = -1

  /// Runs the clock of `moment` on from this key at its steady rate.
  @inline(__always) func advance(_ moment: inout ClockReading) {
    moment.ticks = Ticks.add(value, speed.floor(times: moment.ticks &- time))
    moment.scale(by: speed)
  }

  /// The first time at which the steady rate has brought the clock to `target`; never if it does not go there.
  func time(reaching target: Int64) -> Int64 {
    if target == value { return time }
    guard target != Ticks.never, speed.numerator != 0, (target > value) == (speed.numerator > 0) else {
      return Ticks.never
    }
    return Ticks.add(time, speed.inverse.ceiling(times: target - value))
  }
}

extension TrackStore {
  /// Turns a moment of a clock's frame into the moment that its content sees. `false` if the node has no effect.
  func pass(_ moment: inout ClockReading, through index: Int32, _ horizon: inout Validity) -> Bool {
    guard let pass = clocks[Int(index)].enterPass(&moment, &horizon) else { return false }
    shape(&moment, in: pass, of: index, &horizon)
    return true
  }

  /// Applies direction, warp and remapping to a moment of one pass. Values and events both come through here.
  @inline(__always) func shape(_ moment: inout ClockReading, in pass: Int64, of index: Int32, _ horizon: inout Validity)
  {
    let clock = Int(index)
    moment.iteration = Double(clocks[clock].firstIteration &+ pass)
    if clocks[clock].isReversed(pass: pass) {
      moment.ticks = clocks[clock].span &- moment.ticks
      moment.scale(by: Ratio(numerator: -1, denominator: 1))
    }
    if clocks[clock].warp >= 0 { warp(&moment, by: clocks[clock], &horizon) }
    if !clocks[clock].remap.isEmpty { remap(&moment, by: clocks[clock].remap, &horizon) }
  }

  @inline(never) private func warp(_ moment: inout ClockReading, by clock: Clock, _ horizon: inout Validity) {
    guard clock.span > 0 else { return }
    let progress = Double(moment.ticks) / Double(clock.span)
    let eased = ease(progress, by: clock.warp, &moment, &horizon)
    let inside = min(max(eased, 0), 1)
    moment.ticks = Ticks.part(clock.overshoots ? eased : inside, of: clock.span)
    if clock.overshoots {
      moment.overshoot = moment.ticks - min(max(moment.ticks, 0), clock.span)
    } else if eased != inside || (eased == 0 && moment.side < 0) || (eased == 1 && moment.side > 0) {
      (moment.rate, moment.side) = (0, 0)
    }
  }

  @inline(never) private func remap(_ moment: inout ClockReading, by range: Range<Int32>, _ horizon: inout Validity) {
    let probe = moment.probe
    let next = Int(
      Ticks.first(in: Int64(range.lowerBound)..<Int64(range.upperBound)) { remapKeys[Int($0)].time > probe })
    if next < range.upperBound { horizon.limit(by: remapKeys[next].time, at: moment) }
    guard next > range.lowerBound else { return moment.hold(at: remapKeys[next].value) }
    let key = remapKeys[next - 1]
    horizon.limit(by: key.time, at: moment)
    guard key.easing >= 0 else { return key.advance(&moment) }
    let progress = Double(moment.ticks - key.time) / Double(key.speed.denominator)
    let eased = ease(progress, by: key.easing, &moment, &horizon)
    moment.ticks = Ticks.add(key.value, Ticks.part(eased, of: key.speed.numerator))
    moment.bend(slope: key.speed.value, horizon: &horizon)
  }

  private func ease(_ progress: Double, by easing: Int32, _ moment: inout ClockReading, _ horizon: inout Validity)
    -> Double
  {
    let curve = easings[Int(easing)]
    // Only a moment with a side is asked for a rate; the slope is too dear to find for every value.
    let slope = moment.side == 0 ? 1 : curve.slope(at: progress, fromLeft: moment.side < 0)
    moment.bend(slope: slope, horizon: &horizon)
    return curve.value(at: progress, beforeFlag: moment.takesLowerStep)
  }
}
