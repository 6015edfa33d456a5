/// Plays clips for a renderer that does not know its future.
///
/// The caller supplies the time: the player has no clock or thread of its own, and belongs to whichever actor owns it.
/// It resolves and evaluates as a ``TimelineSampler`` does, so nothing depends on the frame rate.
///
/// Completions and events are called one after another, never inside each other, before the call that caused them
/// returns. Inside one, ``time`` is the event's exact time, and anything may be played, cancelled or retargeted.
public final class TimelinePlayer {
  /// When a clip next needs the player's attention.
  struct Appointment: Comparable {
    var turn: Timed<Int64>
    var slot: Int
    var stamp: Int64

    static func < (left: Self, right: Self) -> Bool { left.turn < right.turn }
  }

  /// How many clips a chain of completions may play at one instant before ``play(_:)-(Clip)`` throws.
  ///
  /// Only clips played from a completion or event that another one caused at that same instant are counted.
  package static var chainLimit: Int { 100_000 }

  /// How much movement to show in the clips that are played from now on.
  public var motion: MotionPolicy

  /// Told of each start, repeat, finish and cancel of a clip with an id, and of each marker, with the handle of the
  /// played clip that holds it. Events are not worked out while this is `nil`.
  public var onEvent: ((TimelineEvent, ClipHandle) -> Void)? {
    didSet {
      guard (onEvent == nil) != (oldValue == nil) else { return }
      for run in runs {
        observe(run, from: run.position(at: now), isInclusive: false)
        schedule(run)
      }
    }
  }

  /// Whether the whole player is paused.
  public internal(set) var isPaused = false
  /// The factor on every clip's speed.
  public internal(set) var speed = 1.0

  let live = LiveProperties()
  let queue = CallbackQueue()
  @exclusivity(unchecked) var recording: Recording?
  @exclusivity(unchecked) var resolver = Resolver()
  @exclusivity(unchecked) var writer = TrackWriter()
  /// The arrays of ended clips, for new ones to reuse.
  @exclusivity(unchecked) var spares: [ResolvedClip] = []
  /// What a clip holds before it is resolved and after it is released.
  let unresolved = ResolvedClip()
  var waitingGroups: [Int64: Completion] = [:]
  @exclusivity(unchecked) var chainedPlays = 0
  @exclusivity(unchecked) private(set) var now: Int64
  @exclusivity(unchecked) private var target: Int64
  /// Superseded appointments stay until they come up, or until they outnumber the rest.
  @exclusivity(unchecked) private var agenda = Heap<Appointment>()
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
    for run in runs {
      run.clock = RemapKey(time: now, value: run.position(at: now), speed: .zero)
      run.resolve(.cancelled)
    }
    for (_, group) in waitingGroups.sorted(by: { $0.key < $1.key }) { group.resolve(.cancelled) }
    queue.flush()
  }

  /// The player's time: the latest that it was given.
  public var time: AnimationTime { AnimationTime(ticks: now) }

  /// Moves on to a time, calling each completion and event on the way at its own exact time.
  /// A time that is earlier than the player's, or is not finite, is ignored.
  public func advance(to time: AnimationTime) {
    if time.isFinite { target = max(target, time.ticks) }
    run()
  }

  /// The clips that have not ended, in the order played.
  var runs: [ClipRun] { live.runs.compactMap { $0 }.filter { $0.outcome == nil }.sorted { $0.serial < $1.serial } }

  func takeSerial() -> Int64 {
    lastSerial += 1
    return lastSerial
  }

  /// Books the clip's next event or its end, in place of whatever was booked.
  func schedule(_ run: ClipRun) {
    run.stamp = takeSerial()
    var time = run.clock.speed.numerator == 0 ? Ticks.never : run.time(reaching: run.goal, now: now)
    if let position = run.nextEventPosition { time = min(time, run.time(reaching: position, now: now)) }
    guard time <= AnimationTime.limit else { return }
    agenda.insert(Appointment(turn: Timed(time: time, order: run.serial), slot: run.slot, stamp: run.stamp))
    guard agenda.count > 2 * live.runs.count + 64 else { return }
    agenda.keep { live.runs[$0.slot]?.stamp == $0.stamp }
  }

  /// The earliest appointment that still stands.
  var nextAppointment: Appointment? {
    while let next = agenda.least {
      if live.runs[next.slot]?.stamp == next.stamp { return next }
      _ = agenda.popLeast()
    }
    return nil
  }

  /// Deals with what a change has made due, and then calls back.
  func settle() {
    keepAppointments()
    run()
  }

  /// Calls back, and moves on to the target, unless a caller further up the stack is doing so.
  func run() {
    guard !queue.isBusy else { return }
    queue.isBusy = true
    queue.drain()
    while let next = nextAppointment, next.turn.time <= target {
      now = next.turn.time
      chainedPlays = 0
      keepAppointments()
      queue.drain()
    }
    now = target
    chainedPlays = 0
    queue.isBusy = false
  }

  /// Everything due at this instant happens before anyone is told, so a completion sees all of it.
  private func keepAppointments() {
    while let next = nextAppointment, next.turn.time <= now, let run = live.runs[next.slot] {
      _ = agenda.popLeast()
      reportEvents(of: run)
      if run.clock.speed.numerator != 0, run.time(reaching: run.goal, now: now) <= now {
        end(run, as: .finished)
      } else {
        schedule(run)
      }
    }
  }
}
