import Timeline

/// A number, and how fast it changes for each tick of the root's clock.
struct Moving {
  var value: Double
  var rate = 0.0

  static func + (left: Moving, right: Moving) -> Moving {
    Moving(value: left.value + right.value, rate: left.rate + right.rate)
  }

  func scaled(_ factor: Double, plus offset: Double = 0) -> Moving {
    Moving(value: value * factor + offset, rate: rate * factor)
  }

  func clamped(_ low: Double, _ high: Double) -> Moving {
    value < low ? Moving(value: low) : value > high ? Moving(value: high) : self
  }

  func eased(_ curve: EasingCurve, beforeFlag: Bool = false) -> Moving {
    Moving(value: curve.value(at: value, beforeFlag: beforeFlag), rate: rate == 0 ? 0 : curve.slope(at: value) * rate)
  }
}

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
  func phase(at groupTime: Moving, isPending: Bool) -> Phase? {
    if isPending, !fillsBackwards, group == nil || timing.fill != nil { return nil }
    if let during = timing.during, !(during.from.count..<during.until.count).contains(groupTime.value) { return nil }
    if isInterrupted, interruption < max(start, 0) { return nil }
    let time = groupTime.clamped(-.infinity, interruption < start + activeLength ? interruption : .infinity)
    let entry = max(min(start, uninterruptedEnd), 0)
    let isBefore = time.value < entry || (isPending && time.value == entry)
    let isAfter = !isBefore && groupTime.value >= min(start + activeLength, uninterruptedEnd, interruption)
    if isBefore, !fillsBackwards, group == nil || timing.fill != nil { return nil }
    if isAfter, !fillsForwards { return nil }

    let active = time.scaled(1, plus: -start).clamped(0, activeLength)
    var (iteration, progress): (Double, Moving)
    if (isBefore && start >= 0) || time.value < start || (active.value == 0 && !isAfter) {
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
    let flag = isReversed ? isAfter : isBefore
    progress = progress.eased(timing.warp ?? .linear, beforeFlag: flag)
    if timing.warp != nil, length > 0 { progress.value = (progress.value * length).rounded() / length }
    return Phase(iteration: iteration, progress: progress, beforeFlag: flag, isBefore: isBefore)
  }

  /// The time inside the iteration, rid of the rounding that dividing by the length brought.
  func time(at progress: Moving) -> Moving {
    var time = progress.scaled(length)
    if abs(time.value - time.value.rounded()) < 1e-4 { time.value.round() }
    return time
  }

  func childTime(at phase: Phase) -> Moving {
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
      return share.scaled((next.value - key.value).count, plus: key.value.count)
    }
  }

  func value(at phase: Phase) -> Moving {
    let value = value(at: phase.progress, beforeFlag: phase.beforeFlag)
    guard animation?.accumulates == true else { return value }
    return value + Moving(value: phase.iteration * self.value(at: Moving(value: 1), beforeFlag: false).value)
  }

  private func value(at progress: Moving, beforeFlag: Bool) -> Moving {
    let to = animation?.to?[0] ?? 0
    let seconds = time(at: progress.clamped(0, 1)).scaled(1 / Self.second)
    switch animation?.motion {
    case .tween(_, let easing): return progress.eased(easing, beforeFlag: beforeFlag).scaled(to - from, plus: from)
    case .keyframes(let list): return list.value(at: time(at: progress), beforeFlag: beforeFlag)
    case .spring(let model) where progress.value < 1 && length > 0:
      return Moving(
        value: to + model.value(at: seconds.value, displacement: from - to, velocity: velocity),
        rate: seconds.rate * model.velocity(at: seconds.value, displacement: from - to, velocity: velocity))
    case .decay(let model):
      guard progress.value < 1, length > 0 else { return Moving(value: from + model.travel(velocity: velocity)) }
      return Moving(
        value: from + model.value(at: seconds.value, velocity: velocity),
        rate: seconds.rate * model.velocity(at: seconds.value, velocity: velocity))
    default: return Moving(value: to)
    }
  }
}

extension KeyframeList {
  /// For one number, with keys at distinct times from 0.
  fileprivate func value(at time: Moving, beforeFlag: Bool) -> Moving {
    let times = times
    let index = min(times.lastIndex { $0 <= time.value } ?? 0, times.count - 2)
    let span = times[index + 1] - times[index]
    let share = Moving(value: (time.value - times[index]) / span, rate: time.rate / span)
    let (first, last) = (values[index], values[index + 1])
    switch (keys[index].interpolation ?? interpolation).shape {
    case .eased(let curve): return share.eased(curve, beforeFlag: beforeFlag).scaled(last - first, plus: first)
    case .hold, .perComponent: return Moving(value: share.value < 1 ? first : last)
    case .smooth:
      func tangent(_ key: Int) -> Double {
        if key == 0 || key == times.count - 1 { return 0 }
        return span * (values[key + 1] - values[key - 1]) / (times[key + 1] - times[key - 1])
      }
      let (leaving, arriving, u) = (tangent(index), tangent(index + 1), share.clamped(0, 1).value)
      let square = 3 * (last - first) - 2 * leaving - arriving
      let cube = 2 * (first - last) + leaving + arriving
      return Moving(
        value: first + u * (leaving + u * (square + u * cube)),
        rate: share.rate * (leaving + u * (2 * square + 3 * u * cube)))
    }
  }
}
