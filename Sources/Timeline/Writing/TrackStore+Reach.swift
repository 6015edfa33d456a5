extension TrackStore {
  /// A bound on the size of what the newest entry shows. Not-a-number if a stored number is.
  func reach(of entry: StackEntry, _ form: ValueForm, clock: Int32) -> Double {
    var largest = 0.0
    for index in Int(entry.values)..<numbers.count where !(abs(numbers[index]) <= largest) {
      largest = abs(numbers[index])
      if largest.isNaN { break }
    }
    // Easings stay within 1e100 and iterations within 1e19, so only huge values need a closer look.
    guard largest > 1e100 || (clock >= 0 && clocks[Int(clock)].warp >= 0) else { return largest }
    func size(_ curve: EasingCurve) -> Double {
      curve.extremes.map(abs).reduce(1, max)
    }
    func size(_ shape: Shape) -> Double {
      switch shape.kind {
      case .table: max(1, abs(curves.beziers[shape.index].y1), abs(curves.beziers[shape.index].y2))
      case .bezier: max(1, abs(beziers[shape.index].y1), abs(beziers[shape.index].y2))
      case .curve: size(easings[shape.index])
      case .perComponent: componentShapes[shape.index..<shape.index + Int(form.laneCount)].map(size).reduce(1, max)
      default: 1
      }
    }
    func size(_ shape: Shape, at progress: Double) -> Double {
      switch shape.kind {
      case .table: abs(curves.beziers[shape.index].value(at: progress))
      case .bezier: abs(beziers[shape.index].value(at: progress))
      case .curve: abs(easings[shape.index].value(at: progress))
      case .perComponent:
        componentShapes[shape.index..<shape.index + Int(form.laneCount)].map { size($0, at: progress) }.reduce(1, max)
      default: abs(progress)
      }
    }
    let own = keys[Int(entry.content)...]
    var overshoot = 1.0
    for index in own.indices {
      let shape = own[index].shape
      if index > own.startIndex, own[index - 1].shape.kind == shape.kind, own[index - 1].shape.index == shape.index {
        continue
      }
      overshoot = max(overshoot, size(shape))
    }
    if clock >= 0, clocks[Int(clock)].warp >= 0, clocks[Int(clock)].overshoots, own.count > 1 {
      // A warp extends the outer segments by a share of the whole, which may be many times their own length.
      let warp = easings[Int(clocks[Int(clock)].warp)]
      let excess = warp.extremes.map { max(-$0, $0 - 1) }.reduce(0, max)
      let ticks = min(excess * Double(clocks[Int(clock)].span), Double(Ticks.far))
      for index in [own.startIndex, own.endIndex - 2] where ticks > 0 && own[index + 1].time > own[index].time {
        let beyond = ticks / Double(own[index + 1].time - own[index].time)
        overshoot = max(overshoot, size(own[index].shape, at: -beyond), size(own[index].shape, at: 1 + beyond))
      }
    }
    return largest * overshoot * overshoot * overshoot * (entry.accumulates ? 1e19 : 1)
  }
}
