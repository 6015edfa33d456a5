/// A resolution in the making, with the clips that it comes from, so that it can say where a fault lies.
struct Draft {
  /// Its store is with `writer` until resolving ends.
  var result = Resolution()
  var writer = TrackWriter()
  /// One for each node.
  var clips: [Clip] = []
  var nodesByID: [String: ID<Node>] = [:]
  var locate: (@Sendable (Int32) -> TextLocation?)?
  private(set) var warnings: [TimelineWarning] = []

  @inline(__always) subscript(node: ID<Node>) -> Node {
    _read { yield result.nodes[node] }
    _modify { yield &result.nodes[node] }
  }

  /// Forgets the clips, keeping the memory. The result is left to whoever takes it.
  mutating func reset() {
    clips.empty()
    warnings.empty()
    if !nodesByID.isEmpty { nodesByID = [:] }
  }

  /// An error about a node. A clip that was built in code has no line, so the message says which one it is.
  func failure(_ message: String, at node: ID<Node>) -> TimelineError {
    if let location = locate?(clips[node.index].sourceOffset) { return TimelineError(message, at: location) }
    return TimelineError("\(message) (in \(describe(node)))")
  }

  mutating func warn(_ message: String, at node: ID<Node>) {
    // Finding a line costs a scan of the text, and nobody reads a hundred and one warnings.
    guard warnings.count < 100 else { return }
    let error = failure(message, at: node)
    warnings.append(TimelineWarning(error.message, at: error.location))
  }

  /// The node's id, or else what it is and where it stands.
  func describe(_ node: ID<Node>) -> String {
    let clip = clips[node.index]
    if let id = clip.customTiming?.id { return id.quoted }
    let subject =
      switch clip.content {
      case .animation(let animation): "the animation of \(animation.property.name.quoted)"
      case .group(let group): group.isSequence ? "the sequence" : "the parallel group"
      case .pause: "the pause"
      case .marker, .invalid: "the clip"
      }
    if let location = locate?(clip.sourceOffset) { return "\(subject) on line \(location.line)" }
    guard node != .root else { return "\(subject) at the root" }
    let path = sequence(first: node) { self[$0].parent == .root ? nil : self[$0].parent }.map { child in
      "[\(result.nodes[..<child.index].count { $0.parent == self[child].parent })]"
    }
    return "\(subject) at root\(path.reversed().joined())"
  }
}
