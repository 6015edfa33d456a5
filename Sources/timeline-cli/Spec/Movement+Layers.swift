import Timeline

// Reads a movement off the layer that plays it.
extension Movement {
  /// `warps` are those of the layer and of the groups around it.
  init(beginning layer: ShownLayer, at time: Int64, warps: @autoclosure () -> [EasingCurve]) {
    let progress = layer.progress(ticksAhead: 0)
    let first = layer.value(at: progress)
    let target = layer.value(at: 1)
    self.init(start: time, end: Ticks.never, from: first, to: target, route: layer.route, target: target)
    part.from = progress
    isAdded = layer.role == .addition
    isWeighted = layer.weight != nil
    isBent = layer.isWarped
    accumulates = layer.accumulates
    if layer.role == .weight { weights = (first[0], target[0]) }
    if isBent { self.warps = warps() }
    let rate = isBent ? 1 : abs(layer.rate)
    wholeLength = layer.length > AnimationTime.limit ? .infinity : Double(layer.length) / rate / Ticks.perSecond
    pacing = layer.pacing(rate: rate)
    guard progress == 0, let rates = layer.firstVelocity?.map({ $0 * rate }) else { return }
    if rates.contains(where: { abs($0) > 1e-9 }) { velocity = rates }
  }

  /// Takes its layer at its last tick. Returns how far it jumps on ending, as a spring does when it has settled.
  mutating func finish(after layer: ShownLayer) -> Double {
    part.to = layer.progress(ticksAhead: 1)
    to = layer.value(at: part.to)
    if layer.role == .weight { weights?.to = to[0] }
    guard part.to == 0 || part.to == 1, layer.role != .weight else { return 0 }
    return zip(to, layer.value(at: nil)).reduce(0) { max($0, abs($1.0 - $1.1)) }
  }
}

extension ShownLayer {
  /// How far its segment has come, some root ticks on. Within a microsecond of an end, it is at the end.
  fileprivate func progress(ticksAhead: Double) -> Double {
    let elapsed = Double(elapsed) + (isWarped ? 0 : ticksAhead * rate)
    let length = Double(length)
    let margin = Double(PropertyCurve.instant) * max(abs(rate), 1)
    return abs(elapsed) < min(margin, length / 2) ? 0 : abs(elapsed - length) < margin ? 1 : elapsed / length
  }
}
