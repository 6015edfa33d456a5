/// An instant or a length of time, counted in whole ticks so that sums and frame boundaries are exact.
///
/// A literal is seconds. Nothing here traps: a time that is not a number or is beyond 100 years becomes invalid,
/// stays invalid through arithmetic, and is reported when the clip that holds it is compiled or played.
public struct AnimationTime: Hashable, Sendable {
  /// The number of ticks in a second. Every common frame rate divides it.
  @inlinable public static var ticksPerSecond: Int64 { 705_600_000 }

  /// The time in ticks: `Int64.max` when infinite and `Int64.min` when invalid.
  public let ticks: Int64

  /// 100 years. Four such times can be added without overflow.
  package static var limit: Int64 { 3_155_760_000 * ticksPerSecond }
  package static var invalid: AnimationTime { AnimationTime(unchecked: .min) }

  package init(unchecked ticks: Int64) { self.ticks = ticks }

  /// Creates a time from a number of ticks.
  public init(ticks: Int64) {
    self.ticks = ticks == .max || ticks.magnitude <= Self.limit ? ticks : .min
  }

  /// Creates the time nearest to a number of seconds.
  public init(seconds: Double) {
    guard abs(seconds) < 4e9 else {
      self.init(unchecked: seconds == .infinity ? .max : .min)
      return
    }
    // Whole seconds are scaled as integers: a Double cannot count the ticks of more than 147 days.
    let whole = Int64(seconds)
    let rest = (seconds - Double(whole)) * Double(Self.ticksPerSecond)
    self.init(ticks: whole * Self.ticksPerSecond + Int64(rest + (rest < 0 ? -0.5 : 0.5)))
  }

  /// The end of something that never ends.
  public static var infinity: AnimationTime { AnimationTime(unchecked: .max) }

  /// The time nearest to a number of seconds.
  public static func seconds(_ seconds: Double) -> AnimationTime { AnimationTime(seconds: seconds) }

  /// The time nearest to a number of milliseconds.
  public static func milliseconds(_ milliseconds: Double) -> AnimationTime { .seconds(milliseconds / 1000) }

  /// The time in seconds; not a number when the time is invalid.
  public var seconds: Double {
    guard isFinite else { return ticks == .max ? .infinity : .nan }
    if ticks.magnitude < 1 << 53 { return Double(ticks) / Double(Self.ticksPerSecond) }
    let (whole, rest) = ticks.quotientAndRemainder(dividingBy: Self.ticksPerSecond)
    return Double(whole) + Double(rest) / Double(Self.ticksPerSecond)
  }

  /// Whether the time is neither infinite nor invalid.
  public var isFinite: Bool { ticks != .max && ticks != .min }

  /// The instant to evaluate for this time: infinity reads as the limit, and an invalid time as zero.
  package var instant: Int64 { ticks == .min ? 0 : min(ticks, Self.limit) }
}

extension AnimationTime: Comparable, AdditiveArithmetic {
  /// No time at all, or the start of a timeline.
  public static var zero: AnimationTime { AnimationTime(unchecked: 0) }

  /// Whether the first time is earlier.
  public static func < (left: Self, right: Self) -> Bool { left.ticks < right.ticks }

  /// The exact sum.
  public static func + (left: Self, right: Self) -> Self {
    guard left.isFinite, right.isFinite else { return min(left, right) == .invalid ? .invalid : .infinity }
    return Self(ticks: left.ticks + right.ticks)
  }

  /// The exact difference.
  public static func - (left: Self, right: Self) -> Self { left + -right }

  /// The same length of time, backwards.
  public static prefix func - (time: Self) -> Self { time.isFinite ? Self(unchecked: -time.ticks) : .invalid }

  /// The exact multiple.
  public static func * (time: Self, count: Int) -> Self {
    guard time.isFinite else { return count > 0 ? time : .invalid }
    let (product, overflow) = time.ticks.multipliedReportingOverflow(by: Int64(count))
    return overflow || product == .max ? .invalid : Self(ticks: product)
  }
}

extension AnimationTime: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral {
  /// Creates a time from seconds.
  public init(floatLiteral seconds: Double) { self.init(seconds: seconds) }

  /// Creates a time from whole seconds.
  public init(integerLiteral seconds: Int64) { self.init(seconds: Double(seconds)) }
}
