/// Identifies one animation, or one isolated group, among those of a property.
package struct StackPlace: Hashable, Sendable {
  let id: ID<StackEntry>

  init(_ id: ID<StackEntry>) { self.id = id }

  /// Different for each place in a timeline.
  package var number: Int { id.index }
}

/// What makes up one property at one instant, from the top of its stack down.
package struct StackSnapshot {
  /// What to do with a loop that is in the middle of repeating.
  package enum LoopChoice {
    /// Look into it, and leave it out of `loops`.
    case ignore
    /// List it and look into it. The snapshot is valid for no more than these ticks.
    case enter(ticks: Int64)
    /// List it, and leave out what is in it. The snapshot is valid however many passes it plays.
    case skip
  }

  /// The segments of animations and of weights, still ones too.
  package fileprivate(set) var layers: [ShownLayer] = []
  /// Each with the number of `layers` that lie above it.
  package fileprivate(set) var loops: [(loop: RunningLoop, layersAbove: Int)] = []
  /// For what is past its first pass, which pass it is in.
  package fileprivate(set) var iterations: [StackPlace: Double] = [:]
  /// Differs between two instants if any animation, iteration or segment does.
  package fileprivate(set) var digest = Digest()
  /// For how long the digest stays the same.
  package fileprivate(set) var validity = Validity()
  /// How many animations and groups were looked at, which is the cost of reading the property here.
  package fileprivate(set) var visits = 1

  init(of property: Int, in tracks: CompiledTracks, at time: Int64, atLoop: ((RunningLoop) -> LoopChoice)?) {
    var taker = SnapshotTaker(tracks: tracks, form: tracks.store.forms[property], atLoop: atLoop)
    tracks.store.walk(property, at: ClockReading(ticks: time), &taker)
    self = taker.snapshot
    validity = taker.observer
  }

  fileprivate init() {}
}

private struct SnapshotTaker: StackVisitor {
  let tracks: CompiledTracks
  let form: ValueForm
  let atLoop: ((RunningLoop) -> StackSnapshot.LoopChoice)?
  var observer = Validity()
  var snapshot = StackSnapshot()
  var entered = ID<StackEntry>(0)
  /// For each blend that is open, its weight; `nil` for a relative group.
  var blends: [Double?] = []

  mutating func intercept(_ id: ID<StackEntry>, at reading: ClockReading, in store: TrackStore) -> Bool? {
    snapshot.visits += 1
    snapshot.digest.mix(~id.index)
    guard let atLoop, let loop = RunningLoop(id, in: store, at: reading, &observer) else { return nil }
    guard loop.weight != 0 else { return false }
    switch atLoop(loop) {
    case .ignore: return nil
    case .enter(let ticks):
      snapshot.loops.append((loop, snapshot.layers.count))
      snapshot.digest.mix(2)
      observer.note(ticks, at: ClockReading(ticks: 0))
      return nil
    case .skip:
      snapshot.loops.append((loop, snapshot.layers.count))
      snapshot.digest.mix(1)
      return loop.weight == 1 && store.alwaysReplaces(store.entries[id])
    }
  }

  mutating func didEnter(_ id: ID<StackEntry>, at reading: ClockReading) {
    entered = id
    if reading.iteration != 0 { snapshot.iterations[StackPlace(id)] = reading.iteration }
    snapshot.digest.mix(id.index)
    snapshot.digest.mix(bits: reading.iteration.bitPattern)
    snapshot.digest.mix(reading.progressDigest)
  }

  mutating func visit(_ entry: StackEntry, at reading: ClockReading, in store: TrackStore) {
    let role: ShownLayer.Role = entry.isAdditive || blends.contains(nil) ? .addition : .replacement
    addLayer(role, keys: entry.keys, form, at: reading, in: store)
  }

  mutating func visit(weight keys: KeyRange, at reading: ClockReading, in store: TrackStore) {
    addLayer(.weight, keys: keys, .number, at: reading, in: store)
    blends.append(min(max(snapshot.layers[snapshot.layers.count - 1].value(at: nil)[0], 0), 1))
  }

  mutating func visit(reference: ID<Double>, in numbers: [Double]) { blends.append(nil) }

  mutating func closeBlend() { blends.removeLast() }

  private mutating func addLayer(
    _ role: ShownLayer.Role, keys: KeyRange, _ form: ValueForm, at reading: ClockReading, in store: TrackStore
  ) {
    var reading = reading
    let segment = store.segments.segment(in: keys, form, at: &reading, &observer)
    snapshot.digest.mix(2 * segment.key.index + (reading.motion == .held ? 1 : 0))
    let weights = blends.compactMap { $0 }
    snapshot.layers.append(
      ShownLayer(
        place: StackPlace(entered), role: role, weight: weights.isEmpty ? nil : weights.reduce(1, *), tracks: tracks,
        segment: segment, reading: reading))
  }
}

extension TrackStore {
  /// Whether every instant of a pass hides what lies under it. It may err towards no, which only costs keyframes.
  fileprivate func alwaysReplaces(_ entry: StackEntry) -> Bool {
    guard let inner = entry.innerTrack else { return !entry.isAdditive }
    guard reference(of: inner) == nil, let first = entries[tracks[inner].stack.indices].first, !first.isBlended else {
      return false
    }
    return first.activation == 0 && first.clock.map { clocks[$0].neverHides } != false && alwaysReplaces(first)
  }
}

extension ClockReading {
  /// A number that changes with a steady rate, and with the place at which the clock is held.
  var progressDigest: Int {
    if motion == .varying { return -1 }
    return motion == .held ? Int(truncatingIfNeeded: ticks) : Int(truncatingIfNeeded: rate.bitPattern >> 32)
  }
}
