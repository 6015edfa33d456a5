/// How the clock inside a group moves during one pass, and so when it first reaches each inner event.
///
/// It asks the same `shape` as values do, so an event falls on the first tick at which the values have got there.
/// A *step* counts the ticks since the outer clock entered the pass. It is a class to keep the frames of nested streams
/// small.
final class PassClock {
  /// What the inner clock covers on one side of where it enters.
  struct Sweep {
    var pass: Pass
    /// For a warped or remapped clock: steps between which it is monotone, with the furthest pass time that it has got
    /// to by each, and the least that it reads from there on.
    fileprivate var turns: [(step: Int64, furthest: Int64, leastToCome: Int64)] = []
  }

  /// Two if the clock goes both ways from where it enters.
  private(set) var sweeps: [Sweep] = []
  /// Whether it goes over any time twice.
  private(set) var turnsBack = false
  /// In steps.
  let length: Int64

  private let clocks: ClockTree
  private let clock: ID<Clock>
  private let iteration: Int64
  /// The tick of the pass at which the outer clock enters it, and which way that then goes.
  private let enter: Int64
  private let heading: Int64
  private let isInstant: Bool
  /// The outer clock comes to rest where it leaves.
  private let restsAtExit: Bool

  init(
    _ resolution: Resolution, clock id: ID<Clock>, pass iteration: Int64, enter: Int64, leave: Int64, isReversed: Bool,
    restsAtExit: Bool = false
  ) {
    let (clock, scope) = (resolution.store.clocks[id], resolution.clockOwners[id.index])
    clocks = resolution.store.clocks
    self.clock = id
    self.iteration = iteration
    self.enter = enter
    self.restsAtExit = restsAtExit
    heading = isReversed ? -1 : 1
    isInstant = clock.period == 0
    length = isInstant ? 0 : abs(leave - enter)
    let (span, isRemapped) = (min(clock.span, Ticks.far), !clock.remap.isEmpty)
    let isBackwards = !isRemapped && clock.isReversed(pass: iteration) != isReversed
    // A warp that starts with a jump has still passed what it jumps over.
    let entersAtEdge = !isRemapped && (isInstant || enter == (isReversed ? span : 0))
    let entry = entersAtEdge ? (isBackwards ? span : 0) : isInstant ? 0 : innerTime(atTick: enter)
    guard clock.hasCurve, !isInstant else {
      let exit = !isInstant ? innerTime(atTick: leave) : isRemapped ? max(innerTime(atTick: span), 0) : span - entry
      let sign: Int64 = isBackwards ? -1 : 1
      sweeps = [
        Sweep(
          pass: Pass(
            scope: scope, isReversed: isBackwards, entry: sign * entry, exit: sign * exit, restsAtExit: restsAtExit))
      ]
      return
    }
    let course = [(step: Int64(0), time: entry)] + turningPoints(of: clock)
    let (rises, falls) = (course.contains { $0.time > entry }, course.contains { $0.time < entry })
    let changes = zip(course, course.dropFirst()).map { ($1.time - $0.time).signum() }
    turnsBack = changes.contains(1) && changes.contains(-1)
    for isBack in rises == falls ? (rises ? [false, true] : [isBackwards]) : [falls] {
      sweeps.append(sweep(along: course, in: scope, isReversed: isBack))
    }
  }

  /// The tick of the outer pass at a step.
  func tick(atStep step: Int64) -> Int64 { enter + heading * min(step, length) }

  /// The step at which the pass is over: one past its length if the outer clock restsAtExit.
  var lastStep: Int64 { restsAtExit ? length + 1 : length }

  /// The step at which the inner clock first reaches a pass time.
  func step(reaching time: Int64, in sweep: Sweep) -> Int64 {
    if time > sweep.pass.exit { return lastStep }
    if sweep.turns.isEmpty { return isInstant ? 0 : time - sweep.pass.entry }
    let piece = sweep.piece(reaching: time)
    guard piece > 0 else { return 0 }
    func passTime(atStep step: Int64) -> Int64 {
      innerTime(atTick: tick(atStep: step)) * (sweep.pass.isReversed ? -1 : 1)
    }
    let (low, high) = (sweep.turns[piece - 1].step, sweep.turns[piece].step)
    let step = (low..<high).bisect { passTime(atStep: $0) >= time }
    // A curve that comes to rest rounds to its last tick well before it truly arrives.
    let arrivesByRounding =
      time == sweep.turns[piece].furthest && step - low > 1000 && passTime(atStep: step - 1000) >= time - 1
    return arrivesByRounding ? high : step
  }

  private func sweep(along course: [(step: Int64, time: Int64)], in scope: ID<Node>, isReversed: Bool) -> Sweep {
    let times = course.map { isReversed ? -$0.time : $0.time }
    var sweep = Sweep(pass: Pass(scope: scope, isReversed: isReversed, entry: times[0], exit: times[0]))
    for (point, time) in zip(course, times) {
      sweep.pass.exit = max(sweep.pass.exit, time)
      sweep.turns.append((point.step, sweep.pass.exit, time))
    }
    for index in times.indices.dropLast().reversed() {
      sweep.turns[index].leastToCome = min(times[index], sweep.turns[index + 1].leastToCome)
    }
    sweep.pass.restsAtExit = step(reaching: sweep.pass.exit, in: sweep) < lastStep
    return sweep
  }

  private func innerTime(atTick tick: Int64, side: Int8 = 0) -> Int64 {
    var reading = ClockReading(ticks: tick, side: side, motion: .held)
    var ignored = IgnoredBoundaries()
    clocks.shape(&reading, in: iteration, of: clock, &ignored)
    return reading.ticks
  }

  /// What the inner clock reads wherever it may turn or jump, in order. At a jump, both ends count as reached.
  private func turningPoints(of clock: Clock) -> [(step: Int64, time: Int64)] {
    func turningPoints(_ easing: ID<EasingCurve>?) -> [Double] { easing.map { clocks.easings[$0].turningPoints } ?? [] }
    var ticks = turningPoints(clock.warp).map { Ticks.part($0, of: clock.span) }
    for key in clocks.remapKeys(of: clock) {
      ticks += [key.time] + turningPoints(key.easing).map { key.time + Ticks.part($0, of: key.speed.denominator) }
    }
    if clock.isReversed(pass: iteration) { ticks = ticks.map { clock.span - $0 } }
    var steps: Set<Int64> = [0, length]
    for tick in ticks {
      let step: Int64 = (tick - enter) * heading
      if step > 0, step < length { steps.insert(step) }
    }
    return steps.sorted().flatMap { step in
      ((step > 0 ? -1 : 0)...(step < length ? 1 : 0)).map {
        (step, innerTime(atTick: tick(atStep: step), side: Int8($0 * heading)))
      }
    }
  }
}

extension PassClock.Sweep {
  /// Whether the clock goes back over a pass time after it has reached it.
  func returns(over time: Int64) -> Bool { turns[piece(reaching: time)].leastToCome < time }

  fileprivate func piece(reaching time: Int64) -> Int { (0..<turns.count - 1).bisect { turns[$0].furthest >= time } }
}
