extension Clip {
  /// Keyframes whose times are those of their group and may be negative. The property's base covers any time before
  /// the first.
  init(imported list: consuming KeyframeList, of property: PropertyDefinition) {
    var timing: ClipTiming?
    if case .time(let first)? = list.keys.first?.position, first < .zero {
      for index in list.keys.indices {
        if case .time(let time) = list.keys[index].position { list.keys[index].position = .time(time - first) }
      }
      timing = ClipTiming()
      timing?.delay = first
    }
    self.init(
      .animation(PropertyAnimation(property: property, motion: .keyframes(list))), timing: timing,
      sourceOffset: property.sourceOffset)
  }
}

extension ValueKind {
  /// Three lengths, as both imported formats name them.
  static let xyz = vector(componentNames: ["x", "y", "z"])
}
