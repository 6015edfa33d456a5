/// A source whose current segments can be cached.
///
/// Rows borrow from its stores, so whoever changes or drops a store must first invalidate the properties that show it.
protocol CacheSource: PropertySource {
  var propertyCount: Int { get }
  /// Lends `body` the store that a walk announced by this number.
  func withStore<Result>(_ number: Int32, _ body: (TrackStore) -> Result) -> Result
  func sharedKeyTimes(of property: Int) -> SharedKeyTimes?
}

/// Keeps the rows of each property's current segments, so that a frame is a few flat loops with no search.
///
/// It is only a cache: it goes forwards, and gives the bits that a single read gives. Two things run out. A *stack*
/// does when other animations come to show, or one's clock changes course; the property is then planned afresh. A
/// *layer*, one animation of a stack, does at its next key, and only its rows are replaced. Within one iteration a
/// loop's clock is just a shift and perhaps a sign, so it needs no following.
struct SegmentCache: ~Copyable {
  private struct Stack {
    var column: Int32
    @Packed var layers: ID<Layer>? = nil
    @Packed var watches: ID<Watch>? = nil
    /// The rest is for a sum: its rows, and the lanes of its layers from the lowest up.
    var rows = RowList()
    var lanes = RegisterBlock()
    var height: Int32 = 0
    var movingLayers: Int32 = 0
  }

  private struct Layer {
    /// What its clock reads when the animation's own time is zero.
    var origin: Int64 = 0
    var keys = KeyRange()
    var position: Int32 = 0
    var rows = RowList()
    /// Its columns or, if it is part of a sum, its lanes.
    var target = Destination.register(0)
    var form = ValueForm(base: .number, componentCount: 1)
    var property: Int32 = 0
    var store: Int32 = 0
    var clock = ID<FollowedClock>.root
    @Packed var watch: ID<Watch>? = nil
    @Packed var next: ID<Layer>? = nil
    var isReversed = false
    var isMoving = false
    /// Whether its rows write all its columns.
    var fillsColumns = false
    /// What its reading holds besides a time. The stack runs out before any of these changes.
    var takesLowerStep = false
    var overshoot: Int8 = 0
    /// The iteration that `accumulate` multiplies by, or 0.
    var iteration = 0.0
  }

  private var stacks = Buffer<Stack>()
  private var layers = Pool<Layer>()
  private var batches = Batches()
  private var clocks = FollowedClocks()
  private var activity = PropertyActivity()
  private var stackExpiries = ExpiryTree()
  private var layerExpiries = ExpiryTree()
  private var stackWatches = Watches()
  private var layerWatches = Watches()
  private var plan = StackPlan()
  /// The followed clock of each of the plan's references.
  private var planClocks = Buffer<ID<FollowedClock>>()
  /// `nil` until the first frame.
  private var time: Int64?
  /// The number of columns that `writeChanges` last left in its caller's array.
  private var updatedCount: Int?
  private var changed: [Int] = []
  /// Keeps the reads that fetch memory ahead from being optimised away.
  private var fetched: Int64 = 0

  var columnCount: Int { batches.stills.count }

  /// Makes the next `advance` plan a property afresh.
  mutating func invalidate(_ property: Int) {
    guard property < stacks.count, let time else { return }
    removeWatches(from: stacks[property].watches)
    stacks[property].watches = nil
    stackExpiries.set(property, expiring: time)
  }

  /// Brings every row up to a time. Going back, or weeks ahead, refills the whole cache.
  @inline(__always) mutating func advance(to now: Int64, _ source: some CacheSource) {
    if stacks.count < source.propertyCount { addProperties(source) }
    guard let time, now >= time, now &- clocks[.root].epoch < FollowedClock.reach else {
      return refill(at: now, source)
    }
    self.time = now
    clocks.read(at: now, into: &batches, source)
    for position in 0..<stackExpiries.findDue(by: now) { refresh(stackExpiries.due(position), source) }
    if !stackWatches.isEmpty { refreshWatched(source) }
    let count = layerExpiries.findDue(by: now)
    if count > 0 { stepExpired(count: count, source) }
    if !layerWatches.isEmpty { stepWatched(source) }
  }

  // MARK: Reading

