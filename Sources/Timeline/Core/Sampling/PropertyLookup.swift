extension AnimationTimeline {
  /// The property of a name, to read, bind or animate with a Swift type.
  ///
  /// - Throws: A ``TimelineError`` that suggests the nearest name, or the type to use.
  public func property<Value>(_ name: String, as type: Value.Type = Value.self) throws -> AnimatedProperty<Value> {
    let definition = try properties.first { $0.name == name } ?? allProperties.named(name)
    guard definition.base == nil else { return try AnimatedProperty(reading: definition) }
    return try compile().property(name)
  }

  /// Those declared, and then the rest as clips mention them.
  package var allProperties: [PropertyDefinition] {
    var index = PropertyIndex()
    for property in properties + root.animatedProperties where index.index(of: property) == nil {
      _ = index.append(property)
    }
    return index.definitions
  }
}

extension TimelineSampler {
  /// The property of a name, to read with a Swift type.
  ///
  /// - Throws: A ``TimelineError`` that suggests the nearest name, or the type to use.
  public func property<Value>(_ name: String, as type: Value.Type = Value.self) throws -> AnimatedProperty<Value> {
    guard let found = index.index(of: PropertyDefinition(name: name, kind: .number, width: 1, base: nil)) else {
      throw properties.unknown(name)
    }
    let definition = properties[found]
    return try AnimatedProperty(
      reading: definition.base == nil ? definition.with(base: store.baseValue(of: found)) : definition)
  }
}

extension TrackStore {
  fileprivate func baseValue(of property: Int) -> Components {
    forms[property].inheritedValue(at: 0, bounds: segments.numbers) {
      $1.visit(constant: base(of: property), in: segments.numbers, isAdditive: false)
    }
  }
}

extension [PropertyDefinition] {
  fileprivate func named(_ name: String) throws -> PropertyDefinition {
    guard let found = first(where: { $0.name == name }) else { throw unknown(name) }
    return found
  }

  package func unknown(_ name: String) -> TimelineError {
    let names = map(\.name)
    let nearest =
      Spelling.nearest(to: name, among: names) ?? names.first { $0.hasSuffix("/" + name) || $0.hasPrefix(name + "/") }
    let listed = names.prefix(5).map(\.quoted).joined(separator: ", ") + (count > 5 ? " and \(count - 5) more" : "")
    let advice =
      nearest.map { "did you mean \($0.quoted)?" } ?? (isEmpty ? "the timeline has none" : "there are \(listed)")
    return TimelineError("there is no property \(name.quoted); \(advice)")
  }
}

/// A type whose values may have any number of components.
private protocol ResizableVector {
  init?(componentCount: Int)
}

extension Array: ResizableVector where Element: VectorAnimatable {
  fileprivate init?(componentCount: Int) {
    let each = Element().componentCount
    guard each > 0 else { return nil }
    self.init(repeating: Element(), count: componentCount / each)
  }
}

extension AnimatedProperty {
  fileprivate init(reading definition: PropertyDefinition) throws {
    let resized = (Value.self as? any ResizableVector.Type)?.init(componentCount: definition.componentCount)
    let blank = resized as? Value ?? Value()
    guard definition.isRead(as: blank), var numbers = definition.base.map({ Array($0) }) else {
      throw definition.mismatch(Value.self)
    }
    let namesake = AnimatedProperty(definition, base: blank)
    self.init(definition, base: numbers.withMutableView { namesake.value(from: $0) })
  }
}

extension PropertyDefinition {
  /// Lottie's colours are vectors of named components.
  private var isColor: Bool { kind == .color || kind.customNames == ["r", "g", "b"] }

  /// Whether a value has the property's numbers, and means the same by them.
  func isRead<Value: VectorAnimatable>(as value: Value) -> Bool {
    let wanted = Value.valueKind.base
    if wanted == .color { return isColor }
    guard value.componentCount == componentCount else { return false }
    switch wanted {
    case .vector: return true
    case .number: return kind != .boolean && kind.base != .vector
    case .point, .size, .rect: return kind.base == wanted || kind.base == .vector
    default: return kind.base == wanted
    }
  }

  func mismatch(_ type: Any.Type) -> TimelineError {
    let what = isColor ? "color" : kind.base == .vector ? "vector of \(componentCount) numbers" : "\(kind)"
    return TimelineError("the \(what) \(name.quoted) cannot be read as \(type); use \(swiftType)")
  }

  private var swiftType: String {
    switch kind.base {
    case _ where isColor: "AnimatedColor"
    case .number: "Double"
    case .boolean: "Bool"
    case .integer: "Int"
    case .vector, .color: (2...4).contains(componentCount) ? "SIMD\(componentCount)<Double>" : "[Double]"
    case .point: "AnimatedPoint"
    case .size: "AnimatedSize"
    case .rect: "AnimatedRect"
    case .angle: "AnimatedAngle"
    case .quaternion: "AnimatedQuaternion"
    }
  }
}
