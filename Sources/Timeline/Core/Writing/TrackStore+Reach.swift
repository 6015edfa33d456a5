extension SegmentStore {
  /// The size of the largest of the numbers and paths from some indices on. Not-a-number if one of the numbers is.
  func largestNumber(from first: Int, andPath firstPath: Int) -> Double {
    var largest = 0.0
    for index in firstPath..<paths.count { largest = max(largest, paths[index].reach) }
    for index in first..<numbers.count where !(abs(numbers[index]) <= largest) {
      largest = abs(numbers[index])
      if largest.isNaN { break }
    }
    return largest
  }
}

extension TrackStore {
  /// A bound on the size of what an entry shows, given the `largest` number that was stored for it.
  func reach(of entry: StackEntry, _ form: ValueForm, largest: Double) -> Double {
    let clock = entry.ownsClock ? entry.clock : nil
    // Easings stay within 1e100 and iterations within 1e19, so only huge values need a closer look.
    guard largest > 1e100 || clock.flatMap({ clocks[$0].warp }) != nil else { return largest }
    let keys = segments.keys[entry.keys.indices]
    func size(ofKey index: Int, _ measure: (EasingCurve) -> Double) -> Double {
      let lanes = 0..<(keys[index].shape.kind == .perComponent ? form.laneCount : 1)
      return lanes.reduce(1) { max($0, measure(segments.easing(of: keys[index].shape, lane: $1) ?? .linear)) }
    }
    var overshoot = 1.0
    for index in keys.indices where index == keys.startIndex || keys[index - 1].shape != keys[index].shape {
      let size = size(ofKey: index) { easing in
        (easing.bezier.map { [$0.y1, $0.y2] } ?? easing.extremes).map(abs).reduce(1, max)
      }
      overshoot = max(overshoot, size)
    }
    if let clock, let warp = clocks[clock].warp, clocks[clock].overshoots, keys.count > 1 {
      // A warp extends the outer segments by a share of the whole, which may be many times their own length.
      let excess = clocks.easings[warp].extremes.map { max(-$0, $0 - 1) }.reduce(0, max)
      let ticks = min(excess * Double(clocks[clock].span), Double(Ticks.far))
      for index in [keys.startIndex, keys.endIndex - 2] where ticks > 0 && keys[index + 1].time > keys[index].time {
        let beyond = ticks / Double(keys[index + 1].time - keys[index].time)
        overshoot = max(
          overshoot, size(ofKey: index) { max(abs($0.value(at: -beyond)), abs($0.value(at: 1 + beyond))) })
      }
    }
    return largest * overshoot * overshoot * overshoot * (entry.accumulates ? 1e19 : 1)
  }
}
