import Timeline

/// The part of a timeline that a Lottie file plays, from its frame 0.
struct LottieFrames {
  /// A period of several loops together may take this many seconds, or as long as the longest of them.
  private static var longestCommonPeriod: Double { 60 }

  private(set) var rate: FrameRate
  private(set) var window: Range<Int64>
  /// Whether the file stops on the window's end. Otherwise it is a loop, and its end is its next start.
  private(set) var showsEnd = true
  /// Says what was chosen for an endless timeline.
  private(set) var note: String?

  /// With no `end`, it reaches the timeline's or, if that is endless, is one period of what goes on for ever.
  init(of curves: ObjectCurves, from start: AnimationTime, to end: AnimationTime?, rate: FrameRate) throws {
    let duration = curves.sampler.duration
    self.rate = rate
    window = start.instant..<max(start, end ?? (duration.isFinite ? duration : start)).instant
    guard !duration.isFinite else { return }
    guard end == nil else {
      showsEnd = false
      return
    }
    let (steadyFrom, periods) = try Self.steadyState(of: curves)
    guard let period = try Self.commonPeriod(of: periods) else {
      window = start.instant..<max(start.instant, steadyFrom)
      return
    }
    // A whole number of periods in, frame 0 has the phase of the timeline's own time 0.
    let aligned = Ticks.nearest((Double(steadyFrom) / period - 1e-9).rounded(.up) * period)
    let first = start.instant >= steadyFrom ? start.instant : aligned
    let length = try fitWholeFrames(to: period)
    window = first..<Ticks.add(first, Ticks.nearest(length))
    showsEnd = false
    note =
      "the scene never ends, so the file is a seamless loop of \(AnimationTime(ticks: Ticks.nearest(length)))"
      + (self.rate == rate ? "" : ", at \(self.rate.framesPerSecond.decimalText(places: 4)) frames a second")
      + (first == start.instant
        ? "" : "; export what comes before it with --to \(AnimationTime(ticks: first).seconds.decimalText())")
  }

  func frame(of time: Int64) -> Double {
    let frame = Double(time - window.lowerBound) / Ticks.perSecond * rate.framesPerSecond
    // Downwards, so that a jump has happened at its own instant.
    return abs(frame - frame.rounded()) < 1e-6 ? frame.rounded() : (frame - 4.99e-8).rounded(decimals: 7)
  }

  /// The file's `op`. Players stop on the frame before it.
  var outPoint: Double { max(frame(of: window.upperBound).rounded(.up) + (showsEnd ? 1 : 0), 1) }

  /// lottie-web loops over whole frames. Returns the ticks of a few periods that make whole frames, or else moves the
  /// rate a little so that one does.
  private mutating func fitWholeFrames(to period: Double) throws -> Double {
    let frames = period / Ticks.perSecond * rate.framesPerSecond
    for count in stride(from: 1.0, through: 10, by: 1)
    where count == 1 || count * period <= Self.longestCommonPeriod * Ticks.perSecond {
      if count * frames > 0.5, abs((count * frames).remainder(dividingBy: 1)) < 1e-6 { return count * period }
    }
    rate = try FrameRate(framesPerSecond: max(frames.rounded(), 1) * Ticks.perSecond / period)
    return period
  }

  /// The time from which every key of every object rests or repeats itself, and the periods in ticks.
  private static func steadyState(of curves: ObjectCurves) throws -> (from: Int64, periods: Set<Double>) {
    let loose = Set(curves.loose)
    var from: Int64 = 0
    var periods: Set<Double> = []
    for (index, property) in curves.sampler.properties.enumerated() where !loose.contains(index) {
      let curve = PropertyCurve(
        sampler: curves.sampler, name: property.name, inputs: [(index, [0])], kind: .numbers, budget: curves.budget)
      guard let last = try curve.sections(until: Ticks.never).last else { continue }
      if let loop = last.loop {
        from = max(from, last.start)
        periods.insert(loop.period * (loop.alternates ? 2 : 1))
      } else {
        from = max(from, try curve.intervals(in: last.start..<AnimationTime.limit).last?.start ?? last.start)
      }
    }
    return (from, periods)
  }

  /// Nil if nothing repeats.
  private static func commonPeriod(of periods: Set<Double>) throws -> Double? {
    guard let longest = periods.max() else { return nil }
    let most = min(max(longestCommonPeriod * Ticks.perSecond / longest, 1), 10_000)
    let common = stride(from: 1.0, through: most, by: 1).lazy.map { $0 * longest }.first { length in
      periods.allSatisfy { abs(length.remainder(dividingBy: $0)) < Double(PropertyCurve.instant) }
    }
    if let common { return common }
    let listed = periods.sorted().prefix(6).map { ($0 / Ticks.perSecond).decimalText(places: 6) + " s" }
    throw TimelineError(
      "the scene never ends, and no period of its loops (\(listed.joined(separator: ", "))) together is short enough: "
        + "the limit is 60 s; give them lengths that fit each other, or cut it with --to")
  }
}
