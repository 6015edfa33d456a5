import Timeline

extension OracleNode {
  struct Happening: Hashable {
    var ticks: Double
    var kind: TimelineEvent.Kind
    var id: String
  }

  /// Whether the evaluator can list the events inside the group: its clock runs forwards from zero, and steadily.
  var playsForwards: Bool { timing.direction == .normal && !isWarped && timing.iterationStart == 0 && start >= 0 }

  /// Where it reports its start and its end, if nothing cuts it off.
  private var first: Double { min(max(start, 0), end) }
  private var last: Double { max(isInterrupted ? interruption : min(start + activeLength, uninterruptedEnd), first) }

  private var beginsWithInstant: Bool {
    last == first
      || (!isSealed && start >= 0
        && children.contains { $0.first == 0 && $0.beginsWithInstant && !($0.isInterrupted && $0.interruption < 0) })
  }

  /// Whether the clock of a group's children gets as far as a time, found by reading it all through its iterations.
  private func reaches(_ time: Double) -> Bool {
    guard isSealed else { return time <= length }
    guard timing.iterations > 0 else { return false }
    var alone = timing
    (alone.at, alone.after, alone.until, alone.during) = (nil, [], nil, nil)
    (alone.delay, alone.endDelay, alone.fill, alone.speed) = (0, 0, .both, 1)
    // A pass has its last instant, so each is given time to show it.
    alone.repeatDelay = RandomTimeline.grid
    alone.duration = AnimationTime(ticks: Int64(length))
    let group = OracleNode(Clip(.group(Clip.Group(children: [], isSequence: false)), timing: alone))
    let lead = timing.iterationStart.truncatingRemainder(dividingBy: 1) * length
    let corners = (0...4).flatMap { pass in
      let origin = Double(pass) * (length + alone.repeatDelay.count) - lead
      return ([0] + timing.remap.map(\.time.count)).flatMap { [origin + $0, origin + length - $0] }
    }
    let instants =
      stride(from: 0, to: group.activeLength, by: RandomTimeline.grid.count / 64) + corners + [group.activeLength]
    return instants.flatMap { [$0 - 1e-3, $0] }.contains { instant in
      group.phase(at: Moving(value: max(instant, 0)), isPending: false, rounds: false).map {
        group.childTime(at: $0).value + 0.1 >= time
      } == true
    }
  }

  /// The events of the node and all inside it, in no order, when its group's clock runs from zero to `limit`.
  func events(upTo limit: Double) -> [Happening] {
    if first > limit || (first == limit && !beginsWithInstant) || (isInterrupted && interruption < first) { return [] }
    var events: [Happening] = []
    func report(_ kind: TimelineEvent.Kind, at ticks: Double) {
      if let id = timing.id { events.append(Happening(ticks: ticks, kind: kind, id: id)) }
    }
    if isMarker {
      report(.marker, at: first)
      return events
    }
    let isCancelled =
      isInterrupted || last > limit || children.contains { $0.isInterrupted && reaches($0.interruption) }
    report(.start, at: first)
    report(isCancelled ? .cancel : .finish, at: min(last, limit))

    let stop = min(fillsForwards ? min(start + activeLength, interruption) : last, limit)
    let period = (length + timing.repeatDelay.count) / timing.speed
    let skipped = timing.iterationStart.truncatingRemainder(dividingBy: 1)
    if stop < start { return events }
    var (pass, origin) = (0.0, start - (skipped == 0 ? 0 : skipped * length / timing.speed))
    while pass < skipped + timing.iterations, pass == 0 || (period > 0 && origin <= stop) {
      if origin > first, origin < min(last, limit) || (length == 0 && origin == min(last, limit)) {
        report(.repeat, at: origin)
      }
      let reach = min(length, (max(stop, first) - origin) * timing.speed)
      if playsForwards, reach > 0 || length == 0 || !isSealed {
        for event in children.flatMap({ $0.events(upTo: reach) }) {
          events.append(Happening(ticks: origin + event.ticks / timing.speed, kind: event.kind, id: event.id))
        }
      }
      (pass, origin) = (pass + 1, origin + period)
    }
    return events
  }
}
