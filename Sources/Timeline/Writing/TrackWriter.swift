/// The one way to add to a store's tracks, for a compiled scene and a player's retarget alike.
///
/// It writes an animation's keys, with what the animation inherits as numbers, and stacks it on a track. Its errors and
/// warnings name no place; the caller knows it.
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

  /// An animation's keys, not yet stacked.
  struct Written {
    var keys: KeyRange
    /// Of a spring or a decay, which is not known until it is written. Never, for a spring with no damping.
    var length: Int64?
    var springGoal: SpringGoal?
    /// A bound on the numbers that were stored for it. Not-a-number if one of them is.
    var largest: Double
  }

  /// What the keys of an animation of no length are spread over, so that it still has a progress to show.
  static var nominalSpan: Int64 { AnimationTime.ticksPerSecond }

  static var storageLimit: String {
    "the animations are past the limit of \(Route.indexLimit) stored numbers; split the scene"
  }

  static var overflow: TimelineError {
    TimelineError("this animation's values overflow; keep values, with their overshoot, within the limit of 1e300")
  }

  /// For the caller to take after each `write`.
  var warnings: [String] = []
  private var keyframes = KeyframeWriter()
  /// A bound on the sum of all that is additive.
  private var additiveReach = 0.0

  /// Readies the writer for another store.
  mutating func reset() {
    warnings.empty()
    additiveReach = 0
  }

  /// Gives the store a form and a track for its next property.
  func addProperty(_ property: PropertyDefinition, to store: inout TrackStore) {
    store.forms.append(ValueForm(property, keepingBoundsIn: &store.segments.numbers))
    store.tracks.append(Track())
  }

  /// Sets a property's base value or, on its `track` inside a relative group, the reference.
  func setBase(of property: Int, on track: ID<Track>? = nil, to value: Components, in store: inout TrackStore) {
    store.tracks[track ?? ID(property)].base = ID(store.segments.numbers.count)
    store.segments.appendKeyValue(value, store.forms[property])
  }

  /// Writes an animation's keys. `start` is needed by all but keyframes and a set.
  mutating func write(
    _ animation: PropertyAnimation, from start: StartingState?, _ form: ValueForm, to store: inout SegmentStore
  ) throws(TimelineError) -> Written {
    let (firstKey, firstNumber, firstPath) = (store.keys.count, store.numbers.count, store.paths.count)
    var (length, goal): (Int64?, SpringGoal?)
    switch (animation.motion, start) {
    case (.keyframes(let list), _): try keyframes.write(list, form, to: &store, warnings: &warnings)
    case (.tween(let duration, let easing), let start?):
      appendEnds(start.value, animation.to ?? start.value, form, to: &store)
      let shape = store.add(easing, for: form)
      store.keys.append(Key(time: 0, shape: shape))
      store.keys.append(Key(time: duration == .zero ? Self.nominalSpan : duration.ticks))
    case (.spring(let model), let start?):
      let target = animation.to ?? start.value
      appendEnds(start.value, target, form, to: &store)
      if start.radius.value != 1 { store.scaleStart(by: start.radius.value, form) }
      var tolerance = RestTolerance(stated: model.epsilon ?? animation.property.precision)
      if let earlier = start.springGoal, earlier.target == target { tolerance.least = earlier.epsilon }
      let rest = try store.appendPhysicalKeys(for: animation.motion, from: start, within: tolerance, form)
      (length, goal) = (rest.length, SpringGoal(target: target, epsilon: rest.epsilon))
    case (.decay(let model), let start?):
      appendEnds(start.value, start.value, form, to: &store)
      let tolerance = RestTolerance(stated: model.epsilon ?? animation.property.precision)
      length = try store.appendPhysicalKeys(for: animation.motion, from: start, within: tolerance, form).length
    case (.fling(let fling), let start?):
      let tolerance = fling.tolerance(precision: animation.property.precision)
      guard let target = fling.snapPoint(from: start) else {
        length = try store.appendKeys(of: fling, from: start, within: tolerance)
        break
      }
      appendEnds(start.value, target, form, to: &store)
      let rest = try store.appendPhysicalKeys(for: .spring(fling.spring), from: start, within: tolerance, form)
      (length, goal) = (rest.length, SpringGoal(target: target, epsilon: rest.epsilon))
    default:
      store.appendKeyValue(animation.to ?? form.zero, form)
      store.keys.append(Key(time: 0))
    }
    guard store.isWithinLimits else { throw TimelineError(Self.storageLimit) }
    return Written(
      keys: KeyRange(first: ID(firstKey), count: Int32(store.keys.count - firstKey), values: ID(firstNumber)),
      length: length, springGoal: goal, largest: store.largestNumber(from: firstNumber, andPath: firstPath))
  }

  /// Writes a weight's keys. They take no curve table, so that a player's fade has the bits of its recording.
  mutating func write(_ weight: ClipWeight, to store: inout SegmentStore) throws(TimelineError) -> KeyRange {
    let (firstKey, firstNumber) = (store.keys.count, store.numbers.count)
    keyframes.usesTables = false
    defer { keyframes.usesTables = true }
    try keyframes.write(weight.list, .number, to: &store, warnings: &warnings)
    guard store.isWithinLimits else { throw TimelineError(Self.storageLimit) }
    guard store.largestNumber(from: firstNumber, andPath: store.paths.count) <= Limits.magnitude else {
      throw Self.overflow
    }
    return KeyRange(first: ID(firstKey), count: Int32(store.keys.count - firstKey), values: ID(firstNumber))
  }

  /// Puts a written animation on top of a track. Returns whether it hides all under it from its activation on.
  @discardableResult
  mutating func stack(
    _ written: Written, of animation: PropertyAnimation, at place: Placement, _ form: ValueForm,
    in store: inout TrackStore
  ) throws(TimelineError) -> Bool {
    var entry = StackEntry(
      activation: place.activation, origin: place.origin, clock: place.clock, keys: written.keys,
      ownsClock: place.ownsClock, isAdditive: animation.isAdditive, accumulates: animation.accumulates)
    entry.onset = Onset(takesNoTime: place.takesNoTime, isPhysical: written.length != nil)
    let reach = store.reach(of: entry, form, largest: written.largest)
    if entry.isAdditive { additiveReach += reach }
    guard reach <= Limits.magnitude * 1e6, additiveReach <= Limits.magnitude * 1e7 else { throw Self.overflow }
    entry.covers = !entry.isAdditive
    var mayBeEarly = false
    if let clock = entry.clock {
      entry.isBlended = entry.ownsClock && store.clocks[clock].weight.count > 0
      entry.covers =
        entry.covers && !entry.isBlended && store.clocks[clock].isLasting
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
  func stack(
    group inner: ID<Track>, clock: ID<Clock>, onto track: ID<Track>, at activation: Int64, _ form: ValueForm,
    in store: inout TrackStore
  ) {
    let isRelative = store.reference(of: inner) != nil
    let entry = StackEntry(
      activation: activation, clock: clock, innerTrack: inner, ownsClock: true,
      isAdditive: isRelative || store.entries[store.tracks[inner].stack.indices].contains(where: \.isAdditive),
      isBlended: isRelative || store.clocks[clock].weight.count > 0)
    let mayBeEarly = store.clocks[clock].mayBeEarly || store.tracks[inner].early.count > 0
    store.push(entry, onto: track, form, mayBeEarly: mayBeEarly)
  }

  private mutating func appendEnds(
    _ from: Components, _ to: Components, _ form: ValueForm, to store: inout SegmentStore
  ) {
    store.appendKeyValue(from, form)
    store.appendKeyValue(to, form, follows: .shorterWay)
    if form.base == .angle, let warning = ValueForm.spinWarning(from: from[0], to: to[0]) { warnings.append(warning) }
  }
}

extension ValueForm {
  init(_ property: PropertyDefinition, keepingBoundsIn numbers: inout [Double]) {
    self.init(base: property.kind.base, space: property.space.base, componentCount: property.componentCount)
    guard property.minimum != nil || property.maximum != nil else { return }
    bounds = ID(numbers.count)
    for component in 0..<property.componentCount {
      let (low, high) = property.bounds(of: component)
      numbers += [low + 0, high + 0]
    }
  }

  static func spinWarning(from: Double, to: Double) -> String? {
    guard abs(to - from) >= 360 else { return nil }
    return "an angle takes the shorter way, so \(from.plainText) to \(to.plainText) makes no full turn; "
      + "use a plain number for a spin"
  }
}
