/// Validates a clip and turns it into tracks.
///
/// Times are found as soon as what they depend on is known (`Resolver+Timing`). Animations are then taken in order of
/// start and appended to their tracks (`Resolver+Stacking`), with what they inherit stored as numbers. A spring's
/// length is known only then, which lets more times be found. Nothing recurses but over the nesting of groups.
struct Resolver {
  /// What a node needs only while it is being resolved.
  struct Progress {
    var hasStart = false
    var hasLength = false
    var hasCut = false
    var hasEnd = false
    var unendedChildren: Int32 = 0
    /// How many of its `after` ids have ended.
    var awaited: Int32 = 0
    /// The first of the waiters that are to be woken when it moves on.
    var waiters: Int32 = -1
    /// The node that it last waited for, to name a cycle.
    var blocker: Int32 = -1
    /// The `round` in which its start was found.
    var round: Int32 = 0
    /// For a group that opens a scope, the scope's sweep.
    var sweep: Int32 = 0
    /// The latest end among the `after` ids that have ended.
    var awaitedEnd = -Ticks.far
  }

  /// The stacking of one scope.
  struct Sweep {
    /// An order's upper half is a node. Its lower half is zero, or `Int32.max` less a group that is interrupted then.
    var ready = OrderedQueue<Turn>()
    /// The start of what is being stacked.
    var now: Int64?
    var tracks: [Int32] = []
  }

  /// What an animation took from those under it.
  struct Inheritance {
    var node: Int
    var from: Components
    var velocity: Components?
  }

  var result = Resolution()
  var warnings: [TimelineWarning] = []
  var locate: (@Sendable (Int32) -> TextLocation?)?
  /// Kept only if this is not `nil`.
  var inheritances: [Inheritance]?
  /// For a player: where the store's numbers hold the lanes of each property's velocity just before time zero.
  var initialVelocities: [Int32] = []

  var clips: [Clip] = []
  var progress: [Progress] = []
  var ids: [String: Int32] = [:]
  var worklist: [Int32] = []
  var waiters: [(node: Int32, next: Int32)] = []
  /// Counts the springs and decays whose lengths have been found.
  var round: Int32 = 0
  var sweeps: [Sweep] = []
  /// The scope being swept.
  var openScope: Int32 = -1
  /// Each property's innermost track among the scopes being swept.
  var openTracks: [Int32] = []
  /// For each track: whose it is, its scope, the property's open track outside it, and for a property's own track how
  /// many animations go straight onto it.
  var trackPlaces: [(property: Int32, scope: Int32, outer: Int32, animationCount: Int32)] = []
  /// For each property, the animation that covers all else from time zero on, if its first does; else -1.
  var openers: [Int32] = []
  var keyTimes: [Int64] = []
  var columnCount = 0
  /// About how much the animations will store, so that it is allocated once.
  var keyCount = 0
  var numberCount = 0
  /// What columns repeat of their properties' names, and what decays inherit: each can be the square of a file's size.
  var repeatedNameBytes: Int64 = 0
  var unwrittenComponents = 0
  /// A bound on the sum of all that is additive.
  var additiveReach = 0.0

  /// Registers a property, and returns its index.
  mutating func declare(_ property: PropertyDefinition, usedAt sourceOffset: Int32) throws -> Int {
    let offset = property.sourceOffset >= 0 ? property.sourceOffset : sourceOffset
    if let index = result.properties.index(of: property) {
      guard result.properties.definitions[index] == property else {
        throw TimelineError(PropertyDefinition.conflict(property), at: locate?(offset))
      }
      return index
    }
    if let problem = property.problem { throw TimelineError(problem, at: locate?(offset)) }
    columnCount += property.componentCount
    guard columnCount <= Limits.columns else {
      throw TimelineError(
        "the properties are past the limit of 1,000,000 columns; split the scene", at: locate?(offset))
    }
    repeatedNameBytes += Int64(property.name.utf8.count) * Int64(property.componentCount - 1)
    guard repeatedNameBytes <= Limits.inputBytes else {
      throw TimelineError(
        "the columns' names are past the limit of 256 MB; shorten \(property.name.quoted)", at: locate?(offset))
    }
    let index = result.properties.append(property)
    result.store.forms.append(ValueForm(property, keepingBoundsIn: &result.store.numbers))
    result.store.tracks.append(Track())
    trackPlaces.append((Int32(index), -1, -1, 0))
    openTracks.append(Int32(index))
    openers.append(-1)
    return index
  }

