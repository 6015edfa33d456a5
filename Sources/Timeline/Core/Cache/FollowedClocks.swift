/// The root clock, or one that is scaled, warped or remapped from another. It is read once a frame into a register,
/// and the rows under it then run in its time as the others do in the root's.
struct FollowedClock {
  /// Its ticks are `map` of `offset` plus or minus those of `source`.
  struct Derivation: Hashable {
    var source: ID<FollowedClock>
    var offset: Int64
    var isReversed: Bool
    var map: TimeMap
    /// The number of the store that holds the map's clock.
    var store: Int32
  }

  /// Ticks from an epoch that a `Double` counts exactly, with room for sums of a few.
  @inline(__always) static var reach: Int64 { 1 << 51 }

  var derivation: Derivation?
  var ticks: Int64
  /// Its register counts from here.
  var epoch: Int64
  var register = RegisterBlock()
  /// How many watches hold it.
  var users = 0

  /// A watch that is due when the clock leaves a range, or its register would no longer be exact.
  @inline(__always) func watch(_ id: ID<FollowedClock>, for validRange: ValidTickRange, owner: Int) -> Watch {
    let now = ticks &- epoch
    return Watch(
      low: Double(now &+ 1 &- min(validRange.behind, now &+ Self.reach)),
      high: Double(now &+ min(validRange.ahead, Self.reach &- now)), register: register.first, clock: id,
      owner: Int32(truncatingIfNeeded: owner))
  }
}

extension ID<FollowedClock> {
  @inline(__always) static var root: Self { ID(0) }
}

/// The clocks that a cursor is following.
struct FollowedClocks: ~Copyable {
  private var clocks = Pool<FollowedClock>()
  /// All but the root, each after its source.
  private var order = Buffer<ID<FollowedClock>>()
  private var byDerivation: [FollowedClock.Derivation: ID<FollowedClock>] = [:]

  @inline(__always) var hasOnlyRoot: Bool { order.count == 0 }

  @inline(__always) subscript(id: ID<FollowedClock>) -> FollowedClock {
    _read { yield clocks[id] }
  }

  /// Starts again with only the root. The batches must have no registers.
  mutating func restart(at time: Int64, in batches: inout Batches) {
    clocks.removeAll()
    order.truncate()
    if !byDerivation.isEmpty { byDerivation.removeAll(keepingCapacity: true) }
    let root = clocks.take(orAdd: FollowedClock(ticks: time, epoch: time))
    batches.reserve(1, in: &clocks[root].register)
  }

  /// Reads every clock at a time of the root.
  @inline(__always) mutating func read(at time: Int64, into batches: inout Batches, _ source: some CacheSource) {
    clocks[.root].ticks = time
    batches.registers[0] = Double(time &- clocks[.root].epoch)
    if !hasOnlyRoot { readDerived(into: &batches, source) }
  }

  /// Follows a clock that reads `ticks` now, until it is released.
  mutating func retain(_ derivation: FollowedClock.Derivation, reading ticks: Int64, in batches: inout Batches)
    -> ID<FollowedClock>
  {
    var id = byDerivation[derivation] ?? .root
    if clocks[id].users == 0 || (ticks &- clocks[id].epoch).magnitude >= FollowedClock.reach / 2 {
      id = clocks.take(orAdd: FollowedClock(ticks: 0, epoch: 0))
      clocks[id] = FollowedClock(derivation: derivation, ticks: ticks, epoch: ticks, register: clocks[id].register)
      batches.reserve(1, in: &clocks[id].register)
      batches.registers[Int(clocks[id].register.first)] = 0
      order.append(id)
      byDerivation[derivation] = id
    }
    clocks[id].users += 1
    return id
  }

  /// Whether a clock goes back only by rounding, if ever.
  @inline(__always) func onlyAdvances(_ id: ID<FollowedClock>) -> Bool {
    var id = id
    while id != .root, let derivation = clocks[id].derivation {
      guard derivation.map.rises, !derivation.isReversed else { return false }
      id = derivation.source
    }
    return true
  }

  /// The caller releases the clock's source separately, since it retained that too.
  mutating func release(_ id: ID<FollowedClock>) { clocks[id].users -= 1 }

  @inline(never) private mutating func readDerived(into batches: inout Batches, _ source: some CacheSource) {
    var kept = 0
    for position in order.indices {
      let id = order[position]
      guard clocks[id].users > 0, let derivation = clocks[id].derivation else {
        if let derivation = clocks[id].derivation, byDerivation[derivation] == id { byDerivation[derivation] = nil }
        clocks.release(id)
        continue
      }
      order[kept] = id
      kept &+= 1
      let outer = clocks[derivation.source].ticks
      var ticks = derivation.isReversed ? derivation.offset &- outer : derivation.offset &+ outer
      switch derivation.map {
      case .steady(let key): ticks = key.value(at: ticks)
      case .curve(let clock, let takesLowerStep, _):
        var reading = ClockReading(ticks: ticks, takesLowerStep: takesLowerStep)
        var ignored = IgnoredBoundaries()
        source.withStore(derivation.store) { $0.clocks.bend(&reading, by: clock, &ignored) }
        ticks = reading.ticks
      }
      clocks[id].ticks = ticks
      batches.registers[Int(clocks[id].register.first)] = Double(ticks &- clocks[id].epoch)
    }
    order.truncate(to: kept)
  }
}
