/// A share of a player with its own property names, and a lifetime: one for each view, cell or character.
///
/// It has the player's calls for playing, reading and control, which mean the same and reach only its own clips and
/// properties. Releasing it, or dropping the last reference, cancels its clips and frees its columns. After that it is
/// harmless: reads give base values, and what it plays is already cancelled.
public final class AnimationScope {
  /// The player whose time it follows. A scope keeps its player alive.
  public let player: TimelinePlayer
  @usableFromInline let state: ScopeState

  fileprivate init(_ state: ScopeState, on player: TimelinePlayer) {
    self.state = state
    self.player = player
  }

  deinit { release() }

  // MARK: Lifetime

  /// Whether it has been released.
  public var isReleased: Bool { state.isReleased }

  /// Cancels its clips and returns its properties to their base values, as a view that is used again needs.
  /// Its bindings, speed and pause stay.
  public func reset() { player.reset(state) }

  /// Cancels its clips, ends its bindings and frees its columns.
  public func release() { player.release(state) }

  // MARK: Playing

  /// Starts a clip now, as ``TimelinePlayer/play(_:)-(Clip)`` does.
  @discardableResult
  public func play(_ clip: Clip) throws -> ClipHandle { try player.play(clip, in: state) }

  /// Starts clips now, one after another.
  @discardableResult
  public func play(@ClipBuilder _ clips: () throws -> [Clip]) throws -> ClipHandle {
    try play(Clip(inTurn: try clips()))
  }

  /// Starts a whole timeline now, as ``TimelinePlayer/play(_:)-(AnimationTimeline)`` does.
  @discardableResult
  public func play(_ timeline: AnimationTimeline) throws -> ClipHandle { try player.play(timeline, in: state) }

  /// Gives a property a value with no animation, taking it over as a clip would.
  public func set<Value>(_ property: AnimatedProperty<Value>, to value: Value) throws {
    try play(property.set(to: value))
  }

  /// Inserts an item. One that is still being removed continues from where it is.
  @discardableResult
  public func insert(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition) throws -> ClipHandle {
    try player.insert(presence, using: transition, in: state)
  }

  /// Removes an item, which stays present until the clip finishes.
  @discardableResult
  public func remove(_ presence: AnimatedProperty<Bool>, using transition: ItemTransition) throws -> ClipHandle {
    try player.remove(presence, using: transition, in: state)
  }

  /// Gives a property its columns before any clip has animated it. Throws if it is invalid or its name is taken.
  public func declare(_ property: PropertyDefinition) throws { try player.declare(property, in: state) }

  // MARK: Reading

  /// What a property shows now: its base value if nothing has animated it.
  @inlinable public subscript<Value>(property: AnimatedProperty<Value>) -> Value {
    player.components(of: property.definition, in: state).map(property.value(from:)) ?? property.base
  }

  /// A property's exact rate just after now, in units for each second of the player's time.
  public func velocity<Value>(of property: AnimatedProperty<Value>) -> Value {
    player.velocity(of: property, in: state)
  }

  /// Where a property is going, as ``TimelinePlayer/target(of:)`` says.
  public func target<Value>(of property: AnimatedProperty<Value>) -> Value { player.target(of: property, in: state) }

  /// Its properties, in the order in which they were first declared or played.
  public var properties: [PropertyDefinition] { state.places.map { player.live.stacks[$0].definition } }

  /// Where the player's batch reads write a property's components; `nil` if it has not been declared or played.
  public func columns(of property: PropertyDefinition) -> Range<Int>? {
    state.place(of: property).map(player.live.shown.columns)
  }

  /// Whether any of its clips is under way: neither ended, paused nor held.
  public var isMoving: Bool {
    state.runs.contains { run in
      run.clock.speed.numerator != 0
        || run.weight.map { $0.clock.speed.numerator != 0 && $0.isFading(at: player.now) } == true
    }
  }

  /// Calls `apply` now with a property's value, and again from each `advance` in which that has changed.
  ///
  /// The player keeps the closure, so it should capture the scope's owner weakly.
  @inlinable @discardableResult
  public func bind<Value>(_ property: AnimatedProperty<Value>, _ apply: @escaping (Value) -> Void) -> PropertyBinding {
    player.add(PropertyBinding(property, apply), to: property, in: state)
  }

  /// Writes a property's value to an object now, and again from each `advance` in which it has changed.
  /// The object is held weakly.
  @inlinable @discardableResult
  public func bind<Value, Object: AnyObject>(
    _ property: AnimatedProperty<Value>, to object: Object, _ keyPath: ReferenceWritableKeyPath<Object, Value>
  ) -> PropertyBinding {
    player.add(PropertyBinding(property, to: object, keyPath), to: property, in: state)
  }

  /// Told of the events of its own clips, before the player's ``TimelinePlayer/onEvent`` is.
  public var onEvent: ((TimelineEvent, ClipHandle) -> Void)? {
    get { state.onEvent }
    set {
      let old = state.onEvent
      state.onEvent = isReleased ? nil : newValue
      if (old == nil) != (newValue == nil) { player.updateObservations(in: state) }
    }
  }

  // MARK: Control

  /// Whether the scope itself is paused, whatever its player is.
  public var isPaused: Bool { state.isPaused }
  /// The factor on the speed of its clips, by which the player's is multiplied.
  public var speed: Double { state.speed }

  /// Stops the clock of its clips, and of those played until ``resume()``.
  public func pause() { player.retimeAll(in: state) { $0.isPaused = true } }

  /// Restarts its clips that are not paused themselves.
  public func resume() { player.retimeAll(in: state) { $0.isPaused = false } }

  /// Scales the clock of its clips, now and to come. Throws unless `speed` is from 1e-6 to 1e6.
  public func setSpeed(_ speed: Double) throws {
    try TimelinePlayer.check(speed: speed)
    player.retimeAll(in: state) { $0.speed = speed }
  }

  /// Turns round its clips that have not ended.
  public func reverse() { player.controlAll(in: state, player.reverse) }

  /// Moves its clips by a time, as ``TimelinePlayer/seek(by:reportingMarkers:)`` does.
  public func seek(by offset: AnimationTime, reportingMarkers: Bool = false) {
    player.controlAll(in: state) { player.seek($0, by: offset, reportingMarkers: reportingMarkers) }
  }

  /// Ends its clips as cancelled, leaving its properties where they are.
  public func cancel() { player.controlAll(in: state) { player.end($0, as: .cancelled) } }

  /// Jumps its clips to their ends, as ``ClipHandle/finish()`` does.
  public func finish() { player.controlAll(in: state, player.jumpToEnd) }

  /// Lets its loops finish their current passes, as ``ClipHandle/finishCurrentPass()`` does.
  public func finishCurrentPass() { player.controlAll(in: state, player.finishCurrentPass) }
}

extension TimelinePlayer {
  /// Makes an empty scope. A recording puts `name/` before its properties and ids; by default `scope1/`, and so on.
  /// An empty name puts nothing there.
  public func makeScope(named name: String? = nil) -> AnimationScope {
    AnimationScope(ScopeState(name: name), on: self)
  }
}
