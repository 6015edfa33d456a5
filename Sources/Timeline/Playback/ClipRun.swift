/// A clip's tracks in a box, so that an ended clip can pass their memory to a new one as one pointer.
final class ResolvedClip {
  @exclusivity(unchecked) var resolution = Resolution()
}

/// One playing of a clip: its resolved tracks, and the clock that the player's controls steer.
final class ClipRun: Completion {
  /// One of the clip's properties.
  struct Member {
    /// The player's index for it.
    var property: Int
    /// Whether the clip has an animation that replaces it, and not only ones that add.
    var replaces: Bool
    /// What it showed when the clip was played, if the clip replaces it.
    var start: StartingState?
    /// Another clip has taken it over.
    var isLost = false
  }

  /// Its place in the order of playing, which settles ties.
  let serial: Int64
  let playedAt: Int64
  /// The description, until the clip has ended.
  @exclusivity(unchecked) var clip: Clip?
  /// Exchanged for an empty one once no property refers to it.
  @exclusivity(unchecked) var resolved: ResolvedClip
  @exclusivity(unchecked) var members: [Member] = []
  /// How many properties' stacks hold it.
  @exclusivity(unchecked) var layerCount = 0

  /// The player's time to the clip's position, exactly as a remapped group of a recording will have it.
  @exclusivity(unchecked) var clock: RemapKey
  @exclusivity(unchecked) var speed = 1.0
  @exclusivity(unchecked) var isPaused = false
  @exclusivity(unchecked) var isReversed = false
  /// Where it ends, playing backwards and forwards.
  @exclusivity(unchecked) var firstPosition: Int64 = 0
  @exclusivity(unchecked) var lastPosition: Int64 = 0
  /// It is going to report cancelled, however far it gets.
  @exclusivity(unchecked) var isInterrupted = false

  /// Where the player keeps it, and the stamp of its one valid entry in the agenda.
  @exclusivity(unchecked) var slot = -1
  @exclusivity(unchecked) var stamp: Int64 = -1
  @exclusivity(unchecked) var observation: Observation?
  @exclusivity(unchecked) var record: ClipRecord?
  @exclusivity(unchecked) private var knownEnds: [Int64]?

  init(_ queue: CallbackQueue, serial: Int64, clip: Clip, at time: Int64, resolved: ResolvedClip) {
    self.serial = serial
    self.clip = clip
    self.resolved = resolved
    playedAt = time
    clock = RemapKey(time: time, value: 0, speed: .one)
    super.init(queue)
  }

  var resolution: Resolution { resolved.resolution }

  func position(at time: Int64) -> Int64 {
    min(max(clock.value(at: time), firstPosition), max(lastPosition, clock.value))
  }

  /// Lends the store in place. Read through the class, each of its arrays would be retained and released.
  @inline(__always) func withStore<Result>(_ body: (TrackStore) -> Result) -> Result {
    Self.lend(&resolved.resolution.store, to: body)
  }

  @inline(never) private static func lend<Result>(_ store: inout TrackStore, to body: (TrackStore) -> Result) -> Result
  {
    body(store)
  }

  /// What the clip sees at a reading of the player. With `ignoringPlayerSpeed`, rates are for each second at the
  /// clip's own speed, so that a paused or slowed player hands velocities on.
  @inline(__always) func reading(
    at outer: ClockReading, ignoringPlayerSpeed: Bool, _ observer: inout some BoundaryObserver
  ) -> ClockReading {
    var inner = outer
    inner.advance(from: clock, &observer)
    if ignoringPlayerSpeed, !isPaused, outcome == nil {
      inner.rate = isReversed ? -speed : speed
      inner.side = isReversed ? -outer.side : outer.side
      inner.motion = .exact
    }
    return inner
  }

  /// The position at which it ends on its present course.
  var goal: Int64 { isReversed ? firstPosition : lastPosition }

  /// When its clock gets to a position on its present course: `now` if it is there or past it.
  func time(reaching target: Int64, now: Int64) -> Int64 {
    let position = position(at: now)
    return (isReversed ? position <= target : position >= target) ? now : clock.time(reaching: target)
  }

  func adopt(_ result: ResolvedClip) {
    let root = result.resolution.nodes[0]
    resolved = result
    knownEnds = nil
    lastPosition = root.finish
    isInterrupted = isInterrupted || root.isInterrupted || result.resolution.interruptsChild(of: .root)
  }

  /// The position after which a member no longer changes.
  func end(ofMember member: Int) -> Int64 {
    if resolved.resolution.nodes.count == 1 { return resolved.resolution.nodes[0].finish }
    let ends = knownEnds ?? resolution.propertyEnds
    knownEnds = ends
    return ends[member]
  }

  /// Ends the clip, once it is interrupted, with the last of the properties that it still has.
  func shortenToRemainingMembers(at time: Int64) {
    let last = members.indices.reduce(position(at: time)) { members[$1].isLost ? $0 : max($0, end(ofMember: $1)) }
    lastPosition = min(lastPosition, last)
  }
}

extension Resolution {
  /// For each property, where its last animation stops, or the outermost group around that which is stacked as one.
  fileprivate var propertyEnds: [Int64] {
    let runs = runs(count: nodes.count)
    var ends = Array(repeating: Int64(0), count: properties.count)
    for index in nodes.indices {
      guard let property = nodes[index].property?.index else { continue }
      var outermost = index
      while let scope = nodes[outermost].scope { outermost = scope.index }
      let stop = runs[outermost].stop
      if runs[outermost].happens { ends[property] = max(ends[property], stop < Ticks.far ? stop : Ticks.never) }
    }
    return ends
  }
}
