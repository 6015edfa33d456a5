/// An instant as one clock reads it, and how that clock is running then.
struct ClockReading {
  /// How the clock moves as the root's time goes forward.
  enum Motion: UInt8 {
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
  /// Scaled clocks round to whole ticks, so a boundary may come up to this many root ticks earlier than `rate` says.
  var slack: Double = 0
  /// The iteration of the last clock passed, for `accumulate`.
  var iteration: Double = 0
  /// The clock that `rate` and `motion` are measured against: 0 for the root, or a number from `ClockFollower`.
  var reference: Int32 = 0
  /// -1 asks about the time just below `ticks`, as a rate of change may; it decides only which side of a boundary this is.
  var side: Int8 = 0
  /// -1 if a warp has pushed the time back before its iteration, and 1 if on past the end of it.
  var overshoot: Int8 = 0
  var motion = Motion.exact
  /// An enclosing group has not started, and leaves it to each child's own fill.
  var isPending = false
  /// Exactly on the edge of a `steps()` easing, the lower step shows. CSS calls this the before flag.
  var takesLowerStep = false

  /// The tick to compare with boundaries.
  @inline(__always) var boundaryTick: Int64 { side < 0 ? ticks &- 1 : ticks }

  @inline(__always) var pace: ClockPace { ClockPace(rate: rate, side: side) }

  @inline(__always) mutating func hold(at time: Int64) {
    ticks = time
    rate = 0
    side = 0
    motion = .held
  }

  /// Makes the clock run from `span` back to 0.
  @inline(__always) mutating func reverse(within span: Int64) {
    ticks = span &- ticks
    rate = -rate
    side = -side
  }

  /// Runs the clock on from a key at the key's steady rate.
  @inline(__always) mutating func advance(from key: RemapKey, _ observer: inout some BoundaryObserver) {
    let input = self
    ticks = key.value(at: ticks)
    if key.speed.numerator == 0 { return hold(at: ticks) }
    if key.speed.numerator < 0 { side = -side }
    rate *= key.speed.isUnit ? Double(key.speed.numerator) : key.speed.value
    guard !key.speed.isUnit, motion != .held else { return }
    if motion == .exact { motion = .scaled }
    if motion == .scaled { slack += 1 / abs(rate) + 1 }
    observer.note(.steady(key), from: input, to: &self)
  }

  /// Records that `ticks` now follows a curve that has `slope` here.
  @inline(__always) mutating func bend(slope: Double) {
    guard motion != .held else { return }
    motion = .varying
    rate *= slope
    side = slope > 0 ? side : slope < 0 ? -side : 0
  }
}
