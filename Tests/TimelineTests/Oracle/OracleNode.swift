import Timeline

/// A clip in the slow, obvious evaluator, which shares no code with the engine but the easing curves and springs.
///
/// Times are ticks in a `Double`. Each is on the clock of the node's group, unless it is called plain: on the root's
/// clock, with every group played once and forwards.
final class OracleNode {
  static let second = Double(AnimationTime.ticksPerSecond)

  let clip: Clip
  let timing: ClipTiming
  let position: Int
  unowned let parent: OracleNode?
  private(set) var children: [OracleNode] = []
  var motion: OracleMotion?
  /// How long a spring or a decay takes.
  var physicalLength = 0.0
  private var remembered: (begin: Double?, length: Double?, earliestStart: Double?, earliestEnd: Double?)

  init(_ clip: Clip, parent: OracleNode? = nil, position: Int = 0) {
    self.clip = clip
    self.parent = parent
    self.position = position
    timing = clip.timing
    motion = animation.map(OracleMotion.init)
    children = (group?.children ?? []).enumerated().map { OracleNode($1, parent: self, position: $0) }
  }

  var group: Clip.Group? { if case .group(let group) = clip.content { group } else { nil } }
  var animation: PropertyAnimation? { if case .animation(let animation) = clip.content { animation } else { nil } }
  var isMarker: Bool { if case .marker = clip.content { true } else { false } }
  var subtree: [OracleNode] { [self] + children.flatMap(\.subtree) }
  var ancestors: [OracleNode] { parent.map { $0.ancestors + [$0] } ?? [] }
  var isWarped: Bool { timing.warp != nil || !timing.remap.isEmpty }

  /// Whether the group is stacked as one animation.
  var isSealed: Bool {
    timing.iterations != 1 || timing.iterationStart != 0 || isReversed(iteration: 0) || isWarped || timing.isIsolated
      || (group != nil && (timing.weight != nil || timing.reference != nil))
  }

  func isReversed(iteration: Double) -> Bool {
    let isOdd = iteration.truncatingRemainder(dividingBy: 2) == 1
    return timing.direction == .reverse || timing.direction == (isOdd ? .alternate : .alternateReverse)
  }

  func forgetTimes() { remembered = (nil, nil, nil, nil) }

  func plain(_ time: Double) -> Double { parent.map { $0.plain($0.start + time / $0.timing.speed) } ?? time }
  func local(_ time: Double) -> Double { parent.map { ($0.local(time) - $0.start) * $0.timing.speed } ?? time }

  var begin: Double {
    if let begin = remembered.begin { return begin }
    let usual = predecessor?.end ?? Double(position) * (parent?.group?.stagger.count ?? 0)
    let waits = timing.after.map { time(of: .end(of: $0)) }
    var begin = waits.reduce(timing.at.map(time(of:)) ?? usual, max)
    let isBareWrapper = group?.children.count == 1 && !clip.hasCustomTiming
    if earliestStart > parent?.opening ?? 0, !isBareWrapper {
      begin = max(begin, local(earliestStart) - timing.delay.count)
    }
    remembered.begin = begin
    return begin
  }

  var start: Double { begin + timing.delay.count }
  /// The plain time at which a group's children can first start.
  var opening: Double { isSealed ? plain(start) : stackingStart }
  /// Clipped only by the groups inside the nearest one that is stacked as one.
  var stackingStart: Double {
    parent.map { max(plain(max(start, 0)), $0.isSealed ? -.infinity : $0.stackingStart) } ?? max(start, 0)
  }
  var interruption: Double {
    guard let until = timing.until else { return .infinity }
    return stackingStart < earliest(until) ? max(time(of: until), local(earliest(until))) : time(of: until)
  }
  var uninterruptedEnd: Double { max(start + activeLength + timing.endDelay.count, 0) }
  var isInterrupted: Bool { interruption < min(start + activeLength, uninterruptedEnd) }
  var end: Double { isInterrupted ? max(interruption, start, 0) + max(timing.endDelay.count, 0) : uninterruptedEnd }

  /// Where its weight has stopped changing too.
  var rest: Double {
    guard let last = weight?.times.last, last > 0, fillsForwards, !(isInterrupted && interruption < max(start, 0))
    else {
      return end
    }
    return max(end, min(start + last, interruption))
  }

