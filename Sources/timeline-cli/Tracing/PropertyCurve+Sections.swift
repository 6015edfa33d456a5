import Timeline

/// The part of a curve that one CSS animation plays.
struct CurveSection {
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

/// The outermost loops that decide a curve at one instant.
private struct Survey {
  /// Differs if a loop, or something still beside it, does.
  var digest = Digest()
  /// How long that holds, however many passes it takes.
  var validity = Validity()
  /// From the top down. `wait` is the time until a pass begins.
  var loops: [(period: Double, wait: Double, alternates: Bool, isMirrored: Bool)] = []
  var hasSingleMotion = false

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

extension PropertyCurve {
  /// Cuts time, up to `limit`, into loops and what lies between them. The last is endless.
  func sections(until limit: Int64) throws -> [CurveSection] {
    var (sections, start) = ([CurveSection](), Int64(0))
    func playOnce(until end: Int64) {
      guard end > start else { return }
      if let last = sections.last, last.loop == nil { start = sections.removeLast().start }
      sections.append(CurveSection(start: start, end: end))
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
          let loop = CurveSection.Loop(period: period, alternates: alternates, firstPass: firstPass)
          sections.append(CurveSection(start: firstPass - lead, end: end, loop: loop))
          start = end
          continue
        }
      }
      guard end != Ticks.never || (first.loops.isEmpty && !first.hasSingleMotion) else {
        throw TimelineError(
          "\(name.quoted) never ends and never repeats itself, so it has no period to export; give a time to stop at with --to, or leave it out"
        )
      }
      playOnce(until: end)
    }
    playOnce(until: Ticks.never)
    return sections
  }

  /// Goes on from survey to survey for as long as the same loops run on in phase.
  private func end(of first: Survey, from start: Int64, limit: Int64) throws -> Int64 {
    var (time, current) = (start, first)
    while true {
      time = Ticks.add(time, current.validity.ticks)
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
    let snapshots = inputs.map { sampler.inspector.snapshot(of: $0.property, at: time) { _ in .skip } }
    var survey = Survey()
    for snapshot in snapshots { survey.add(snapshot) }
    try budget.spend(steps: snapshots.cost + 1000 * max(survey.loops.count - 1, 0))
    return survey
  }
}

extension Survey {
  mutating func add(_ snapshot: StackSnapshot) {
    var layersAdded = 0
    for (loop, layersAbove) in snapshot.loops {
      for layer in snapshot.layers[layersAdded..<layersAbove] { add(layer) }
      layersAdded = layersAbove
      add(loop)
    }
    for layer in snapshot.layers[layersAdded...] { add(layer) }
    validity.limit(to: snapshot.validity)
    hasSingleMotion = hasSingleMotion || validity.isVarying
  }

  private mutating func add(_ loop: RunningLoop) {
    hasSingleMotion = hasSingleMotion || loop.weight == nil || loop.accumulates
    if let weight = loop.weight, weight != 1 { digest.mix(bits: weight.bitPattern) }
    loops.append((loop.cycle, loop.wait, loop.alternates, loop.isMirrored))
    digest.mix(loop.place.number)
  }

  private mutating func add(_ layer: ShownLayer) {
    if layer.role == .weight {
      digest.mix(bits: (layer.restingWeight ?? -1).bitPattern)
      hasSingleMotion = hasSingleMotion || (layer.restingWeight == nil && !layer.isHeld)
      return
    }
    digest.mix(~layer.segmentNumber)
    guard !layer.isHeld else { return }
    if let spring = layer.spring, layer.length > AnimationTime.limit {
      // Only a spring with no damping has no end, and it repeats itself.
      loops.append((2 * .pi / spring.angularFrequency * Ticks.perSecond / abs(layer.rate), 0, false, false))
    } else {
      hasSingleMotion = true
    }
  }
}
