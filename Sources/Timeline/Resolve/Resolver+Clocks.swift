// Fills in the clock of a node that does more than shift time.
extension Resolver {
  /// What the keys of an animation of no length are spread over, so that it still has a progress to show.
  static var nominalSpan: Int64 { AnimationTime.ticksPerSecond }

  func needsClock(_ index: Int, _ timing: ClipTiming?) -> Bool {
    let node = result.nodes[index]
    if node.start < node.floor || node.isCollapsed || node.opensScope || node.containsNegativeEndDelay { return true }
    if node.kind == .animation, node.length == 0, progress[index].hasLength, hasNominalSpan(index) { return true }
    guard let timing else { return false }
    if timing.bendsTime || timing.speed != 1 || timing.until != nil || timing.during != nil { return true }
    guard let fill = timing.fill else { return timing.duration != nil }
    return fill != .forwards || timing.duration != nil || node.containsBackwardsFill
  }

  /// Whether a node of no length has keys that are spread over `nominalSpan`.
  private func hasNominalSpan(_ index: Int) -> Bool {
    guard case .animation(let animation) = clips[index].content else { return false }
    switch animation.motion {
    case .tween: return true
    case .keyframes(let list): return !list.hasTimes
    case .spring, .decay, .set: return false
    }
  }

  mutating func makeClock(for index: Int, _ timing: ClipTiming) -> Int32 {
    let node = result.nodes[index]
    var clock = Clock(parent: node.frame, node: Int32(index), start: node.start, enter: node.clippedStart)
    clock.speed = Ratio(timing.speed) ?? .one
    (clock.startsReversed, clock.alternates) = (timing.direction.startsReversed, timing.direction.alternates)
    (clock.fillsBackwards, clock.fillsForwards) = (
      timing.fill?.fillsBackwards ?? false, timing.fill?.fillsForwards ?? true
    )
    clock.defersFill = node.kind == .group && timing.fill == nil
    if let during = timing.during {
      clock.visibleFrom = Ticks.add(node.floor, during.from.ticks)
      clock.visibleUntil = Ticks.add(node.floor, during.until.ticks)
    }
    if let warp = timing.warp, !warp.isLinear { clock.warp = Int32(result.store.index(of: warp)) }
    if case .animation(let animation) = clips[index].content { clock.overshoots = !animation.isPhysical }
    clock.remap = result.store.appendRemap(timing.remap)
    let outer = node.frame >= 0 ? result.store.clocks[Int(node.frame)] : nil
    let endsEarly = timing.endDelay < .zero
    clock.mayBeEarly = clock.fillsBackwards || endsEarly || outer?.mayBeEarly == true
    clock.isLasting = clock.fillsForwards && !endsEarly && timing.during == nil && outer?.isLasting != false
    result.store.clocks.append(clock)
    return Int32(result.store.clocks.count - 1)
  }

  /// Lays out the iterations of a node whose length is known, and returns where the last one ends.
  mutating func setIterations(of index: Int, _ timing: ClipTiming) throws -> Int64 {
    let node = result.nodes[index]
    var clock = result.store.clocks[Int(node.clock)]
    var length = node.length
    if let key = result.store.remapKeys[Int(clock.remap.lowerBound)..<Int(clock.remap.upperBound)].last,
      !node.hasOwnLength
    {
      let target =
        key.speed.numerator > 0 ? max(length, key.value) : key.speed.numerator < 0 ? min(0, key.value) : key.value
      length = max(key.time(reaching: target), 0)
    }
    let isEndless = length == Ticks.never
    if isEndless, let problem = timing.problemWithEndlessPass, !(node.isCollapsed && node.kind == .animation) {
      throw failure("\(describe(index)) has a pass that never ends, so it cannot \(problem)", at: index)
    }
    clock.span = length == 0 && hasNominalSpan(index) ? Self.nominalSpan : length
    clock.rests = node.isCollapsed && length > 0 && (isEndless || timing.iterations == .infinity)
    let isInstant = node.isCollapsed && !clock.rests
    clock.period = isInstant ? 0 : length
    clock.cycle = isInstant ? 0 : Ticks.add(length, timing.repeatDelay.ticks)
    let own = clock.layOut(iterations: timing.iterations, from: timing.iterationStart)
    clock.activeEnd = clock.frameTime(ofOwn: own)
    result.store.clocks[Int(node.clock)] = clock
    return clock.activeEnd
  }
}