  mutating func reserve(propertyCount count: Int) {
    result.properties.reserveCapacity(count)
    result.store.forms.reserveCapacity(count)
    result.store.tracks.reserveCapacity(count)
    trackPlaces.reserveCapacity(count)
  }

  mutating func setBase(of property: Int, to value: Components) {
    result.store.tracks[property].base = Int32(truncatingIfNeeded: result.store.numbers.count)
    result.store.appendKeyValue(value, result.store.forms[property])
  }

  /// Numbers the nodes of `root` and checks each alone. Call it once, before `resolve`.
  mutating func flatten(_ root: Clip, motion: MotionPolicy) throws {
    sweeps.append(Sweep())
    clips.reserveCapacity(Int(root.nodeCount))
    progress.reserveCapacity(Int(root.nodeCount))
    result.nodes.reserveCapacity(Int(root.nodeCount))
    try flatten(root, parent: -1, isReduced: motion.isReduced, isInCollapsed: false)
  }

  /// Works out every time and fills the tracks. A property that has been given no base gets its own.
  mutating func resolve() throws {
    for property in 0..<result.properties.count where result.store.tracks[property].base < 0 {
      if let base = result.properties.definitions[property].base { setBase(of: property, to: base) }
    }
    result.store.entries.reserveCapacity(result.nodes.count)
    result.store.keys.reserveCapacity(keyCount)
    result.store.numbers.reserveCapacity(result.store.numbers.count + numberCount)
    worklist.append(0)
    try findTimes()
    try sweep(0)
    if let stuck = progress.firstIndex(where: { !$0.hasEnd }) { throw cycle(reachedFrom: stuck) }
    for property in 0..<result.properties.count where result.store.tracks[property].base < 0 {
      setBase(of: property, to: result.store.forms[property].zero)
    }
  }

  /// Readies the resolver for another clip, keeping its scratch memory.
  mutating func reset() {
    clips.empty()
    progress.empty()
    worklist.empty()
    waiters.empty()
    sweeps.empty()
    openTracks.empty()
    trackPlaces.empty()
    openers.empty()
    initialVelocities.empty()
    if !ids.isEmpty { ids = [:] }
    (warnings, round, openScope, columnCount, keyCount, numberCount) = ([], 0, -1, 0, 0, 0)
    (repeatedNameBytes, unwrittenComponents, additiveReach) = (0, 0, 0)
  }

  private mutating func flatten(_ clip: Clip, parent: Int, isReduced: Bool, isInCollapsed: Bool) throws {
    let index = result.nodes.count
    let isReduced = try appendNode(for: clip, parent: parent, isReduced: isReduced, isInCollapsed: isInCollapsed)
    guard case .group(let group) = clip.content else { return }
    let isInCollapsed = isInCollapsed || result.nodes[index].isCollapsed
    var previous = -1
    for (position, child) in group.children.enumerated() {
      let childIndex = result.nodes.count
      try flatten(child, parent: index, isReduced: isReduced, isInCollapsed: isInCollapsed)
      if group.isSequence { result.nodes[childIndex].previous = Int32(previous) }
      if group.stagger != .zero {
        result.nodes[childIndex].start = Ticks.multiply(group.stagger.ticks, by: Int64(position))
      }
      if result.nodes[childIndex].containsBackwardsFill { result.nodes[index].containsBackwardsFill = true }
      if result.nodes[childIndex].containsNegativeEndDelay { result.nodes[index].containsNegativeEndDelay = true }
      previous = childIndex
    }
    result.nodes[index].last = Int32(result.nodes.count - 1)
  }

