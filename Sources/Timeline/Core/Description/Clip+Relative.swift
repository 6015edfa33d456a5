extension Clip {
  /// Makes any clip add to what lies under it: how far it is from a reference, and not its own values.
  ///
  /// A rotation's difference is composed, and a boolean is still replaced.
  ///
  /// - Parameter reference: Properties whose base values are the reference. Any other is measured from its own base.
  /// - Returns: A group that is stacked as one.
  public func additive(relativeTo reference: [PropertyDefinition]) -> Clip {
    let animated = Set(animatedProperties.map(\.name))
    return Clip.parallel([self]).timed { $0.reference = reference.filter { animated.contains($0.name) } }
  }

  /// The property of each animation, in the order of the file.
  package var animatedProperties: [PropertyDefinition] {
    var properties = [PropertyDefinition]()
    var pending = [self]
    while let clip = pending.popLast() {
      if case .animation(let animation) = clip.content { properties.append(animation.property) }
      if case .group(let group) = clip.content { pending += group.children.reversed() }
    }
    return properties
  }
}
