import Timeline

/// Evaluates a timeline by walking every clip for every read.
struct Oracle {
  let root: OracleNode
  /// Every animation, from the bottom of the stack to the top.
  private var stack: [OracleNode] = []

  /// Guesses that springs take no time, and lays the timeline out again until their lengths stop changing.
  init(_ clip: Clip) {
    root = OracleNode(clip)
    let nodes = root.subtree
    for _ in 0...nodes.count {
      for node in nodes { node.forgetTimes() }
      func rank(_ leaf: OracleNode) -> [Double] {
        (leaf.ancestors.filter(\.isSealed) + [leaf]).flatMap { node in
          [node.stackingStart, Double(nodes.firstIndex { $0 === node } ?? 0)]
        }
      }
      let ranked = nodes.filter { $0.animation != nil }.map { (node: $0, rank: rank($0)) }
      stack = ranked.sorted { $0.rank.lexicographicallyPrecedes($1.rank) }.map(\.node)
      let lengths = stack.indices.map(settle)
      if lengths == stack.map(\.physicalLength) { break }
      for (node, length) in zip(stack, lengths) { node.physicalLength = length }
    }
  }

  /// What a property shows, but for the rounding of an integer.
  /// `nudge` moves every warped clock by some ticks and rounds it, as the engine has to.
  func value(of property: PropertyDefinition, at ticks: Double, nudge: Double = 0) -> [Double] {
    shown(property, stack[...], from: Viewpoint(ticks: ticks, nudge: nudge)).values
  }

  /// When, and for whom, animations are read.
  private struct Viewpoint {
    /// On the root's clock, or from the start of `heir`.
    var ticks: Double
    /// The animation that is picking up its start. The groups around it play once and forwards, and never end.
    var heir: OracleNode?
    var nudge = 0.0

    var rounds: Bool { ticks == ticks.rounded() }
  }

  private func shown(_ definition: PropertyDefinition, _ layers: ArraySlice<OracleNode>, from viewpoint: Viewpoint)
    -> [Moving]
  {
    let property = OracleProperty(definition)
    var layers = layers.filter { $0.animation?.property == definition }[...]
    var bottom = property.coordinates(of: definition.base.map { Array($0) } ?? property.zero)
    // What an animation inside a relative group picks up ends at the reference.
    if let group = viewpoint.heir?.ancestors.last(where: { property.reference(of: $0) != nil }) {
      layers = layers.filter { $0.ancestors.contains { $0 === group } }[...]
      bottom = property.reference(of: group) ?? bottom
    }
    let result = stacking(layers, on: [Moving](still: bottom), property, depth: 0, from: viewpoint).value
    return property.components(at: result, isBesideAnInstant: !viewpoint.rounds)
  }

  /// Stacks animations, of which only the nodes from `depth` down have yet to be blended.
  private func stacking(
    _ layers: ArraySlice<OracleNode>, on under: [Moving], _ property: OracleProperty, depth: Int,
    from viewpoint: Viewpoint
  ) -> (value: [Moving], replaces: Bool) {
    var (result, replaces, layers) = (under, false, layers)
    while let leaf = layers.first {
      guard let node = blendedNodes(around: leaf, from: viewpoint).first(where: { $0.ancestors.count >= depth }) else {
        layers.removeFirst()
        guard let effect = phase(of: leaf, from: viewpoint).map({ leaf.coordinates(at: $0.phase) }) else { continue }
        result = leaf.animation?.isAdditive == true ? property.adding(effect, to: result) : effect
        replaces = replaces || leaf.animation?.isAdditive == false
        continue
      }
      let inside = layers.prefix { ($0.ancestors + [$0]).contains { $0 === node } }
      layers = layers[inside.endIndex...]
      guard let weight = phase(of: node, from: viewpoint).map({ node.weight(at: $0.groupTime) }) else { continue }
      let reference = property.reference(of: node).map { [Moving](still: $0) }
      var shown = stacking(inside, on: reference ?? result, property, depth: node.ancestors.count + 1, from: viewpoint)
      if let reference {
        shown = (property.adding(property.difference(shown.value, from: reference), to: result), false)
      }
      result = property.mix(result, shown.value, by: weight, isAddition: !shown.replaces)
      replaces = replaces || (shown.replaces && (weight.value > 0 || weight.rate != 0))
    }
    return (result, replaces)
  }

  /// The weighted and relative nodes that hold an animation, or are it, but do not hold the heir.
  private func blendedNodes(around leaf: OracleNode, from viewpoint: Viewpoint) -> [OracleNode] {
    (leaf.ancestors + [leaf]).filter { node in
      node.blends && viewpoint.heir?.ancestors.contains { $0 === node } != true
    }
  }