  /// Writes every column.
  @inline(__always) func writeAll(into output: Lanes) {
    guard let start = output.baseAddress else { return }
    if activity.hasStillColumns { _ = output.update(fromContentsOf: batches.stills.elements) }
    batches.run(into: start)
  }

  /// Writes the columns that may have changed since the last call, and returns their properties.
  mutating func writeChanges(into values: inout [Double]) -> [Int] {
    changed.removeAll(keepingCapacity: true)
    let isCurrent = updatedCount == columnCount && values.count == columnCount
    values.fill(count: columnCount) { output in
      guard isCurrent, let start = output.baseAddress else {
        writeAll(into: output)
        changed += 0..<stacks.count
        return
      }
      for position in activity.touched.indices {
        let property = Int(activity.touched[position])
        let end = property + 1 < stacks.count ? Int(stacks[property + 1].column) : columnCount
        var differs = false
        for column in Int(stacks[property].column)..<end where output[column] != batches.stills[column] {
          output[column] = batches.stills[column]
          differs = true
        }
        if differs, !activity.isMoving(property) { changed.append(property) }
      }
      changed += activity.moving.elements.lazy.map(Int.init)
      batches.run(into: start)
    }
    activity.forgetTouched()
    updatedCount = columnCount
    return changed
  }

  /// The time until which no value changes.
  func nextChange(_ source: some CacheSource) -> Int64 {
    guard let time else { return 0 }
    guard !stackWatches.isEmpty || activity.moving.count == 0 else { return time }
    var next = min(stackExpiries.earliest, layerExpiries.earliest)
    for property in stacks.indices where !stackWatches.isEmpty && next > time {
      // A followed clock may be at rest, and its watches do not say when they will be due.
      if stacks[property].watches != nil {
        let (isMoving, validity) = source.outlook(of: property, at: time)
        next = isMoving ? time : min(next, validity.expiry(after: time))
      } else if activity.isMoving(property) {
        next = time
      }
    }
    return next
  }

  // MARK: Stacks

  @inline(never) private mutating func addProperties(_ source: some CacheSource) {
    var column = columnCount
    stacks.reserve(source.propertyCount)
    stackExpiries.reserve(source.propertyCount)
    activity.addProperties(source.propertyCount - stacks.count)
    for property in stacks.count..<source.propertyCount {
      stacks.append(Stack(column: Int32(column)))
      column += source.form(of: property).componentCount
      invalidate(property)
    }
    batches.stills.append(0, count: column - columnCount)
  }

  @inline(never) private mutating func refill(at now: Int64, _ source: some CacheSource) {
    time = now
    batches.removeAll()
    clocks.restart(at: now, in: &batches)
    layers.removeAll()
    layers.reserve(stacks.count)
    stackExpiries.removeAll()
    layerExpiries.removeAll()
    layerExpiries.reserve(stacks.count)
    stackWatches.removeAll()
    layerWatches.removeAll()
    for property in stacks.indices {
      stacks[property] = Stack(column: stacks[property].column)
      refresh(property, source)
    }
  }

  @inline(never) private mutating func refreshWatched(_ source: some CacheSource) {
    for position in 0..<stackWatches.findDue(batches.registers) {
      if let property = stackWatches.owner(ofDue: position, batches.registers) { refresh(property, source) }
    }
  }

