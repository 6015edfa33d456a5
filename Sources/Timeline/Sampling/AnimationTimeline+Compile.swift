extension AnimationTimeline {
  /// Checks the timeline and works out everything that sampling needs, in time proportional to its size.
  ///
  /// - Parameter motion: How much movement to show.
  /// - Returns: An immutable sampler.
  /// - Throws: A ``TimelineError`` that names the first clip or property at fault.
  public func compile(motion: MotionPolicy = .full) throws -> TimelineSampler {
    let (resolution, warnings) = try resolve(motion: motion)
    return TimelineSampler(resolution, warnings: self.warnings + warnings)
  }

  func resolve(motion: MotionPolicy) throws -> (Resolution, [TimelineWarning]) {
    var resolver = Resolver(locate: locate)
    resolver.reserve(propertyCount: properties.count)
    for property in properties { _ = try resolver.declare(property, usedAt: -1) }
    try resolver.flatten(root, motion: motion)
    if resolver.result.nodes[0].name < 0, let other = resolver.ids[Resolution.rootName] {
      throw resolver.failure(
        "the id \"timeline\" belongs to the root; rename this, or give the root an id", at: Int(other))
    }
    try checkColumns(of: resolver.result.properties.definitions)
    try resolver.resolve()
    return (resolver.result, resolver.warnings)
  }

  private func checkColumns(of properties: [PropertyDefinition]) throws {
    // Property names differ, so columns can only collide through a dot in a name, or through chosen component names.
    let hasDots = properties.contains { $0.name.utf8.contains(UInt8(ascii: ".")) }
    var seen: Set<String> = ["time", "frame"]
    for property in properties {
      let isReserved = property.name == "time" || property.name == "frame"
      guard hasDots || isReserved || !property.kind.customNames.isEmpty else { continue }
      for column in property.columnNames where !seen.insert(column).inserted {
        throw TimelineError(
          "two columns would be named \(column.quoted); rename the property \(property.name.quoted)",
          at: locate?(property.sourceOffset))
      }
    }
  }
}
