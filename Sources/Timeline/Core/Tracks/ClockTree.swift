/// Every clock of a timeline, with their warps and remaps. Values and events both go through here.
struct ClockTree: Sendable {
  private(set) var all: [Clock] = []
  private(set) var remapKeys: [RemapKey] = []
  private(set) var easings: [EasingCurve] = []

  @inline(__always) subscript(id: ID<Clock>) -> Clock {
    _read { yield all[id] }
    _modify { yield &all[id] }
  }

  mutating func add(_ clock: Clock, warp: EasingCurve?, remap: [TimeKeyframe]) -> ID<Clock> {
    var clock = clock
    if let warp, !warp.isLinear {
      clock.warp = add(warp)
      clock.warpRises = warp.stops == nil && warp.turningPoints.isEmpty
    }
    let first = Int32(remapKeys.count)
    for index in remap.indices { addKey(remap[index], before: index + 1 < remap.count ? remap[index + 1] : nil) }
    clock.remap = first..<Int32(remapKeys.count)
    return all.add(clock)
  }

  mutating func removeAll() {
    all.empty()
    remapKeys.empty()
    easings.empty()
  }

  func remapKeys(of clock: Clock) -> ArraySlice<RemapKey> {
    remapKeys[Int(clock.remap.lowerBound)..<Int(clock.remap.upperBound)]
  }

  private mutating func add(_ easing: EasingCurve) -> ID<EasingCurve> {
    easings.last == easing ? ID(easings.count - 1) : easings.add(easing)
  }

  private mutating func addKey(_ keyframe: TimeKeyframe, before next: TimeKeyframe?) {
    var key = RemapKey(time: keyframe.time.ticks, value: keyframe.value.ticks, speed: .zero)
    switch keyframe.course {
    case .speed(let speed): key.speed = Ratio(speed) ?? .zero
    case .eased(let easing):
      guard let next, next.time > keyframe.time else { break }
      let (change, length) = (next.value.ticks - key.value, next.time.ticks - key.time)
      key.speed = Ratio(numerator: change, denominator: length)
      if !easing.isLinear, change != 0 {
        key.easing = add(easing)
      } else if abs(change) == length {
        key.speed = Ratio(numerator: change.signum(), denominator: 1)
      }
    }
    remapKeys.append(key)
  }
}

// MARK: Reading clocks

extension ClockTree {
  /// Turns a reading of a scope into what a clock's content sees. `false` if that has no effect.
  @inline(never)
  func descend(_ reading: inout ClockReading, to id: ID<Clock>, _ observer: inout some BoundaryObserver) -> Bool {
    if let parent = self[id].parent, !descend(&reading, to: parent, &observer) { return false }
    return pass(&reading, through: id, &observer)
  }

  /// Turns a reading of a clock's frame into what its content sees. `false` if that has no effect.
  @inline(__always)
  func pass(_ reading: inout ClockReading, through id: ID<Clock>, _ observer: inout some BoundaryObserver) -> Bool {
    guard let pass = self[id].enterPass(&reading, &observer) else { return false }
    shape(&reading, in: pass, of: id, &observer)
    return true
  }

  /// Applies direction, warp and remapping to a reading of one pass.
  @inline(__always)
  func shape(_ reading: inout ClockReading, in pass: Int64, of id: ID<Clock>, _ observer: inout some BoundaryObserver) {
    reading.iteration = Double(self[id].firstIteration &+ pass)
    if self[id].isReversed(pass: pass) { reading.reverse(within: self[id].span) }
    if self[id].hasCurve { bend(&reading, by: id, &observer) }
  }

  /// Applies a clock's warp or remap.
  @inline(never)
  func bend<Observer: BoundaryObserver>(_ reading: inout ClockReading, by id: ID<Clock>, _ observer: inout Observer) {
    let input = reading
    if let curve = self[id].warp {
      guard self[id].span > 0 else { return }
      warp(&reading, by: curve, span: self[id].span, overshoots: self[id].overshoots)
      if self[id].endsAtRest { reading.overshoot = min(reading.overshoot, 0) }
    } else if Observer.followsClocks {
      var ignored = IgnoredBoundaries()
      remap(&reading, by: self[id].remap, &ignored)
    } else {
      remap(&reading, by: self[id].remap, &observer)
    }
    guard input.motion != .held else { return }
    observer.note(
      .curve(id, takesLowerStep: input.takesLowerStep, rises: self[id].warpRises), from: input, to: &reading)
    guard Observer.followsClocks, self[id].overshoots else { return }
    observer.note(0, at: reading)
    observer.note(self[id].span + 1, at: reading)
  }

  private func warp(_ reading: inout ClockReading, by curve: ID<EasingCurve>, span: Int64, overshoots: Bool) {
    let eased = ease(Double(reading.ticks) / Double(span), by: curve, &reading)
    let inside = min(max(eased, 0), 1)
    reading.ticks = Ticks.part(overshoots ? eased : inside, of: span)
    if overshoots {
      reading.overshoot = reading.ticks < 0 ? -1 : reading.ticks > span ? 1 : 0
    } else if eased != inside || (eased == 0 && reading.side < 0) || (eased == 1 && reading.side > 0) {
      reading.rate = 0
      reading.side = 0
    }
  }

  private func remap(_ reading: inout ClockReading, by keys: Range<Int32>, _ observer: inout some BoundaryObserver) {
    let boundaryTick = reading.boundaryTick
    let next = Int(keys.bisect { remapKeys[Int($0)].time > boundaryTick })
    if next < keys.upperBound { observer.note(remapKeys[next].time, at: reading) }
    guard next > keys.lowerBound else { return reading.hold(at: remapKeys[next].value) }
    let key = remapKeys[next - 1]
    observer.note(key.time, at: reading)
    guard let easing = key.easing else { return reading.advance(from: key, &observer) }
    let eased = ease(Double(reading.ticks - key.time) / Double(key.speed.denominator), by: easing, &reading)
    reading.ticks = Ticks.add(key.value, Ticks.part(eased, of: key.speed.numerator))
    reading.bend(slope: key.speed.value)
  }

  @inline(__always) private func ease(_ progress: Double, by id: ID<EasingCurve>, _ reading: inout ClockReading)
    -> Double
  {
    // Only a reading with a side is asked for a rate; the slope is too dear to find for every value.
    reading.bend(slope: reading.side == 0 ? 1 : easings[id].slope(at: progress, fromLeft: reading.side < 0))
    if let bezier = easings[id].bezier { return bezier.value(at: progress) }
    return easings[id].value(at: progress, beforeFlag: reading.takesLowerStep)
  }
}

// MARK: A first pass, played plainly forwards

extension ClockTree {
  /// The time in a scope at which one of its frames reads `time`.
  func scopeTime(of time: Int64, in frame: ID<Clock>?) -> Int64 {
    var time = time
    var frame = frame
    while let id = frame {
      time = self[id].frameTime(ofOwn: time)
      frame = self[id].parent
    }
    return time
  }

  /// What a frame reads at a time of `outer`, a frame around it or its scope.
  func frameTime(of time: Int64, in frame: ID<Clock>?, from outer: ID<Clock>? = nil) -> Int64 {
    guard let frame, frame != outer, time != Ticks.never else { return time }
    let around = frameTime(of: time, in: self[frame].parent, from: outer)
    return self[frame].speed.ceiling(times: Ticks.add(around, -self[frame].start))
  }

  /// The seconds of a frame for each second of its scope.
  func speed(of frame: ID<Clock>?) -> Double { frame.map { self[$0].speed.value * speed(of: self[$0].parent) } ?? 1 }
}
