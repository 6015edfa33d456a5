extension TimelinePlayer {
  /// What a property shows now: its base value if nothing has animated it.
  @inlinable public subscript<Value>(property: AnimatedProperty<Value>) -> Value {
    components(of: property.definition, in: own).map(property.value(from:)) ?? property.base
  }

  /// A property's exact rate just after now, in units for each second of the player's time.
  public func velocity<Value>(of property: AnimatedProperty<Value>) -> Value { velocity(of: property, in: own) }

  /// Where a property is going: what it will show once its clips have come to rest, such as a fling's snap point.
  ///
  /// A paused clip counts as if it went on, and an endless one as it is now.
  public func target<Value>(of property: AnimatedProperty<Value>) -> Value { target(of: property, in: own) }

  /// The properties in the order of their columns, which is the order in which they were first declared or played.
  ///
  /// Those of scopes are among them. A released scope's stay until others have taken their columns.
  public var properties: [PropertyDefinition] { live.definitions }

  /// How many numbers a batch read writes. It grows as new properties are played; no column ever moves.
  public var columnCount: Int { live.shown.columnCount }

  /// Where a batch read writes a property's components; `nil` if it has not been declared or played.
  public func columns(of property: PropertyDefinition) -> Range<Int>? {
    own.place(of: property).map(live.shown.columns)
  }

  /// Writes every column's value now. The array is resized to ``columnCount`` if need be.
  public func sample(into values: inout [Double]) {
    values.fill(count: columnCount) { live.shown.write(at: now, into: $0, live) }
  }

  /// Writes every column's value now, each rounded to a `Float`.
  public func sample(into values: inout [Float]) {
    values.fill(count: columnCount) { live.shown.write(at: now, into: $0, live) }
  }

  /// Brings an array up to date by writing only what changed since the last call, so that still properties cost nothing.
  ///
  /// - Parameter values: The same array on every call, which grows with ``columnCount``. One of another size than the
  ///   last call left is written whole.
  /// - Returns: The indices in ``properties`` of those written, in no order: all that are moving or new, and any other
  ///   whose value changed.
  @discardableResult
  public func sampleChanges(into values: inout [Double]) -> [Int] {
    live.shown.writeChanges(at: now, into: &values, live)
  }

  /// Whether any value is going to change, or any completion, event or binding to be called, if only time passes.
  /// While this is `false` a renderer can sleep until ``onWake`` is called.
  public var isMoving: Bool { agenda.first() != nil || nextChangeTime != nil }

  /// The time until which nothing changes and nothing is called: ``time`` while something is in motion, a later one
  /// during a pause or delay, and `nil` if nothing is to come.
  public var nextChangeTime: AnimationTime? {
    guard !live.shown.owesBindings else { return time }
    let next = min(live.shown.nextChange(after: now, live), agenda.first()?.turn.time ?? Ticks.never)
    if next > now { isAsleep = true }
    return next > AnimationTime.limit ? nil : AnimationTime(ticks: next)
  }

  /// What a property shows, valid until the player is next called; `nil` if the scope does not have it.
  @usableFromInline func components(of property: PropertyDefinition, in scope: ScopeState)
    -> Lanes?
  {
    // With no call on the usual way, nothing is retained.
    let place = scope.expectedPlace(of: property)
    if let place, let lanes = live.shown.mirroredComponents(of: place, at: now) { return lanes }
    return findComponents(of: property, at: place, in: scope)
  }

  @inline(never) private func findComponents(of property: PropertyDefinition, at place: Int?, in scope: ScopeState)
    -> Lanes?
  {
    (place ?? scope.search(for: property)).map {
      live.shown.mirroredComponents(of: $0, at: now) ?? live.shown.findComponents(of: $0, at: now, in: live)
    }
  }

  func velocity<Value>(of property: AnimatedProperty<Value>, in scope: ScopeState) -> Value {
    guard let place = scope.place(of: property.definition) else { return property.base.zeroed }
    return live.withVelocity(of: place, at: now, property.velocity(from:))
  }

  func target<Value>(of property: AnimatedProperty<Value>, in scope: ScopeState) -> Value {
    guard let place = scope.place(of: property.definition) else { return property.base }
    return live.withTarget(of: place, at: now, property.value(from:))
  }
}
