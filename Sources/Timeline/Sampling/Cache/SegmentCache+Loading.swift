// Puts a property's current segment where the frame loops will find it.
extension SegmentCache {
  /// Looks a property up from the top of its stack.
  @inline(never) func refresh(_ property: Int, _ source: some SegmentSource) {
    let (form, time) = (source.form(of: property), time)
    func expiry(_ horizon: Horizon) -> Int64 {
      horizon.ticks > AnimationTime.limit ? Ticks.never : time + horizon.ticks
    }
    var horizon = Horizon()
    slots[property].hitEnd = .min
    if var hit = source.soleAnimation(of: property, at: Moment(ticks: time), &horizon), !horizon.isVarying,
      hit.moment.pace == .exact
    {
      let isLoaded = source.withStore(of: property) { store in
        if form.showsLanes, !hit.entry.accumulates || hit.moment.iteration == 0 {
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
      source.stack(property, at: Moment(ticks: time), onto: &blend, &horizon)
      guard !blend.isMoving, !horizon.isVarying else { return setKind(of: property, to: .stack) }
      blend.finish(bounds: source.boundNumbers, side: 0, isForDisplay: true)
      hold(property) { blend.bottom[$0] }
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

  @inline(__always) private func hold(_ property: Int, _ component: (Int) -> Double) {
    setKind(of: property, to: .still)
    if !slots[property].isSettled { settled.append(Int32(truncatingIfNeeded: property)) }
    slots[property].isSettled = true
    let column = Int(slots[property].column)
    for lane in 0..<Int(slots[property].width) { (from[column &+ lane], slope[column &+ lane]) = (component(lane), 0) }
  }

  /// Steps to the segment that holds `time` within the animation that the slot is aimed at, and loads it.
  /// Returns `false` if no batch loop can evaluate it.
  @inline(__always) func step(_ property: Int, to time: Int64, epoch: Int64, in store: TrackStore) -> Bool {
    store.keys.withUnsafeBufferPointer { keys in
      store.numbers.withUnsafeBufferPointer { numbers in
        let slot = slots[property]
        let local = slot.isBackwards ? slot.origin &- time : time &- slot.origin
        let stride = slot.isQuaternion ? 6 : Int(slot.width)
        var (key, values) = (Int(slot.key), Int(slot.values))
        while key < slot.lastKey, keys[key &+ 1].time <= local { (key, values) = (key &+ 1, values &+ stride) }
        while slot.isBackwards, key > slot.firstKey, keys[key].time > local {
          (key, values) = (key &- 1, values &- stride)
        }
        (slots[property].key, slots[property].values) = (
          Int32(truncatingIfNeeded: key), Int32(truncatingIfNeeded: values)
        )
        let start = keys[key].time
        guard start <= local else { return false }
        let zero = slot.isBackwards ? slot.origin &- start : slot.origin &+ start
        var expiry = slot.isBackwards ? zero &+ 1 : Ticks.never
        if key == slot.lastKey {
          if key > slot.firstKey, keys[key &- 1].shape.kind.mayEndOffTarget { return false }
          hold(property) { numbers[values &+ $0] }
        } else {
          let end = keys[key &+ 1].time
          if !slot.isBackwards, end != Ticks.never { expiry = slot.origin &+ end }
          // Only an undamped spring has no end; its elapsed time stays exact for as long as the epoch holds.
          guard end &- start < Self.reach || (end == Ticks.never && local < Self.reach) else { return false }
          let span = Span(
            origin: Double(zero &- epoch), length: Double(end &- start), sign: slot.isBackwards ? -1 : 1,
            from: numbers.baseAddress.unsafelyUnwrapped + values, stride: stride)
          guard load(property, slot, keys[key], span, in: store) else { return false }
        }
        wheel.insert(property, expiring: min(expiry, slot.hitEnd))
        return true
      }
    }
  }

  /// A segment as the batches see it.
  private struct Span {
    var origin: Double
    var length: Double
    var sign: Double
    var from: UnsafePointer<Double>
    var stride: Int

    @inline(__always) var to: UnsafePointer<Double> { from + stride }
  }

  @inline(__always) private func load(_ property: Int, _ slot: Slot, _ key: Key, _ span: Span, in store: TrackStore)
    -> Bool
  {
    let (column, width, shape) = (Int(slot.column), Int(slot.width), key.shape)
    if shape.kind == .hold {
      hold(property) { span.from[$0] }
    } else if key.geometry.kind != .straight || (shape.kind != .linear && slot.isQuaternion) {
      return shape.kind == .spring && !slot.isQuaternion && loadSpring(property, slot, key, span, in: store)
    } else if slot.isQuaternion {
      setKind(of: property, to: .slerp)
      let row = slerps.row(of: column)
      (slerps[Field.origin][row], slerps[Field.scale][row]) = (span.origin, span.sign * span.length)
      for number in 0..<10 { slerps[Field.from &+ number][row] = span.from[number] }
    } else if (0..<width).allSatisfy({ span.from[$0] == span.to[$0] }) {
      hold(property) { span.from[$0] }
    } else if shape.kind == .linear {
      setKind(of: property, to: .linear)
      for lane in 0..<width {
        (from[column &+ lane], origin[column &+ lane]) = (span.from[lane], span.origin)
        slope[column &+ lane] = span.sign * Kernel.slope(from: span.from[lane], to: span.to[lane], length: span.length)
      }
    } else if shape.kind == .table {
      setKind(of: property, to: .table)
      fill(tables, slot, span, scale: Kernel.tableScale(length: span.length)) { row, lane in
        (tables[Field.own][row], tables.tags[row]) = (
          span.to[lane] - span.from[lane], Int32(truncatingIfNeeded: shape.index)
        )
      }
    } else if shape.kind == .bezier {
      setKind(of: property, to: .bezier)
      let curve = store.beziers[shape.index]
      fill(beziers, slot, span, scale: Kernel.progressScale(length: span.length)) { row, lane in
        (beziers[Field.own][row], beziers.tags[row]) = (
          span.to[lane] - span.from[lane], BezierSeeds.row(x1: curve.x1, x2: curve.x2)
        )
        (beziers[Field.own + 1][row], beziers[Field.own + 2][row]) = (curve.x1, curve.y1)
        (beziers[Field.own + 3][row], beziers[Field.own + 4][row]) = (curve.x2, curve.y2)
      }
    } else {
      return false
    }
    return true
  }

  @inline(never) private func loadSpring(_ property: Int, _ slot: Slot, _ key: Key, _ span: Span, in store: TrackStore)
    -> Bool
  {
    let solver = store.springs[key.shape.index]
    guard solver.oscillates else { return false }
    setKind(of: property, to: .spring)
    fill(springs, slot, span, scale: Kernel.secondsPerTick) { row, lane in
      let wave = solver.oscillation(
        displacement: span.from[lane] - span.to[lane], velocity: store.numbers[key.geometry.index + lane])
      (springs[Field.own][row], springs[Field.own + 1][row]) = (wave.decay, wave.frequency)
      (springs[Field.own + 2][row], springs[Field.own + 3][row]) = (wave.cosineWeight, wave.sineWeight)
    }
    return true
  }

  @inline(__always)
  private func fill(_ batch: Batch, _ slot: Slot, _ span: Span, scale: Double, own: (_ row: Int, _ lane: Int) -> Void) {
    for lane in 0..<Int(slot.width) {
      let row = batch.row(of: Int(slot.column) &+ lane)
      (batch[Field.origin][row], batch[Field.scale][row], batch[Field.from][row]) = (
        span.origin, span.sign * scale, span.from[lane]
      )
      own(row, lane)
    }
  }
}

extension ShapeKind {
  /// Whether the easing's value for 1 may be other than 1.
  @inline(__always) var mayEndOffTarget: Bool { self == .curve || self == .perComponent }
}
