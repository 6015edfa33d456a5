/// An exact number of frames a second. Frame n is at n / rate, computed from n and never by adding up.
public struct FrameRate: Hashable, Sendable {
  /// The number of frames in `seconds` seconds.
  public let frames: Int64
  /// The number of seconds that `frames` frames take; 1001 for the NTSC rates.
  public let seconds: Int64

  /// 60 frames a second.
  public static var standard: FrameRate { FrameRate(reduced: 60, 1) }

  private init(reduced frames: Int64, _ seconds: Int64) {
    self.frames = frames
    self.seconds = seconds
  }

  /// Creates the rate `frames / seconds`. Both are above zero; `frames` is at most 10^18, `seconds` 10^10, and the
  /// rate 10^12.
  public init(frames: Int64, seconds: Int64 = 1) throws {
    guard (1...1_000_000_000_000_000_000).contains(frames), (1...10_000_000_000).contains(seconds) else {
      throw TimelineError("\(frames)/\(seconds) is not a frame rate; use a rate above 0, such as 60 or 30000/1001")
    }
    guard (frames - 1) / seconds < 1_000_000_000_000 else {
      throw TimelineError("\(frames)/\(seconds) is not a frame rate; use at most 1e12 frames a second")
    }
    var divisor = frames
    var rest = seconds
    while rest != 0 { (divisor, rest) = (rest, divisor % rest) }
    self.init(reduced: frames / divisor, seconds / divisor)
  }

  /// Creates a rate from a number as written: 29.97 is 2997/100.
  public init(framesPerSecond: Double) throws {
    guard framesPerSecond >= 1e-9, var ratio = Ratio(framesPerSecond) else {
      throw TimelineError("\(framesPerSecond.plainText) is not a frame rate; use a number from 1e-9 to 1e12")
    }
    if ratio.denominator > 10_000_000_000 {
      let seconds: Int64 = framesPerSecond < 1e8 ? 10_000_000_000 : 1_000_000
      ratio = Ratio(numerator: Ticks.nearest(framesPerSecond * Double(seconds)), denominator: seconds)
    }
    try self.init(frames: ratio.numerator, seconds: ratio.denominator)
  }

  /// Reads `24` or `30000/1001`, and takes `23.976`, `29.97` and `59.94` for the NTSC fractions.
  package init(parsing text: String) throws {
    let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { String($0).trimmingSpaces }
    if parts.count == 2, let frames = Int64(parts[0]), let seconds = Int64(parts[1]) {
      try self.init(frames: frames, seconds: seconds)
    } else if parts.count == 1, let rate = Double(decimal: parts[0]) {
      switch rate {
      case 23.976: try self.init(frames: 24000, seconds: 1001)
      case 29.97: try self.init(frames: 30000, seconds: 1001)
      case 59.94: try self.init(frames: 60000, seconds: 1001)
      default: try self.init(framesPerSecond: rate)
      }
    } else {
      throw TimelineError("\(text.quoted) is not a frame rate; write one like 60, 29.97 or 30000/1001")
    }
  }

  /// The rate as a number.
  public var framesPerSecond: Double { Double(frames) / Double(seconds) }

  private var ticksPerFrame: Ratio { Ratio(numerator: seconds * AnimationTime.ticksPerSecond, denominator: frames) }

  /// The time of a frame, to the nearest tick; invalid if it is beyond 100 years.
  public func time(ofFrame frame: Int64) -> AnimationTime { AnimationTime(ticks: ticksPerFrame.nearest(times: frame)) }

  /// The first frame whose time is `time` or later.
  public func firstFrame(atOrAfter time: AnimationTime) -> Int64 {
    // Frame times are rounded, so the answer lies among the frames of the tick before.
    let perTick = ticksPerFrame.inverse
    let candidates = perTick.floor(times: time.instant - 1)..<perTick.ceiling(times: time.instant)
    return candidates.bisect { ticksPerFrame.nearest(times: $0) >= time.instant }
  }
}

extension FrameRate: CustomStringConvertible {
  /// The rate as `60` or `30000/1001`, which reads back exactly.
  public var description: String { seconds == 1 ? "\(frames)" : "\(frames)/\(seconds)" }
}
