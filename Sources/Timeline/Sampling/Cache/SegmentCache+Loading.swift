// Puts a property's current segment where the frame loops will find it.
extension SegmentCache {
  /// Looks a property up from the top of its stack.
  @inline(never) func refresh(_ property: Int, _ source: some SegmentSource) {
    let (form, time) = (source.form(of: property), time)
    func expiry(_ horizon: Validity) -> Int64 {
      horizon.ticks > AnimationTime.limit ? Ticks.never : time + horizon.ticks
    }
    var horizon = Validity()
    slots[property].hitEnd = .min
    let lockstep = source.lockstep(of: property).map { source.locksteps[$0] }
    if let lockstep, lockstep.span.contains(time) {
      setKind(of: property, to: property == lockstep.properties.lowerBound ? .leader : .follower)
      return wheel.insert(property, expiring: lockstep.span.upperBound)
    }
    let decider = source.decider(of: property, at: time, &horizon, memos: memos)
    if case .animation(var hit) = decider, !horizon.isVarying, hit.moment.pace == .exact {
      let isLoaded = source.withStore(of: property) { store in
        if form.showsLanes, lockstep == nil, !hit.entry.accumulates || hit.moment.iteration == 0 {
          aim(property, at: hit, until: expiry(horizon), in: store, form)
          if step(property, to: time, epoch: epoch, in: store) { return true }
        }
        let found = store.segment(of: hit.entry, form, at: &hit.moment, &horizon)
        guard hit.moment.pace == .exact else { return false }
        singles.initializeElement(at: property, to: (hit, found, time))
        setKind(of: property, to: .single)
        wheel.insert(property, expiring: expiry(horizon))
        return true
      }
      if isLoaded { return }
    }
    Blend.with(form, rates: false) { blend in
      switch decider {
      case .base: source.stackBase(of: property, onto: &blend)
      case .animation(let hit): source.withStore(of: property) { $0.stack(hit, onto: &blend, &horizon) }
      case .stack: source.stack(property, at: ClockReading(ticks: time), onto: &blend, &horizon)
      }
      guard !blend.isMoving, !horizon.isVarying else { return setKind(of: property, to: .stack) }
      blend.finish(bounds: source.boundNumbers, side: 0, isForDisplay: true)
      hold(property, at: blend.bottom.baseAddress.unsafelyUnwrapped)
    }
    wheel.insert(property, expiring: expiry(horizon))
  }

  private func aim(_ property: Int, at hit: Hit, until end: Int64, in store: TrackStore, _ form: ValueForm) {
    var slot = slots[property]
    let position = store.keyPosition(in: hit.entry, at: hit.moment.ticks)
    (slot.hitEnd, slot.isBackwards) = (end, hit.moment.rate < 0)
    slot.origin = slot.isBackwards ? time + hit.moment.ticks : time - hit.moment.ticks
    (slot.firstKey, slot.lastKey) = (hit.entry.content, hit.entry.content + hit.entry.keyCount - 1)
    (slot.key, slot.values) = (slot.firstKey + Int32(position), hit.entry.values + Int32(position) * form.keyStride)
    slots[property] = slot
  }

  @inline(never) private func hold(_ property: Int, at components: UnsafePointer<Double>) {
    setKind(of: property, to: .still)
    if !slots[property].isSettled { settled.append(Int32(truncatingIfNeeded: property)) }
    slots[property].isSettled = true
    let column = Int(slots[property].column)
    for lane in 0..<Int(slots[property].width) {
      (from[column &+ lane], change[column &+ lane]) = (components[lane], 0)
    }
  }

  /// Steps to the segment that holds `time` within the animation that the slot is aimed at, and loads it.
  /// Returns `false` if no batch loop can evaluate it.
  @inline(never) func step(_ property: Int, to time: Int64, epoch: Int64, in store: TrackStore) -> Bool {
    // The store outlives this call, and nothing writes to it meanwhile.
    let (keys, numbers) = (store.keys.withUnsafeBufferPointer { $0 }, store.numbers.withUnsafeBufferPointer { $0 })
    let slot = slots[property]
    let local = slot.isBackwards ? slot.origin &- time : time &- slot.origin
    var (key, values) = (Int(slot.key), Int(slot.values))
    while key < slot.lastKey, keys[key &+ 1].time <= local { (key, values) = (key &+ 1, values &+ slot.keyStride) }
    while slot.isBackwards, key > slot.firstKey, keys[key].time > local {
      (key, values) = (key &- 1, values &- slot.keyStride)
    }
    (slots[property].key, slots[property].values) = (Int32(truncatingIfNeeded: key), Int32(truncatingIfNeeded: values))
    let start = keys[key].time
    guard start <= local else { return false }
    let zero = slot.isBackwards ? slot.origin &- start : slot.origin &+ start
    var expiry = slot.isBackwards ? zero &+ 1 : Ticks.never
    let first = numbers.baseAddress.unsafelyUnwrapped + values
    if key == slot.lastKey {
      if key > slot.firstKey, keys[key &- 1].shape.kind.mayEndOffTarget { return false }
      hold(property, at: first)
    } else {
      let end = keys[key &+ 1].time
      if !slot.isBackwards, end != Ticks.never { expiry = slot.origin &+ end }
      // Only an undamped spring has no end; its elapsed time stays exact for as long as the epoch holds.
      guard end &- start < Self.reach || (end == Ticks.never && local < Self.reach) else { return false }
      let span = Span(
        origin: Double(zero &- epoch), length: Double(end &- start), sign: slot.isBackwards ? -1 : 1, from: first,
        to: first + slot.keyStride, column: Int(slot.column), width: Int(slot.width))
      let (shape, isStraight) = (keys[key].shape, keys[key].geometry.kind == .straight)
      if shape.kind == .hold || (isStraight && span.isFlat && shape.kind.isBatched && !slot.isQuaternion) {
        hold(property, at: first)
      } else if isStraight, shape.kind == .linear {
        if slot.isQuaternion { loadSlerp(property, span) } else { loadLinear(property, span) }
      } else if slot.isQuaternion || !loadEased(property, keys[key], span, in: store) {
        return false
      }
    }
    wheel.insert(property, expiring: min(expiry, slot.hitEnd))
    return true
  }

