/// One playing of a clip: its resolved tracks, and the clock that the player's controls steer.
final class ClipRun: Completion {
  /// One of the clip's properties.
  struct Member {
    /// Where the player keeps it.
    var place: Int
    /// Whether the clip takes it over, and does not only add to it. For a layer: whether it shows even where
    /// it is not animated.
    var replaces: Bool
    /// Another clip has taken it over.
    var isLost = false
    /// The clip only added to it, and another has replaced the sum.
    var isCovered = false
    /// The clip lies among the property's additions until its cross-fade ends.
    var isFadingIn = false
  }

  /// What only a clip with tracks of its own needs, until it has ended.
  final class Source {
    var clip: Clip
    /// Those of its timeline, if a whole one was played.
    let declared: [PropertyDefinition]
    /// What each member started from, if not from its base value.
    var starts: [StartingState?] = []
    var observation: Observation?
    var record: ClipRecord?
    /// Once it is interrupted, the members that it may still have, the one that ends last at the end.
    var remainingMembers: [Int]?

    init(_ clip: Clip, declared: [PropertyDefinition] = []) {
      self.clip = clip
      self.declared = declared
    }
  }

  /// Its place in the order of playing, which settles ties.
  let serial: Int64
  let playedAt: Int64
  /// `nil` for a clip of the player's own, and once it has ended.
  @exclusivity(unchecked) var scope: ScopeState?
  @exclusivity(unchecked) var source: Source?
  /// `nil` if its one animation is in the player's `SoleTracks`, and once no property refers to it.
  @exclusivity(unchecked) var tracks: ResolvedClip?
  @exclusivity(unchecked) var members = ShortList<Member>()
  @exclusivity(unchecked) var lostCount: Int32 = 0
  /// How many properties' stacks hold it.
  @exclusivity(unchecked) var layerCount: Int32 = 0

  /// The player's time to the clip's position, exactly as a remapped group of a recording will have it.
  @exclusivity(unchecked) var clock: RemapKey
  @exclusivity(unchecked) var speed = 1.0
  /// While there is one, it sets the speed and the direction.
  @exclusivity(unchecked) var spring: ProgressSpring?
  /// Only for a layer, and for a cross-fade until that is over.
  @exclusivity(unchecked) var weight: LiveWeight?
  /// Where it ends, playing backwards and forwards.
  @exclusivity(unchecked) var firstPosition: Int64 = 0
  @exclusivity(unchecked) var lastPosition: Int64 = 0
  /// Where the player keeps it, and where its scope does.
  @exclusivity(unchecked) var slot = -1
  @exclusivity(unchecked) var indexInScope: Int32 = 0
  @exclusivity(unchecked) var isPaused = false
  @exclusivity(unchecked) var isReversed = false
  @exclusivity(unchecked) var holdsAtEnds = false
  /// It is going to report cancelled, however far it gets.
  @exclusivity(unchecked) var isInterrupted = false

  init(_ queue: CallbackQueue, serial: Int64, at time: Int64) {
    self.serial = serial
    playedAt = time
    clock = RemapKey(time: time, value: 0, speed: .one)
    super.init(queue)
  }

  func position(at time: Int64) -> Int64 {
    min(max(clock.value(at: time), firstPosition), max(lastPosition, clock.value))
  }

  /// Whether it waits at its ends, as it does while it fades in.
  var holds: Bool { holdsAtEnds || weight?.role == .crossFade }

  var isLayer: Bool { weight?.role == .layer }

  /// How fast its position changes, apart from its scope and its player.
  var ownRate: Double {
    if isPaused || (holds && spring == nil && clock.value == goal && clock.speed.numerator == 0) { return 0 }
    return spring?.leg.speed ?? (isReversed ? -speed : speed)
  }

  /// What the clip sees at a reading of the player. With `ignoringPlayerSpeed`, rates are for each second at the
  /// clip's own speed, so that a paused or slowed player hands velocities on. So does a clip that has just ended.
  @inline(__always) func reading(
    at outer: ClockReading, ignoringPlayerSpeed: Bool, _ observer: inout some BoundaryObserver
  ) -> ClockReading {
    var inner = outer
    inner.advance(from: clock, &observer)
    if ignoringPlayerSpeed, outcome == nil || outer.ticks == clock.time, case let rate = ownRate, rate != 0 {
      inner.rate = rate
      inner.side = isReversed ? -outer.side : outer.side
      inner.motion = .exact
    }
    return inner
  }

  /// The position at which it next ends, holds or changes speed.
  var goal: Int64 { spring.map { min($0.leg.position, lastPosition) } ?? (isReversed ? firstPosition : lastPosition) }

  /// The position at which it comes to rest if it is left alone.
  var destination: Int64 { spring.map { min($0.destination, lastPosition) } ?? goal }

  /// Whether a property that has arrived may yet move again.
  var mayGoBack: Bool { isReversed || holds || spring != nil }

  /// When its clock gets to a position on its present course: `now` if it is there or past it.
  func time(reaching target: Int64, now: Int64) -> Int64 {
    let position = position(at: now)
    return (isReversed ? position <= target : position >= target) ? now : clock.time(reaching: target)
  }

  func adopt(_ resolved: ResolvedClip) {
    let root = resolved.resolution.nodes[0]
    tracks = resolved
    source?.remainingMembers = nil
    lastPosition = resolved.resolution.playedLength
    isInterrupted = isInterrupted || root.isInterrupted || resolved.resolution.interruptsChild(of: .root)
  }

  /// The position after which a member no longer changes.
  func end(ofMember member: Int) -> Int64 { tracks?.end(ofProperty: member) ?? lastPosition }

  /// Ends the clip, once it is interrupted, with the last of the properties that it still has.
  func shortenToRemainingMembers(at time: Int64) {
    var last = position(at: time)
    if lostCount < members.count, let source {
      var remaining = source.remainingMembers.take() ?? members.indices.sorted { end(ofMember: $0) < end(ofMember: $1) }
      while let member = remaining.last, members[member].isLost { remaining.removeLast() }
      last = max(last, remaining.last.map(end(ofMember:)) ?? 0)
      source.remainingMembers = remaining
    }
    lastPosition = min(lastPosition, last)
  }
}
