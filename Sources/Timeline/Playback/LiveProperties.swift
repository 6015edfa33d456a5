/// The player's properties, and the clips that each is showing. Reading is the sampler's, clip by clip.
///
/// No user code runs during an access to the player's state, so its run-time exclusivity checks, a tenth of the cost of
/// playing a clip, are turned off.
final class LiveProperties {
  /// One property of one clip.
  struct Layer {
    var run: ClipRun
    var track: Int
  }

  struct LastVelocity {
    var time: Int64
    var rates: Components?
    var radius = Dual(1, 0)
  }

  /// From the bottom: a value, the clip that replaces it, the sum of ended additions, and running additions.
  struct Stack {
    /// Where `numbers` holds the lanes of the value, and then those of the sum.
    var lanes: Int
    var hasSum = false
    var owner: Layer?
    var additions: [Layer] = []
    /// The velocity just before an instant at which the clips that had it went away.
    var lastVelocity: LastVelocity?
  }

  @exclusivity(unchecked) private(set) var index = PropertyIndex()
  @exclusivity(unchecked) private(set) var firstColumns = [0]
  @exclusivity(unchecked) var stacks: [Stack] = []
  /// The tables that the stores of all clips share.
  @exclusivity(unchecked) var tables = CurveTables()
  /// The clips that have not ended or that a stack still holds, by their `slot`, which the cache knows their stores by.
  @exclusivity(unchecked) private(set) var runs: [ClipRun?] = []
  @exclusivity(unchecked) private var freeSlots: [Int] = []
  @exclusivity(unchecked) private var forms: [ValueForm] = []
  @exclusivity(unchecked) private var numbers: [Double] = []
  @exclusivity(unchecked) private var cache = SegmentCache()
  @exclusivity(unchecked) private var doubles: [Double] = []

  var columnCount: Int { firstColumns[index.count] }

  /// The index of a property, if it has one. Throws if a different property has its name.
  func find(_ property: PropertyDefinition) throws -> Int? {
    guard let found = index.index(of: property) else { return nil }
    guard index.definitions[found] == property else { throw TimelineError(property.nameConflict) }
    return found
  }

  func checkRoom(forColumns count: Int) throws {
    guard columnCount + count > Limits.columns else { return }
    throw TimelineError("the player's properties are past the limit of 1,000,000 columns; use a second player")
  }

  func add(_ property: PropertyDefinition, base: Components) -> Int {
    let form = ValueForm(property, keepingBoundsIn: &numbers)
    forms.append(form)
    firstColumns.append(columnCount + property.componentCount)
    stacks.append(Stack(lanes: numbers.count))
    form.appendLanes(of: base, to: &numbers)
    numbers.append(contentsOf: repeatElement(0, count: form.laneCount))
    return index.append(property)
  }

  func enrol(_ run: ClipRun) {
    run.slot = freeSlots.popLast() ?? runs.count
    if run.slot == runs.count { runs.append(run) } else { runs[run.slot] = run }
  }

  func dismiss(_ run: ClipRun) {
    runs[run.slot] = nil
    freeSlots.append(run.slot)
  }

  /// Notes that a property's stack, or the clock or the store of a clip in it, has changed.
  func touch(_ property: Int) { cache.invalidate(property) }

  // MARK: Batch reads

  func write(at time: Int64, into output: Lanes) {
    cache.advance(to: time, self)
    cache.writeAll(into: output)
  }

  func write(at time: Int64, into output: UnsafeMutableBufferPointer<Float>) {
    doubles.narrow(count: columnCount, into: output) { write(at: time, into: $0) }
  }

  func writeChanges(at time: Int64, into values: inout [Double]) -> [Int] {
    cache.advance(to: time, self)
    return cache.writeChanges(into: &values)
  }

  func nextChange(after time: Int64) -> Int64 {
    cache.advance(to: time, self)
    return cache.nextChange(self)
  }

  // MARK: Taking over

  /// What a clip played now starts from.
  func state(of property: Int, at time: Int64) -> StartingState {
    var state = StartingState(
      value: forms[property].inheritedValue(at: time, bounds: numbers) { walk(property, at: $0, &$1) })
    inheritVelocity(&state, of: property, at: time)
    return state
  }

  /// Keeps a property's velocity for whatever is played at this instant, before the clips that have it go away.
  func keepVelocity(of property: Int, at time: Int64) {
    var state = StartingState(value: Components(0))
    inheritVelocity(&state, of: property, at: time)
    stacks[property].lastVelocity = LastVelocity(time: time, rates: state.velocity, radius: state.radius)
  }

  /// Finds the velocity that a spring played now takes over, by the rules of a scene.
  private func inheritVelocity(_ state: inout StartingState, of property: Int, at time: Int64) {
    let handover = stacks[property].owner.flatMap { owner in
      var ignored = IgnoredBoundaries()
      let readings = InstantReadings {
        owner.run.reading(at: ClockReading(ticks: time, side: $0), ignoringPlayerSpeed: $0 != 0, &ignored)
      }
      return owner.run.withStore { $0.handover(of: ID(owner.track), at: readings) }
    }
    switch handover ?? .earlierVelocity {
    case .rest: break
    case .earlierVelocity:
      if let last = stacks[property].lastVelocity, last.time == time {
        (state.velocity, state.radius) = (last.rates, last.radius)
        return
      }
      forms[property].inheritVelocity(&state, at: time, side: -1, bounds: numbers) {
        walk(property, at: $0, ignoringPlayerSpeed: $0.side != 0, &$1)
      }
    case .ownVelocity(let entry, let own):
      forms[property].inheritVelocity(&state, at: time, side: 1, bounds: numbers) { reading, blend in
        visitAdditions(of: property, at: reading, ignoringPlayerSpeed: reading.side != 0, &blend)
        stacks[property].owner?.run.withStore { blend.visit(entry, at: own, in: $0) }
      }
    }
  }

