/// The segments that make up a property at one instant. It stays out of a loop once that has played a whole pass.
struct ShownLayers: StackVisitor {
  struct Layer {
    let entry: ID<StackEntry>
    let segment: Segment
    let reading: ClockReading
    let isWeight: Bool
    /// The product of the weights around it, if there are any.
    let weight: Double?
    let isAdded: Bool
  }

  struct Loop {
    let entry: ID<StackEntry>
    /// In root ticks: from one pass to the next, and the part of that which plays.
    let cycle: Double
    let pass: Double
    let alternates: Bool
    let isRepeating: Bool
  }

  let form: ValueForm
  let time: Int64
  /// When each loop that is under way was first seen.
  let loopStarts: [ID<StackEntry>: Int64]
  var observer = Validity()
  private(set) var digest = Digest()
  private(set) var visits = 1
  /// Still ones too.
  private(set) var layers: [Layer] = []
  private(set) var loops: [Loop] = []
  private(set) var iterations: [ID<StackEntry>: Double] = [:]
  private var entered = ID<StackEntry>(0)
  /// For each blend that is open, its weight; nil for a reference.
  private var blends: [Double?] = []

  init(form: ValueForm, time: Int64, loopStarts: [ID<StackEntry>: Int64]) {
    (self.form, self.time, self.loopStarts) = (form, time, loopStarts)
  }

  mutating func intercept(_ id: ID<StackEntry>, at reading: ClockReading, in store: TrackStore) -> Bool? {
    visits += 1
    digest.mix(~id.index)
    guard let (clock, outer) = store.runningLoop(of: store.entries[id], at: reading, &observer) else { return nil }
    // While it fades, no pass is like another.
    guard let weight = store.restingWeight(in: clock.weight, at: clock.weightReading(at: outer, &observer), &observer)
    else { return nil }
    guard weight != 0 else { return false }
    let (cycle, wait) = clock.rhythm(at: outer)
    // Half a pass there and half of one back would not show all of it, so such a loop counts from its first whole pass.
    guard !clock.alternates || wait == 0 || loopStarts[id] != nil else { return nil }
    let remaining = cycle - Double(time - (loopStarts[id] ?? time))
    loops.append(
      Loop(
        entry: id, cycle: cycle, pass: cycle * Double(clock.period) / Double(clock.cycle), alternates: clock.alternates,
        isRepeating: remaining < 1))
    digest.mix(remaining < 1 ? 1 : 2)
    guard remaining < 1 else {
      observer.note(Ticks.nearest(remaining), at: ClockReading(ticks: 0))
      return nil
    }
    return weight == 1 && store.alwaysReplaces(store.entries[id])
  }

  mutating func didEnter(_ id: ID<StackEntry>, at reading: ClockReading) {
    entered = id
    if reading.iteration != 0 { iterations[id] = reading.iteration }
    digest.mix(id.index)
    digest.mix(bits: reading.iteration.bitPattern)
    digest.mix(reading.progressDigest)
  }

  mutating func visit(_ entry: StackEntry, at reading: ClockReading, in store: TrackStore) {
    visit(entry.keys, isWeight: false, isAdded: entry.isAdditive || blends.contains(nil), at: reading, in: store)
  }

  mutating func visit(weight keys: KeyRange, at reading: ClockReading, in store: TrackStore) {
    visit(keys, isWeight: true, isAdded: false, at: reading, in: store)
    blends.append(min(max(layers[layers.count - 1].value(at: nil, in: store)[0], 0), 1))
  }

  mutating func visit(reference: ID<Double>, in numbers: [Double]) { blends.append(nil) }

  mutating func closeBlend() { blends.removeLast() }

  private mutating func visit(
    _ keys: KeyRange, isWeight: Bool, isAdded: Bool, at reading: ClockReading, in store: TrackStore
  ) {
    var reading = reading
    let segment = store.segments.segment(in: keys, isWeight ? .number : form, at: &reading, &observer)
    digest.mix(2 * segment.key.index + (reading.motion == .held ? 1 : 0))
    let weights = blends.compactMap { $0 }
    layers.append(
      Layer(
        entry: entered, segment: segment, reading: reading, isWeight: isWeight,
        weight: weights.isEmpty ? nil : weights.reduce(1, *),
        isAdded: isAdded))
  }
}
