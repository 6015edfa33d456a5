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
    var resolver = Resolver()
    resolver.draft.locate = locate
    try resolver.declare(properties)
    try resolver.flatten(root, motion: motion)
    if resolver.draft[.root].name == nil, let other = resolver.draft.nodesByID[Self.rootID] {
      throw resolver.draft.failure(
        "the id \"timeline\" belongs to the root; rename this, or give the root an id", at: other)
    }
    try checkColumns(of: resolver.draft.result.properties.definitions)
    try resolver.resolve()
    return (resolver.draft.result, resolver.draft.warnings)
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
