extension Resolution {
  /// Where the root ends, or stops playing on if that is later.
  var duration: Int64 {
    let root = nodes[0]
    let playsOn = root.clock >= 0 && store.clocks[Int(root.clock)].fillsForwards
    let end = playsOn ? max(root.end, min(root.activeEnd, root.cut)) : root.end
    return end == Ticks.never ? end : min(end, AnimationTime.limit)
  }

  /// The root time of a time in a node's frame, in a first pass played plainly forwards.
  func firstPassTime(of time: Int64, in node: Node) -> Int64 {
    var (time, scope) = (store.scopeTime(of: time, in: node.frame), node.scope)
    while scope >= 0 {
      let group = nodes[Int(scope)]
      (time, scope) = (max(store.scopeTime(of: time, in: group.clock), group.activation), group.scope)
    }
    return time
  }

  /// The end of everything finite, and of the first whole cycle of everything endless.
  var previewDuration: Int64 {
    var (latest, index) = (Int64(0), 0)
    while index < nodes.count {
      let node = nodes[index]
      var end = node.end == Ticks.never ? node.clippedStart : node.end
      let clock = node.clock >= 0 ? store.clocks[Int(node.clock)] : nil
      if node.end == Ticks.never, let clock, clock.cycle != Ticks.never {
        end = Ticks.add(
          end, clock.speed.inverse.ceiling(times: Ticks.multiply(clock.cycle, by: clock.alternates ? 2 : 1)))
      } else if node.end == Ticks.never, let swing = swings[Int32(index)] {
        end = Ticks.add(end, (clock?.speed ?? .one).inverse.ceiling(times: swing))
      } else if node.end == Ticks.never, let clock, !clock.remap.isEmpty {
        end = max(end, clock.frameTime(ofOwn: store.remapKeys[Int(clock.remap.upperBound) - 1].time))
      }
      latest = max(latest, firstPassTime(of: end, in: node))
      let isOpen = node.end == Ticks.never && (clock?.cycle ?? Ticks.never) == Ticks.never
      index = isOpen ? index + 1 : Int(node.last) + 1
    }
    return min(latest, AnimationTime.limit)
  }
}
