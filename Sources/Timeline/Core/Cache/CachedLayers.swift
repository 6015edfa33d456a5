/// One animation of a property's stack, as a cursor keeps it between keys. The fields that each key needs come first.
struct CachedLayer {
  /// What its clock reads when the animation's own time is zero.
  fileprivate var origin: Int64 = 0
  fileprivate var keys = KeyRange()
  fileprivate var position: Int32 = 0
  fileprivate var rows = RowList()
  fileprivate var form = ValueForm.number
  fileprivate var clock = ID<FollowedClock>.root
  /// Its columns or, if it is part of a sum, its lanes.
  fileprivate(set) var target = Destination.register(0)
  fileprivate var isReversed = false
  /// These two are copied from its `ClockReading`. The property is planned again before either changes.
  fileprivate var takesLowerStep = false
  fileprivate var overshoot: Int8 = 0
  fileprivate var accumulates = false
  fileprivate(set) var isMoving = false
  /// Whether rows write all its lanes.
  fileprivate(set) var isAllRows = false
  /// It is still, and its lanes need converting or clamping, so the cache must work out its columns by a single read.
  fileprivate(set) var needsValue = false
  fileprivate(set) var property: Int32 = 0
  fileprivate var store: Int32 = 0
  @Packed var watch: ID<Watch>? = nil
  @Packed var next: ID<CachedLayer>? = nil
  fileprivate var iteration = 0.0
}

/// The layers of all a cursor's properties. It gives each the rows of its current segment, and finds those that have
/// come to a key.
struct CachedLayers: ~Copyable {
  /// A property's layers, as a linked list.
  struct List {
    @Packed fileprivate var first: ID<CachedLayer>? = nil
  }

  private var pool = Pool<CachedLayer>()
  private var expiries = ExpiryTree()
  private var watches = Watches()
  private var replacements = ReplacementPlaces()
  /// Keeps the reads of `prefetch` from being optimised away.
  private var prefetchedSum: Int64 = 0

  @inline(__always) subscript(id: ID<CachedLayer>) -> CachedLayer {
    _read { yield pool[id] }
  }

  /// When the first layer on the root's clock comes to a key.
  var earliestExpiry: Int64 { expiries.earliest }

  mutating func removeAll(expecting count: Int) {
    pool.removeAll()
    pool.reserve(count)
    expiries.removeAll()
    expiries.reserve(count)
    watches.removeAll()
    replacements.removeAll()
  }

  /// Applies the replacement rows that are due. Returns `false` if a clock went back, or so many are due that refilling
  /// the cache is quicker.
  @inline(__always) mutating func replaceRows(
    _ clocks: borrowing FollowedClocks, _ batches: inout Batches, _ source: some CacheSource
  ) -> Bool {
    var isDone = true
    guard !replacements.isEmpty else { return true }
    source.withReplacements {
      isDone = replacements.apply($0, clocks, limit: 16 * batches.stillValues.count, to: &batches)
    }
    return isDone
  }

  /// Makes a planned animation the layer that follows `last` in a list, reusing the one that is there and its rows.
  @inline(__always) mutating func put(
    _ planned: StackPlan.Animation, on clock: ID<FollowedClock>, of property: Int, writing target: Destination,
    in list: inout List, after last: ID<CachedLayer>?, _ clocks: borrowing FollowedClocks, _ batches: inout Batches,
    _ source: some CacheSource
  ) -> ID<CachedLayer> {
    let id = (last.map { pool[$0].next } ?? list.first) ?? add(to: &list, after: last)
    let (reading, now) = (planned.reading, clocks[clock].ticks)
    if clock == .root, let watch = pool[id].watch.take() { watches.remove(watch) }
    if clock != .root { expiries.set(id.index, expiring: Ticks.never) }
    pool[id] = CachedLayer(
      origin: reading.rate < 0 ? now &+ reading.ticks : now &- reading.ticks, keys: planned.keys, rows: pool[id].rows,
      form: planned.step == .weight ? .number : source.form(of: property), clock: clock, target: target,
      isReversed: reading.rate < 0,
      takesLowerStep: reading.takesLowerStep, overshoot: reading.overshoot, accumulates: planned.iteration > 0,
      property: Int32(truncatingIfNeeded: property), store: planned.store, watch: pool[id].watch, next: pool[id].next,
      iteration: planned.iteration)
    load(id, at: reading.ticks, isRunning: reading.motion != .held, clocks, &batches, source)
    return id
  }

