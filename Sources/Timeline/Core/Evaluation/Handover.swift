/// Which velocity a property hands to a spring or decay that starts at some instant.
enum Handover {
  /// The one that it had just before.
  case earlierVelocity
  /// None, after a jump.
  case rest
  /// That of a spring or decay which starts at the same instant, with the reading of its own time just after.
  case ownVelocity(StackEntry, ClockReading)
}

/// A clock's readings at an instant, and on either side of it. There is none where an entry has no effect.
struct InstantReadings {
  var before: ClockReading?
  var exact: ClockReading
  var after: ClockReading?

  /// `reading` takes the side that is wanted.
  @inline(__always) init(_ reading: (_ side: Int8) -> ClockReading) {
    before = reading(-1)
    exact = reading(0)
    after = reading(1)
  }
}

extension TrackStore {
  /// What a track hands over, or `nil` if that is up to whatever lies under it.
  ///
  /// The highest layer decides, but for tweens, keyframes, additions and weighted nodes that start at the instant, which have not
  /// changed the velocity yet.
  func handover(of track: ID<Track>, at readings: InstantReadings) -> Handover? {
    var finder = HandoverFinder(readings: readings)
    _ = walk(track, at: readings.exact, &finder)
    return finder.found
  }
}

private struct HandoverFinder: StackVisitor {
  var observer = IgnoredBoundaries()
  /// Of the scope that is being walked.
  var readings: InstantReadings
  var found: Handover?
  /// Inside a weighted or relative group, nothing hides what lies under it.
  var isInsideBlend = false

  mutating func intercept(_ id: ID<StackEntry>, at reading: ClockReading, in store: TrackStore) -> Bool? {
    let (entry, outer) = (store.entries[id], readings)
    var ignored = IgnoredBoundaries()
    guard let exact = store.enter(entry, at: reading, &ignored) else { return false }
    let before = outer.before.flatMap { store.enter(entry, at: $0, &ignored) }
    var after: ClockReading? { outer.after.flatMap { store.enter(entry, at: $0, &ignored) } }
    if let track = entry.innerTrack {
      readings.before = before
      readings.after = after
      let wasInsideBlend = isInsideBlend
      isInsideBlend = wasInsideBlend || entry.isBlended
      defer {
        readings = outer
        isInsideBlend = wasInsideBlend
      }
      return store.walk(track, at: exact, &self)
    }
    // What fills backwards, or begins a loop's next pass, had an effect before its start too.
    let isReached = entry.activation == reading.ticks && !entry.isUnderWay && outer.before?.rate ?? 0 > 0
    if before != nil, !isReached {
      found = .earlierVelocity
    } else if entry.isAdditive || entry.isBlended || isInsideBlend || entry.onset == .gradual {
      return false
    } else {
      found = entry.onset == .launch ? after.map { .ownVelocity(entry, $0) } ?? .rest : .rest
    }
    return true
  }

  func visit(_ entry: StackEntry, at reading: ClockReading, in store: TrackStore) {}
}
