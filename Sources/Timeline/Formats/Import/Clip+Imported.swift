extension Clip {
  /// Keyframes whose times are those of their group and may be negative. The property's base covers any time before
  /// the first.
  init(imported list: consuming KeyframeList, of property: PropertyDefinition) {
    var timing: ClipTiming?
    if case .time(let first)? = list.keys.first?.position, first < .zero {
      list = list.shifted(by: -first)
      timing = ClipTiming()
      timing?.delay = first
    }
    self.init(
      .animation(PropertyAnimation(property: property, motion: .keyframes(list))), timing: timing,
      sourceOffset: property.sourceOffset)
  }
}