  /// Of one iteration, on the node's own clock.
  var length: Double {
    if let length = remembered.length { return length }
    let length: Double =
      switch (clip.content, animation?.motion) {
      case (.group, _): timing.duration?.count ?? timing.remap.last?.time.count ?? children.map(\.rest).reduce(0, max)
      case (.pause(let length), _), (_, .tween(let length, _)): length.count
      case (_, .keyframes(let list)): list.times.last ?? 0
      case (_, .spring), (_, .decay): physicalLength
      default: 0
      }
    remembered.length = length
    return length
  }

  var activeLength: Double {
    guard timing.iterations > 0, length + timing.repeatDelay.count > 0 else { return 0 }
    let gaps = (timing.iterationStart + timing.iterations).rounded(.up) - timing.iterationStart.rounded(.down) - 1
    let waiting = timing.repeatDelay == 0 ? 0 : gaps * timing.repeatDelay.count
    return ((length == 0 ? 0 : length * timing.iterations) + waiting) / timing.speed
  }

  private var predecessor: OracleNode? {
    parent?.group?.isSequence == true && position > 0 ? parent?.children[position - 1] : nil
  }

  private func node(_ id: String) -> OracleNode { (ancestors.first ?? self).subtree.first { $0.timing.id == id }! }

  private func time(of anchor: ClipAnchor) -> Double {
    switch anchor.base {
    case .group: return anchor.offset.count
    case .marker(let id), .start(let id): return seen(max(node(id).start, 0), of: node(id)) + anchor.offset.count
    case .end(let id): return seen(node(id).end, of: node(id)) + anchor.offset.count
    }
  }

  /// A time of another node on this one's clock, clipped and cut by each group that holds only the other.
  private func seen(_ time: Double, of other: OracleNode) -> Double {
    guard let group = other.parent, !ancestors.contains(where: { $0 === group }) else {
      return local(other.plain(time))
    }
    let outer = group.start + min(time, group.timing.duration?.count ?? .infinity) / group.timing.speed
    return seen(max(min(outer, group.interruption), group.start, 0), of: group)
  }

  /// The latest plain start of the springs and decays on whose ends the node's start depends.
  private var earliestStart: Double {
    if let time = remembered.earliestStart { return time }
    let place = timing.at.map(earliest(_:)) ?? predecessor?.earliestEnd ?? -.infinity
    let time = timing.after.map { earliest(.end(of: $0)) }.reduce(
      max(place, parent?.isSealed == false ? parent?.earliestStart ?? 0 : -.infinity), max)
    remembered.earliestStart = time
    return time
  }

  private var earliestEnd: Double {
    if let time = remembered.earliestEnd { return time }
    let own = animation?.isPhysical == true ? stackingStart : earliestStart
    var inner = timing.duration == nil ? children.map(\.earliestEnd) : []
    // A group that is stacked as one counts as one spring, at its own start.
    inner = inner.map { isSealed && $0 > -.infinity ? stackingStart : min($0, plainCut) }
    let time = inner.reduce(max(own, timing.until.map(earliest(_:)) ?? -.infinity), max)
    remembered.earliestEnd = time
    return time
  }

  /// Where a group's `until` or `duration` keeps springs from starting.
  private var plainCut: Double {
    max(plain(min(interruption, start + (timing.duration?.count ?? .infinity) / timing.speed)), stackingStart)
  }

  private func earliest(_ anchor: ClipAnchor) -> Double {
    func cut(_ bound: Double, around other: OracleNode) -> Double {
      guard bound > -.infinity else { return bound }
      return other.ancestors.filter { group in !ancestors.contains { $0 === group } }.map(\.plainCut).reduce(bound, min)
    }
    switch anchor.base {
    case .group: return -.infinity
    case .marker(let id), .start(let id): return cut(node(id).earliestStart, around: node(id))
    case .end(let id): return cut(node(id).earliestEnd, around: node(id))
    }
  }
}

extension AnimationTime {
  /// The ticks as a `Double`.
  var count: Double { self == .infinity ? .infinity : Double(ticks) }
}

extension KeyframeList {
  /// The evaluator takes only keyframes that have times.
  var times: [Double] { keys.map { if case .time(let time) = $0.position { time.count } else { .nan } } }
}
