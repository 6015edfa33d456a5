// Makes a timeline ready to be mixed with others. Keep the result if it is played often, so that it is compiled once.
extension AnimationTimeline {
  /// The timeline played several times; `.infinity` for a loop.
  public func repeated(_ iterations: Double, direction: ClipDirection = .normal) -> AnimationTimeline {
    var copy = self
    copy.root = Clip.parallel([root]).repeated(iterations, direction: direction)
    return copy
  }

  /// The timeline with only some of its properties. Every clip keeps its times and its events.
  ///
  /// - Parameter patterns: Names or globs, of properties or of the objects that have them, such as `*Arm*`.
  /// - Returns: The masked timeline, which still has all its objects.
  /// - Throws: A ``TimelineError`` if a pattern matches nothing.
  public func masked(to patterns: [String]) throws -> AnimationTimeline {
    let all = allProperties + sharedProperties
    var kept: Set<String> = []
    for pattern in patterns {
      let glob = Glob(pattern)
      let matches = all.map(\.name).filter { name in
        let owner = name.lastIndex(of: "/").map { String(name[..<$0]) }
        return name == pattern || owner == pattern || glob.matches(name) || owner.map(glob.matches) == true
      }
      guard !matches.isEmpty else { throw all.unknown(pattern) }
      kept.formUnion(matches)
    }
    return keeping(kept.contains)
  }

  /// The timeline with only the properties of one object and of all that it carries, such as a spine and the upper body.
  ///
  /// - Throws: A ``TimelineError`` if there is no such object, or the objects have a fault.
  public func masked(toSubtreeOf name: String) throws -> AnimationTimeline {
    let tree = try ObjectTree(self)
    guard let top = tree.index(of: name) else {
      let nearest = Spelling.nearest(to: name, among: objects.map(\.name))
      throw TimelineError(
        "there is no object \(name.quoted); "
          + (nearest.map { "did you mean \($0.quoted)?" } ?? "choose one of the timeline's objects"))
    }
    let subtree = Set(tree.subtree(of: top))
    return keeping { tree.owner(of: $0).map(subtree.contains) == true }
  }

  /// The timeline as an addition to what lies under it: how far it is from a reference pose.
  ///
  /// - Parameters:
  ///   - reference: The timeline that shows the pose; by default this one. What it lacks is measured from its value at rest.
  ///   - time: When it shows the pose.
  /// - Returns: A timeline of only the properties that this one animates.
  /// - Throws: A ``TimelineError`` if the reference does not compile.
  public func additive(relativeTo reference: AnimationTimeline? = nil, at time: AnimationTime = 0) throws
    -> AnimationTimeline
  {
    let sampler = try (reference ?? self).compileWithShared()
    let animated = Set(root.animatedProperties.map(\.name))
    var copy = keeping(animated.contains)
    let pose = sampler.properties.indices.map { index in
      sampler.properties[index].with(
        base: Components(sampler.inspector.value(of: index, at: time.instant)))
    }
    let posed = Set(pose.map(\.name))
    copy.root = root.additive(relativeTo: pose + copy.sharedProperties.filter { !posed.contains($0.name) })
    return copy
  }

  /// With the properties that only other animations of its file move.
  func compileWithShared() throws -> TimelineSampler {
    var whole = self
    whole.properties = propertiesWithShared
    return try whole.compile()
  }

  private func keeping(_ isKept: (String) -> Bool) -> AnimationTimeline {
    var copy = self
    copy.root = replacingAnimations(of: Set(root.animatedProperties.map(\.name).filter { !isKept($0) })) { .pause($1) }
    copy.properties = properties.filter { isKept($0.name) }
    copy.sharedProperties = sharedProperties.filter { isKept($0.name) }
    return copy
  }
}
