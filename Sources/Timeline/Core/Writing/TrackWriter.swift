/// The owner of a store while a clip is being resolved. Others may read the store, but only this changes it.
struct TrackWriter {
  /// Where an animation goes.
  struct Placement {
    var track: ID<Track>
    /// Where it joins the stack, in the time of the track's scope.
    var activation: Int64 = 0
    /// Its start in the time of `clock`, unless that is its own.
    var origin: Int64 = 0
    var clock: ID<Clock>?
    var ownsClock = false
    /// It has no length, or reduced motion has taken that away.
    var takesNoTime: Bool
    /// How many animations the track is going to get, if that is known.
    var expectedCount: Int32 = 0
  }

  private(set) var store = TrackStore()
  private var keys = KeyWriter()
  /// A bound on the sum of all that is additive.
  private var additiveReach = 0.0
  /// What `liftCut` has put aside.
  private var cutClocks: [(id: ID<Clock>, clock: Clock)] = []

  /// The scheduler fills a clock in as it learns its node's times.
  @inline(__always) subscript(id: ID<Clock>) -> Clock {
    _read { yield store.clocks[id] }
    _modify { yield &store.clocks[id] }
  }

  /// Takes an empty store, for its memory and its curve tables.
  mutating func begin(with empty: inout TrackStore) {
    // A clip that failed to resolve has left its store behind.
    store.removeAll()
    swap(&store, &empty)
    keys.warnings.empty()
    additiveReach = 0
  }

  /// Gives the store up, with a base value for every property.
  mutating func finish(into finished: inout TrackStore) {
    for property in store.forms.indices where store.tracks[property].base == nil {
      setBase(of: property, to: store.forms[property].zero)
    }
    store.closeSpans()
    swap(&store, &finished)
  }

  mutating func reserve(properties: Int, entries: Int, keys: Int, numbers: Int) {
    store.forms.reserveCapacity(properties)
    store.tracks.reserveCapacity(properties)
    store.entries.reserveCapacity(entries)
    store.segments.keys.reserveCapacity(keys)
    store.segments.numbers.reserveCapacity(numbers)
  }

  /// Gives the store a form and a track for its next property.
  mutating func addProperty(_ property: PropertyDefinition) {
    store.forms.append(ValueForm(property, keepingBoundsIn: &store.segments.numbers))
    store.tracks.append(Track())
  }

  /// Adds a property's track inside a group that is stacked as one.
  mutating func addTrack() -> ID<Track> { store.tracks.add(Track()) }

  mutating func addClock(_ clock: Clock, warp: EasingCurve?, remap: [TimeKeyframe]) -> ID<Clock> {
    store.clocks.add(clock, warp: warp, remap: remap)
  }

  /// Sets a property's base value or, on its `track` inside a relative group, the reference.
  mutating func setBase(of property: Int, on track: ID<Track>? = nil, to value: Components) {
    store.tracks[track ?? ID(property)].base = ID(store.segments.numbers.count)
    store.segments.appendKeyValue(value, store.forms[property])
  }

  /// Stores the lanes of a property's velocity, and then its radius. Returns where they begin; `nil` if it is at rest.
  mutating func addVelocity(of property: Int, in state: StartingState) -> ID<Double>? {
    guard let velocity = state.velocity else { return nil }
    let first = ID<Double>(store.segments.numbers.count)
    store.forms[property].appendLanes(ofRate: velocity, at: state.value, to: &store.segments.numbers)
    store.segments.numbers.append(state.radius.value)
    store.segments.numbers.append(state.radius.rate)
    return first
  }

  /// Writes an animation's keys. A spring that would never end takes no time if it `isCollapsed` by reduced motion.
  mutating func write(_ animation: PropertyAnimation, from start: StartingState?, _ form: ValueForm, isCollapsed: Bool)
    throws(TimelineError) -> KeyWriter.Written
  {
    let written = try keys.write(animation, from: start, form, to: &store.segments)
    if isCollapsed, written.length == Ticks.never { store.segments.keys[written.keys.indices.upperBound - 1].time = 0 }
    return written
  }

  mutating func write(_ weight: ClipWeight, for clock: ID<Clock>) throws(TimelineError) {
    store.clocks[clock].weight = try keys.write(weight, to: &store.segments)
  }

  /// The next warning from what has been written.
  mutating func takeWarning() -> String? { keys.warnings.isEmpty ? nil : keys.warnings.removeFirst() }

  /// Lets a plain group run on as if nothing ended it, until `restoreCuts`.
  mutating func liftCut(of id: ID<Clock>) {
    cutClocks.append((id, store.clocks[id]))
    store.clocks[id] = store.clocks[id].uncut
  }

  mutating func restoreCuts() {
    while let (id, clock) = cutClocks.popLast() { store.clocks[id] = clock }
  }

  /// Puts a written animation on top of a track. Returns whether it hides all under it from its activation on.
  @discardableResult
  mutating func stack(
    _ written: KeyWriter.Written, of animation: PropertyAnimation, at place: Placement, _ form: ValueForm
  ) throws(TimelineError) -> Bool {
    var entry = StackEntry(
      activation: place.activation, origin: place.origin, clock: place.clock, keys: written.keys,
      ownsClock: place.ownsClock, isAdditive: animation.isAdditive, accumulates: animation.accumulates)
    entry.onset = Onset(takesNoTime: place.takesNoTime, isPhysical: written.length != nil)
    let reach = store.reach(of: entry, form, largest: written.largest)
    if entry.isAdditive { additiveReach += reach }
    guard reach <= Limits.magnitude * 1e6, additiveReach <= Limits.magnitude * 1e7 else { throw KeyWriter.overflow }
    entry.covers = !entry.isAdditive
    var mayBeEarly = false
    if let clock = entry.clock {
      entry.isBlended = entry.ownsClock && store.clocks[clock].weight.count > 0
      entry.covers =
        entry.covers && !entry.isBlended && store.clocks[clock].neverHides
        && store.hasEffect(entry, at: entry.activation)
      mayBeEarly = store.clocks[clock].mayBeEarly
      let lastTime = store.segments.keys[entry.keys.indices.upperBound - 1].time
      if entry.ownsClock { store.clocks[clock].endsAtRest = lastTime != store.clocks[clock].span }
    }
    store.reserve(place.expectedCount, entriesLike: entry, in: place.track)
    store.push(entry, onto: place.track, form, mayBeEarly: mayBeEarly)
    return entry.covers
  }

  /// Puts a property's track inside a group on top of its track outside, as one entry.
  mutating func stack(
    group inner: ID<Track>, clock: ID<Clock>, onto track: ID<Track>, at activation: Int64, _ form: ValueForm
  ) {
    let isRelative = store.reference(of: inner) != nil
    let entry = StackEntry(
      activation: activation, clock: clock, innerTrack: inner, ownsClock: true,
      isAdditive: isRelative || store.entries[store.tracks[inner].stack.indices].contains(where: \.isAdditive),
      isBlended: isRelative || store.clocks[clock].weight.count > 0)
    let mayBeEarly = store.clocks[clock].mayBeEarly || store.tracks[inner].early.count > 0
    store.push(entry, onto: track, form, mayBeEarly: mayBeEarly)
  }
}
