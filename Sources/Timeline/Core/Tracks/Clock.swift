/// The Web Animations timing of one node: the map from its frame's time to the time that its content sees.
///
/// A delay needs no clock. A node's *frame* is the nearest group around it that has a clock, or else its scope.
/// The resolver fills a clock in as it learns the node's times; what it does not know yet is `Ticks.never`.
struct Clock: Sendable {
  /// A place in the iterations.
  struct Position: Sendable {
    /// Counted from the first iteration that plays.
    var pass: Int64 = 0
    /// From 0 to `span`, before direction and warp.
    var time: Int64 = 0
  }

  /// The clock of the frame; `nil` at the top of a scope.
  @Packed var parent: ID<Clock>?

  // In the frame's time.
  var start: Int64
  /// Where the before phase ends: `start`, unless a negative delay or end delay moved it.
  var enter: Int64
  /// Where the after phase begins.
  var exit = Ticks.never
  /// Where the last iteration ends.
  var activeEnd = Ticks.never
  /// Where `until` stops the clock.
  var freeze = Ticks.never
  var visibleFrom = Int64.min
  var visibleUntil = Ticks.never
  /// Where its weight has stopped changing, or is stopped by `until`; the least time if it never changes.
  var weightStop = Int64.min

  // In the node's own time, which runs at `speed`.
  var speed = Ratio.one
  var period = Ticks.never
  /// The length that the content sees: `period`, unless that is zero and the content is not.
  var span = Ticks.never
  /// From the start of one pass to the next: `period` and `repeatDelay`.
  var cycle = Ticks.never
  /// How long the group is known to last so far. It matters only while a child's negative end delay may shorten it.
  var guaranteedSpan = Ticks.never
  /// How far into the first pass the node starts.
  var lead: Int64 = 0
  var first = Position()
  var last = Position()
  var firstIteration: Int64 = 0

  @Packed var warp: ID<EasingCurve>? = nil
  /// Into the tree's remap keys.
  var remap: Range<Int32> = 0..<0
  /// The keys of its weight, timed from `start`; none if it has none.
  var weight = KeyRange()
  /// How many of a group's animations are not stacked yet. It is counted only if one that starts after the group's end
  /// can show earlier, through a backwards fill or a negative end delay. Until it is 0, nothing in the group is dropped.
  var awaitedEntries: Int32 = 0

  var startsReversed = false
  var alternates = false
  var fillsBackwards = false
  var fillsForwards = true
  /// It is a group with no `fill`, so before its start each child's own fill decides what shows.
  var defersFill = false
  /// A warp may push the time outside 0...span.
  var overshoots = false
  /// It has a warp that never turns back, but for rounding.
  var warpRises = false
  /// Its animation's last key lies before the end of the iteration, so a warp that pushes past that changes nothing.
  var endsAtRest = false
  /// It has zero iterations.
  var playsNothing = false
  /// `until` came before its start.
  var neverStarts = false
  /// It is an endless loop under reduced motion, and stays at its first position.
  var rests = false
  /// This clock, or one around it, may show its content before the content's start.
  var mayBeEarly = false
  /// Neither this clock nor any around it will hide its content once that has started.
  var neverHides = true

  @inline(__always) var hasCurve: Bool { warp != nil || !remap.isEmpty }

  /// Whether its content can stop showing once it has started.
  var mayHide: Bool { !fillsForwards || visibleFrom != .min }

  /// The time of the frame from which its content never shows again.
  var hiddenFrom: Int64 { min(visibleUntil, fillsForwards ? Ticks.never : exit) }

  /// The time of the frame until which its weight changes what shows; the least time if it never does.
  var fadesUntil: Int64 { fillsForwards && !neverStarts ? weightStop : .min }

  /// Turns a reading of the frame into one of the weight's keys.
  func weightReading(at frame: ClockReading, _ observer: inout some BoundaryObserver) -> ClockReading {
    guard weightStop != .min else { return ClockReading(ticks: 0, rate: 0, motion: .held) }
    var reading = frame
    // Before the node starts, the weight has its first value.
    observer.note(enter, at: reading)
    if reading.boundaryTick < enter { reading.hold(at: enter) }
    observer.note(weightStop, at: reading)
    if reading.boundaryTick >= weightStop { reading.hold(at: weightStop) }
    reading.ticks &-= start
    reading.takesLowerStep = false
    return reading
  }

