extension Resolver {
  /// An error about a node. A clip that was built in code has no line, so the message says which one it is.
  func failure(_ message: String, at node: Int) -> TimelineError {
    if let location = locate?(clips[node].sourceOffset) { return TimelineError(message, at: location) }
    return TimelineError("\(message) (in \(describe(node)))")
  }

  mutating func warn(_ message: String, at node: Int) {
    // Finding a line costs a scan of the text, and nobody reads a hundred and one warnings.
    guard warnings.count < 100 else { return }
    let error = failure(message, at: node)
    warnings.append(TimelineWarning(error.message, at: error.location))
  }

  /// The node's id, or else what it is and where it stands.
  func describe(_ index: Int) -> String {
    let node = result.nodes[index]
    if let id = clips[index].customTiming?.id { return id.quoted }
    let subject: String
    switch clips[index].content {
    case .animation(let animation): subject = "the animation of \(animation.property.name.quoted)"
    case .group(let group): subject = group.isSequence ? "the sequence" : "the parallel group"
    case .pause: subject = "the pause"
    case .marker, .invalid: subject = "the clip"
    }
    if let location = locate?(clips[index].sourceOffset) { return "\(subject) on line \(location.line)" }
    guard node.parent >= 0 else { return "\(subject) at the root" }
    let path = sequence(first: index) { result.nodes[$0].parent > 0 ? Int(result.nodes[$0].parent) : nil }.map {
      child in
      "[\(result.nodes[..<child].count { $0.parent == result.nodes[child].parent })]"
    }
    return "\(subject) at root\(path.reversed().joined())"
  }

  /// Names the nodes of the cycle that keeps a node from ending.
  func cycle(reachedFrom stuck: Int) -> TimelineError {
    var (trail, places) = ([Int](), [Int: Int]())
    var node = stuck
    while places[node] == nil {
      places[node] = trail.count
      trail.append(node)
      node = obstacle(of: node)
    }
    let loop = trail[(places[node] ?? 0)...]
    let names = loop.prefix(8).map(describe) + (loop.count > 8 ? ["\(loop.count - 8) more"] : []) + [describe(node)]
    let referrer = loop.first { clips[$0].hasCustomTiming && progress[$0].blocker >= 0 } ?? node
    return failure(
      "these wait for each other in a cycle: \(names.joined(separator: " -> ")); remove one at, after or until",
      at: referrer)
  }

  private func obstacle(of index: Int) -> Int {
    let (node, state) = (result.nodes[index], progress[index])
    if node.parent >= 0, !progress[Int(node.parent)].hasStart { return Int(node.parent) }
    if !state.hasStart || !state.hasCut, state.blocker >= 0 { return Int(state.blocker) }
    return (index + 1..<Int(node.last) + 1).first { !progress[$0].hasEnd } ?? index
  }

  static var storageLimit: String {
    "the animations are past the limit of \(Geometry.indexLimit) stored numbers; split the scene"
  }

  func tooLong(_ node: Int) -> TimelineError {
    failure("this reaches past the limit of 100 years; shorten it, or use \"infinite\" iterations", at: node)
  }
}
