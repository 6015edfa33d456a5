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
  /// `nudge` moves every warped clock by some ticks, since the engine has to round those.
  func value(of property: PropertyDefinition, at ticks: Double, nudge: Double = 0) -> [Double] {
    shown(property, stack[...], at: ticks, nudge: nudge).values
  }

  private func shown(
    _ definition: PropertyDefinition, _ layers: ArraySlice<OracleNode>, at ticks: Double, plain: [OracleNode] = [],
    nudge: Double = 0
  ) -> [Moving] {
    let property = OracleProperty(definition)
    var result = [Moving](still: property.coordinates(of: definition.base.map { Array($0) } ?? property.zero))
    for leaf in layers where leaf.animation?.property == definition {
      guard let effect = effect(of: leaf, at: ticks, plain: plain, nudge: nudge) else { continue }
      result = leaf.animation?.isAdditive == true ? property.adding(effect, to: result) : effect
    }
    return property.components(at: result)
  }

  /// The groups in `plain`, and those around them, are played once and forwards.
  private func effect(of leaf: OracleNode, at ticks: Double, plain: [OracleNode], nudge: Double = 0) -> [Moving]? {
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
    return leaf.phase(at: time, isPending: needsBackwardsFill).map(leaf.coordinates)
  }

  /// Works out what an animation inherits, and returns its length if it is a spring or a decay.
  private func settle(_ index: Int) -> Double {
    let node = stack[index]
    guard let animation = node.animation else { return 0 }
    let under = stack[..<index]
    let start = node.plainClippedStart
    let plain = node.ancestors.filter(\.isSealed)
    let inherits = animation.from == nil && !animation.isAdditive
    var from = animation.from.map { Array($0) } ?? OracleProperty(animation.property).zero
    if inherits { from = shown(animation.property, under, at: start, plain: plain).values }
    var velocity = animation.velocity.map { Array($0) } ?? from.map { _ in 0 }
    if inherits, animation.isPhysical, animation.velocity == nil {
      velocity = inheritedRates(animation.property, under, at: start, plain: plain).map { rate in
        let velocity = rate * OracleNode.second / node.pace
        // Looking beside the instant leaves a trace where an easing comes to rest.
        return abs(velocity) < 1e-7 ? 0 : velocity
      }
    }
    node.motion?.start(from: from, velocity: velocity)
    return ((node.motion?.settlingTime ?? 0) * OracleNode.second).rounded()
  }

  private func inheritedRates(
    _ property: PropertyDefinition, _ under: ArraySlice<OracleNode>, at start: Double, plain: [OracleNode]
  ) -> [Double] {
    /// The limit from one side, by a straight line through two readings.
    func rates(towards step: Double) -> [Double] {
      let near = shown(property, under, at: start + step, plain: plain)
      let far = shown(property, under, at: start + 2 * step, plain: plain)
      return zip(near, far).map { 2 * $0.rate - $1.rate }
    }
    let top = under.last {
      $0.animation?.property == property && $0.animation?.isAdditive == false
        && effect(of: $0, at: start, plain: plain) != nil
    }
    if let top, case .set = top.animation?.motion, effect(of: top, at: start - 1e-3, plain: plain) == nil {
      return Array(repeating: 0, count: property.componentCount)
    }
    let startsTogether = top?.plainClippedStart == start && top?.animation?.isPhysical == true
    return rates(towards: startsTogether ? 1e-3 : -1e-3)
  }
}

extension OracleNode {
  /// How fast the node's own clock runs.
  var pace: Double { timing.speed * (parent?.pace ?? 1) }
}