  /// The clock of a plain group as it would be if nothing ended the group.
  var uncut: Clock {
    var clock = self
    clock.exit = Ticks.never
    clock.activeEnd = Ticks.never
    clock.freeze = Ticks.never
    clock.period = Ticks.never
    clock.span = Ticks.never
    clock.cycle = Ticks.never
    clock.neverStarts = false
    return clock
  }

  /// Whether more than one pass plays.
  var repeats: Bool { cycle != 0 && !rests && (last.pass > 0 || (activeEnd == Ticks.never && cycle != Ticks.never)) }

  func isReversed(pass: Int64) -> Bool { startsReversed != (alternates && (firstIteration &+ pass) & 1 == 1) }

  /// The first time of the frame at which the node's own clock has run for `own` ticks.
  func frameTime(ofOwn own: Int64) -> Int64 {
    own == Ticks.never ? own : Ticks.add(start, speed.inverse.ceiling(times: own))
  }

  /// Turns a reading of the frame into one of the current pass, before direction and warp.
  /// Returns the pass, or `nil` if the node has no effect.
  @inline(__always) func enterPass(_ reading: inout ClockReading, _ observer: inout some BoundaryObserver) -> Int64? {
    guard !neverStarts else { return nil }
    let boundaryTick = reading.boundaryTick
    if visibleFrom != .min {
      observer.note(visibleFrom, at: reading)
      observer.note(visibleUntil, at: reading)
      guard boundaryTick >= visibleFrom, boundaryTick < visibleUntil else { return nil }
    }
    if reading.isPending, !fillsBackwards, !defersFill { return nil }
    observer.note(enter, at: reading)
    if boundaryTick < enter || (reading.isPending && boundaryTick == enter) {
      guard fillsBackwards || defersFill else { return nil }
      reading.isPending = defersFill
      reading.hold(at: enter)
      let pass = enter > start ? locate(&reading, &observer) : move(&reading, to: first)
      reading.takesLowerStep = !isReversed(pass: pass)
      return pass
    }
    if fillsBackwards { reading.isPending = false }
    observer.note(exit, at: reading)
    if !fillsForwards {
      if boundaryTick >= exit { return nil }
      // The resolver may not know the end yet. A distant boundary stops it from treating the node as settled for good.
      if exit == Ticks.never { observer.note(Ticks.far, at: reading) }
    }
    observer.note(freeze, at: reading)
    if boundaryTick >= freeze { reading.hold(at: freeze) }
    let pass = locate(&reading, &observer)
    reading.takesLowerStep = boundaryTick >= exit && freeze == Ticks.never && isReversed(pass: pass)
    return pass
  }

  @inline(__always) private func move(_ reading: inout ClockReading, to position: Position) -> Int64 {
    reading.hold(at: position.time)
    return position.pass
  }

  @inline(__always) private func locate(_ reading: inout ClockReading, _ observer: inout some BoundaryObserver) -> Int64
  {
    observer.note(start, at: reading)
    observer.note(activeEnd, at: reading)
    // Only a negative end delay comes here before the start, and then iterations of no length are already over.
    if rests || reading.boundaryTick < start { return move(&reading, to: activeEnd == start ? last : first) }
    if reading.boundaryTick >= activeEnd { return move(&reading, to: last) }
    reading.ticks &-= start
    if !speed.isUnit { reading.advance(from: RemapKey(time: 0, value: 0, speed: speed), &observer) }
    reading.ticks &+= lead
    // Just before the end, a fast clock has been rounded to beyond it.
    if reading.side < 0, activeEnd != Ticks.never {
      reading.ticks = min(reading.ticks, last.pass &* cycle &+ min(last.time, period))
    }
    // A 64-bit division costs as much as the rest of this function.
    let pass =
      reading.boundaryTick < cycle ? 0 : reading.boundaryTick &- cycle < cycle ? 1 : reading.boundaryTick / cycle
    reading.ticks &-= pass &* cycle
    observer.note(0, at: reading)
    observer.note(period, at: reading)
    observer.note(cycle, at: reading)
    if reading.boundaryTick >= period { reading.hold(at: span) }
    return pass
  }
}