  /// Returns whether the node is under reduced motion. Not inlined, which keeps the recursion's frames small.
  @inline(never)
  private mutating func appendNode(for clip: Clip, parent: Int, isReduced: Bool, isInCollapsed: Bool) throws -> Bool {
    let index = result.nodes.count
    clips.append(clip)
    var (node, state) = (Node(kind: .marker), Progress(hasLength: true))
    var problem: String?
    var isSafe = true
    switch clip.content {
    case .invalid(let message): problem = message
    case .marker: break
    case .pause(let duration):
      (node.kind, node.length) = (.pause, duration.ticks)
      problem = duration == .infinity ? nil : duration.problem(asLength: "pause")
    case .group(let group):
      (node.kind, node.hasOwnLength) = (.group, false)
      (state.unendedChildren, state.hasLength) = (Int32(group.children.count), group.children.isEmpty)
      problem = group.stagger.problem(asLength: "stagger")
    case .animation(let animation):
      node.kind = .animation
      node.property = Int32(try declare(animation.property, usedAt: clip.sourceOffset))
      (node.length, state.hasLength) = (animation.statedLength, !animation.isPhysical)
      (problem, isSafe) = (animation.problem, animation.property.isMotionSafe)
      let keys = if case .keyframes(let list) = animation.motion { list.keys.count } else { 2 }
      keyCount += keys
      numberCount += keys * Int(result.store.forms[Int(node.property)].keyStride)
      if max(keyCount, numberCount) >= Geometry.indexLimit { problem = Self.storageLimit }
      if case .decay = animation.motion, animation.from == nil, animation.velocity == nil {
        unwrittenComponents += animation.property.componentCount
        if unwrittenComponents > 10 * Limits.columns {
          problem = "the decays take over more than the limit of 10,000,000 numbers; split the scene"
        }
      }
    }
    (node.parent, node.last) = (Int32(parent), Int32(index))
    if parent >= 0 { node.scope = result.nodes[parent].opensScope ? Int32(parent) : result.nodes[parent].scope }
    if node.kind == .animation, node.scope < 0 { trackPlaces[Int(node.property)].animationCount += 1 }
    result.nodes.append(node)
    progress.append(state)
    if let problem { throw failure(problem, at: index) }
    var isReduced = isReduced
    if let place = clip.place { try read(place, into: index) }
    if let timing = clip.detailedTiming {
      try read(timing, into: index)
      isReduced = isReduced || timing.reducesMotion
      isSafe = isSafe && timing.iterations <= 1
    }
    result.nodes[index].isCollapsed = isReduced && !isInCollapsed && !isSafe
    return isReduced
  }

  private mutating func read(_ place: ClipPlace, into index: Int) throws {
    if let problem = place.problem { throw failure(problem, at: index) }
    if let id = place.id {
      guard ids.updateValue(Int32(index), forKey: id) == nil else {
        throw TimelineError("the id \(id.quoted) is used twice; rename one", at: locate?(clips[index].sourceOffset))
      }
      result.nodes[index].name = Int32(result.names.count)
      result.names.append(id)
    }
  }

  private mutating func read(_ timing: ClipTiming, into index: Int) throws {
    let isGroup = result.nodes[index].kind == .group
    if let problem = timing.problem(onGroup: isGroup) { throw failure(problem, at: index) }
    result.nodes[index].containsBackwardsFill = timing.fill?.fillsBackwards ?? false
    result.nodes[index].containsNegativeEndDelay = timing.endDelay < .zero
    guard isGroup else { return }
    if let duration = timing.duration {
      (result.nodes[index].length, result.nodes[index].hasOwnLength) = (duration.ticks, true)
      progress[index].hasLength = true
    }
    if timing.bendsTime || timing.isIsolated {
      result.nodes[index].opensScope = true
      progress[index].sweep = Int32(sweeps.count)
      sweeps.append(Sweep())
    }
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
  fileprivate var statedLength: Int64 {
    switch motion {
    case .tween(let duration, _): return duration.ticks
    case .keyframes(let list):
      if case .time(let time)? = list.keys.last?.position { return time.isFinite ? max(time.ticks, 0) : 0 }
      return list.duration?.ticks ?? 0
    case .spring, .decay, .set: return 0
    }
  }
}

extension PropertyDefinition {
  static func conflict(_ property: PropertyDefinition) -> String {
    "two different properties are named \(property.name.quoted); rename one, or use the same one in both places"
  }
}

extension ValueForm {
  init(_ property: PropertyDefinition, keepingBoundsIn numbers: inout [Double]) {
    self.init(base: property.kind.base, space: property.space.base, componentCount: property.componentCount)
    guard property.minimum != nil || property.maximum != nil else { return }
    bounds = Int32(truncatingIfNeeded: numbers.count)
    for component in 0..<property.componentCount {
      let (low, high) = property.bounds(of: component)
      numbers += [low + 0, high + 0]
    }
  }
}
