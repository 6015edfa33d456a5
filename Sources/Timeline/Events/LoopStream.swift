/// The repeats of one node and the events inside it, pass after pass, in the pass time of the scope around it.
///
/// A *position* counts the node's own ticks from the start of its first pass.
final class LoopStream {
  private(set) var upcoming: NodeEvent?

  private let source: PassEventCache
  private let loop: PassEvents.Loop
  private let clock: Clock
  /// Whether the scope around it is run backwards, so that its last pass comes first.
  private let isReversed: Bool
  private let positions: ClosedRange<Int64>
  private let passes: ClosedRange<Int64>
  /// How many passes have been begun.
  private var step: Int64 = 0
  private var from: Int64
  private var inner: (course: PassClock, origin: Int64)?
  private var innerStream: ScopeStream?
  private var silentPasses = 0

  init(_ source: PassEventCache, _ loop: PassEvents.Loop, isReversed: Bool, from: Int64) {
    let node = source.schedule.resolution.nodes[loop.node]
    let clock = source.schedule.resolution.store.clocks[loop.clock]
    self.source = source
    self.loop = loop
    self.clock = clock
    self.isReversed = isReversed
    self.from = from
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
    let last = clock.cycle == 0 ? 0 : (positions.upperBound - (clock.period > 0 ? 1 : 0)) / clock.cycle
    passes = first...max(first, last)
    if clock.playsNothing || clock.rests {
      step = stepCount
    } else if from > loop.from {
      step = (0..<stepCount).bisect { time(at: stretch(ofStep: $0).leave) >= from }
    }
  }

  private var stepCount: Int64 { passes.upperBound - passes.lowerBound + 1 }

  /// Finds the next event, or the first. This recurses through nested loops, so the work is left to functions that do not.
  func advance() {
    while true {
      if let stream = innerStream, let event = stream.upcoming {
        stream.advance()
        return report(inner: event)
      }
      innerStream = nil
      guard let entry = beginNextPass() else { return }
      if let pass = entry.pass, !source.emptyPasses.contains(pass) {
        innerStream = ScopeStream(source, pass: pass, from: entry.from)
        if entry.from == .min, innerStream?.upcoming == nil { source.emptyPasses.insert(pass) }
      }
      if upcoming != nil { return }
    }
  }

  @inline(never) private func report(inner event: NodeEvent) {
    guard let inner else { return }
    silentPasses = 0
    let position = Ticks.add(inner.origin, inner.course.passTicks(reaching: event.time))
    upcoming = NodeEvent(time: time(at: position), node: event.node, kind: event.kind)
  }

  /// Makes the pass's repeat the upcoming event, if it has one. Returns where to read the events inside it, or `nil`
  /// if no pass is left.
  @inline(never) private func beginNextPass() -> (pass: Pass?, from: Int64)? {
    upcoming = nil
    // Passes are alike but for their direction, so once a whole pair is silent only the last can differ.
    if silentPasses > 3 { step = max(step, stepCount - 1) }
    guard step < stepCount else { return nil }
    let stretch = stretch(ofStep: step)
    let start = time(at: stretch.enter)
    let repeats = step > 0 && start >= from && (start < loop.end || loop.end == loop.until)
    let entry = begin(stretch)
    step += 1
    from = .min
    silentPasses += 1
    if repeats, source.schedule.isNamed(loop.node) {
      silentPasses = 0
      upcoming = NodeEvent(time: start, node: loop.node, kind: .again)
    }
    return entry
  }

  /// The pass of a step, where that begins, and the positions at which the clock enters and leaves it.
  private func stretch(ofStep step: Int64) -> (pass: Int64, origin: Int64, enter: Int64, leave: Int64) {
    let pass = isReversed ? passes.upperBound - step : passes.lowerBound + step
    let origin = Ticks.multiply(clock.cycle, by: pass)
    let (low, high) = (max(positions.lowerBound, origin), min(positions.upperBound, Ticks.add(origin, clock.period)))
    return isReversed ? (pass, origin, high, low) : (pass, origin, low, high)
  }

  private func begin(_ stretch: (pass: Int64, origin: Int64, enter: Int64, leave: Int64)) -> (Pass?, Int64) {
    let distance = isReversed ? stretch.enter - stretch.leave : stretch.leave - stretch.enter
    guard source.schedule.hasEventsInside(loop.node), clock.period > 0 ? distance > 0 : distance == 0 else {
      return (nil, 0)
    }
    let course = PassClock(
      source, clock: loop.clock, pass: stretch.pass, enter: stretch.enter - stretch.origin,
      leave: stretch.leave - stretch.origin, isReversed: isReversed)
    var innerFrom = Int64.min
    if from > time(at: stretch.enter) {
      innerFrom = (course.pass.entry..<course.pass.exit + 1).bisect {
        time(at: Ticks.add(stretch.origin, course.passTicks(reaching: $0))) >= from
      }
    }
    inner = (course, stretch.origin)
    return (course.pass, innerFrom)
  }

  private func time(at position: Int64) -> Int64 {
    let time = source.schedule.resolution.store.clocks.scopeTime(of: position - clock.lead, in: loop.clock)
    return min(max(isReversed ? -time : time, loop.from), loop.until)
  }
}
