/// The part of a signal that one CSS animation plays.
struct Passage {
  struct Loop {
    /// In ticks, which need not be whole under a scaled clock.
    var period: Double
    var alternates: Bool
    /// Where the pass that the keyframes copy begins.
    var firstPass: Int64
  }

  /// Negative for a loop that is already under way at time zero.
  var start: Int64
  /// `Ticks.never` if it is endless, which only a loop or a still value can be.
  var end: Int64
  var loop: Loop?
}

/// The outermost loops that decide a signal at one instant.
private struct Survey {
  /// Differs if a loop, or something still beside it, does.
  var digest = Digest()
  /// How long that holds, however many passes it takes.
  var horizon = Validity()
  /// From the top down. `wait` is the time until a pass begins.
  var loops: [(period: Double, wait: Double, alternates: Bool, isMirrored: Bool)] = []
  var hasSingleMotion = false
  var visits = 1

  /// The shortest time after which every loop is back in phase; nil if there is none to speak of.
  var loop: (period: Double, wait: Double, alternates: Bool)? {
    guard let top = loops.first, !hasSingleMotion else { return nil }
    if loops.count == 1, top.isMirrored { return (top.period, top.wait, true) }
    var common = top.period
    for loop in loops {
      let ratio = common / (loop.period * (loop.alternates ? 2 : 1))
      guard
        let count = (1...1000).first(where: {
          abs((Double($0) * ratio).remainder(dividingBy: 1)) < 1e-12 * Double($0) * ratio
        })
      else { return nil }
      common *= Double(count)
    }
    return (common, top.wait, false)
  }
}

extension Signal {
  /// Cuts time, up to `limit`, into loops and what lies between them. The last is endless.
  func passages(until limit: Int64) throws -> [Passage] {
    var (passages, start) = ([Passage](), Int64(0))
    func playOnce(until end: Int64) {
      guard end > start else { return }
      if let last = passages.last, last.loop == nil { start = passages.removeLast().start }
      passages.append(Passage(start: start, end: end))
      start = end
    }
    while start < limit {
      let first = try survey(at: start)
      let end = try end(of: first, from: start, limit: limit)
      if let (period, wait, alternates) = first.loop, period >= Double(Self.instant),
        period < Double(AnimationTime.limit)
      {
        let firstPass = start + Ticks.nearest(wait)
        let room = end == Ticks.never ? .infinity : Double(end - firstPass)
        if room > period + Double(Self.instant) {
          // CSS can begin in the middle of a pass only at time zero, by a negative delay.
          let lead = start == 0 && firstPass > 0 ? Ticks.nearest(period * (alternates ? 2 : 1)) : 0
          if lead == 0 { playOnce(until: firstPass) }
          let loop = Passage.Loop(period: period, alternates: alternates, firstPass: firstPass)
          passages.append(Passage(start: firstPass - lead, end: end, loop: loop))
          start = end
          continue
        }
      }
      guard end != Ticks.never || (first.loops.isEmpty && !first.hasSingleMotion) else {
        throw TimelineError(
          "\(name.quoted) never ends and never repeats itself, which CSS cannot say; give a time to stop at, or leave it out"
        )
      }
      playOnce(until: end)
    }
    playOnce(until: Ticks.never)
    return passages
  }

  /// Follows horizons for as long as the same loops run on in phase.
  private func end(of first: Survey, from start: Int64, limit: Int64) throws -> Int64 {
    var (time, current) = (start, first)
    while true {
      time = Ticks.add(time, current.horizon.ticks)
      if time >= min(limit, AnimationTime.limit) { return limit }
      guard let loop = first.loops.first, !first.hasSingleMotion else { return time }
      current = try survey(at: time)
      guard current.digest == first.digest, !current.hasSingleMotion, let now = current.loops.first,
        now.period == loop.period,
        abs((Double(time - start) + now.wait - loop.wait).remainder(dividingBy: loop.period)) < Double(Self.instant)
      else { return time }
    }
  }

