/// A standing order to pass a property's changes on. It lasts until it is cancelled, its scope is released or its
/// object goes away. Dropping this does not end it.
public final class PropertyBinding {
  @exclusivity(unchecked) private var apply: ((Lanes) -> Void)?
  private weak var object: AnyObject?
  private let hasObject: Bool
  /// Its scope has been released, and its closure is about to be.
  @exclusivity(unchecked) var isDetached = false
  /// What it was last told of.
  @exclusivity(unchecked) private var components: [Double] = []

  @usableFromInline init(object: AnyObject?, apply: @escaping (Lanes) -> Void) {
    self.apply = apply
    self.object = object
    hasObject = object != nil
  }

  @inlinable convenience init<Value>(_ property: AnimatedProperty<Value>, _ apply: @escaping (Value) -> Void) {
    self.init(object: nil) { apply(property.value(from: $0)) }
  }

  @inlinable convenience init<Value, Object: AnyObject>(
    _ property: AnimatedProperty<Value>, to object: Object, _ keyPath: ReferenceWritableKeyPath<Object, Value>
  ) {
    self.init(object: object) { [weak object] in object?[keyPath: keyPath] = property.value(from: $0) }
  }

  /// Ends the binding, and lets go of its closure.
  public func cancel() {
    // What the closure keeps alive may cancel this again as it goes.
    withExtendedLifetime(apply.take()) {}
  }

  var isOver: Bool { apply == nil || (hasObject && object == nil) }

  /// Takes the property's components, and returns whether they have changed.
  @inline(__always) func note(_ shown: some RandomAccessCollection<Double>) -> Bool {
    var hasChanged = components.count != shown.count
    if hasChanged { components = Array(shown) }
    for (index, number) in shown.enumerated() where components[index] != number {
      components[index] = number
      hasChanged = true
    }
    return hasChanged
  }

  /// Passes on what it last noted.
  func call() {
    guard !isDetached, let apply else { return }
    components.withView(apply)
  }
}

extension [PropertyBinding] {
  /// Appends a binding. Those that are over are dropped each time that the list is full.
  mutating func addDroppingEnded(_ binding: PropertyBinding) {
    if count == capacity {
      removeAll(where: \.isOver)
      reserveCapacity(2 * count)
    }
    append(binding)
  }
}
