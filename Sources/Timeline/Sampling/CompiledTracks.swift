/// The finished tracks of a timeline. A class, so that handing them on costs one retain and not one for each array.
final class CompiledTracks: Sendable {
  let store: TrackStore
  let locksteps: [SharedKeyTimes]
  let solePaths: SolePaths
  let keyRuns: SeekIndex

  init(_ store: TrackStore) {
    (self.store, locksteps, solePaths) = (store, SharedKeyTimes.all(in: store), SolePaths(store))
    keyRuns = SeekIndex(store)
  }
}

extension CompiledTracks: SegmentSource {
  @inline(__always) func form(of property: Int) -> ValueForm { store.forms[property] }

  var boundNumbers: [Double] { store.numbers }
  var curves: CurveTables { store.curves }

  func stack(_ property: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity) {
    store.stack(property, at: moment, onto: &blend, &horizon)
  }

  func stackBase(of property: Int, onto blend: inout Blend) {
    blend.stack(store.numbers, at: Int(store.tracks[property].base), isAdditive: false)
  }

  @inline(__always) func withStore<Result>(of property: Int, _ body: (TrackStore) -> Result) -> Result { body(store) }

  @inline(__always) func warm(_ property: Int, _ slot: SegmentCache.Slot, canStep: Bool) -> Int64 {
    if canStep { return store.warmStep(of: slot) }
    let entry = solePaths.paths[property].entry
    return entry < 0 ? 0 : store.warmStart(of: store.entries[Int(entry)])
  }

  func lockstep(of property: Int) -> Int? {
    let index = Int(Ticks.first(in: 0..<Int64(locksteps.count)) { locksteps[Int($0)].properties.upperBound > property })
    return index < locksteps.count && locksteps[index].properties.contains(property) ? index : nil
  }
}

extension TrackStore {
  @inline(__always) fileprivate func warmStep(of slot: SegmentCache.Slot) -> Int64 {
    let ahead = Int(slot.isBackwards ? max(slot.firstKey - slot.key, -1) : min(slot.lastKey - slot.key, 2))
    let shape = keys[Int(slot.key) &+ min(ahead, 1)].shape
    let curve = shape.kind == .bezier ? beziers[shape.index].x1 + beziers[shape.index].y2 : 0
    return keys[Int(slot.key) &+ ahead].time &+ bits(at: Int(slot.values) &+ (ahead &+ 1) &* slot.keyStride &- 1)
      &+ Int64(bitPattern: curve.bitPattern)
  }

  @inline(__always) fileprivate func warmStart(of entry: StackEntry) -> Int64 {
    keys[Int(entry.content)].time &+ keys[Int(entry.content &+ entry.keyCount >> 1)].time &+ bits(at: Int(entry.values))
  }

  @inline(__always) private func bits(at index: Int) -> Int64 { Int64(bitPattern: numbers[index].bitPattern) }
}