  /// Plans a property from the top of its stack, reusing its layers and their rows.
  @inline(never) private mutating func refresh(_ property: Int, _ source: some CacheSource) {
    let (form, now, shared) = (source.form(of: property), clocks[.root].ticks, source.sharedKeyTimes(of: property))
    if let shared, shared.span.contains(now) { return show(shared, for: property) }
    plan.make(for: property, at: now, source)
    let expiry = expiry(after: plan.observer.rootLeeway)
    stackExpiries.set(
      property, expiring: shared.map { now < $0.span.lowerBound ? min(expiry, $0.span.lowerBound) : expiry } ?? expiry)
    if stacks[property].watches != nil || !plan.observer.references.isEmpty { watchPlannedClocks(for: property) }

    let height = plan.layers.count
    stacks[property].height = Int32(truncatingIfNeeded: height)
    stacks[property].movingLayers = 0
    if height > 1 { batches.reserve(height * form.laneCount, in: &stacks[property].lanes) }
    var last: ID<Layer>?
    for depth in 0..<height {
      let target =
        height == 1
        ? Destination.column(Int(stacks[property].column))
        : .register(Int(stacks[property].lanes.first) + (height - 1 - depth) * form.laneCount)
      switch plan.layers[depth] {
      case .constant where height == 1 && !form.showsLanes: showStill(property, source)
      case .constant(let first):
        for lane in 0..<form.laneCount { batches.constants(at: target)[lane] = plan.constants[first + lane] }
        if height == 1 { activity.set(property, isMoving: false, hasStillColumn: true) }
      case .animation(let keys, let reading, let accumulates, let store):
        let id = layer(of: property, after: last)
        let clock = reading.reference == 0 || reading.motion == .held ? .root : planClocks[Int(reading.reference)]
        let isReversed = reading.rate < 0
        layers[id] = Layer(
          origin: isReversed ? clocks[clock].ticks &+ reading.ticks : clocks[clock].ticks &- reading.ticks, keys: keys,
          rows: layers[id].rows, target: target, form: form, property: Int32(truncatingIfNeeded: property),
          store: store,
          clock: clock, watch: layers[id].watch, next: layers[id].next, isReversed: isReversed,
          takesLowerStep: reading.takesLowerStep, overshoot: reading.overshoot,
          iteration: accumulates ? reading.iteration : 0)
        source.withStore(store) { load(id, at: reading, near: nil, in: $0.segments, source) }
        if layers[id].isMoving { stacks[property].movingLayers += 1 }
        last = id
      }
    }
    removeLayers(of: property, after: last)
    if height > 1 { loadSum(property, source) } else { batches.removeRows(after: nil, in: &stacks[property].rows) }
  }

  private mutating func show(_ shared: SharedKeyTimes, for property: Int) {
    removeLayers(of: property, after: nil)
    let (column, epoch) = (Int(stacks[property].column), clocks[.root].epoch)
    RowLoader.replace(&stacks[property].rows, in: &batches) { loader in
      loader.target = .column(column)
      guard property == shared.properties.lowerBound else { return }
      loader.set(lane: 0, by: SharedKeyTimes.Reader(of: shared, epoch: epoch), of: 0)
    }
    activity.set(property, isMoving: true, hasStillColumn: false)
    stackExpiries.set(property, expiring: shared.span.upperBound)
  }

  /// Gives a sum its rows if any of its layers is moving, and otherwise its value.
  @inline(never) private mutating func loadSum(_ property: Int, _ source: some CacheSource) {
    let (stack, form) = (stacks[property], source.form(of: property))
    RowLoader.replace(&stacks[property].rows, in: &batches) { loader in
      guard stack.movingLayers > 0 else { return }
      let total = form.showsLanes ? .column(Int(stack.column)) : loader.makeScratch(form.laneCount)
      loader.target = total
      loader.addSum(ofLayers: Int(stack.height), from: .register(Int(stack.lanes.first)), form)
      loader.target = .column(Int(stack.column))
      if !form.showsLanes { loader.addFinish(from: total, form, bounds: source.boundNumbers) }
    }
    if stack.movingLayers > 0 {
      activity.set(property, isMoving: true, hasStillColumn: false)
    } else {
      showStill(property, source)
    }
  }

  /// Gives a property the value that a single read gives, for as long as no row writes over it.
  @inline(never) private mutating func showStill(_ property: Int, isMoving: Bool = false, _ source: some CacheSource) {
    let columns = batches.constants(at: .column(Int(stacks[property].column)))
    source.withValue(of: property, at: clocks[.root].ticks) { value in
      for component in value.indices { columns[component] = value[component] }
    }
    activity.set(property, isMoving: isMoving, hasStillColumn: true)
  }

  @inline(never) private mutating func watchPlannedClocks(for property: Int) {
    // The old watches go last, so that a clock that is still needed is not dropped and made again.
    let old = stacks[property].watches
    stacks[property].watches = nil
    planClocks.truncate()
    planClocks.append(.root)
    for reference in plan.observer.references {
      var derivation = reference.derivation
      derivation.source = planClocks[derivation.source.index]
      let clock = clocks.retain(derivation, reading: reference.ticks, in: &batches)
      planClocks.append(clock)
      var watch = clocks[clock].watch(clock, for: reference.leeway, owner: property)
      watch.next = stacks[property].watches
      stacks[property].watches = stackWatches.set(watch, replacing: nil)
    }
    removeWatches(from: old)
  }

