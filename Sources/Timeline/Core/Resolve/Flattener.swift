/// Numbers a clip's nodes and properties, and checks each of them alone.
struct Flattener {
  /// About how much the animations will store, so that it is allocated once.
  struct Size {
    var keys = 0
    var numbers = 0
  }

  private(set) var size = Size()
  private var columnCount = 0
  /// What columns repeat of their properties' names, and what decays inherit: each can be the square of a file's size.
  private var repeatedNameBytes: Int64 = 0
  private var inheritedByDecays = 0

  mutating func declare(_ property: PropertyDefinition, usedAt sourceOffset: Int32, in draft: inout Draft) throws
    -> ID<PropertyDefinition>
  {
    func failure(_ message: String) -> TimelineError {
      TimelineError(message, at: draft.locate?(property.sourceOffset >= 0 ? property.sourceOffset : sourceOffset))
    }
    if let index = draft.result.properties.index(of: property) {
      let known = draft.result.properties.definitions[index]
      guard known.isInterchangeable(with: property) else { throw failure(property.nameConflict) }
      return ID(index)
    }
    if let problem = property.problem { throw failure(problem) }
    columnCount += property.componentCount
    guard columnCount <= Limits.columns else {
      throw failure("the properties are past the limit of 1,000,000 columns; split the scene")
    }
    repeatedNameBytes += Int64(property.name.utf8.count) * Int64(property.componentCount - 1)
    guard repeatedNameBytes <= Limits.inputBytes else {
      throw failure("the columns' names are past the limit of 256 MB; shorten \(property.name.quoted)")
    }
    return ID(draft.result.properties.append(property))
  }

  mutating func flatten(_ root: Clip, motion: MotionPolicy, into draft: inout Draft) throws {
    draft.clips.reserveCapacity(Int(root.nodeCount))
    draft.result.nodes.reserveCapacity(Int(root.nodeCount))
    try flatten(root, parent: nil, isReduced: motion.isReduced, isInCollapsed: false, into: &draft)
  }

  private mutating func flatten(
    _ clip: Clip, parent: ID<Node>?, isReduced: Bool, isInCollapsed: Bool, into draft: inout Draft
  ) throws {
    let id = ID<Node>(draft.result.nodes.count)
    let isReduced = try appendNode(clip, parent: parent, isReduced: isReduced, isInCollapsed: isInCollapsed, to: &draft)
    guard case .group(let group) = clip.content else { return }
    let isInCollapsed = isInCollapsed || draft[id].isCollapsed
    var previous: ID<Node>?
    for (position, clip) in group.children.enumerated() {
      let child = ID<Node>(draft.result.nodes.count)
      try flatten(clip, parent: id, isReduced: isReduced, isInCollapsed: isInCollapsed, into: &draft)
      if group.isSequence { draft[child].previous = previous }
      if group.stagger != .zero {
        let turn = group.staggerOrigin.turn(of: position, among: group.children.count)
        draft[child].start = Ticks.multiply(group.stagger.ticks, by: Int64(turn))
      }
      if draft[child].containsBackwardsFill { draft[id].containsBackwardsFill = true }
      if draft[child].containsNegativeEndDelay { draft[id].containsNegativeEndDelay = true }
      previous = child
    }
    draft[id].last = ID(draft.result.nodes.count - 1)
  }

