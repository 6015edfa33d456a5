/// What a property's value depends on at some moment.
enum Decider {
  case base
  case animation(Hit)
  /// More than one layer.
  case stack
}

/// A source whose current segments can be cached.
protocol SegmentSource: ValueSource {
  /// `horizon` starts unlimited. `memos` is scratch for the source, with a place for each clock that it asked for.
  func decider(of property: Int, at time: Int64, _ horizon: inout Validity, memos: Slab<SolePaths.Memo>) -> Decider
  func stackBase(of property: Int, onto blend: inout Blend)
  /// Lends `body` the store that the property's deciding animation is in.
  func withStore<Result>(of property: Int, _ body: (TrackStore) -> Result) -> Result
  /// Reads what the property's next step or refresh will, and returns any number made from it.
  func warm(_ property: Int, _ slot: SegmentCache.Slot, canStep: Bool) -> Int64
  /// Which of `locksteps` the property is in, if any.
  func lockstep(of property: Int) -> Int?
  var locksteps: [SharedKeyTimes] { get }
  /// The tables of all those stores.
  var curves: CurveTables { get }
}

/// Each property's current segment, laid out so that a frame is a few flat loops with no search.
///
/// It is only a cache: it goes forwards, and gives the bits that a single read gives. Loops and nested groups are served
/// like flat tracks, because within one iteration their clocks are just a shift and perhaps a sign.
final class SegmentCache {
  enum Kind: UInt8 {
    case still, linear, table, bezier, spring, slerp
    /// A segment with no batch loop, which is remembered and evaluated alone.
    case single
    /// A sum, or under a scaled or warped clock: the whole stack is read for each frame.
    case stack
    /// The first property of a `SharedKeyTimes`, which writes them all, and the others.
    case leader, follower

    var isFlat: Bool { self == .still || self == .linear }
  }

  struct Slot {
    /// Until this time, the same animation decides at the same pace, so the next segment is a step away.
    var hitEnd = Int64.min
    /// The root time at which the animation's own time is zero.
    var origin: Int64 = 0
    var key: Int32 = 0
    var firstKey: Int32 = 0
    var lastKey: Int32 = 0
    var values: Int32 = 0
    var column: Int32 = 0
    var width: Int32 = 0
    var isQuaternion = false
    var isBackwards = false
    var kind = Kind.still
    /// It is listed in `settled`.
    var isSettled = false

    @inline(__always) var keyStride: Int { isQuaternion ? 6 : Int(width) }
  }

  /// The fields that every batch starts with. Progress is `(now - origin) * scale`, whose sign plays it backwards.
  enum Field {
    @inline(__always) static var origin: Int { 0 }
    @inline(__always) static var scale: Int { 1 }
    @inline(__always) static var from: Int { 2 }
    /// The first field of the kind's own.
    @inline(__always) static var own: Int { 3 }
  }

  /// Ticks from the epoch that a `Double` counts exactly, with room for a difference of two.
  @inline(__always) static var reach: Int64 { 1 << 51 }

  let slots: Slab<Slot>
  /// For each column that is still or linear: `from + change * (now - origin) / length`.
  let from: Slab<Double>
  let change: Slab<Double>
  let length: Slab<Double>
  let origin: Slab<Double>
  let tables: Batch
  let beziers: Batch
  let springs: Batch
  let slerps: Batch
  /// The properties that are not still, and those of them that are evaluated one by one.
  let moving: Batch
  let loners: Batch
  let singles: Slab<(hit: Hit, segment: Segment, time: Int64)>
  let memos: Slab<SolePaths.Memo>
  let wheel: ExpiryWheel
  /// The properties that have been given a still value since the last `update`.
  @exclusivity(unchecked) var settled: [Int32] = []
  @exclusivity(unchecked) var changed: [Int] = []
  @exclusivity(unchecked) var hasUpdated = false
  @exclusivity(unchecked) var scratch: [Double] = []
  let chunkScratch = Lanes.filled(with: 0, count: 5 * SegmentCache.chunk)
  let chunkIndices = Slab<Int32>.filled(with: 0, count: SegmentCache.chunk)
  let chunkFloats = (0..<4).map { _ in Slab<Float>.filled(with: 0, count: SegmentCache.chunk) }
  /// Keeps the reads of `warm` from being optimised away.
  @exclusivity(unchecked) private var warmth: Int64 = 0
  private let due: Slab<Int32>
  private let rows: [Slab<Int32>]

  @exclusivity(unchecked) private(set) var propertyCount = 0
  @exclusivity(unchecked) private(set) var columnCount = 0
  /// How many columns are still or linear.
  @exclusivity(unchecked) private(set) var flatColumnCount = 0
  @exclusivity(unchecked) private(set) var time: Int64 = 0
  /// Times in the batches count from here.
  @exclusivity(unchecked) private(set) var epoch: Int64 = 0
  @exclusivity(unchecked) private var isFilled = false

