/// One clip of a timeline with its times worked out, for showing the timeline to people.
package struct OutlineNode: Sendable {
  package let clip: Clip
  /// Zero for the root.
  package let depth: Int
  /// An index into the outline; `nil` for the root.
  package let parent: Int?
  /// Where it reports its start. Inside a group that repeats, or is reversed, warped or remapped, this and `finish`
  /// are as in a first pass played plainly forwards.
  package let start: AnimationTime
  /// Where it reports its end; infinite if it has none.
  package let finish: AnimationTime
  /// Of one iteration on its own clock: for a spring or decay, its real length. May be infinite.
  package let length: AnimationTime
  package let isCancelled: Bool
  /// `false` if it is cut off before it starts.
  package let isReached: Bool
  /// Whether it lies inside a group that is stacked as one.
  package let isInsideScope: Bool
}

extension AnimationTimeline {
  /// Every clip, each group before its children.
  package func outline(motion: MotionPolicy = .full) throws -> [OutlineNode] {
    let resolution = try resolve(motion: motion).0
    let runs = resolution.runs(count: resolution.nodes.count)
    var outline: [OutlineNode] = []
    var pending = [(clip: root, depth: 0)]
    while let (clip, depth) = pending.popLast() {
      var node = resolution.nodes[outline.count]
      var run = runs[outline.count]
      node.frame = nil
      func time(_ scopeTime: Int64) -> AnimationTime {
        let ticks = resolution.firstPassTime(of: scopeTime, in: node)
        return ticks > AnimationTime.limit || scopeTime >= Ticks.far ? .infinity : AnimationTime(ticks: ticks)
      }
      let scope = node.scope.map { resolution.nodes[$0] }
      if let scope, scope.hasOwnLength, resolution.clock(of: scope)?.remap.isEmpty == true, run.finish > scope.length {
        run.finish = scope.length
        run.isCancelled = true
        run.happens = run.happens && run.start < scope.length
      }
      let length = resolution.clock(of: node)?.period ?? node.length
      outline.append(
        OutlineNode(
          clip: clip, depth: depth, parent: node.parent?.index, start: time(run.start),
          finish: time(max(run.finish, run.start)), length: AnimationTime(ticks: length), isCancelled: run.isCancelled,
          isReached: run.happens, isInsideScope: scope != nil))
      if case .group(let group) = clip.content { pending += group.children.reversed().map { ($0, depth + 1) } }
    }
    return outline
  }
}