  /// Returns whether the node is under reduced motion. Not inlined, which keeps the recursion's frames small.
  @inline(never) private mutating func appendNode(
    _ clip: Clip, parent: ID<Node>?, isReduced: Bool, isInCollapsed: Bool, to draft: inout Draft
  ) throws -> Bool {
    let id = ID<Node>(draft.result.nodes.count)
    var node = Node(
      parent: parent, last: id, scope: parent.flatMap { draft[$0].opensScope ? $0 : draft[$0].scope }, kind: .marker)
    node.isRelative = parent.map { draft[$0].isRelative } ?? false
    var problem: String?
    var isSafe = true
    switch clip.content {
    case .invalid(let message): problem = message
    case .marker: break
    case .pause(let duration):
      node.kind = .pause
      node.length = duration.ticks
      problem = duration == .infinity ? nil : duration.problem(asLength: "pause")
    case .group(let group):
      node.kind = .group
      node.hasOwnLength = false
      problem = group.stagger.problem(asLength: "stagger")
    case .animation(let animation):
      node.kind = .animation
      node.property = try declare(animation.property, usedAt: clip.sourceOffset, in: &draft)
      node.length = animation.statedLength
      node.isPhysical = animation.isPhysical
      problem = count(animation) ?? animation.problem
      isSafe = animation.property.isMotionSafe
    }
    draft.clips.append(clip)
    draft.result.nodes.append(node)
    if let problem { throw draft.failure(problem, at: id) }
    var isReduced = isReduced
    // A finite plain start has no id and no fault, so its place need not be built.
    if clip.hasCustomTiming, clip.plainStart?.isFinite != true, let place = clip.place {
      try read(place, into: id, of: &draft)
    }
    if let timing = clip.detailedTiming?.keys {
      try read(timing, into: id, of: &draft)
      isReduced = isReduced || timing.reducesMotion
      draft[id].skipsFade = isReduced && !(node.kind == .animation && isSafe)
      isSafe = isSafe && timing.iterations <= 1
    }
    draft[id].isCollapsed = isReduced && !isInCollapsed && !isSafe
    return isReduced
  }

  /// Adds what an animation will store to the totals, and says which limit that passes, if any.
  private mutating func count(_ animation: PropertyAnimation) -> String? {
    let keys = if case .keyframes(let list) = animation.motion { list.keys.count } else { 2 }
    let form = ValueForm(base: animation.property.kind.base, componentCount: animation.property.componentCount)
    size.keys += keys
    size.numbers += keys * form.keyStride
    if case .decay = animation.motion, animation.from == nil, animation.velocity == nil {
      inheritedByDecays += form.componentCount
      if inheritedByDecays > 10 * Limits.columns {
        return "the decays take over more than the limit of 10,000,000 numbers; split the scene"
      }
    }
    return max(size.keys, size.numbers) < Route.indexLimit ? nil : KeyWriter.storageLimit
  }

  private func read(_ place: ClipPlace, into node: ID<Node>, of draft: inout Draft) throws {
    if let problem = place.problem { throw draft.failure(problem, at: node) }
    guard let id = place.id else { return }
    guard draft.nodesByID.updateValue(node, forKey: id) == nil else {
      throw TimelineError(
        "the id \(id.quoted) is used twice; rename one", at: draft.locate?(draft.clips[node.index].sourceOffset))
    }
    let name = draft.result.names.add(id)
    draft[node].name = name
  }

  private func read(_ timing: ClipTiming, into node: ID<Node>, of draft: inout Draft) throws {
    let isGroup = draft[node].kind == .group
    if let problem = timing.problem(onGroup: isGroup) { throw draft.failure(problem, at: node) }
    draft[node].containsBackwardsFill = timing.fill?.fillsBackwards ?? false
    draft[node].containsNegativeEndDelay = timing.endDelay < .zero
    if let parent = draft[node].parent {
      if timing.during != nil { draft[parent].hasChildWithWindow = true }
      if timing.endDelay < .zero { draft[parent].hasChildWithEarlyEnd = true }
    }
    guard isGroup else { return }
    if let duration = timing.duration {
      draft[node].length = duration.ticks
      draft[node].hasOwnLength = true
    }
    draft[node].opensScope = timing.bendsTime || timing.isIsolated || timing.blends
    if timing.reference != nil { draft[node].isRelative = true }
  }
}

extension ClipTiming {
  /// Whether the content's time is anything but one plain pass.
  var bendsTime: Bool {
    iterations != 1 || iterationStart != 0 || direction.startsReversed || warp?.isLinear == false || !remap.isEmpty
  }
}

extension PropertyAnimation {
  /// The length that can be read off the description; zero for a spring or decay.
  var statedLength: Int64 {
    switch motion {
    case .tween(let duration, _): return duration.ticks
    case .keyframes(let list):
      if case .time(let time)? = list.keys.last?.position { return time.isFinite ? max(time.ticks, 0) : 0 }
      return list.duration?.ticks ?? 0
    case .spring, .decay, .fling, .set: return 0
    }
  }
}

extension PropertyDefinition {
  var nameConflict: String {
    "two different properties are named \(name.quoted); rename one, or use the same one in both places"
  }
}