  /// Removes the layers of a list that come after `last`; all of them for `nil`.
  @inline(__always) mutating func remove(from list: inout List, after last: ID<CachedLayer>?, _ batches: inout Batches)
  {
    var next = if let last { pool[last].next.take() } else { list.first.take() }
    while let id = next {
      batches.removeRows(after: nil, in: &pool[id].rows)
      if let watch = pool[id].watch.take() { watches.remove(watch) }
      expiries.set(id.index, expiring: Ticks.never)
      next = pool[id].next.take()
      pool.release(id)
    }
  }

  /// Moves on every layer that has come to a key. Those whose rows did not simply take over from others are added to
  /// `changed`, with whether they were moving before.
  @inline(__always) mutating func step(
    _ clocks: borrowing FollowedClocks, _ batches: inout Batches, _ source: some CacheSource,
    changed: inout Buffer<(layer: ID<CachedLayer>, wasMoving: Bool)>
  ) {
    let count = expiries.findDue(by: clocks[.root].ticks)
    if count > 0 { step(count: count, clocks, &batches, source, changed: &changed) { $0.expiries.due($1) } }
    guard !watches.isEmpty else { return }
    step(count: watches.findDue(batches.registers), clocks, &batches, source, changed: &changed) {
      $0.watches.owner(ofDue: $1)
    }
  }

  @inline(__always) private mutating func step(
    count: Int, _ clocks: borrowing FollowedClocks, _ batches: inout Batches, _ source: some CacheSource,
    changed: inout Buffer<(layer: ID<CachedLayer>, wasMoving: Bool)>, due: (borrowing CachedLayers, Int) -> Int
  ) {
    for position in 0..<count {
      if position.isMultiple(of: 64), count &- position > 4 {
        prefetch(position..<min(position &+ 64, count), batches, source, due: due)
      }
      let id = ID<CachedLayer>(due(self, position))
      let wasMoving = pool[id].isMoving
      let wasAllRows = pool[id].isAllRows
      let now = clocks[pool[id].clock].ticks
      let ticks = pool[id].isReversed ? pool[id].origin &- now : now &- pool[id].origin
      load(id, at: ticks, isRunning: true, clocks, &batches, source)
      if !(wasAllRows && pool[id].isAllRows) { changed.append((id, wasMoving)) }
    }
  }

  /// Reads the memory that stepping some layers will need. Swift has no prefetch instruction, but in loops this short
  /// the processor overlaps the waits. Without it the `remap` benchmark takes 18% longer.
  @inline(__always) private mutating func prefetch(
    _ positions: Range<Int>, _ batches: borrowing Batches, _ source: some CacheSource,
    due: (borrowing CachedLayers, Int) -> Int
  ) {
    var sum: Int64 = 0
    for position in positions { sum &+= Int64(pool[ID(due(self, position))].store) }
    for position in positions {
      let id = ID<CachedLayer>(due(self, position))
      let next = Int(min(pool[id].position &+ 2, pool[id].keys.count &- 1))
      let key = pool[id].keys.first.index &+ next
      let value = pool[id].keys.values.index &+ next &* pool[id].form.keyStride
      sum &+= source.withStore(pool[id].store) {
        $0.segments.keys[key].time &+ Int64(bitPattern: $0.segments.numbers[value].bitPattern)
      }
      sum &+= Int64(batches.firstRow(of: pool[id].rows) ?? 0)
    }
    prefetchedSum = sum
  }

  @inline(__always) private mutating func add(to list: inout List, after last: ID<CachedLayer>?) -> ID<CachedLayer> {
    let id = pool.take(orAdd: CachedLayer())
    expiries.reserve(id.index &+ 1)
    if let last { pool[last].next = id } else { list.first = id }
    return id
  }

