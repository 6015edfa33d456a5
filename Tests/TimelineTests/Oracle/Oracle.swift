import Timeline

/// Evaluates a timeline of plain numbers by walking every clip for every read.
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

  /// `nudge` moves every warped clock by some ticks, since the engine has to round those.
  func value(of property: PropertyDefinition, at ticks: Double, nudge: Double = 0) -> Double {
    shown(property, stack[...], at: ticks, nudge: nudge).value
  }

  private func shown(
    _ property: PropertyDefinition, _ layers: ArraySlice<OracleNode>, at ticks: Double, plain: [OracleNode] = [],
    nudge: Double = 0
  ) -> Moving {
    var result = Moving(value: property.base?[0] ?? 0)
    for leaf in layers where leaf.animation?.property == property {
      guard let value = effect(of: leaf, at: ticks, plain: plain, nudge: nudge) else { continue }
      result = leaf.animation?.isAdditive == true ? result + value : value
    }
    return result.clamped(property.minimum?[0] ?? -.infinity, property.maximum?[0] ?? .infinity)
  }

  /// The groups in `plain`, and those around them, are played once and forwards.
  private func effect(of leaf: OracleNode, at ticks: Double, plain: [OracleNode], nudge: Double = 0) -> Moving? {
    var time = Moving(value: ticks, rate: 1)
    var needsBackwardsFill = false
    let groups = leaf.ancestors
    let lastPlain = groups.lastIndex { group in plain.contains { $0 === group } } ?? -1
    for (depth, group) in groups.enumerated() {
      if depth <= lastPlain {
        time = time.scaled(1, plus: -group.start).scaled(group.timing.speed)
        if time.value < 0 { (time, needsBackwardsFill) = (Moving(value: 0), true) }
        continue
      }
      guard let phase = group.phase(at: time, isPending: needsBackwardsFill) else { return nil }
      if phase.isBefore || needsBackwardsFill { needsBackwardsFill = group.timing.fill == nil }
      time = group.childTime(at: phase)
      if group.isWarped { time.value += nudge }
    }
    return leaf.phase(at: time, isPending: needsBackwardsFill).map(leaf.value)
  }

  /// Works out what an animation inherits, and returns its length if it is a spring or a decay.
  private func settle(_ index: Int) -> Double {
    let node = stack[index]
    guard let animation = node.animation else { return 0 }
    let (under, start, plain) = (stack[..<index], node.plainClippedStart, node.ancestors.filter(\.isSealed))
    let inherits = animation.from == nil && !animation.isAdditive
    node.from = animation.from?[0] ?? (inherits ? shown(animation.property, under, at: start, plain: plain).value : 0)
    node.velocity = animation.velocity?[0] ?? 0
    if inherits, animation.isPhysical, animation.velocity == nil {
      node.velocity = inheritedRate(animation.property, under, at: start, plain: plain) * OracleNode.second / node.pace
      // Looking just before the instant leaves a trace where an easing comes to rest.
      if abs(node.velocity) < 1e-7 { node.velocity = 0 }
    }
    let seconds =
      switch animation.motion {
      case .spring(let model):
        model.settlingTime(displacement: node.from - (animation.to?[0] ?? 0), velocity: node.velocity)
      case .decay(let model): model.settlingTime(velocity: node.velocity)
      default: 0.0
      }
    return (seconds * OracleNode.second).rounded()
  }

  private func inheritedRate(
    _ property: PropertyDefinition, _ under: ArraySlice<OracleNode>, at start: Double, plain: [OracleNode]
  ) -> Double {
    let top = under.last {
      $0.animation?.property == property && $0.animation?.isAdditive == false
        && effect(of: $0, at: start, plain: plain) != nil
    }
    if let top, case .set = top.animation?.motion, effect(of: top, at: start - 1e-3, plain: plain) == nil { return 0 }
    if let top, top.plainClippedStart == start, top.animation?.isPhysical == true {
      return shown(property, under, at: start + 1e-3, plain: plain).rate
    }
    return shown(property, under, at: start - 1e-3, plain: plain).rate
  }
}

extension OracleNode {
  /// How fast the node's own clock runs.
  var pace: Double { timing.speed * (parent?.pace ?? 1) }
}