  /// A node's phase, its group's time, and the time inside the nearest group around it that is stacked as one.
  private func phase(of leaf: OracleNode, from viewpoint: Viewpoint) -> (
    phase: OracleNode.Phase, groupTime: Moving, scopeTime: Moving
  )? {
    var (time, groups) = (Moving(value: viewpoint.ticks, rate: 1), leaf.ancestors[...])
    let holders = viewpoint.heir?.ancestors ?? []
    if let heir = viewpoint.heir {
      // The two are compared inside the innermost group that is stacked as one and holds both.
      let shared = zip(groups, holders).prefix { $0 === $1 }.map(\.0).lastIndex(where: \.isSealed) ?? -1
      let starts = (holders.dropFirst(shared + 1).filter(\.isSealed) + [heir]).map(\.stackingStart)
      groups = groups.dropFirst(shared + 1)
      let outermost = groups.first ?? leaf
      time = time.scaled(outermost.parent?.pace ?? 1, plus: outermost.local(starts.reduce(-.infinity, max)))
    }
    var (scopeTime, needsBackwardsFill) = (time, false)
    for group in groups {
      if holders.contains(where: { $0 === group }), time.value >= max(group.start, 0), !needsBackwardsFill {
        if let during = group.timing.during, !(during.from.count..<during.until.count).contains(time.value) {
          return nil
        }
        time = time.scaled(1, plus: -group.start).scaled(group.timing.speed)
        continue
      }
      guard let phase = group.phase(at: time, isPending: needsBackwardsFill, rounds: viewpoint.rounds) else {
        return nil
      }
      if phase.isBefore || needsBackwardsFill { needsBackwardsFill = group.timing.fill == nil }
      time = group.childTime(at: phase, rounds: viewpoint.rounds)
      if group.isWarped, viewpoint.nudge != 0 { time.value = (time.value + viewpoint.nudge).rounded() }
      if group.isSealed { scopeTime = time }
    }
    return leaf.phase(at: time, isPending: needsBackwardsFill, rounds: viewpoint.rounds).map { ($0, time, scopeTime) }
  }

  /// Works out what an animation inherits, and returns its length if it is a spring or a decay.
  private func settle(_ index: Int) -> Double {
    let node = stack[index]
    guard let animation = node.animation else { return 0 }
    let under = stack[..<index].filter { $0.animation?.property == animation.property }[...]
    let inherits = animation.from == nil && !animation.isAdditive
    var from = animation.from.map { Array($0) } ?? OracleProperty(animation.property).zero
    if inherits { from = shown(animation.property, under, from: Viewpoint(ticks: 0, heir: node)).values }
    var (velocity, radius) = (animation.velocity.map { Array($0) } ?? from.map { _ in 0 }, Moving(value: 1))
    if inherits, animation.isPhysical, animation.velocity == nil,
      let (layers, side) = velocitySource(for: node, among: under)
    {
      /// The limit from one side, by a straight line through two readings.
      func limit(_ read: (Viewpoint) -> [Moving]) -> [Moving] {
        let (near, far) = (
          read(Viewpoint(ticks: side * 1e-3, heir: node)), read(Viewpoint(ticks: side * 2e-3, heir: node))
        )
        return zip(near, far).map {
          Moving(value: $0.value, rate: (2 * $0.rate - $1.rate) * OracleNode.second / node.pace)
        }
      }
      // Looking beside the instant leaves a trace where an easing comes to rest.
      velocity = limit { shown(animation.property, layers, from: $0) }.map { abs($0.rate) < 1e-7 ? 0 : $0.rate }
      if animation.property.kind == .quaternion, animation.isSpring, velocity.contains(where: { $0 != 0 }) {
        radius = limit { [springRadius(of: layers, from: $0)] }[0]
        velocity = zip(velocity, from).map { $0 * radius.value + $1 * radius.rate }
      }
    }
    node.motion?.start(from: from, velocity: velocity, length: radius.value)
    return ((node.motion?.settlingTime ?? 0) * OracleNode.second).rounded()
  }

  /// The layers whose velocity a spring or decay takes over, and on which side of its start; `nil` after a jump.
  private func velocitySource(for heir: OracleNode, among under: ArraySlice<OracleNode>) -> (
    ArraySlice<OracleNode>, side: Double
  )? {
    let relative = heir.ancestors.last { $0.timing.reference != nil }
    for leaf in under.reversed() where relative == nil || leaf.ancestors.contains(where: { $0 === relative }) {
      guard let now = phase(of: leaf, from: Viewpoint(ticks: 0, heir: heir)) else { continue }
      if let before = phase(of: leaf, from: Viewpoint(ticks: -1e-3, heir: heir)) {
        let outermost = leaf.ancestors.lastIndex(where: \.isSealed).map { (leaf.ancestors + [leaf])[$0 + 1] }
        let start = outermost?.local(leaf.stackingStart) ?? leaf.stackingStart
        guard now.scopeTime.value == start, before.scopeTime.rate > 0 else { break }
      }
      if leaf.animation?.isAdditive == true
        || !blendedNodes(around: leaf, from: Viewpoint(ticks: 0, heir: heir)).isEmpty
      {
        continue
      }
      if leaf.length == 0 { return nil }
      if leaf.animation?.isPhysical == true { return ([leaf], 1) }
    }
    return (under, -1)
  }

  /// The length of a rotation's four numbers, if all that shows is a spring.
  private func springRadius(of layers: ArraySlice<OracleNode>, from viewpoint: Viewpoint) -> Moving {
    for leaf in layers.reversed() {
      guard let phase = phase(of: leaf, from: viewpoint)?.phase else { continue }
      let blended = blendedNodes(around: leaf, from: viewpoint)
      let weights = blended.compactMap { node in
        self.phase(of: node, from: viewpoint).map { node.weight(at: $0.groupTime) }
      }
      if weights.contains(where: { $0.value == 0 && $0.rate == 0 }) { continue }
      guard weights.allSatisfy({ $0.value == 1 && $0.rate == 0 }), blended.allSatisfy({ $0.timing.reference == nil })
      else { break }
      guard leaf.animation?.isSpring == true, leaf.animation?.isAdditive == false else { break }
      return leaf.coordinates(at: phase).dot(leaf.coordinates(at: phase)).raised(to: 0.5)
    }
    return Moving(value: 1)
  }
}

extension OracleNode {
  /// How fast the node's own clock runs.
  var pace: Double { timing.speed * (parent?.pace ?? 1) }
}

extension PropertyAnimation {
  fileprivate var isSpring: Bool { if case .spring = motion { true } else { false } }
}