  private mutating func removeWatches(from first: ID<Watch>?) {
    var next = first
    while let id = next {
      next = stackWatches[id].next
      clocks.release(stackWatches[id].clock)
      stackWatches.remove(id)
    }
  }

  /// The root time at which some leeway of the root is used up.
  @inline(__always) private func expiry(after leeway: Leeway) -> Int64 {
    leeway.ahead > AnimationTime.limit ? Ticks.never : clocks[.root].ticks &+ leeway.ahead
  }

  // MARK: Layers

  /// The property's layer after another, or its first, which is made if there is none.
  @inline(__always) private mutating func layer(of property: Int, after last: ID<Layer>?) -> ID<Layer> {
    if let id = last == nil ? stacks[property].layers : layers[last.unsafelyUnwrapped].next { return id }
    let id = layers.take(orAdd: Layer())
    layerExpiries.reserve(id.index + 1)
    if let last { layers[last].next = id } else { stacks[property].layers = id }
    return id
  }

  @inline(__always) private mutating func removeLayers(of property: Int, after last: ID<Layer>?) {
    var next = last == nil ? stacks[property].layers : layers[last.unsafelyUnwrapped].next.take()
    if last == nil { stacks[property].layers = nil }
    while let id = next {
      batches.removeRows(after: nil, in: &layers[id].rows)
      if let watch = layers[id].watch.take() { layerWatches.remove(watch) }
      layerExpiries.set(id.index, expiring: Ticks.never)
      next = layers[id].next.take()
      layers.release(id)
    }
  }

  @inline(never) private mutating func stepExpired(count: Int, _ source: some CacheSource) {
    for first in stride(from: 0, to: count, by: 32) {
      let positions = first..<min(first + 32, count)
      // A step waits for memory far longer than it works. In a loop this short, many of those waits overlap.
      if count > 8 { for position in positions { fetchAhead(ID(layerExpiries.due(position)), source) } }
      for position in positions { step(ID(layerExpiries.due(position)), source) }
    }
  }

  @inline(__always) private mutating func fetchAhead(_ id: ID<Layer>, _ source: some CacheSource) {
    let (keys, next) = (layers[id].keys, min(layers[id].position &+ 2, layers[id].keys.count &- 1))
    let value = keys.values.index &+ Int(next) &* layers[id].form.keyStride
    fetched &+= source.withStore(layers[id].store) {
      $0.segments.keys[keys.first.index &+ Int(next)].time &+ Int64(bitPattern: $0.segments.numbers[value].bitPattern)
    }
    fetched &+= batches.touch(layers[id].rows)
  }

  @inline(never) private mutating func stepWatched(_ source: some CacheSource) {
    for position in 0..<layerWatches.findDue(batches.registers) {
      if let layer = layerWatches.owner(ofDue: position, batches.registers) { step(ID(layer), source) }
    }
  }

  /// Moves a layer on to the segment that holds its clock's reading.
  @inline(never) private mutating func step(_ id: ID<Layer>, _ source: some CacheSource) {
    let (layer, property) = (layers[id], Int(layers[id].property))
    let now = clocks[layer.clock].ticks
    let reading = ClockReading(
      ticks: layer.isReversed ? layer.origin &- now : now &- layer.origin, rate: layer.isReversed ? -1 : 1,
      overshoot: layer.overshoot, takesLowerStep: layer.takesLowerStep)
    let guess = layer.isReversed ? max(layer.position &- 1, 0) : layer.position
    source.withStore(layer.store) { load(id, at: reading, near: Int(guess), in: $0.segments, source) }
    guard !layer.target.isOutput, !(layer.isMoving && layers[id].isMoving) else { return }
    stacks[property].movingLayers += (layers[id].isMoving ? 1 : 0) - (layer.isMoving ? 1 : 0)
    loadSum(property, source)
  }