extension ClipTiming {
  fileprivate var problemWithEndlessPass: String? {
    if direction.startsReversed || (direction.alternates && iterations + iterationStart > 1) {
      return "be reversed; give it a duration, or remove direction"
    }
    if warp?.isLinear == false { return "be warped; give it a duration, or remove warp" }
    return iterationStart == 0 ? nil : "start part of the way through; give it a duration, or remove iterationStart"
  }
}

extension Clock {
  /// Sets the first and last positions, and returns the own time between them.
  fileprivate mutating func layOut(iterations: Double, from iterationStart: Double) -> Int64 {
    playsNothing = iterations == 0
    guard period != Ticks.never else { return iterations == 0 ? 0 : Ticks.never }
    let whole = iterationStart.rounded(.down)
    let skipped = iterationStart - whole
    (firstIteration, lead) = (Int64(whole), Ticks.part(skipped, of: period))
    first = Position(pass: 0, time: Ticks.part(skipped, of: span))
    guard iterations.isFinite else {
      // Web Animations ends endless iterations of no length going forwards, where the first began.
      last = Position(pass: isReversed(pass: 0) ? 1 : 0, time: skipped == 0 ? span : first.time)
      return cycle == 0 ? 0 : Ticks.never
    }
    // Decimal fractions that add up to a whole number, like 0.1 and 2.9, may miss it by a rounding error.
    var total = skipped + iterations
    if skipped > 0, abs(total - total.rounded()) < 1e-12 { total = total.rounded() }
    let passes = iterations == 0 ? 0 : max(total.rounded(.up) - 1, 0)
    last = Position(pass: Int64(passes), time: Ticks.part(total - passes, of: span))
    return max(Ticks.add(Ticks.multiply(cycle, by: last.pass), Ticks.part(total - passes, of: period) - lead), 0)
  }

  mutating func setPhases(of node: Node, naturalEnd: Int64) {
    enter = max(min(start, naturalEnd), node.floor)
    exit = max(min(node.activeEnd, naturalEnd, node.cut), node.floor)
    freeze = node.cut < node.activeEnd ? node.cut : Ticks.never
    if node.isInterrupted, node.cut < node.clippedStart { (visibleFrom, visibleUntil) = (0, 0) }
  }
}

extension TrackStore {
  mutating func index(of easing: EasingCurve) -> Int {
    if easings.last != easing { easings.append(easing) }
    return easings.count - 1
  }

  fileprivate mutating func appendRemap(_ keyframes: [TimeKeyframe]) -> Range<Int32> {
    let first = Int32(remapKeys.count)
    for (index, keyframe) in keyframes.enumerated() {
      var key = RemapKey(time: keyframe.time.ticks, value: keyframe.value.ticks, speed: .zero)
      switch keyframe.course {
      case .speed(let speed): key.speed = Ratio(speed) ?? .zero
      case .eased(let easing) where index + 1 < keyframes.count && keyframes[index + 1].time > keyframe.time:
        let (change, length) = (
          keyframes[index + 1].value.ticks - key.value, keyframes[index + 1].time.ticks - key.time
        )
        key.speed = Ratio(numerator: change, denominator: length)
        if !easing.isLinear, change != 0 {
          key.easing = Int32(self.index(of: easing))
        } else if abs(change) == length {
          key.speed = Ratio(numerator: change.signum(), denominator: 1)
        }
      case .eased: break
      }
      remapKeys.append(key)
    }
    return first..<Int32(remapKeys.count)
  }
}