  private func survey(at time: Int64) throws -> Survey {
    var survey = Survey()
    _ = note(track: property, at: ClockReading(ticks: time), in: &survey)
    survey.hasSingleMotion = survey.hasSingleMotion || survey.horizon.isVarying
    try budget.spend(steps: survey.visits + 1000 * max(survey.loops.count - 1, 0))
    return survey
  }

  /// Walks a track from the top, but not into loops. Returns whether something in it hides all that lies under it.
  private func note(track: Int, at moment: ClockReading, in survey: inout Survey) -> Bool {
    let early = store.earlyEntries(of: store.tracks[track], at: moment, &survey.horizon)
    let active = store.activeEntries(of: store.tracks[track], at: moment, &survey.horizon)
    for index in [early.reversed(), active.reversed()].joined() {
      let entry = store.entries[index]
      survey.visits += 1
      if noteLoop(of: entry, at: moment, in: &survey) {
        survey.digest.mix(index)
        if alwaysReplaces(entry) { return true }
        continue
      }
      guard var inner = store.enter(entry, at: moment, &survey.horizon) else { continue }
      if entry.isGroup {
        if note(track: Int(entry.content), at: inner, in: &survey) { return true }
        continue
      }
      let segment = store.segment(of: entry, store.forms[property], at: &inner, &survey.horizon)
      survey.digest.mix(~segment.key)
      let shape = store.keys[segment.key].shape
      if inner.pace != .held, shape.kind == .spring, segment.length > AnimationTime.limit {
        // Only a spring with no damping has no end, and it repeats itself.
        let period = 2 * .pi / store.springs[shape.index].angularFrequency * Ticks.perSecond
        survey.loops.append((period / abs(inner.rate), 0, false, false))
      } else if inner.pace != .held {
        survey.hasSingleMotion = true
      }
      if !entry.isAdditive { return true }
    }
    return false
  }

  /// Notes the entry if its own clock is in the middle of repeating.
  private func noteLoop(of entry: StackEntry, at moment: ClockReading, in survey: inout Survey) -> Bool {
    guard entry.ownsClock, store.clocks[Int(entry.clock)].repeats else { return false }
    let clock = store.clocks[Int(entry.clock)]
    let frame = StackEntry(activation: 0, clock: clock.parent, ownsClock: true)
    guard let outer = store.enter(frame, at: moment, &survey.horizon), !outer.isPending,
      outer.pace == .exact || outer.pace == .scaled
    else { return false }
    let from = max(clock.enter, clock.start, clock.visibleFrom)
    let until = min(clock.exit, clock.activeEnd, clock.freeze, clock.visibleUntil)
    guard from <= outer.ticks, outer.ticks < until else { return false }
    survey.horizon.limit(by: from, at: outer)
    survey.horizon.limit(by: until, at: outer)
    let rate = abs(outer.rate) * clock.speed.value
    let played = Ticks.add(clock.speed.floor(times: outer.ticks - clock.start), clock.lead) % clock.cycle
    let (period, wait) = (Double(clock.cycle) / rate, Double(outer.rate > 0 ? clock.cycle - played : played) / rate)
    let hasJustBegun = period - wait < Double(Self.instant)
    survey.loops.append(
      (period, hasJustBegun ? 0 : wait, clock.alternates, clock.alternates && clock.cycle == clock.period))
    survey.hasSingleMotion = survey.hasSingleMotion || entry.accumulates
    return true
  }

  /// Whether every moment of a pass hides what lies under it. It may err towards no, which only costs keyframes.
  private func alwaysReplaces(_ entry: StackEntry) -> Bool {
    guard entry.isGroup else { return !entry.isAdditive }
    let run = store.tracks[Int(entry.content)].stack
    guard run.count > 0 else { return false }
    let first = store.entries[Int(run.first)]
    return first.activation == 0 && (first.clock < 0 || store.clocks[Int(first.clock)].isLasting)
      && alwaysReplaces(first)
  }
}
