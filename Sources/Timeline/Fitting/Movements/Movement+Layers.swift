// Reads a movement off the layer that plays it.
extension Movement {
  /// `entries` are the layer's own and those of the groups around it.
  init(beginning layer: ShownLayers.Layer, at time: Int64, inside entries: [ID<StackEntry>], in store: TrackStore) {
    let (segment, segments) = (layer.segment, store.segments)
    let progress = layer.progress(ticksAhead: 0)
    let first = layer.value(at: progress, in: store)
    let target = layer.value(at: 1, in: store)
    self.init(start: time, end: Ticks.never, from: first, to: target, route: segment.route.kind, target: target)
    part.from = progress
    (isAdded, isWeighted, isBent) = (layer.isAdded, layer.weight != nil, layer.reading.motion == .varying)
    accumulates = !layer.isWeight && store.entries[layer.entry].accumulates
    if layer.isWeight { weights = (first[0], target[0]) }
    for entry in isBent ? entries : [] {
      for clock in store.entries[entry].clock.map({ Array(sequence(first: $0) { store.clocks[$0].parent }) }) ?? [] {
        if let warp = store.clocks[clock].warp { warps.append(store.clocks.easings[warp]) }
      }
    }
    let rate = isBent ? 1 : abs(layer.reading.rate)
    wholeLength = segment.length > AnimationTime.limit ? .infinity : Double(segment.length) / rate / Ticks.perSecond
    pacing = segments.pacing(of: segment, rate: rate)
    guard route == .launched, segment.form.base != .color, progress == 0 else { return }
    let rates = segment.lanes.map { segments.firstVelocity(of: segment, $0) * rate }
    if rates.contains(where: { abs($0) > 1e-9 }) { velocity = rates }
  }

  /// Takes its layer at its last tick. Returns how far it jumps on ending, as a spring does when it has settled.
  mutating func finish(after layer: ShownLayers.Layer, at time: Int64, in store: TrackStore) -> Double {
    part.to = layer.progress(ticksAhead: 1)
    to = layer.value(at: part.to, in: store)
    if layer.isWeight { weights?.to = to[0] }
    guard part.to == 0 || part.to == 1, !layer.isWeight else { return 0 }
    return zip(to, layer.value(at: nil, in: store)).reduce(0) { max($0, abs($1.0 - $1.1)) }
  }
}

extension ShownLayers.Layer {
  /// How far its segment has come, some root ticks on. Within a microsecond of an end, it is at the end.
  fileprivate func progress(ticksAhead: Double) -> Double {
    let elapsed = Double(segment.elapsed) + (reading.motion == .varying ? 0 : ticksAhead * reading.rate)
    let (length, margin) = (Double(segment.length), Double(PropertyCurve.instant) * max(abs(reading.rate), 1))
    return abs(elapsed) < min(margin, length / 2) ? 0 : abs(elapsed - length) < margin ? 1 : elapsed / length
  }

  /// What the layer alone shows at a progress, or at present. At the ends, that is its keys.
  func value(at progress: Double?, in store: TrackStore) -> [Double] {
    var (segment, lanes) = (segment, Array(repeating: 0.0, count: segment.form.laneCount))
    if let progress { segment.elapsed = Ticks.part(progress, of: segment.length) }
    lanes.withUnsafeMutableBufferPointer { lanes in
      if progress == 0 || progress == 1 {
        for lane in segment.lanes {
          lanes[lane] = progress == 0 ? store.segments.from(segment, lane) : store.segments.to(segment, lane)
        }
      } else {
        store.segments.evaluate(segment, into: lanes)
      }
      guard !segment.form.showsLanes, !isAdded || segment.form.base == .color else { return }
      segment.form.finish(lanes, rates: nil, bounds: store.segments.numbers, side: 0, isForDisplay: true)
    }
    return Array(lanes.prefix(segment.form.componentCount))
  }
}

extension SegmentStore {
  /// Whether a segment that has a length goes anywhere.
  func moves(_ segment: Segment) -> Bool {
    guard isFlat(segment) else { return true }
    guard segment.route.kind != .straight else { return false }
    var (inside, lanes) = (segment, Array(repeating: 0.0, count: segment.form.laneCount))
    inside.elapsed = min(segment.length, AnimationTime.ticksPerSecond) / 7
    lanes.withUnsafeMutableBufferPointer { evaluate(inside, into: $0) }
    return segment.lanes.contains { abs(lanes[$0] - from(segment, $0)) > 1e-9 * max(abs(lanes[$0]), 1) }
  }

  /// `rate` is the speed of the segment's clock.
  fileprivate func pacing(of segment: Segment, rate: Double) -> Movement.Pacing {
    func model(_ solver: SpringSolver) -> SpringModel {
      SpringModel(response: 2 * .pi / solver.angularFrequency / rate, dampingRatio: solver.dampingRatio)
    }
    func model(_ solver: DecaySolver) -> DecayModel { DecayModel(rate: Maths.exp(-solver.friction * rate / 1000)) }
    let index = segment.shape.index
    switch segment.shape.kind {
    case .spring: return .spring(model(springs[index]))
    case .decay: return .decay(model(decays[index]))
    case .fling: return .fling(model(flings[index].decay), model(flings[index].spring))
    default:
      let lanes = segment.shape.kind == .perComponent ? 0..<segment.form.componentCount : 0..<1
      return .eased(lanes.map { easing(of: segment.shape, lane: $0) ?? .linear })
    }
  }
}
