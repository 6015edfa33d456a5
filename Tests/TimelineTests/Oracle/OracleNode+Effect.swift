import Timeline

extension OracleNode {
  struct Phase {
    var iteration: Double
    /// Directed and warped.
    var progress: Moving
    var beforeFlag: Bool
    var isBefore: Bool
  }

  var fillsBackwards: Bool { timing.fill == .backwards || timing.fill == .both }
  var fillsForwards: Bool { timing.fill != .backwards && timing.fill != .neither }

  /// The Web Animations timing model, step by step; `nil` if the node has no effect.
  /// It `isPending` if a group around it has no fill of its own and has not started.
  /// A warped clock is rounded to a tick, unless it is read just beside an instant for its rate.
  func phase(at groupTime: Moving, isPending: Bool, rounds: Bool = true) -> Phase? {
    if isPending, !fillsBackwards, group == nil || timing.fill != nil { return nil }
    if let during = timing.during, !(during.from.count..<during.until.count).contains(groupTime.value) { return nil }
    if isInterrupted, interruption < max(start, 0) { return nil }
    let time = groupTime.clamped(-.infinity, interruption < start + activeLength ? interruption : .infinity)
    let entry = max(min(start, uninterruptedEnd), 0)
    let isBefore = groupTime.value < entry || (isPending && groupTime.value == entry)
    let isAfter = !isBefore && groupTime.value >= min(start + activeLength, uninterruptedEnd, interruption)
    if isBefore, !fillsBackwards, group == nil || timing.fill != nil { return nil }
    if isAfter, !fillsForwards { return nil }

    let active = (isBefore ? Moving(value: entry) : time).scaled(1, plus: -start).clamped(0, activeLength)
    var (iteration, progress): (Double, Moving)
    // With no length at all, a node is complete as soon as it has ended, even if `endDelay` puts that before its start.
    let isEarly = max(time.value, entry) < start && activeLength > 0
    if (isBefore && start >= 0) || isEarly || (active.value == 0 && activeLength > 0 && !isAfter) {
      iteration = timing.iterationStart.rounded(.down)
      progress = Moving(value: timing.iterationStart - iteration)
      if length == 0, !isBefore { progress.value = 1 }
    } else if active.value == activeLength {
      let total = timing.iterationStart + timing.iterations
      iteration = timing.iterations == 0 ? total.rounded(.down) : total.rounded(.up) - 1
      progress = Moving(value: total - iteration)
    } else {
      let whole = timing.iterationStart.rounded(.down)
      let own = active.scaled(timing.speed, plus: (timing.iterationStart - whole) * length)
      let period = length + timing.repeatDelay.count
      let passed = (own.value / period).rounded(.down)
      iteration = whole + passed
      progress = Moving(value: (own.value - passed * period) / length, rate: own.rate / length).clamped(0, 1)
      if length == 0 { progress = Moving(value: 1) }
    }
    let isReversed = isReversed(iteration: iteration)
    if isReversed { progress = progress.scaled(-1, plus: 1) }
    let flag = isReversed ? isAfter && interruption >= start + activeLength : isBefore
    progress = progress.eased(timing.warp ?? .linear, beforeFlag: flag)
    if timing.warp != nil, length > 0, rounds { progress.value = (progress.value * length).rounded() / length }
    return Phase(iteration: iteration, progress: progress, beforeFlag: flag, isBefore: isBefore)
  }

  /// The time inside the iteration, rid of the rounding that dividing by the length brought.
  func time(at progress: Moving) -> Moving {
    var time = progress.scaled(length)
    if abs(time.value - time.value.rounded()) < 1e-4 { time.value.round() }
    return time
  }

  func childTime(at phase: Phase, rounds: Bool = true) -> Moving {
    let time = time(at: phase.progress.clamped(0, 1))
    guard let first = timing.remap.first else { return time }
    guard let index = timing.remap.lastIndex(where: { $0.time.count <= time.value }) else {
      return Moving(value: first.value.count)
    }
    let key = timing.remap[index]
    let since = time.scaled(1, plus: -key.time.count)
    switch key.course {
    case .speed(let speed): return since.scaled(speed, plus: key.value.count)
    case .eased(let curve):
      guard let next = timing.remap.dropFirst(index + 1).first else { return Moving(value: key.value.count) }
      let share = since.scaled(1 / (next.time - key.time).count).eased(curve)
      var time = share.scaled((next.value - key.value).count, plus: key.value.count)
      if rounds, curve != .linear { time.value.round() }
      return time
    }
  }

  /// The keys of its weight, unless that is a constant 1 or has nothing to act on.
  var weight: KeyframeList? {
    guard let list = timing.weight?.list, list.values != [1], animation != nil || group != nil else { return nil }
    return list
  }

  var blends: Bool { weight != nil || timing.reference != nil }

  func weight(at groupTime: Moving) -> Moving {
    guard let weight else { return Moving(value: 1) }
    // Like the node's own time, it holds before the group's start.
    let (time, times) = (groupTime.clamped(min(0, interruption), interruption).scaled(1, plus: -start), weight.times)
    guard let key = times.lastIndex(where: { $0 <= time.value }) else { return Moving(value: weight.values[0]) }
    guard key + 1 < times.count, case .eased(let easing) = (weight.keys[key].interpolation ?? .linear).shape else {
      return Moving(value: weight.values[key])
    }
    let share = time.scaled(1, plus: -times[key]).scaled(1 / (times[key + 1] - times[key])).eased(easing)
    return share.scaled(weight.values[key + 1] - weight.values[key], plus: weight.values[key]).clamped(0, 1)
  }

  /// The coordinates that an animation gives its property.
  func coordinates(at phase: Phase) -> [Moving] {
    guard let motion else { return [] }
    func coordinates(at progress: Moving, beforeFlag: Bool) -> [Moving] {
      motion.coordinates(at: progress, time: time(at: progress), length: length, beforeFlag: beforeFlag)
    }
    let current = coordinates(at: phase.progress, beforeFlag: phase.beforeFlag)
    guard motion.animation.accumulates else { return current }
    return zip(current, coordinates(at: Moving(value: 1), beforeFlag: false)).map { $0 + $1.scaled(phase.iteration) }
  }
}
