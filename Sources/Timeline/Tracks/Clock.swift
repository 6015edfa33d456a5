/// The Web Animations timing of one node: the map from its frame's time to the time that its content sees.
///
/// A node that only shifts time has no clock. Its *frame* is the nearest enclosing node that has one, or its scope.
/// The resolver fills a clock in as it learns the node's times; what it does not know yet is `Ticks.never`.
struct Clock: Sendable {
  /// A place in the iterations.
  struct Position: Sendable {
    /// Counted from the first iteration that plays.
    var pass: Int64 = 0
    /// From 0 to `span`, before direction and warp.
    var time: Int64 = 0
  }

  /// The clock of the frame; -1 at the top of a scope.
  var parent: Int32
  /// The node that it times.
  var node: Int32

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

  // In the node's own time, which runs at `speed`.
  var speed = Ratio.one
  var period = Ticks.never
  /// The length that the content sees: `period`, unless that is zero and the content is not.
  var span = Ticks.never
  /// From the start of one pass to the next: `period` and `repeatDelay`.
  var cycle = Ticks.never
  /// How far into the first pass the node starts.
  var lead: Int64 = 0
  var first = Position()
  var last = Position()
  var firstIteration: Int64 = 0

  /// Into the store's easings; -1 for none.
  var warp: Int32 = -1
  /// Into the store's remap keys.
  var remap: Range<Int32> = 0..<0

  var startsReversed = false
  var alternates = false
  var fillsBackwards = false
  var fillsForwards = true
  /// A group with no fill of its own.
  var defersFill = false
  /// A warp may push the time outside 0...span.
  var overshoots = false
  /// It has zero iterations.
  var playsNothing = false
  /// An endless loop under reduced motion.
  var rests = false
  /// This clock, or one around it, may show its content before the content's start.
  var mayBeEarly = false
  /// Neither this clock nor any around it will hide its content once that has started.
  var isLasting = true

  /// Whether more than one pass plays.
  var repeats: Bool { cycle != 0 && !rests && (last.pass > 0 || (activeEnd == Ticks.never && cycle != Ticks.never)) }

  func isReversed(pass: Int64) -> Bool { startsReversed != (alternates && (firstIteration &+ pass) & 1 == 1) }

  /// The first time of the frame at which the node's own clock has run for `own` ticks.
  func frameTime(ofOwn own: Int64) -> Int64 {
    own == Ticks.never ? own : Ticks.add(start, speed.inverse.ceiling(times: own))
  }

  /// Turns a moment of the frame into one of the current pass, before direction and warp.
  /// Returns the pass, or `nil` if the node has no effect.
  @inline(__always) func enterPass(_ moment: inout ClockReading, _ horizon: inout Validity) -> Int64? {
    let probe = moment.probe
    if visibleFrom != .min {
      horizon.limit(by: visibleFrom, at: moment)
      horizon.limit(by: visibleUntil, at: moment)
      guard probe >= visibleFrom, probe < visibleUntil else { return nil }
    }
    if moment.isPending, !fillsBackwards, !defersFill { return nil }
    horizon.limit(by: enter, at: moment)
    if probe < enter || (moment.isPending && probe == enter) {
      guard fillsBackwards || defersFill else { return nil }
      moment.isPending = defersFill
      moment.hold(at: enter)
      let pass = enter > start ? locate(&moment, &horizon) : move(&moment, to: first)
      moment.takesLowerStep = !isReversed(pass: pass)
      return pass
    }
    if fillsBackwards { moment.isPending = false }
    horizon.limit(by: exit, at: moment)
    if !fillsForwards {
      if probe >= exit { return nil }
      // An end that is not known yet must not pass for an end that never comes.
      if exit == Ticks.never { horizon.limit(by: Ticks.far, at: moment) }
    }
    horizon.limit(by: freeze, at: moment)
    if probe >= freeze { moment.hold(at: freeze) }
    let pass = locate(&moment, &horizon)
    moment.takesLowerStep = probe >= exit && freeze == Ticks.never && isReversed(pass: pass)
    return pass
  }

  @inline(__always) private func move(_ moment: inout ClockReading, to position: Position) -> Int64 {
    moment.hold(at: position.time)
    return position.pass
  }

  @inline(__always) private func locate(_ moment: inout ClockReading, _ horizon: inout Validity) -> Int64 {
    horizon.limit(by: start, at: moment)
    horizon.limit(by: activeEnd, at: moment)
    // Only a negative end delay comes here before the start, and then iterations of no length are already over.
    if rests || moment.probe < start { return move(&moment, to: cycle == 0 ? last : first) }
    if moment.probe >= activeEnd { return move(&moment, to: last) }
    moment.ticks = speed.floor(times: moment.ticks &- start) &+ lead
    moment.scale(by: speed)
    // A 64-bit division costs as much as the rest of this function.
    let pass = moment.probe < cycle ? 0 : moment.probe &- cycle < cycle ? 1 : moment.probe / cycle
    moment.ticks &-= pass &* cycle
    horizon.limit(by: 0, at: moment)
    horizon.limit(by: period, at: moment)
    horizon.limit(by: cycle, at: moment)
    if moment.probe >= period { moment.hold(at: span) }
    return pass
  }
}
