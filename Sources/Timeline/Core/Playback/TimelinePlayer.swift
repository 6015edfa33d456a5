/// Plays clips for a renderer that does not know its future.
///
/// The caller supplies the time: the player has no clock or thread of its own, and belongs to whichever actor owns it.
/// It resolves and evaluates as a ``TimelineSampler`` does, so nothing depends on the frame rate.
///
/// Completions, events and bindings are called one after another, never inside each other, before the call that caused
/// them returns. Inside one, ``time`` is the event's exact time, and anything may be played, cancelled or retargeted.
public final class TimelinePlayer {
  /// How many clips a chain of completions may play at one instant before ``play(_:)-(Clip)`` throws.
  ///
  /// Only clips played from a completion or event that another one caused at that same instant are counted.
  package static var chainLimit: Int { 100_000 }

  /// How much movement to show in the clips that are played from now on.
  public var motion: MotionPolicy

  /// Told of each start, repeat, finish and cancel of a clip with an id, and of each marker, with the handle of the
  /// played clip that holds it. It hears those of every scope too. Events are worked out only for a listener.
  public var onEvent: ((TimelineEvent, ClipHandle) -> Void)? {
    didSet { if (onEvent == nil) != (oldValue == nil) { updateObservations(in: own) } }
  }

  /// Called once when a player at rest needs frames again, so that a renderer can stop while ``isMoving`` is `false`.
  ///
  /// A player is at rest once an ``advance(to:)`` has left nothing moving, or once ``isMoving`` or ``nextChangeTime``
  /// has said that the renderer may sleep.
  public var onWake: (() -> Void)? {
    didSet { isAsleep = !isMoving }
  }

  /// The caller's clock. With one, playing or steering first brings the player to that time, so that a clip played after
  /// a sleep starts now. While clips are playing a lag under 2 ms is left, so that those played together stay together.
  public var timeSource: (() -> AnimationTime)?

  /// Whether the whole player is paused.
  public var isPaused: Bool { own.isPaused }
  /// The factor on every clip's speed.
  public var speed: Double { own.speed }

  let live = LiveProperties()
  let queue = CallbackQueue()
  /// The names that belong to no scope, and the pause and speed of everything.
  @usableFromInline let own = ScopeState()
  @exclusivity(unchecked) var recording: Recording?
  @exclusivity(unchecked) var agenda = Agenda()
  /// Made when it is needed, and dropped when nothing is playing.
  @exclusivity(unchecked) var resolverPool: ResolverPool?
  @exclusivity(unchecked) var compiledTimelines = CompiledTimelines()
  /// By place, up to the last that has had one.
  @exclusivity(unchecked) var bindings: [[PropertyBinding]] = []
  /// Kept only for its memory.
  @exclusivity(unchecked) var dueBindings: [PropertyBinding]?
  /// Cross-fades that have just lost a property, and have yet to be interrupted.
  @exclusivity(unchecked) var overtakenFades: [ClipRun] = []
  var waitingGroups: [Int64: Completion] = [:]
  @exclusivity(unchecked) var chainedPlays = 0
  /// The renderer may have stopped asking for frames.
  @exclusivity(unchecked) var isAsleep = true
  /// A value has changed at once since the last frame.
  @exclusivity(unchecked) var hasJumped = false
  /// `advance` has been called, and has yet to call the bindings.
  @exclusivity(unchecked) private(set) var isInFrame = false
  @exclusivity(unchecked) private var hasChanged = false
  @exclusivity(unchecked) private(set) var now: Int64
  @exclusivity(unchecked) private var target: Int64
  @exclusivity(unchecked) private var lastSerial: Int64 = 0

  /// Creates a player with nothing playing.
  ///
  /// - Parameters:
  ///   - time: The caller's time now, 0 or later.
  ///   - motion: How much movement to show.
  ///   - isRecording: Whether to keep all that is played for ``recordedTimeline()``. Only then does memory grow.
  public init(startingAt time: AnimationTime = 0, motion: MotionPolicy = .full, isRecording: Bool = false) {
    now = max(time.instant, 0)
    target = now
    self.motion = motion
    recording = isRecording ? Recording() : nil
    queue.player = self
  }

