/// How the clock inside a group moves during one pass, and so when it first reaches each inner event.
///
/// It asks the same `shape` as values do, so an event falls on the first tick at which the values have got there.
struct PassClock {
  /// What the inner clock covers.
  private(set) var pass: Pass

  private let source: PassEventCache
  private let clock: Int32
  private let iteration: Int64
  /// The tick of the pass at which the outer clock enters it, and which way that then goes.
  private let enter: Int64
  private let heading: Int64
  private let isInstant: Bool
  /// For a warped or remapped clock: ticks after `enter` between which it is monotone, and the furthest it has got by each.
  private var turns: [(step: Int64, furthest: Int64)] = []

  init(
    _ source: PassEventCache, clock index: Int32, pass iteration: Int64, enter: Int64, leave: Int64, isReversed: Bool
  ) {
    let clock = source.schedule.resolution.store.clocks[Int(index)]
    (self.source, self.clock, self.iteration, self.enter) = (source, index, iteration, enter)
    (heading, isInstant) = (isReversed ? -1 : 1, clock.period == 0)
    let span = min(clock.span, Ticks.far)
    let isBackwards = clock.isReversed(pass: iteration) != isReversed
    pass = Pass(
      scope: clock.node, isReversed: isBackwards, entry: isBackwards ? -span : 0, exit: isBackwards ? 0 : span)
    if isInstant {
      if !clock.remap.isEmpty {
        pass = Pass(scope: clock.node, isReversed: false, entry: 0, exit: innerTime(atTick: span))
      }
      pass.exit = max(pass.exit, pass.entry)
      return
    }
    if !clock.remap.isEmpty { pass.isReversed = innerTime(atTick: leave) < innerTime(atTick: enter) }
    let length = abs(leave - enter)
    let entersAtEdge = clock.remap.isEmpty && enter == (isReversed ? span : 0)
    if !entersAtEdge { pass.entry = passTime(atStep: 0) }
    guard clock.warp >= 0 || !clock.remap.isEmpty else {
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
    let piece = Int(Ticks.first(in: 0..<Int64(turns.count - 1)) { turns[Int($0)].furthest >= time })
    guard piece > 0 else { return enter }
    let (low, high) = (turns[piece - 1].step, turns[piece].step)
    let step = Ticks.first(in: low..<high) { passTime(atStep: $0) >= time }
    // A curve that comes to rest rounds to its last tick well before it truly arrives.
    let isCreeping = time == turns[piece].furthest && step - low > 1000 && passTime(atStep: step - 1000) >= time - 1
    return enter + heading * (isCreeping ? high : step)
  }

  private func passTime(atStep step: Int64) -> Int64 {
    let time = innerTime(atTick: enter + heading * step)
    return pass.isReversed ? -time : time
  }

  private func innerTime(atTick tick: Int64) -> Int64 {
    var (moment, horizon) = (ClockReading(ticks: tick, pace: .held), Validity())
    source.schedule.resolution.store.shape(&moment, in: iteration, of: clock, &horizon)
    return moment.ticks
  }

  private func turningTicks(of clock: Clock) -> [Int64] {
    func turningPoints(_ easing: Int32) -> [Double] {
      easing < 0 ? [] : source.schedule.resolution.store.easings[Int(easing)].turningPoints
    }
    var ticks = turningPoints(clock.warp).map { Ticks.part($0, of: clock.span) }
    for index in clock.remap {
      let key = source.schedule.resolution.store.remapKeys[Int(index)]
      ticks +=
        [key.time - 1, key.time]
        + turningPoints(key.easing).map { key.time + Ticks.part($0, of: key.speed.denominator) }
    }
    return clock.isReversed(pass: iteration) ? ticks.map { clock.span - $0 } : ticks
  }
}