  /// Gives a layer the rows of its segment at a reading, and notes when that runs out.
  @inline(__always) private mutating func load(
    _ id: ID<Layer>, at reading: ClockReading, near guess: Int?, in store: SegmentStore, _ source: some CacheSource
  ) {
    let layer = layers[id]
    var (reading, leeway) = (reading, Leeway())
    var segment = store.segment(in: layer.keys, layer.form, near: guess, at: &reading, &leeway)
    layers[id].position = Int32(truncatingIfNeeded: segment.key.index &- layer.keys.first.index)
    // Weeks into one segment a register cannot count its ticks, so its value is worked out again for each frame.
    let isRunning = reading.motion != .held
    let isTooLong = isRunning && segment.elapsed.magnitude >= FollowedClock.reach
    if isTooLong { leeway = .oneTick }
    if layer.clock == .root {
      layerExpiries.set(id.index, expiring: expiry(after: leeway))
      if let watch = layer.watch {
        layerWatches.remove(watch)
        layers[id].watch = nil
      }
    } else {
      layerExpiries.set(id.index, expiring: Ticks.never)
      let watch = clocks[layer.clock].watch(layer.clock, for: leeway, owner: id.index)
      layers[id].watch = layerWatches.set(watch, replacing: layer.watch)
    }

    let needsFinish = layer.target.isOutput && !layer.form.showsLanes
    let now = clocks[layer.clock].ticks &- clocks[layer.clock].epoch
    let register = clocks[layer.clock].register.first
    let (hasRows, hasStillColumn) = RowLoader.replace(&layers[id].rows, in: &batches) { loader in
      guard isRunning, !isTooLong else { return (false, true) }
      loader.target = layer.target
      loader.clock = register
      loader.origin = Double(layer.isReversed ? now &+ segment.elapsed : now &- segment.elapsed)
      loader.direction = layer.isReversed ? -1 : 1
      if needsFinish || layer.iteration > 0 || segment.needsNormalizing {
        loader.addFinished(
          &segment, in: store, keys: layer.keys, iteration: layer.iteration, bounds: source.boundNumbers)
      } else {
        loader.add(segment, in: store)
      }
      return (loader.hasRows, loader.hasStillColumn)
    }
    layers[id].isMoving = hasRows || isTooLong
    layers[id].fillsColumns = hasRows && !hasStillColumn
    if !hasRows, needsFinish { return showStill(Int(layer.property), isMoving: isTooLong, source) }
    if !hasRows {
      let lanes = Lanes(start: batches.constants(at: layer.target), count: layer.form.laneCount)
      store.evaluate(segment, into: lanes)
      store.accumulate(layer.iteration, of: layer.keys, layer.form, onto: lanes)
    }
    guard layer.target.isOutput, !(layer.fillsColumns && layers[id].fillsColumns) else { return }
    activity.set(Int(layer.property), isMoving: layers[id].isMoving, hasStillColumn: !layers[id].fillsColumns)
  }
}

extension RowLoader {
  /// Adds a segment's rows, and those that normalise it, accumulate, and turn lanes into the target's columns.
  @inline(never) fileprivate mutating func addFinished(
    _ segment: inout Segment, in store: SegmentStore, keys: KeyRange, iteration: Double,
    bounds: @autoclosure () -> [Double]
  ) {
    let (form, final) = (segment.form, target)
    let needsFinish = final.isOutput && !form.showsLanes
    if needsFinish, form.base == .color, form.bounds == nil, iteration == 0, segment.route.kind == .straight {
      segment.showsColor = true
      if !store.isFlat(segment) { add(segment, in: store) }
      return
    }
    let lanes = needsFinish ? makeScratch(form.laneCount) : final
    let raw = iteration > 0 || segment.needsNormalizing ? makeScratch(form.laneCount) : lanes
    target = raw
    add(segment, in: store)
    guard hasRows else { return }
    target = lanes
    if segment.needsNormalizing { addNormalizing(from: raw) }
    if iteration > 0 { addOffsets(from: raw, form) { iteration * store.lastValue(in: keys, form, lane: $0) } }
    target = final
    if needsFinish { addFinish(from: lanes, form, bounds: form.bounds == nil ? [] : bounds()) }
  }
}