  /// Gives a layer the rows of its segment at a time of its own, and notes when that runs out.
  @inline(never) private mutating func load(
    _ id: ID<CachedLayer>, at ticks: Int64, isRunning: Bool, _ clocks: borrowing FollowedClocks,
    _ batches: inout Batches,
    _ source: some CacheSource
  ) {
    // The pool does not grow here.
    let layer = pool.address(of: id)
    source.withStore(layer.pointee.store) { tracks in
      var reading = ClockReading(
        ticks: ticks, rate: layer.pointee.isReversed ? -1 : 1, overshoot: layer.pointee.overshoot,
        motion: isRunning ? .exact : .held, takesLowerStep: layer.pointee.takesLowerStep)
      let guess = layer.pointee.isReversed ? max(layer.pointee.position &- 1, 0) : layer.pointee.position
      var validRange = ValidTickRange()
      var segment = tracks.segments.segment(
        in: layer.pointee.keys, layer.pointee.form, near: Int(guess), at: &reading, &validRange)
      layer.pointee.position = Int32(truncatingIfNeeded: segment.key.index &- layer.pointee.keys.first.index)
      let hasRun = reading.motion != .held
      // Weeks into one segment a register cannot count its ticks, so its value is worked out again for each frame.
      let isTooLong = hasRun && segment.elapsed.magnitude >= FollowedClock.reach
      if isTooLong { validRange = .oneTick }
      let clock = layer.pointee.clock
      var firstSlot: ID<RowSlot>?
      source.withReplacements { rows in
        let run = rows.run(from: segment.key)
        guard let last = run.lastKey, hasRun, !isTooLong, segment.isInside, !layer.pointee.isReversed,
          clocks.onlyAdvances(clock),
          replacements.follow(rows.animations[run.animation], at: ticks, on: clock, clocks, in: rows)
        else { return }
        firstSlot = rows.animations[run.animation].firstSlot
        layer.pointee.position = Int32(truncatingIfNeeded: last.index &- layer.pointee.keys.first.index)
        validRange = ValidTickRange(ahead: tracks.segments.keys[last.index &+ 1].time &- ticks)
      }
      if clock == .root {
        expiries.set(id.index, expiring: validRange.expiry(after: clocks[.root].ticks))
      } else {
        layer.pointee.watch = watches.set(
          clocks[clock].watch(clock, for: validRange, owner: id.index), replacing: layer.pointee.watch)
      }

      let needsFinish = layer.pointee.target.isOutput && !segment.form.showsLanes
      let (now, register) = (clocks[clock].ticks &- clocks[clock].epoch, clocks[clock].register.first)
      let (hasRows, hasConstants) = RowLoader.replace(&layer.pointee.rows, in: &batches) { loader in
        guard hasRun, !isTooLong else { return (false, true) }
        loader.target = layer.pointee.target
        loader.clock = register
        loader.firstSlot = firstSlot
        loader.origin = Double(layer.pointee.isReversed ? now &+ segment.elapsed : now &- segment.elapsed)
        loader.direction = layer.pointee.isReversed ? -1 : 1
        if needsFinish || layer.pointee.accumulates || segment.needsNormalizing {
          loader.addFinished(&segment, in: tracks.segments, of: layer.pointee, bounds: source.boundNumbers)
        } else {
          loader.add(segment, in: tracks.segments)
        }
        return (loader.hasRows, loader.hasStillColumn)
      }
      layer.pointee.isMoving = hasRows || isTooLong
      layer.pointee.isAllRows = hasRows && !hasConstants
      layer.pointee.needsValue = !hasRows && needsFinish
      guard !hasRows, !needsFinish else { return }
      let lanes = batches.constants(at: layer.pointee.target).first(segment.form.laneCount)
      tracks.segments.evaluate(segment, into: lanes)
      tracks.segments.accumulate(layer.pointee.iteration, of: layer.pointee.keys, segment.form, onto: lanes)
    }
  }
}

extension RowLoader {
  /// Adds a segment's rows, and those that normalise it, accumulate, and turn lanes into the target's columns.
  @inline(never) fileprivate mutating func addFinished(
    _ segment: inout Segment, in store: SegmentStore, of layer: CachedLayer, bounds: @autoclosure () -> [Double]
  ) {
    let (form, final) = (segment.form, target)
    let needsFinish = final.isOutput && !form.showsLanes
    if needsFinish, form.base == .color, form.bounds == nil, !layer.accumulates, segment.route.kind == .straight {
      segment.showsColor = true
      if !store.isFlat(segment) { add(segment, in: store) }
      return
    }
    let lanes = needsFinish ? makeScratch(form.laneCount) : final
    let raw = layer.accumulates || segment.needsNormalizing ? makeScratch(form.laneCount) : lanes
    target = raw
    add(segment, in: store)
    guard hasRows else { return }
    target = lanes
    if segment.needsNormalizing { addNormalizing(from: raw) }
    if layer.accumulates {
      addOffsets(from: raw, form) { layer.iteration * store.lastValue(in: layer.keys, form, lane: $0) }
    }
    target = final
    if needsFinish { addFinish(from: lanes, form, bounds: form.bounds == nil ? [] : bounds()) }
  }
}