  init(propertyCapacity: Int, columnCapacity: Int, clockCount: Int = 0) {
    memos = .filled(with: (.min, nil, Validity()), count: clockCount)
    slots = .filled(with: Slot(), count: propertyCapacity)
    (from, change) = (.filled(with: 0, count: columnCapacity), .filled(with: 0, count: columnCapacity))
    (origin, length) = (.filled(with: 0, count: columnCapacity), .filled(with: 1, count: columnCapacity))
    rows = [columnCapacity, propertyCapacity, propertyCapacity].map { .filled(with: 0, count: $0) }
    tables = Batch(fieldCount: Field.own + 2, rows: rows[0])
    beziers = Batch(fieldCount: Field.own + 5, rows: rows[0])
    springs = Batch(fieldCount: Field.own + 4, rows: rows[0])
    slerps = Batch(fieldCount: Field.from + 10, rows: rows[0])
    moving = Batch(fieldCount: 0, rows: rows[1])
    loners = Batch(fieldCount: 0, rows: rows[2])
    singles = .allocate(capacity: propertyCapacity)
    wheel = ExpiryWheel(capacity: propertyCapacity)
    due = .filled(with: 0, count: propertyCapacity)
  }

  deinit {
    for slab in [from, change, origin, length, chunkScratch] { slab.deallocate() }
    for slab in rows + [due, chunkIndices] { slab.deallocate() }
    for slab in chunkFloats { slab.deallocate() }
    for batch in [tables, beziers, springs, slerps, moving, loners] { batch.deallocate() }
    slots.deallocate()
    singles.deallocate()
    memos.deallocate()
    wheel.deallocate()
  }

  /// Adds the source's next property, whose columns follow the others. Returns `false` if there is no room.
  func addProperty(_ form: ValueForm) -> Bool {
    guard propertyCount < slots.count, columnCount + Int(form.componentCount) <= from.count else { return false }
    slots[propertyCount] = Slot(
      column: Int32(columnCount), width: form.componentCount, isQuaternion: form.base == .quaternion)
    (propertyCount, columnCount) = (propertyCount + 1, columnCount + Int(form.componentCount))
    flatColumnCount += Int(form.componentCount)
    if isFilled { invalidate(propertyCount - 1) }
    return true
  }

  /// Makes the next `advance` look at a property afresh.
  func invalidate(_ property: Int) {
    slots[property].hitEnd = .min
    wheel.remove(property)
    wheel.insert(property, expiring: time)
  }

  /// Brings every segment up to `newTime`. Going back, or months ahead, refills the whole cache.
  func advance(to newTime: Int64, _ source: some SegmentSource) {
    let dueCount: Int
    if isFilled, newTime >= time, newTime - epoch < Self.reach {
      dueCount = wheel.takeDue(after: time, by: newTime, into: due)
    } else {
      (isFilled, epoch, dueCount) = (true, newTime, propertyCount)
      wheel.removeAll()
      for property in 0..<propertyCount { (slots[property].hitEnd, due[property]) = (.min, Int32(property)) }
    }
    time = newTime
    let epoch = epoch
    for first in stride(from: 0, to: dueCount, by: 32) {
      // A step waits for memory far longer than it works. In a loop this short, many of those waits overlap.
      let (properties, slots) = (Slab(rebasing: due[first..<min(first + 32, dueCount)]), slots)
      warmth = properties.reduce(0) {
        $0 &+ source.warm(Int($1), slots[Int($1)], canStep: newTime < slots[Int($1)].hitEnd)
      }
      for property in properties {
        let property = Int(property)
        let canStep = newTime < slots[property].hitEnd
        if !canStep || !source.withStore(of: property, { step(property, to: newTime, epoch: epoch, in: $0) }) {
          refresh(property, source)
        }
      }
    }
  }

  @inline(__always) func setKind(of property: Int, to kind: Kind) {
    if slots[property].kind != kind { changeKind(of: property, to: kind) }
  }

  @inline(never) private func changeKind(of property: Int, to kind: Kind) {
    let slot = slots[property]
    slots[property].kind = kind
    if slot.kind == .still { moving.insert(property) } else if kind == .still { moving.remove(property) }
    flatColumnCount += Int(slot.width) * ((kind.isFlat ? 1 : 0) - (slot.kind.isFlat ? 1 : 0))
    forEachMember(of: property, as: slot.kind) { $0.remove($1) }
    forEachMember(of: property, as: kind) { $0.insert($1) }
  }

  @inline(__always) private func forEachMember(of property: Int, as kind: Kind, _ body: (Batch, Int) -> Void) {
    let column = Int(slots[property].column)
    switch kind {
    case .still, .linear, .follower: break
    case .single, .stack, .leader: body(loners, property)
    case .slerp: body(slerps, column)
    case .table, .bezier, .spring:
      let batch = kind == .table ? tables : kind == .bezier ? beziers : springs
      for lane in 0..<Int(slots[property].width) { body(batch, column + lane) }
    }
  }
}
