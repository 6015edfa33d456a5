/// The events inside one pass of a group, in order, each timed by the `PassClock`'s step.
final class PassStream {
  let clock: PassClock
  private(set) var upcoming: NodeEvent?

  private let source: PassEventCache
  /// One for each of the clock's sweeps, with the step of its next event.
  private var streams: [(events: ScopeStream?, step: Int64?)] = []

  /// Only for a clock that turns back.
  private var visits: FirstVisits?
  /// What was still running when the sweeps ended, the next to be cancelled last.
  private var leftOver: [ID<Node>]?

  /// Starts at the first event at or after a step. See `ScopeStream` for `includesPast`.
  init(_ source: PassEventCache, clock: PassClock, from first: Int64, includesPast: Bool) {
    self.clock = clock
    self.source = source
    if clock.turnsBack { visits = FirstVisits() }
    for index in clock.sweeps.indices {
      let (pass, from) = start(ofSweep: index, from: first)
      // What a clock that turns back reports depends on what came before.
      let needsPast = includesPast || clock.turnsBack
      let events =
        source.emptyPasses.contains(pass) ? nil : ScopeStream(source, pass: pass, from: from, includesPast: needsPast)
      if from == .min || needsPast, events?.upcoming == nil { source.emptyPasses.insert(pass) }
      streams.append((events, nil))
      findStep(ofSweep: index)
    }
    repeat { advance() } while !includesPast && upcoming?.time ?? first < first
  }

  /// This recurses through nested loops, so the work is left to functions that do not.
  func advance() {
    while let index = nextSweep {
      let isReported = take(fromSweep: index)
      streams[index].events?.advance()
      findStep(ofSweep: index)
      if isReported { return }
    }
    cancelNextLeftOver()
  }

  /// Where to read a sweep from.
  @inline(never) private func start(ofSweep index: Int, from first: Int64) -> (Pass, Int64) {
    let sweep = clock.sweeps[index]
    guard first > 0 else { return (sweep.pass, .min) }
    return (sweep.pass, (sweep.pass.entry..<sweep.pass.end + 1).bisect { clock.step(reaching: $0, in: sweep) >= first })
  }

  @inline(never) private func findStep(ofSweep index: Int) {
    streams[index].step = streams[index].events?.upcoming.map { clock.step(reaching: $0.time, in: clock.sweeps[index]) }
  }

  private var nextSweep: Int? {
    if streams.count > 1, let second = streams[1].step, second < streams[0].step ?? .max { return 1 }
    return streams[0].step == nil ? nil : 0
  }

  /// Makes a sweep's next event the upcoming one. Returns `false` if it is not to be reported.
  @inline(never) private func take(fromSweep index: Int) -> Bool {
    guard let event = streams[index].events?.upcoming, let step = streams[index].step else { return false }
    upcoming = event.moved(to: step)
    if visits?.reports(event, of: clock.sweeps[index], at: index) != false { return true }
    if let loop = event.repeater, visits?.hasEnded(event.node, inSweep: index) == true {
      source.mutedLoops.insert(loop)
    }
    return false
  }

  @inline(never) private func cancelNextLeftOver() {
    if leftOver == nil {
      leftOver = visits?.running.sorted {
        source.schedule.order(of: $0, isEnd: true) > source.schedule.order(of: $1, isEnd: true)
      }
    }
    upcoming = leftOver?.popLast().map { NodeEvent(time: clock.lastStep, node: $0, kind: .cancel) }
  }
}
