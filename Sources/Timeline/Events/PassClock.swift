/// How the clock inside a group moves during one pass, and so when it first reaches each inner event.
///
/// It asks the same `shape` as values do, so an event falls on the first tick at which the values have got there.
struct PassClock {
  /// What the inner clock covers.
  private(set) var pass: Pass

  private let source: PassEventCache
  private let clock: ID<Clock>
  private let iteration: Int64
  /// The tick of the pass at which the outer clock enters it, and which way that then goes.
  private let enter: Int64
  private let heading: Int64
  private let isInstant: Bool
  /// For a warped or remapped clock: ticks after `enter` between which it is monotone, and the furthest it has got by each.
  private var turns: [(step: Int64, furthest: Int64)] = []

  init(
    _ source: PassEventCache, clock id: ID<Clock>, pass iteration: Int64, enter: Int64, leave: Int64, isReversed: Bool
  ) {
    let clock = source.schedule.resolution.store.clocks[id]
    let scope = source.schedule.resolution.clockOwners[id.index]
    self.source = source
    self.clock = id
    self.iteration = iteration
    self.enter = enter
    heading = isReversed ? -1 : 1
    isInstant = clock.period == 0
    let span = min(clock.span, Ticks.far)
    let isBackwards = clock.isReversed(pass: iteration) != isReversed
    pass = Pass(
      scope: scope, isReversed: isBackwards, entry: isBackwards ? -span : 0, exit: isBackwards ? 0 : span)
    if isInstant {
      if !clock.remap.isEmpty {
        pass = Pass(scope: scope, isReversed: false, entry: 0, exit: innerTime(atTick: span))
      }
      pass.exit = max(pass.exit, pass.entry)
      return
    }
    if !clock.remap.isEmpty { pass.isReversed = innerTime(atTick: leave) < innerTime(atTick: enter) }
    let length = abs(leave - enter)
    let entersAtEdge = clock.remap.isEmpty && enter == (isReversed ? span : 0)
    if !entersAtEdge { pass.entry = passTime(atStep: 0) }
    guard clock.hasCurve else {
      pass.exit = passTime(atStep: length)
      return
    }
    let steps = turningTicks(of: clock).map { ($0 - enter) * heading }.filter { $0 > 0 && $0 < length }
    for step in [0] + steps.sorted() + [length] {
      turns.append((step, max(passTime(atStep: step), turns.last?.furthest ?? pass.entry)))
    }
    pass.exit = turns[turns.count - 1].furthest
  }

  /// The tick of the outer pass at which the inner clock first reaches a pass time.
  func passTicks(reaching time: Int64) -> Int64 {
    if isInstant { return 0 }
    if turns.isEmpty { return enter + heading * (time - pass.entry) }
    let piece = (0..<turns.count - 1).bisect { turns[$0].furthest >= time }
    guard piece > 0 else { return enter }
    let (low, high) = (turns[piece - 1].step, turns[piece].step)
    let step = (low..<high).bisect { passTime(atStep: $0) >= time }
    // A curve that comes to rest rounds to its last tick well before it truly arrives.
    let isCreeping = time == turns[piece].furthest && step - low > 1000 && passTime(atStep: step - 1000) >= time - 1
    return enter + heading * (isCreeping ? high : step)
  }

  private func passTime(atStep step: Int64) -> Int64 {
    let time = innerTime(atTick: enter + heading * step)
    return pass.isReversed ? -time : time
  }

  private func innerTime(atTick tick: Int64) -> Int64 {
    var (reading, ignored) = (ClockReading(ticks: tick, motion: .held), IgnoredBoundaries())
    source.schedule.resolution.store.clocks.shape(&reading, in: iteration, of: clock, &ignored)
    return reading.ticks
  }

  private func turningTicks(of clock: Clock) -> [Int64] {
    let clocks = source.schedule.resolution.store.clocks
    func turningPoints(_ easing: ID<EasingCurve>?) -> [Double] { easing.map { clocks.easings[$0].turningPoints } ?? [] }
    var ticks = turningPoints(clock.warp).map { Ticks.part($0, of: clock.span) }
    for key in clocks.remapKeys(of: clock) {
      ticks +=
        [key.time - 1, key.time]
        + turningPoints(key.easing).map { key.time + Ticks.part($0, of: key.speed.denominator) }
    }
    return clock.isReversed(pass: iteration) ? ticks.map { clock.span - $0 } : ticks
  }
}