  /// A segment as the batches see it.
  private struct Span {
    var origin: Double
    var length: Double
    var sign: Double
    var from: UnsafePointer<Double>
    var to: UnsafePointer<Double>
    var column: Int
    var width: Int

    @inline(__always) var isFlat: Bool {
      for lane in 0..<width where from[lane] != to[lane] { return false }
      return true
    }
  }

  @inline(__always) private func loadLinear(_ property: Int, _ span: Span) {
    setKind(of: property, to: .linear)
    for lane in 0..<span.width {
      let column = span.column &+ lane
      (from[column], change[column]) = (span.from[lane], span.to[lane] - span.from[lane])
      (origin[column], length[column]) = (span.origin, span.sign * span.length)
    }
  }

  @inline(__always) private func loadSlerp(_ property: Int, _ span: Span) {
    setKind(of: property, to: .slerp)
    let row = slerps.row(of: span.column)
    (slerps[Field.origin][row], slerps[Field.scale][row]) = (span.origin, span.sign * span.length)
    for number in 0..<10 { slerps[Field.from &+ number][row] = span.from[number] }
  }

  @inline(never) private func loadEased(_ property: Int, _ key: Key, _ span: Span, in store: TrackStore) -> Bool {
    switch (key.geometry.kind, key.shape.kind) {
    case (.straight, .table):
      setKind(of: property, to: .table)
      fill(tables, span, scale: Kernel.tableScale(length: span.length)) { row, lane in
        tables[Field.own][row] = span.to[lane] - span.from[lane]
        tables[Field.own + 1][row] = CurveTables.anchor(ofTable: key.shape.index)
      }
    case (.straight, .bezier):
      setKind(of: property, to: .bezier)
      let curve = store.beziers[key.shape.index]
      fill(beziers, span, scale: Kernel.progressScale(length: span.length)) { row, lane in
        (beziers[Field.own][row], beziers.tags[row]) = (
          span.to[lane] - span.from[lane], BezierSeeds.row(x1: curve.x1, x2: curve.x2)
        )
        (beziers[Field.own + 1][row], beziers[Field.own + 2][row]) = (curve.x1, curve.y1)
        (beziers[Field.own + 3][row], beziers[Field.own + 4][row]) = (curve.x2, curve.y2)
      }
    case (.launched, .spring) where store.springs[key.shape.index].oscillates:
      setKind(of: property, to: .spring)
      fill(springs, span, scale: Kernel.secondsPerTick) { row, lane in
        let wave = store.springs[key.shape.index].oscillation(
          displacement: span.from[lane] - span.to[lane], velocity: store.numbers[key.geometry.index + lane])
        (springs[Field.own][row], springs[Field.own + 1][row]) = (wave.doublings, wave.turns)
        (springs[Field.own + 2][row], springs[Field.own + 3][row]) = (wave.cosineWeight, wave.sineWeight)
      }
    default: return false
    }
    return true
  }

  @inline(__always) private func fill(
    _ batch: Batch, _ span: Span, scale: Double, own: (_ row: Int, _ lane: Int) -> Void
  ) {
    for lane in 0..<span.width {
      let row = batch.row(of: span.column &+ lane)
      (batch[Field.origin][row], batch[Field.scale][row], batch[Field.from][row]) = (
        span.origin, span.sign * scale, span.from[lane]
      )
      own(row, lane)
    }
  }
}

extension ShapeKind {
  /// Whether a straight segment of this shape has a batch loop.
  @inline(__always) var isBatched: Bool { self == .linear || self == .table || self == .bezier }

  /// Whether the easing's value for 1 may be other than 1.
  @inline(__always) var mayEndOffTarget: Bool { self == .curve || self == .perComponent }
}
