extension AnimationTimeline {
  /// The timeline with one property held at a constant. Every clip keeps its times and its events.
  ///
  /// A property that the timeline does not have is added to it.
  public func overriding<Value>(_ property: AnimatedProperty<Value>, with value: Value) -> AnimationTimeline {
    let definition = allProperties.first { $0.name == property.name } ?? property.definition
    return holding([definition.with(base: definition.components(of: value))])
  }

  /// The timeline with some properties held at a constant. Every clip keeps its times and its events.
  ///
  /// - Parameters:
  ///   - pattern: A name, or a glob such as `*/color`. Matches of another type are left alone.
  ///   - value: What they show.
  /// - Returns: The changed timeline.
  /// - Throws: A ``TimelineError`` if no property of the value's type matches.
  public func overriding<Value: VectorAnimatable>(_ pattern: String, with value: Value) throws -> AnimationTimeline {
    let (all, glob) = (allProperties, Glob(pattern))
    let matches = all.first { $0.name == pattern }.map { [$0] } ?? all.filter { glob.matches($0.name) }
    guard let first = matches.first else {
      guard Glob.looksLikeOne(pattern) else { throw all.unknown(pattern) }
      throw TimelineError(
        "no property matches \(pattern.quoted); if a Lottie or glTF file does not animate it, read the file with includesStill"
      )
    }
    let fitting = matches.filter { $0.isRead(as: value) }
    guard !fitting.isEmpty else { throw first.mismatch(Value.self) }
    return holding(fitting.map { $0.with(base: $0.components(of: value)) })
  }

  /// Holds properties at the base values of these namesakes.
  private func holding(_ constants: [PropertyDefinition]) -> AnimationTimeline {
    let byName = Dictionary(constants.map { ($0.name, $0) }) { first, _ in first }
    var copy = self
    var mentioned = Set(properties.map(\.name))
    copy.root = replacingAnimations(of: Set(byName.keys)) { name, length in
      guard let constant = byName[name], length.isFinite else { return .pause(length) }
      mentioned.insert(name)
      let motion = PropertyAnimation.Motion.tween(duration: length, easing: .linear)
      return .animation(PropertyAnimation(property: constant, motion: motion, from: constant.base, to: constant.base))
    }
    copy.sharedProperties = sharedProperties.map { byName[$0.name] ?? $0 }
    copy.properties = properties.map { byName[$0.name] ?? $0 } + constants.filter { !mentioned.contains($0.name) }
    return copy
  }

  /// The root with something else of the same length in place of each animation of some properties.
  package func replacingAnimations(
    of names: Set<String>, with content: (_ name: String, _ length: AnimationTime) -> Clip.Content
  )
    -> Clip
  {
    // A spring's length is known only from resolving. If that fails, so does compiling the result.
    lazy var nodes = (try? resolve(motion: .full))?.0.nodes
    return root.rewritingNodes { node, clip in
      if clip.detailedTiming?.keys.reference != nil { clip.timing.reference?.removeAll { names.contains($0.name) } }
      guard case .animation(let animation) = clip.content, names.contains(animation.property.name) else { return }
      let length = animation.isPhysical ? nodes?[node].length ?? 0 : animation.statedLength
      clip = clip.replacing(content(animation.property.name, AnimationTime(ticks: length)))
    }
  }
}
