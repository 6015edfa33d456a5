/// The repeats of one node and the events inside it, pass after pass, in the pass time of the scope around it.
///
/// A *position* counts the node's own ticks from the start of its first pass.
final class LoopStream {
  private(set) var upcoming: NodeEvent?

  private let source: PassEventCache
  /// Tells it from the other streams of its source.
  private let number: Int64
  private let loop: PassEvents.Loop
  private let clock: Clock
  /// Whether the scope around it is run backwards, so that its last pass comes first.
  private let isReversed: Bool
  private let positions: ClosedRange<Int64>
  private let passes: ClosedRange<Int64>
  /// How many passes have been begun.
  private var step: Int64 = 0
  private let from: Int64
  private let includesPast: Bool
  /// The events inside the current pass, and the position at which that begins.
  private var inner: PassStream?
  private var innerOrigin: Int64 = 0
  /// The pass that is about to be read, and its first step to report. Kept here, it takes no room in the recursion.
  private var nextCourse: (PassClock, first: Int64)?
  private var passesWithoutEvents = 0

  init(_ source: PassEventCache, _ loop: PassEvents.Loop, isReversed: Bool, from: Int64, includesPast: Bool) {
    let node = source.schedule.resolution.nodes[loop.node]
    let clock = source.schedule.resolution.store.clocks[loop.clock]
    self.source = source
    number = source.loopsOpened
    source.loopsOpened += 1
    self.loop = loop
    self.clock = clock
    self.isReversed = isReversed
    self.from = from
    self.includesPast = includesPast
    let final =
      clock.activeEnd == Ticks.never
      ? Ticks.far : Ticks.add(Ticks.multiply(clock.cycle, by: clock.last.pass), min(clock.last.time, clock.period))
    func position(at time: Int64) -> Int64 {
      let time = source.schedule.resolution.store.clocks.frameTime(of: isReversed ? -time : time, in: node.frame)
      if time >= clock.activeEnd { return max(min(final, Ticks.far), clock.lead) }
      return Ticks.add(clock.speed.floor(times: max(time - clock.start, 0)), clock.lead)
    }
    let ends = (position(at: loop.from), position(at: loop.until))
    positions = min(ends.0, ends.1)...max(ends.0, ends.1)
    let first = clock.cycle == 0 ? 0 : positions.lowerBound / clock.cycle
    let last =
      clock.cycle == 0
      ? 0 : (positions.upperBound - (clock.period > 0 && (isReversed || !loop.restsAtExit) ? 1 : 0)) / clock.cycle
    passes = first...max(first, last)
    if clock.playsNothing || clock.rests {
      step = stepCount
    } else if from > loop.from {
      step = (0..<stepCount - (loop.restsAtExit ? 1 : 0)).bisect { time(at: stretch(ofStep: $0).leave) >= from }
      if includesPast, source.schedule.hasEventsInside(loop.node) {
        step = latestWholePass(upTo: min(step, stepCount - 1))
      }
    }
  }

  deinit { source.mutedLoops.remove(number) }

  /// The step itself if its pass is whole and over by `from`, or else the one before.
  private func latestWholePass(upTo step: Int64) -> Int64 {
    let stretch = stretch(ofStep: step)
    return abs(stretch.leave - stretch.enter) == clock.period && time(at: stretch.leave) < from
      ? step : max(step - 1, 0)
  }

  private var stepCount: Int64 { passes.upperBound - passes.lowerBound + 1 }

  /// Finds the next event, or the first. This recurses through nested loops, so the work is left to functions that do not.
  func advance() {
    while true {
      if let stream = inner, let event = stream.upcoming {
        stream.advance()
        return report(inner: event, of: stream)
      }
      inner = nil
      guard beginNextPass() else { return }
      if let (course, first) = nextCourse.take() {
        inner = PassStream(source, clock: course, from: first, includesPast: includesPast)
      }
      if upcoming != nil { return }
    }
  }

  @inline(never) private func report(inner event: NodeEvent, of stream: PassStream) {
    passesWithoutEvents = 0
    upcoming = event.moved(to: time(atStep: event.time, of: stream.clock))
    if step < stepCount { upcoming?.isInLastPass = false }
  }

  /// Makes the pass's repeat the upcoming event, if it has one, and sets `nextCourse`. `false` if no pass is left.
  @inline(never) private func beginNextPass() -> Bool {
    upcoming = nil
    // Passes are alike but for their direction, so once a whole pair has had no events only the last can differ.
    if passesWithoutEvents > 3 { step = max(step, stepCount - 1) }
    guard step < stepCount else { return false }
    let stretch = stretch(ofStep: step)
    let start = time(at: stretch.enter)
    let isBeforeEnd = start < loop.end || (start == loop.end && (clock.period == 0 || loop.end == loop.until))
    let repeats = step > 0 && start >= from && (start > loop.start || loop.start == loop.from) && isBeforeEnd
    nextCourse = course(through: stretch, isLast: step == stepCount - 1)
    step += 1
    passesWithoutEvents += 1
    if repeats, source.schedule.isNamed(loop.node), !source.mutedLoops.contains(number) {
      passesWithoutEvents = 0
      upcoming = NodeEvent(time: start, node: loop.node, kind: .again, repeater: number)
    }
    return true
  }

  /// The pass of a step, where that begins, and the positions at which the clock enters and leaves it.
  private func stretch(ofStep step: Int64) -> (pass: Int64, origin: Int64, enter: Int64, leave: Int64) {
    let pass = isReversed ? passes.upperBound - step : passes.lowerBound + step
    let origin = Ticks.multiply(clock.cycle, by: pass)
    let (low, high) = (max(positions.lowerBound, origin), min(positions.upperBound, Ticks.add(origin, clock.period)))
    return isReversed ? (pass, origin, high, low) : (pass, origin, low, high)
  }

  private func course(through stretch: (pass: Int64, origin: Int64, enter: Int64, leave: Int64), isLast: Bool) -> (
    PassClock, first: Int64
  )? {
    let distance = isReversed ? stretch.enter - stretch.leave : stretch.leave - stretch.enter
    // Between two passes, the one before has ended.
    let restsInside = isReversed ? distance >= 0 : stretch.leave - stretch.origin < clock.period
    let restsAtExit = loop.restsAtExit && isLast && clock.period > 0 && restsInside
    guard source.schedule.hasEventsInside(loop.node), clock.period > 0 ? distance > 0 || restsAtExit : distance == 0
    else {
      return nil
    }
    let course = PassClock(
      source.schedule.resolution, clock: loop.clock, pass: stretch.pass, enter: stretch.enter - stretch.origin,
      leave: stretch.leave - stretch.origin, isReversed: isReversed, restsAtExit: restsAtExit)
    innerOrigin = stretch.origin
    guard from > time(at: stretch.enter) else { return (course, 0) }
    return (course, (0..<course.lastStep + 1).bisect { time(atStep: $0, of: course) >= from })
  }

  private func time(atStep step: Int64, of course: PassClock) -> Int64 {
    step > course.length ? loop.until + 1 : time(at: Ticks.add(innerOrigin, course.tick(atStep: step)))
  }

  private func time(at position: Int64) -> Int64 {
    let time = source.schedule.resolution.store.clocks.scopeTime(of: position - clock.lead, in: loop.clock)
    return min(max(isReversed ? -time : time, loop.from), loop.until)
  }
}
