/// The events of one pass over a scope: its own list, merged with the streams of the loops that are running.
final class ScopeStream {
  let source: PassEventCache
  /// The next event, in pass time.
  private(set) var upcoming: NodeEvent?

  private let list: PassEvents
  private let isReversed: Bool
  /// With `includesPast`, the time that the stream was asked to start from.
  private let pastEndsAt: Int64?
  private var position: Int
  private var streams: [LoopStream?]
  /// Each running loop's next time. Loops are numbered in the order of the file.
  private var turns = Heap<Timed<Int>>()

  /// Starts at the first event at or after the pass time `from`. With `includesPast`, enough of the earlier ones come first
  /// to tell how each node last started or ended: the scope's own, and those of each loop's latest whole pass and after.
  init(_ source: PassEventCache, pass: Pass, from: Int64, includesPast: Bool = false) {
    let list = source.events(of: pass)
    self.source = source
    self.list = list
    isReversed = pass.isReversed
    pastEndsAt = includesPast ? from : nil
    position = includesPast ? 0 : list.events.indices.bisect { list.events[$0].time >= from }
    streams = Array(repeating: nil, count: list.loops.count)
    for (index, loop) in list.loops.enumerated()
    where !includesPast && loop.from < from && from <= loop.until + (loop.restsAtExit ? 1 : 0) {
      open(index, from: from)
    }
    advance()
  }

  /// This recurses through nested loops, so the work is left to functions that do not.
  func advance() {
    while true {
      if let loop = takeLoopsEvent() {
        streams[loop]?.advance()
        return enqueue(loop)
      }
      guard position < list.events.count else {
        upcoming = nil
        return
      }
      if let loop = takeOwnEvent() { open(loop, from: pastEndsAt ?? .min) }
      if upcoming != nil { return }
    }
  }

  /// Makes a loop's event the upcoming one if it is next, and returns that loop.
  @inline(never) private func takeLoopsEvent() -> Int? {
    guard let turn = turns.least, position == list.events.count || comesFirst(turn, before: list.events[position])
    else { return nil }
    _ = turns.popLeast()
    upcoming = streams[turn.order]?.upcoming
    return turn.order
  }

  /// Makes the list's next event the upcoming one, unless it is not reported. Returns the loop that it opens, if any.
  @inline(never) private func takeOwnEvent() -> Int? {
    let event = list.events[position]
    position += 1
    upcoming = event.kind != .playingOn && source.schedule.isNamed(event.node) ? event : nil
    guard let loop = event.loop, !event.kind.isEnd, event.time == list.loops[loop].from else { return nil }
    return loop.index
  }

  private func comesFirst(_ turn: Timed<Int>, before event: NodeEvent) -> Bool {
    guard turn.time == event.time else { return turn.time < event.time }
    if let loop = event.loop, streams[loop.index]?.upcoming?.time == event.time { return true }
    let schedule = source.schedule
    return schedule.order(of: list.loops[turn.order].node, isEnd: false)
      < schedule.order(of: event.node, isEnd: event.kind.isEnd)
  }

  private func open(_ loop: Int, from: Int64) {
    streams[loop] = LoopStream(
      source, list.loops[loop], isReversed: isReversed, from: from, includesPast: pastEndsAt != nil)
    streams[loop]?.advance()
    enqueue(loop)
  }

  private func enqueue(_ loop: Int) {
    guard let time = streams[loop]?.upcoming?.time else {
      streams[loop] = nil
      return
    }
    turns.insert(Timed(time: time, order: loop))
  }
}
