/// Room in one store for each of a player's properties: its value, and the track of a clip that is one untimed
/// animation of it. A retarget is written there, and so allocates nothing and touches few lines of memory.
///
/// A property's place is the index of its form, its track, its entry, its solver and its pair of keys.
struct SoleTracks {
  /// Where the store's numbers hold a place's lanes.
  struct Room {
    let value: Int
    let form: ValueForm

    /// The sum of the additions that have ended.
    var sum: Int { value + form.keyStride }
    /// Two values and a first velocity.
    fileprivate var keys: Int { sum + form.keyStride }
    fileprivate var end: Int { keys + 3 * form.keyStride }
  }

  var store = TrackStore()
  private var writer = KeyWriter()

  @inline(__always) func room(_ place: Int) -> Room {
    Room(value: store.base(of: place).index, form: store.forms[place])
  }

  /// Adds a place at the end.
  mutating func append(_ property: PropertyDefinition) {
    store.forms.append(ValueForm(property, keepingBoundsIn: &store.segments.numbers))
    store.tracks.append(Track())
    let place = store.forms.count - 1
    store.tracks[place] = Track(
      stack: Track.Run(first: ID(place), count: 1, capacity: 1), base: ID(store.segments.numbers.count))
    store.entries.append(StackEntry(activation: 0))
    store.segments.keys += [Key(time: 0), Key(time: 0)]
    store.segments.numbers += repeatElement(0, count: room(place).end - room(place).value)
  }

  /// Gives a place to another property, whose numbers take as much room.
  mutating func reuse(_ place: Int, for property: PropertyDefinition) {
    var bounds: [Double] = []
    var form = ValueForm(property, keepingBoundsIn: &bounds)
    form.bounds = store.forms[place].bounds
    store.forms[place] = form
    guard let first = form.bounds?.index else { return }
    store.segments.numbers.replaceSubrange(first..<first + bounds.count, with: bounds)
  }

  /// Sets what a place shows where no clip does.
  mutating func setValue(of place: Int, to value: Components) {
    let (room, end) = (room(place), store.segments.numbers.count)
    store.segments.appendKeyValue(value, room.form)
    moveNumbers(from: end, to: room.value)
  }

  /// Whether an animation has at most two keys, and needs no room but for a solver or a Bezier.
  static func canHold(_ animation: PropertyAnimation) -> Bool {
    guard !animation.isAdditive, !animation.accumulates else { return false }
    switch animation.motion {
    case .spring, .decay, .set: return true
    case .fling(let fling): return fling.snapPoints != nil
    case .tween(let duration, let easing): return duration > .zero && easing.steps == nil && easing.stops == nil
    case .keyframes: return false
    }
  }

  /// Puts an animation in the place of a property's last one. If there is any fault it changes nothing, and gives `nil`.
  mutating func write(_ animation: PropertyAnimation, over shown: StartingState, at place: Int) -> KeyWriter.Written? {
    let room = room(place)
    let firstKey = store.segments.keys.count
    let firstNumber = store.segments.numbers.count
    let start = animation.takesOver ? animation.start(takingOver: shown) : animation.writtenStart(room.form)
    writer.warnings.empty()
    // Only with larger numbers can overshoot overflow.
    guard let written = try? writer.write(animation, from: start, room.form, to: &store.segments),
      written.largest <= 1e100
    else {
      store.segments.keys.removeSubrange(firstKey...)
      store.segments.numbers.removeSubrange(firstNumber...)
      return nil
    }
    moveNumbers(from: firstNumber, to: room.keys)
    for key in (0..<Int(written.keys.count)).reversed() {
      store.segments.keys[2 * place + key] = store.segments.keys.removeLast()
    }
    var first = store.segments.keys[2 * place]
    if first.route.kind == .launched { first.route = Route(.launched, room.keys + first.route.index - firstNumber) }
    switch first.shape.kind {
    case .spring: first.shape = Shape(.spring, store.segments.springs.moveLast(to: place))
    case .decay: first.shape = Shape(.decay, store.segments.decays.moveLast(to: place))
    case .bezier: first.shape = Shape(.bezier, store.segments.beziers.moveLast(to: place))
    default: break
    }
    store.segments.keys[2 * place] = first
    store.entries[place] = StackEntry(
      activation: 0, keys: KeyRange(first: ID(2 * place), count: written.keys.count, values: ID(room.keys)),
      covers: true,
      onset: Onset(takesNoTime: written.length ?? animation.statedLength == 0, isPhysical: written.length != nil))
    setValue(of: place, to: shown.value)
    return written
  }

  /// The value and velocity of a plain property strictly inside its animation, by one evaluation where a walk takes
  /// three. `nil` for any other, and where the slope is infinite.
  ///
  /// It changes nothing, but a caller would otherwise copy the store.
  mutating func state(of place: Int, at position: Int64) -> StartingState? {
    let (form, keys) = (store.forms[place], store.entries[place].keys)
    guard form.isPlain, keys.count == 2, position > 0, position < store.segments.keys[2 * place + 1].time else {
      return nil
    }
    return store.segments.state(at: position, in: keys, form)
  }

  /// Moves the numbers from an index on into a place's room.
  @inline(__always) private mutating func moveNumbers(from first: Int, to start: Int) {
    while store.segments.numbers.count > first {
      let number = store.segments.numbers.removeLast()
      store.segments.numbers[start + store.segments.numbers.count - first] = number
    }
  }
}

extension SegmentStore {
  @inline(never) fileprivate func state(at elapsed: Int64, in keys: KeyRange, _ form: ValueForm) -> StartingState? {
    var segment = segment(leaving: keys.first, in: keys, form)
    segment.elapsed = elapsed
    return Lanes.withTemporary(count: 2 * form.laneCount) { [segment] numbers in
      let (lanes, rates) = (Lanes(rebasing: numbers[..<form.laneCount]), Lanes(rebasing: numbers[form.laneCount...]))
      evaluate(segment, into: lanes, rates: rates, at: ClockPace(rate: 1, side: -1))
      guard rates.allSatisfy({ $0.isFinite }) else { return nil }
      let velocity = rates.allSatisfy { $0 == 0 } ? nil : Components(count: rates.count) { rates[$0] + 0 }
      return StartingState(value: Components(lanes: lanes), velocity: velocity)
    }
  }
}

extension Array {
  /// Moves the last element to an index, growing to reach that if need be. Returns the index.
  @inline(__always) fileprivate mutating func moveLast(to index: Int) -> Int {
    let element = removeLast()
    while count <= index { append(element) }
    self[index] = element
    return index
  }
}
