/// Which of a cursor's properties are moving, and which have been given a still value since someone last asked.
struct PropertyActivity: ~Copyable {
  struct State {
    /// Where it is in `moving`.
    @Packed var place: ID<Int32>? = nil
    var hasStillColumn = true
    var isTouched = false
  }

  private var states = Buffer<State>()
  private(set) var moving = Buffer<Int32>()
  private(set) var touched = Buffer<Int32>()
  private var stillCount = 0

  /// Whether any column is not written by a row.
  @inline(__always) var hasStillColumns: Bool { stillCount > 0 }

  mutating func addProperties(_ count: Int) {
    states.append(State(), count: count)
    stillCount += count
  }

  @inline(__always) func isMoving(_ property: Int) -> Bool { states[property].place != nil }

  /// A property that has a still column counts as touched.
  @inline(__always) mutating func set(_ property: Int, isMoving: Bool, hasStillColumn: Bool) {
    let old = states[property]
    stillCount &+= (hasStillColumn ? 1 : 0) &- (old.hasStillColumn ? 1 : 0)
    states[property].hasStillColumn = hasStillColumn
    if hasStillColumn, !old.isTouched {
      states[property].isTouched = true
      touched.append(Int32(truncatingIfNeeded: property))
    }
    if isMoving, old.place == nil {
      states[property].place = ID(moving.count)
      moving.append(Int32(truncatingIfNeeded: property))
    } else if !isMoving, let place = old.place, let last = moving.popLast() {
      if place.index < moving.count { moving[place] = last }
      states[Int(last)].place = place
      states[property].place = nil
    }
  }

  mutating func forgetTouched() {
    while let property = touched.popLast() { states[Int(property)].isTouched = false }
  }
}