  /// Puts a clip on a property in place of all that it showed, and returns what it showed.
  func replace(_ property: Int, with layer: Layer, at time: Int64) -> (owner: Layer?, additions: [Layer]) {
    let old = stacks[property]
    layer.run.withStore { store in
      let start = store.base(of: layer.track).index
      for lane in 0..<forms[property].laneCount { numbers[old.lanes + lane] = store.segments.numbers[start + lane] }
    }
    let last = layer.run.members[layer.track].start.map {
      LastVelocity(time: time, rates: $0.velocity, radius: $0.radius)
    }
    stacks[property] = Stack(lanes: old.lanes, owner: layer, lastVelocity: last ?? LastVelocity(time: time))
    return (old.owner, old.additions)
  }

  // MARK: Ended clips

  /// Turns the ended clips of a property into numbers, and hands each to `release`.
  ///
  /// With `keepingOrder` an addition waits for those under it, so that sums have the bits that a recording will give.
  func foldEnded(_ property: Int, keepingOrder: Bool, release: (ClipRun) -> Void) {
    if let owner = stacks[property].owner, owner.run.outcome != nil {
      fold(property) { blend in
        visitSum(of: property, &blend)
        _ = walk(owner, at: ClockReading(ticks: 0), &blend)
      }
      stacks[property].owner = nil
      release(owner.run)
    }
    guard !stacks[property].additions.isEmpty else { return }
    var isBlocked =
      keepingOrder && stacks[property].owner?.run.resolution.store.entries.contains(where: \.isAdditive) == true
    var running: [Layer] = []
    for layer in stacks[property].additions {
      guard layer.run.outcome != nil, !isBlocked else {
        running.append(layer)
        isBlocked = keepingOrder
        continue
      }
      fold(property) { blend in
        _ = walk(layer, at: ClockReading(ticks: 0), &blend)
        visitSum(of: property, &blend)
      }
      release(layer.run)
    }
    stacks[property].additions = running
  }

  private func fold(_ property: Int, _ visitLayers: (inout Blend<IgnoredBoundaries>) -> Void) {
    let (start, count) = (stacks[property].lanes, forms[property].laneCount)
    Blend.with(forms[property], observer: IgnoredBoundaries()) { blend in
      visitLayers(&blend)
      if blend.isCovered { for lane in 0..<count { numbers[start + lane] = blend.bottom[lane] } }
      let sum = blend.sum()
      if let sum { for lane in 0..<count { numbers[start + count + lane] = sum[lane] } }
      stacks[property].hasSum = sum != nil
    }
  }

  // MARK: Walking stacks

  @inline(__always) private func walk(
    _ property: Int, at reading: ClockReading, ignoringPlayerSpeed: Bool, _ visitor: inout some StackVisitor
  ) {
    visitAdditions(of: property, at: reading, ignoringPlayerSpeed: ignoringPlayerSpeed, &visitor)
    if let owner = stacks[property].owner, walk(owner, at: reading, ignoringPlayerSpeed: ignoringPlayerSpeed, &visitor)
    {
      return
    }
    visitor.visit(constant: ID(stacks[property].lanes), in: numbers, isAdditive: false)
  }

  @inline(__always) private func visitAdditions(
    of property: Int, at reading: ClockReading, ignoringPlayerSpeed: Bool, _ visitor: inout some StackVisitor
  ) {
    if !stacks[property].additions.isEmpty {
      for layer in stacks[property].additions.reversed() {
        _ = walk(layer, at: reading, ignoringPlayerSpeed: ignoringPlayerSpeed, &visitor)
      }
    }
    visitSum(of: property, &visitor)
  }

  @inline(__always) private func visitSum(of property: Int, _ visitor: inout some StackVisitor) {
    guard stacks[property].hasSum else { return }
    visitor.visit(constant: ID(stacks[property].lanes + forms[property].laneCount), in: numbers, isAdditive: true)
  }

  private func walk(
    _ layer: Layer, at reading: ClockReading, ignoringPlayerSpeed: Bool = false, _ visitor: inout some StackVisitor
  ) -> Bool {
    visitor.enterStore(Int32(truncatingIfNeeded: layer.run.slot))
    let inner = layer.run.reading(at: reading, ignoringPlayerSpeed: ignoringPlayerSpeed, &visitor.observer)
    return layer.run.withStore { $0.walk(ID(layer.track), at: inner, &visitor) }
  }
}

extension LiveProperties: CacheSource {
  var propertyCount: Int { forms.count }

  func form(of property: Int) -> ValueForm { forms[property] }

  var boundNumbers: [Double] { numbers }

  func walk(_ property: Int, at reading: ClockReading, _ visitor: inout some StackVisitor) {
    walk(property, at: reading, ignoringPlayerSpeed: false, &visitor)
  }

  func withStore<Result>(_ number: Int32, _ body: (TrackStore) -> Result) -> Result {
    runs[Int(number)].unsafelyUnwrapped.withStore(body)
  }

  func plan(_ property: Int, at time: Int64, into plan: inout StackPlan) {
    walk(property, at: ClockReading(ticks: time), &plan)
  }

  func sharedKeyTimes(of property: Int) -> SharedKeyTimes? { nil }

  func withReplacements(_ body: (ReplacementRows) -> Void) {}
}
