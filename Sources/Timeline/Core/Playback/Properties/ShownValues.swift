/// The columns of a player's properties, and which of them its readers have yet to hear of.
///
/// It keeps a *mirror* of every column, which the cache brings up to date in one pass. That serves typed reads once they
/// are many, `sampleChanges`, and bindings.
final class ShownValues {
  struct Place {
    let column: Int32
    let width: Int32
    /// It has been touched since the mirror was brought up to date.
    var isStale = false
    var isBound = false
    /// Whether it is in `unreported`, and in `undelivered`.
    var isUnreported = false
    var isUndelivered = false

    @inline(__always) var columns: Range<Int> { Range(from: Int(column), count: Int(width)) }
  }

  private final class Cache {
    @exclusivity(unchecked) var rows = SegmentCache()
  }

  @exclusivity(unchecked) private var places = Buffer<Place>()
  @exclusivity(unchecked) private var cache: Cache?
  @exclusivity(unchecked) private var mirror = Buffer<Double>()
  @exclusivity(unchecked) private var mirrorTime: Int64 = -1
  @exclusivity(unchecked) private var stale = Buffer<Int32>()
  /// Those that have been given a still value since `sampleChanges`, and since their bindings, last looked.
  @exclusivity(unchecked) private var unreported = Buffer<Int32>()
  @exclusivity(unchecked) private var undelivered = Buffer<Int32>()
  /// How many places and columns `sampleChanges` last left in its caller's array.
  @exclusivity(unchecked) private var reported: (places: Int, columns: Int)?
  @exclusivity(unchecked) private var changed: [Int] = []
  @exclusivity(unchecked) private var scratch = Buffer<Double>()
  /// Counts of typed reads: at one instant, that have walked a stack since the last refresh, and at the instant before.
  @exclusivity(unchecked) private var reads = (time: Int64(-1), all: 0, walked: 0, before: 0)
  /// Whether a bound property may have changed since bindings were last called.
  @exclusivity(unchecked) var owesBindings = false

  var columnCount: Int { mirror.count }

  func columns(of place: Int) -> Range<Int> { places[place].columns }

  func addPlace(width: Int) {
    places.append(Place(column: Int32(columnCount), width: Int32(width)))
    mirror.append(0, count: width)
  }

  func setBound(_ place: Int, _ isBound: Bool) { places[place].isBound = isBound }

  @inline(__always) func invalidate(_ place: Int) {
    cache?.rows.invalidate(place)
    if places[place].isBound { owesBindings = true }
    guard !places[place].isStale else { return }
    places[place].isStale = true
    stale.append(Int32(truncatingIfNeeded: place))
  }

  /// Frees the cache of a small player at rest, for which it is most of the memory and is quick to make again.
  func rest() {
    if places.count <= 64 { cache = nil }
  }

  // MARK: Typed reads

  /// A property's components, if the mirror has them. They are valid until the player is next called.
  @inline(__always) func mirroredComponents(of place: Int, at time: Int64) -> Lanes? {
    guard mirrorTime == time, !places[place].isStale else { return nil }
    reads.all &+= 1
    return mirrored(place)
  }

  /// Refreshes the mirror for a property's components, or walks its stack.
  ///
  /// A walk costs about as much as mirroring sixteen moving properties, which each instant must pay for, or as
  /// replanning two, which is paid once.
  func findComponents(of place: Int, at time: Int64, in live: LiveProperties) -> Lanes {
    if reads.time != time { reads = (time, 0, reads.walked, reads.all) }
    reads.all += 1
    reads.walked += 1
    let breakEven = 4 + (cache?.rows.moving.count ?? places.count) / 16
    let isWorthIt = mirrorTime == time ? reads.walked >= breakEven : max(reads.all, reads.before) >= breakEven
    if isWorthIt, 2 * reads.walked >= stale.count {
      refresh(at: time, live)
      return mirrored(place)
    }
    scratch.truncate()
    live.withValue(of: place, at: time) { for number in $0 { scratch.append(number) } }
    return scratch.elements
  }

  @inline(__always) func mirrored(_ place: Int) -> Lanes {
    mirror.elements.advanced(by: Int(places[place].column)).first(Int(places[place].width))
  }

  // MARK: Batch reads

  func write(at time: Int64, into output: Lanes, _ live: LiveProperties) {
    guard !live.isIdle || stale.count > 0 else {
      output.update(from: mirror.elements)
      return
    }
    advanceCache(to: time, live).rows.writeAll(into: output)
  }

  func write(at time: Int64, into output: BufferView<Float>, _ live: LiveProperties) {
    refresh(at: time, live)
    for column in mirror.indices { output[column] = Float(mirror[column]) }
  }

  /// Every column, valid until the player is next called.
  func allColumns(at time: Int64, _ live: LiveProperties) -> Lanes {
    refresh(at: time, live)
    return mirror.elements
  }

  func nextChange(after time: Int64, _ live: LiveProperties) -> Int64 {
    live.isIdle ? Ticks.never : advanceCache(to: time, live).rows.nextChange(live)
  }

  /// Writes what has changed since the last call, and returns those places.
  func writeChanges(at time: Int64, into values: inout [Double], _ live: LiveProperties) -> [Int] {
    refresh(at: time, live)
    changed.removeAll(keepingCapacity: true)
    let known = reported.flatMap { $0.columns == values.count ? $0 : nil } ?? (places: 0, columns: 0)
    values.removeSubrange(known.columns...)
    values.withMutableView { output in
      @inline(__always) func report(_ place: Int) {
        for column in places[place].columns { output[column] = mirror[column] }
        changed.append(place)
      }
      for place in cache?.rows.moving ?? .empty where place < known.places { report(Int(place)) }
      while let place = unreported.popLast().map(Int.init) {
        places[place].isUnreported = false
        if place < known.places, places[place].columns.contains(where: { output[$0] != mirror[$0] }) { report(place) }
      }
    }
    values += mirror.elements[known.columns...]
    changed += known.places..<places.count
    reported = (places.count, columnCount)
    return changed
  }

  /// Brings the mirror up to date, and names each bound place that may have changed since the last call.
  func takeBoundChanges(at time: Int64, _ live: LiveProperties, _ body: (_ place: Int) -> Void) {
    refresh(at: time, live)
    for place in cache?.rows.moving ?? .empty where places[Int(place)].isBound { body(Int(place)) }
    for place in undelivered.elements {
      places[Int(place)].isUndelivered = false
      if places[Int(place)].isBound { body(Int(place)) }
    }
    undelivered.truncate()
    owesBindings = false
  }

  private func advanceCache(to time: Int64, _ live: LiveProperties) -> Cache {
    let cache = cache ?? Cache()
    self.cache = cache
    cache.rows.advance(to: time, live)
    return cache
  }

  private func refresh(at time: Int64, _ live: LiveProperties) {
    defer {
      mirrorTime = time
      reads.walked = 0
    }
    guard stale.count > 0 || (mirrorTime != time && !live.isIdle) else { return }
    advanceCache(to: time, live).rows.update(mirror.elements) { place, _ in
      if reported != nil, !places[place].isUnreported {
        places[place].isUnreported = true
        unreported.append(Int32(place))
      }
      if places[place].isBound, !places[place].isUndelivered {
        places[place].isUndelivered = true
        undelivered.append(Int32(place))
      }
    }
    while let place = stale.popLast() { places[Int(place)].isStale = false }
  }
}
