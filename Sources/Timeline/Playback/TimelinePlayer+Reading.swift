extension TimelinePlayer {
  /// What a property shows now: its base value if nothing has animated it.
  public subscript<Value>(property: AnimatedProperty<Value>) -> Value {
    guard let index = live.index.index(of: property.definition) else { return property.base }
    return live.withValue(of: index, at: now, property.value(from:))
  }

  /// A property's exact rate just after now, in units for each second of the player's time.
  public func velocity<Value>(of property: AnimatedProperty<Value>) -> Value {
    guard let index = live.index.index(of: property.definition) else { return property.base.vectorScaled(by: 0) }
    return live.withVelocity(of: index, at: now, property.value(from:))
  }

  /// The properties in the order of their columns, which is the order in which they were first declared or played.
  public var properties: [PropertyDefinition] { live.index.definitions }

  /// How many numbers a batch read writes. It grows as new properties are played; no column ever moves.
  public var columnCount: Int { live.columnCount }

  /// Where a batch read writes a property's components; `nil` if it has not been declared or played.
  public func columns(of property: PropertyDefinition) -> Range<Int>? {
    live.index.index(of: property).map { live.firstColumns[$0]..<live.firstColumns[$0 + 1] }
  }

  /// Writes every column's value now. The array is resized to ``columnCount`` if need be.
  public func sample(into values: inout [Double]) {
    values.fill(count: columnCount) { live.write(at: now, into: $0) }
  }

  /// Writes every column's value now, each rounded to a `Float`.
  public func sample(into values: inout [Float]) {
    values.fill(count: columnCount) { live.write(at: now, into: $0) }
  }

  /// Brings an array up to date by writing only what changed since the last call, so that still properties cost nothing.
  ///
  /// - Parameter values: The same array on every call. One of another size than ``columnCount`` is written whole.
  /// - Returns: The indices in ``properties`` of those written, in no order: all that are moving, and any other whose
  ///   value changed.
  @discardableResult
  public func sampleChanges(into values: inout [Double]) -> [Int] { live.writeChanges(at: now, into: &values) }

  /// Whether any value is going to change, or any completion or event to be called, if only time passes.
  /// While this is `false` a renderer can sleep until it next plays something.
  public var isMoving: Bool { nextAppointment != nil || nextChangeTime != nil }

  /// The time until which nothing changes and nothing is called: ``time`` while something is in motion, a later one
  /// during a pause or delay, and `nil` if nothing is to come.
  public var nextChangeTime: AnimationTime? {
    let next = min(live.nextChange(after: now), nextAppointment?.turn.time ?? Ticks.never)
    return next > AnimationTime.limit ? nil : AnimationTime(ticks: next)
  }
}
