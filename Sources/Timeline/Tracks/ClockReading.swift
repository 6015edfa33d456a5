/// An instant as one clock reads it, and how that clock is running then.
struct ClockReading {
  /// How the clock moves as the root's time goes forward.
  enum Pace: UInt8 {
    case held
    /// Tick for tick, forwards or backwards.
    case exact
    /// At a steady `rate`, rounded to ticks.
    case scaled
    /// Along a curve.
    case varying
  }

  var ticks: Int64
  /// This clock's seconds for each second of the root.
  var rate: Double = 1
  /// Root ticks by which the rounding of scaled clocks may bring a boundary forward.
  var slack: Double = 0
  /// How far a warp has pushed the time outside its iteration.
  var overshoot: Int64 = 0
  /// The iteration of the last clock passed, for `accumulate`.
  var iteration: Double = 0
  /// -1 asks about the time just below `ticks`, as a rate of change may; it decides only which side of a boundary this is.
  var side: Int8 = 0
  var pace: Pace = .exact
  /// An enclosing group has not started, and leaves it to each child's own fill.
  var isPending = false
  /// CSS's before flag.
  var takesLowerStep = false

  /// The tick to compare with boundaries.
  @inline(__always) var probe: Int64 { side < 0 ? ticks &- 1 : ticks }

  @inline(__always) mutating func hold(at time: Int64) { (ticks, rate, side, pace) = (time, 0, 0, .held) }

  /// Records that `ticks` now runs at `factor` times its former rate.
  @inline(__always) mutating func scale(by factor: Ratio) {
    if factor.numerator == 0 { return hold(at: ticks) }
    if factor.numerator < 0 { side = -side }
    guard !factor.isUnit else {
      rate *= Double(factor.numerator)
      return
    }
    rate *= factor.value
    if pace == .exact { pace = .scaled }
    if pace == .scaled { slack += 1 / abs(rate) + 1 }
  }

  /// Records that `ticks` now follows a curve that has `slope` here.
  mutating func bend(slope: Double, horizon: inout Validity) {
    guard pace != .held else { return }
    (pace, horizon.isVarying) = (.varying, true)
    rate *= slope
    side = slope > 0 ? side : slope < 0 ? -side : 0
  }
}

/// How long an evaluation's choices of entry, iteration and segment stay the same, as the root's time goes forward.
struct Validity {
  /// Root ticks, at least 1.
  var ticks = Ticks.never
  /// A warped clock was met, so choices inside it may change at any time.
  var isVarying = false

  /// Notes a choice that changes when the clock of `moment` crosses `boundary`.
  @inline(__always) mutating func limit(by boundary: Int64, at moment: ClockReading) {
    guard moment.pace == .exact || moment.pace == .scaled, boundary != Ticks.never else { return }
    let distance = moment.rate > 0 ? boundary &- moment.ticks : moment.ticks &- boundary &+ 1
    guard distance > 0 else { return }
    ticks = min(
      ticks, moment.pace == .exact ? distance : Self.rootTicks(distance, rate: moment.rate, slack: moment.slack))
  }

  /// Never more than the true distance. Out of line, so that the usual case is small enough to inline.
  @inline(never) private static func rootTicks(_ distance: Int64, rate: Double, slack: Double) -> Int64 {
    max(Ticks.nearest(Double(distance) / abs(rate) * 0.999 - slack), 1)
  }
}
