/// Hears of the *boundaries* around an evaluation's time: the instants, before and after it, at which another animation,
/// iteration, phase or segment would be chosen. A cache learns from them how long its result stays valid.
protocol BoundaryObserver {
  /// Whether it follows scaled, warped and remapped clocks itself, and so needs no boundaries from inside a remap.
  static var followsClocks: Bool { get }

  /// A choice changes when the clock of `reading` goes from below `boundary` to it, or back.
  mutating func note(_ boundary: Int64, at reading: ClockReading)
  /// A running clock has been scaled, warped or remapped. Shifts and reversals are not reported.
  mutating func note(_ map: TimeMap, from input: ClockReading, to reading: inout ClockReading)
}

extension BoundaryObserver {
  @inline(__always) static var followsClocks: Bool { false }

  @inline(__always) mutating func note(_ map: TimeMap, from input: ClockReading, to reading: inout ClockReading) {}
}

/// A function from one clock's ticks to another's that is not tick for tick.
enum TimeMap: Hashable {
  case steady(RemapKey)
  /// A clock's warp or remap.
  case curve(ID<Clock>, takesLowerStep: Bool, rises: Bool)

  /// Whether it goes forwards as its input does. Rounding may still take a curve back by a few ticks.
  var rises: Bool {
    switch self {
    case .steady(let key): key.speed.numerator > 0
    case .curve(_, _, let rises): rises
    }
  }
}

/// For an evaluation that wants only the value.
struct IgnoredBoundaries: BoundaryObserver {
  @inline(__always) func note(_ boundary: Int64, at reading: ClockReading) {}
}

/// How long an evaluation's choices stay the same, as the root's time goes forward.
package struct Validity: BoundaryObserver {
  /// Root ticks, at least 1.
  package private(set) var ticks = Ticks.never
  /// A warped clock was met, so choices inside it may change at any time.
  package private(set) var isVarying = false

  package init() {}

  /// The root time at which the choices made at `time` may change; never if that is past the limit.
  package func expiry(after time: Int64) -> Int64 { ticks > AnimationTime.limit ? Ticks.never : time + ticks }

  /// Shortens it to the time for which another evaluation is valid too.
  package mutating func limit(to other: Validity) {
    ticks = min(ticks, other.ticks)
    isVarying = isVarying || other.isVarying
  }

  @inline(__always) mutating func note(_ boundary: Int64, at reading: ClockReading) {
    guard reading.motion == .exact || reading.motion == .scaled, boundary != Ticks.never else { return }
    let distance = reading.rate > 0 ? boundary &- reading.ticks : reading.ticks &- boundary &+ 1
    guard distance > 0 else { return }
    ticks = min(ticks, reading.motion == .exact ? distance : Self.rootTicks(distance, at: reading))
  }

  @inline(__always) mutating func note(_ map: TimeMap, from input: ClockReading, to reading: inout ClockReading) {
    if reading.motion == .varying { isVarying = true }
  }

  /// Never more than the true distance. Out of line, so that the usual case is small enough to inline.
  @inline(never) private static func rootTicks(_ distance: Int64, at reading: ClockReading) -> Int64 {
    max(Ticks.nearest(Double(distance) / abs(reading.rate) * 0.999 - reading.slack), 1)
  }
}

/// How far a clock can go, either way, before a choice changes. Readings must run tick for tick with that clock.
struct ValidTickRange: BoundaryObserver {
  /// The ticks forwards, and backwards, to the first instant with another choice; each at least 1, or never.
  private(set) var ahead = Ticks.never
  private(set) var behind = Ticks.never

  static var oneTick: ValidTickRange { ValidTickRange(ahead: 1, behind: 1) }

  /// When a clock that goes forwards from `time` leaves the range; never if that is past the limit.
  @inline(__always) func expiry(after time: Int64) -> Int64 {
    ahead > AnimationTime.limit ? Ticks.never : time &+ ahead
  }

  @inline(__always) mutating func note(_ boundary: Int64, at reading: ClockReading) {
    guard reading.motion != .held, boundary != Ticks.never else { return }
    let isAbove = boundary > reading.ticks
    let distance = isAbove ? boundary &- reading.ticks : reading.ticks &- boundary &+ 1
    if isAbove == (reading.rate > 0) { ahead = min(ahead, distance) } else { behind = min(behind, distance) }
  }
}
