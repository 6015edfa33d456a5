/// A cursor's place in each list of `ReplacementRows` that it is playing forwards.
struct ReplacementPlaces: ~Copyable {
  struct Place {
    /// The list's time is this clock's plus `offset`.
    var clock = ID<FollowedClock>.root
    var offset: Int64 = 0
    /// The list's time on the last frame, the position of the first row after it, and that row's time.
    var reached: Int64 = 0
    var position = 0
    var next = Ticks.never
    var isActive = false
  }

  private var places = Buffer<Place>()
  private var active = Buffer<Int32>()

  @inline(__always) var isEmpty: Bool { active.count == 0 }

  mutating func removeAll() {
    for index in active.indices { places[Int(active[index])].isActive = false }
    active.truncate()
  }

  /// Follows the list of an animation whose own time is `ticks` and runs forwards with a clock. Returns `false` if the
  /// list is being followed on another clock, so that its rows would not suit.
  @inline(__always) mutating func follow(
    _ animation: ReplacementRows.Animation, at ticks: Int64, on clock: ID<FollowedClock>,
    _ clocks: borrowing FollowedClocks, in rows: ReplacementRows
  ) -> Bool {
    let (list, time) = (Int(animation.list), ticks &+ animation.origin)
    if places.count == 0 { places.append(Place(), count: rows.listCount) }
    // If the time differs, the group's clock has jumped or turned, so every animation of the list is starting again.
    if places[list].isActive, places[list].reached == time { return places[list].clock == clock }
    if !places[list].isActive { active.append(animation.list) }
    let position = rows.position(in: list, after: time)
    places[list] = Place(
      clock: clock, offset: time &- clocks[clock].ticks, reached: time, position: position,
      next: rows.time(at: position, in: list), isActive: true)
    return true
  }

  /// Puts the rows that are due into the batches. Returns `false`, and stops, at a list with more than `limit`,
  /// or one whose clock has gone back.
  @inline(never) mutating func apply(
    _ rows: ReplacementRows, _ clocks: borrowing FollowedClocks, limit: Int, to batches: inout Batches
  ) -> Bool {
    var index = 0
    while index < active.count {
      let list = Int(active[index])
      let (place, clock) = (places[list], places[list].clock)
      let time = clocks[clock].ticks &+ place.offset
      // A released clock is no longer read, and its place may be reused.
      guard clock == .root ? place.next != Ticks.never : clocks[clock].users > 0 else {
        places[list].isActive = false
        active[index] = active[active.count &- 1]
        active.truncate(to: active.count &- 1)
        continue
      }
      guard time >= place.reached else { return false }
      index &+= 1
      places[list].reached = time
      guard place.next <= time else { continue }
      guard rows.time(at: place.position + limit, in: list) > time else { return false }
      var position = place.position
      rows.apply(list, from: &position, through: time, epoch: clocks[clock].epoch &+ place.offset, to: &batches)
      places[list].position = position
      places[list].next = rows.time(at: position, in: list)
    }
    return true
  }
}
