import Timeline

/// When nodes really run. The outline knows only a first pass; the later ones are read from the events of a copy of
/// the timeline in which the nodes have ids.
struct NodeRuns {
  struct Run {
    let start: AnimationTime
    var end = AnimationTime.infinity
    var isCancelled = false
  }

  private static let mostEvents = 50_000

  private let outline: [OutlineNode]
  private var heard: [Int: [Run]] = [:]
  /// When each node's later iterations start.
  private(set) var repeats: [Int: [AnimationTime]] = [:]
  /// `false` if the window has too many events, so that nothing is known of later passes.
  private(set) var isComplete = true

  init(of nodes: [Int], in outline: [OutlineNode], timeline: AnimationTimeline, window: ClosedRange<AnimationTime>)
    throws
  {
    self.outline = outline
    let shortestPass = (window.upperBound - window.lowerBound).seconds / TimeAxis.width
    let looping = nodes.filter { index in
      let (node, timing) = (outline[index], outline[index].clip.timing)
      return node.isInsideScope
        || (timing.iterations != 1 && (node.length + timing.repeatDelay).seconds / timing.speed > shortestPass)
    }
    guard !looping.isEmpty else { return }
    let taken = Set(outline.compactMap(\.id))
    let ids = Dictionary(
      uniqueKeysWithValues: looping.map { index in
        var id = "#\(index)"
        while taken.contains(id) { id += "#" }
        // A root with no id can be referred to by this one.
        return (index, outline[index].id ?? (index == 0 ? "timeline" : id))
      })
    var (named, next) = (timeline, 0)
    named.root = Self.naming(timeline.root, ids, next: &next)
    let sampler = try named.compile()

    // A run that is under way when the window opens started at most a pass of its group earlier.
    let passes = looping.lazy.filter { outline[$0].isInsideScope }.map { outline[$0].finish - outline[$0].start }
    let lead = passes.filter(\.isFinite).max() ?? .zero
    let indices = Dictionary(uniqueKeysWithValues: ids.map { ($1, $0) })
    for (count, event) in sampler.events(in: max(window.lowerBound - lead, .zero)...window.upperBound).enumerated() {
      guard count < Self.mostEvents + 2 * outline.count else {
        heard = [:]
        repeats = [:]
        isComplete = false
        return
      }
      if let index = indices[event.id] { hear(event, of: index) }
    }
  }

  private static func naming(_ clip: Clip, _ ids: [Int: String], next: inout Int) -> Clip {
    var clip = clip
    if let id = ids[next] { clip.timing.id = id }
    next += 1
    guard case .group(var group) = clip.content else { return clip }
    group.children = group.children.map { naming($0, ids, next: &next) }
    return clip.replacing(.group(group))
  }

  private mutating func hear(_ event: TimelineEvent, of node: Int) {
    switch event.kind {
    case .repeat: repeats[node, default: []].append(event.time)
    case .start: heard[node, default: []].append(Run(start: event.time))
    case .marker: heard[node, default: []].append(Run(start: event.time, end: event.time))
    default:
      let start = heard[node]?.popLast()?.start ?? .zero
      heard[node, default: []].append(Run(start: start, end: event.time, isCancelled: event.kind == .cancel))
    }
  }

  /// If the passes of a node are not known, it has one run: that of the outermost group which holds them.
  func runs(of index: Int) -> [Run] {
    var node = outline[index]
    if node.isInsideScope, isComplete, heard[index] != nil || node.finish.isFinite { return heard[index] ?? [] }
    guard node.isReached else { return [] }
    while !isComplete, node.isInsideScope, let parent = node.parent { node = outline[parent] }
    return [Run(start: node.start, end: node.finish, isCancelled: node.isCancelled)]
  }
}