  deinit {
    queue.player = nil
    for run in runs(in: own) {
      run.clock = RemapKey(time: now, value: run.position(at: now), speed: .zero)
      run.resolve(.cancelled)
    }
    for (_, group) in waitingGroups.sorted(by: { $0.key < $1.key }) { group.resolve(.cancelled) }
    queue.flush()
  }

  /// The player's time: the latest that it was given.
  public var time: AnimationTime { AnimationTime(ticks: now) }

  /// Moves on to a time, calling each completion and event on the way at its own exact time, and then the bindings whose
  /// values have changed. A time that is earlier than the player's, or is not finite, leaves the player's as it is.
  public func advance(to time: AnimationTime) {
    if time.isFinite { target = max(target, time.ticks) }
    isInFrame = true
    run()
  }

  /// Brings the player to its ``timeSource``'s time, unless this is a callback, which has a time of its own.
  @inline(__always) package func catchUp() {
    guard let timeSource, !queue.isBusy else { return }
    let time = timeSource()
    guard time.isFinite, time.ticks - now >= (live.isIdle ? 1 : 2 * Ticks.perMillisecond) else { return }
    if !live.isIdle, !bindings.isEmpty { live.shown.owesBindings = true }
    target = time.ticks
    run()
  }

  /// The clips of a scope that have not ended, in the order played. For `own`, those of every scope.
  func runs(in scope: ScopeState) -> [ClipRun] {
    let all = scope === own ? (0..<live.runs.extent).compactMap { live.runs[ID($0)] } : scope.runs
    return all.filter { $0.outcome == nil }.sorted { $0.serial < $1.serial }
  }

  func takeSerial() -> Int64 {
    lastSerial += 1
    return lastSerial
  }

  /// Books the clip's next event or its end, in place of whatever was booked.
  func schedule(_ run: ClipRun) {
    var time = run.clock.speed.numerator == 0 ? Ticks.never : run.time(reaching: run.goal, now: now)
    if let position = run.nextEventPosition { time = min(time, run.time(reaching: position, now: now)) }
    if let weight = run.weight { time = min(time, weight.appointment(now: now)) }
    agenda.book(run.slot, at: time, serial: run.serial)
  }

  /// Deals with what a change has made due, and then calls back.
  func settle() {
    hasChanged = true
    keepAppointments()
    run()
  }

  /// Calls a closure now, and holds back the callbacks that it causes until it has returned.
  func callBack(_ call: () -> Void) {
    guard !queue.isBusy else { return call() }
    queue.isBusy = true
    call()
    queue.isBusy = false
    run()
  }

  /// Calls back, and moves on to the target, unless a caller further up the stack is doing so.
  func run() {
    guard !queue.isBusy else { return }
    queue.isBusy = true
    reachTarget()
    if isInFrame { endFrame() }
    if hasChanged, isAsleep, let onWake, hasJumped || isMoving {
      isAsleep = false
      hasJumped = false
      onWake()
      reachTarget()
      if isInFrame { endFrame() }
    }
    hasChanged = false
    queue.isBusy = false
  }

  @inline(__always) private func reachTarget() {
    queue.drain()
    while let next = agenda.first(by: target) {
      now = next.turn.time
      chainedPlays = 0
      keepAppointments()
      queue.drain()
    }
    now = target
    chainedPlays = 0
    if recording != nil, !live.isIdle { recording?.note(time: now) }
  }

  private func endFrame() {
    if !bindings.isEmpty {
      callChangedBindings()
      reachTarget()
    }
    isInFrame = false
    hasJumped = false
    hasChanged = false
    if onWake != nil { isAsleep = !isMoving }
    guard live.isIdle else { return }
    resolverPool = nil
    if recording == nil { live.tables = CurveTables() }
    compiledTimelines.forgetDropped()
    live.shown.rest()
  }

  /// Everything due at this instant happens before anyone is told, so a completion sees all of it.
  @inline(__always) private func keepAppointments() {
    while let next = agenda.first(by: now), let run = live.runs[ID(Int(next.slot))] {
      reportEvents(of: run)
      if run.weight?.appointment(now: now) == now {
        completeFade(of: run)
      } else if run.clock.speed.numerator != 0, run.time(reaching: run.goal, now: now) <= now {
        arrive(run)
      } else {
        schedule(run)
      }
    }
  }
}
