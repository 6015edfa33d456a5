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

  /// From the bottom: a value, the clip that replaces it, the sum of ended additions, and running additions.
  struct Stack {
    /// Where `numbers` holds the lanes of the value, and then those of the sum.
    var lanes: Int
    var hasSum = false
    var owner: Layer?
    var additions: [Layer] = []
    /// The velocity just before an instant at which the clips that had it went away.
    var lastVelocity: (time: Int64, rates: Components?)?
  }

  @exclusivity(unchecked) private(set) var index = PropertyIndex()
  @exclusivity(unchecked) private(set) var firstColumns = [0]
  @exclusivity(unchecked) var stacks: [Stack] = []
  @exclusivity(unchecked) var curves = CurveTables()
  @exclusivity(unchecked) private var forms: [ValueForm] = []
  @exclusivity(unchecked) private var numbers: [Double] = []
  /// Made at the first batch read.
  @exclusivity(unchecked) private var cache: SegmentCache?
  /// Velocities are then for each second of the clips' own speeds, so that a paused or slowed player hands them on.
  @exclusivity(unchecked) private var ignoresPlayerSpeed = false

  var columnCount: Int { firstColumns[index.count] }

  /// The index of a property, if it has one. Throws if a different property has its name.
  func find(_ property: PropertyDefinition) throws -> Int? {
    guard let found = index.index(of: property) else { return nil }
    guard index.definitions[found] == property else { throw TimelineError(PropertyDefinition.conflict(property)) }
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
    numbers.append(contentsOf: repeatElement(0, count: Int(form.laneCount)))
    if cache?.addProperty(form) == false { cache = nil }
    return index.append(property)
  }

  func touch(_ property: Int) { cache?.invalidate(property) }

  /// The cache, brought up to a time.
  func cache(at time: Int64) -> SegmentCache {
    let cache = cache ?? SegmentCache(propertyCapacity: 2 * forms.count, columnCapacity: 2 * columnCount)
    for form in forms[cache.propertyCount...] { _ = cache.addProperty(form) }
    self.cache = cache
    cache.advance(to: time, self)
    return cache
  }

  /// The value that a clip played now starts from.
  func value(of property: Int, at time: Int64) -> Components {
    withValue(of: property, at: time, isForDisplay: false, Components.init(lanes:))
  }

  /// The velocity that a spring played now takes over, by the rules of a scene; `nil` at rest.
  func velocity(of property: Int, before time: Int64) -> Components? {
    var side: Int8 = -1
    if let owner = stacks[property].owner {
      switch owner.run.handover(of: owner.track, at: time) {
      case .rest: return nil
      case .ownVelocity: side = 1
      case .earlierVelocity: break
      }
    }
    if side < 0, let last = stacks[property].lastVelocity, last.time == time { return last.rates }
    ignoresPlayerSpeed = true
    defer { ignoresPlayerSpeed = false }
    return withVelocity(of: property, at: time, side: side, isForDisplay: false) { rates in
      rates.allSatisfy { $0 == 0 } ? nil : Components(lanes: rates)
    }
  }

  /// Puts a clip on a property in place of all that it showed, and returns what it showed.
  func replace(_ property: Int, with layer: Layer, at time: Int64) -> (owner: Layer?, additions: [Layer]) {
    let old = stacks[property]
    layer.run.withStore { store in
      let start = Int(store.tracks[layer.track].base)
      for lane in 0..<Int(forms[property].laneCount) { numbers[old.lanes + lane] = store.numbers[start + lane] }
    }
    stacks[property] = Stack(
      lanes: old.lanes, owner: layer, lastVelocity: (time, layer.run.members[layer.track].velocity))
    return (old.owner, old.additions)
  }

  /// Turns the ended clips of a property into numbers, and hands each to `release`.
  ///
  /// With `keepingOrder` an addition waits for those under it, so that sums have the bits that a recording will give.
  func foldEnded(_ property: Int, keepingOrder: Bool, release: (ClipRun) -> Void) {
    if let owner = stacks[property].owner, owner.run.outcome != nil {
      fold(property) { blend, horizon in
        stack(owner, at: ClockReading(ticks: 0), onto: &blend, &horizon)
        stackSum(of: property, onto: &blend)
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
      fold(property) { blend, horizon in
        stackSum(of: property, onto: &blend)
        stack(layer, at: ClockReading(ticks: 0), onto: &blend, &horizon)
      }
      release(layer.run)
    }
    stacks[property].additions = running
  }

  private func fold(_ property: Int, _ stackLayers: (inout Blend, inout Validity) -> Void) {
    let (start, count) = (stacks[property].lanes, Int(forms[property].laneCount))
    Blend.with(forms[property], rates: false) { blend in
      var horizon = Validity()
      blend.stack(numbers, at: start, isAdditive: false)
      stackLayers(&blend, &horizon)
      for lane in 0..<count {
        (numbers[start + lane], numbers[start + count + lane]) = (blend.bottom[lane], blend.sum[lane])
      }
      stacks[property].hasSum = blend.hasSum
    }
  }

  private func stackSum(of property: Int, onto blend: inout Blend) {
    guard stacks[property].hasSum else { return }
    blend.stack(numbers, at: stacks[property].lanes + Int(forms[property].laneCount), isAdditive: true)
  }

  private func stack(_ layer: Layer, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity) {
    var inner = moment
    layer.run.clock.advance(&inner)
    if ignoresPlayerSpeed, moment.side != 0, !layer.run.isPaused, layer.run.outcome == nil {
      let sign: Int8 = layer.run.isReversed ? -1 : 1
      (inner.rate, inner.side, inner.pace) = (Double(sign) * layer.run.speed, sign * moment.side, .exact)
    }
    layer.run.withStore { $0.stack(track: layer.track, at: inner, onto: &blend, &horizon) }
  }
}

extension LiveProperties: SegmentSource {
  func form(of property: Int) -> ValueForm { forms[property] }

  var boundNumbers: [Double] { numbers }

  func stack(_ property: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity) {
    stackBase(of: property, onto: &blend)
    if let owner = stacks[property].owner { stack(owner, at: moment, onto: &blend, &horizon) }
    stackSum(of: property, onto: &blend)
    for layer in stacks[property].additions { stack(layer, at: moment, onto: &blend, &horizon) }
  }

  func decider(of property: Int, at time: Int64, _ horizon: inout Validity, memos: Slab<SolePaths.Memo>) -> Decider {
    guard !stacks[property].hasSum, stacks[property].additions.isEmpty else { return .stack }
    guard let owner = stacks[property].owner else { return .base }
    var moment = ClockReading(ticks: time)
    owner.run.clock.advance(&moment)
    return owner.run.withStore { $0.decider(of: owner.track, at: moment, &horizon) }
  }

  func stackBase(of property: Int, onto blend: inout Blend) {
    blend.stack(numbers, at: stacks[property].lanes, isAdditive: false)
  }

  func withStore<Result>(of property: Int, _ body: (TrackStore) -> Result) -> Result {
    guard let run = stacks[property].owner?.run else { return body(TrackStore()) }
    return run.withStore(body)
  }

  var locksteps: [SharedKeyTimes] { [] }

  func lockstep(of property: Int) -> Int? { nil }

  /// A clip's store is small, and is mostly read just after it was written.
  func warm(_ property: Int, _ slot: SegmentCache.Slot, canStep: Bool) -> Int64 { 0 }
}
