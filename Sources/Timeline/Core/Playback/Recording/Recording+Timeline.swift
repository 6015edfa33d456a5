extension TimelinePlayer {
  /// The run so far as a timeline. At each time that the player was given, it shows bit for bit what the player
  /// showed after the last call at that time; beyond the latest, what it would show if left alone.
  ///
  /// Clips that were only played, taken over or cancelled report the same events too. An id that was played more than
  /// once gets the endings `#2`, `#3` and so on. The properties and ids of a scope get its name and `/` in front.
  ///
  /// - Throws: A ``TimelineError`` if the player was not created with `isRecording`.
  public func recordedTimeline() throws -> AnimationTimeline {
    guard let recording else { throw TimelineError("this player is not recording; create it with isRecording: true") }
    var futures: [ObjectIdentifier: ClipRecord.Future] = [:]
    for run in runs(in: own) {
      if let record = run.source?.record { futures[ObjectIdentifier(record)] = future(of: run, record) }
    }
    var names = UniqueNames()
    _ = names.claim(AnimationTimeline.rootID)
    var clips = [Clip]()
    var overlays = [Clip]()
    for (record, liftCount) in recording.layers {
      let future = futures[ObjectIdentifier(record)] ?? ClipRecord.Future(end: record.end)
      let clip = record.layer(afterLifts: liftCount, future, given: recording.times, naming: &names)
      if record.weight?.role == .layer { overlays.append(clip) } else { clips.append(clip) }
    }
    // Stacked as one, the others stay under the layers whenever they start.
    let root = overlays.isEmpty ? clips : [Clip.parallel(clips).isolated()] + overlays
    return AnimationTimeline(properties: recording.properties, root: .parallel(root))
  }

  private func future(of run: ClipRun, _ record: ClipRecord) -> ClipRecord.Future {
    var future = ClipRecord.Future(holds: run.holds)
    var clock = run.clock
    var goal = run.goal
    guard clock.speed.numerator != 0 else { return future }
    for leg in run.spring?.legs.dropFirst() ?? [] {
      let (time, rate) = (clock.time(reaching: goal), clockRate(of: run, at: leg.speed))
      guard time <= AnimationTime.limit else { return future }
      clock = RemapKey(time: time, value: goal, speed: Ratio(rate) ?? .zero)
      goal = leg.position
      future.keys.append(record.key(clock, rate: rate))
    }
    let time = clock.time(reaching: goal)
    if time <= AnimationTime.limit { future.end = ClipRecord.End(time: time, position: goal) }
    return future
  }
}

extension UniqueNames {
  /// A version's clip with unique ids. A copy has none, unless it refers to them, and so repeats no event.
  fileprivate mutating func rename(in version: ClipRecord.Version, prefix: String, isCopy: Bool) -> Clip {
    if isCopy, !version.hasReferences {
      return version.clip.rewriting { clip in
        if case .marker = clip.content { clip = clip.replacing(.pause(0)) }
        if clip.hasCustomTiming { clip.timing.id = nil }
      }
    }
    let renamed = claim(version.names, prefix: prefix)
    guard renamed.contains(where: { $0 != $1 }) else { return version.clip }
    return version.clip.renamingIDs { renamed[$0] ?? $0 }
  }
}

extension ClipRecord {
  /// How its clock goes on, and where it ends.
  fileprivate struct Future {
    var keys: [TimeKeyframe] = []
    var end: End?
    /// It only waits at its end.
    var holds = false
  }

  /// The record in the root's time, from one of its lifts until the next.
  fileprivate func layer(afterLifts count: Int, _ future: Future, given: [Int64], naming names: inout UniqueNames)
    -> Clip
  {
    func renamed(_ version: Version) -> Clip { names.rename(in: version, prefix: prefix, isCopy: count > 0) }
    var placed =
      weight.map { Clip.parallel([steered(future, renamed)]).weight($0.keyframes(from: playedAt, given: given)) }
      ?? clip(future, renamed: renamed)
    placed = placed.at(AnimationTime(ticks: playedAt))
    if weight?.role == .layer, let end = future.end, !future.holds {
      placed = placed.during(0..<AnimationTime(ticks: end.time))
    }
    guard !lifts.isEmpty else { return placed }
    let until = count < lifts.count ? AnimationTime(ticks: lifts[count]) : .infinity
    guard count > 0 else { return Clip.parallel([placed]).during(0..<until) }
    let since = AnimationTime(ticks: lifts[count - 1])
    return Clip.parallel([placed]).remapped([TimeKeyframe(since, at: 0, speed: 1)]).at(since).during(since..<until)
  }

  /// The record as one clip, with no `at` of its own.
  private func clip(_ future: Future, renamed: (Version) -> Clip) -> Clip {
    guard keys.isEmpty, future.keys.isEmpty, versions.count == 1, !versions[0].showsOutsideItsDuration else {
      return steered(future, renamed)
    }
    let (version, end) = (versions[0], future.end)
    var clip = renamed(version)
    let isMarked = markLosses(in: &clip)
    let cut = end.flatMap { $0.position < version.finish ? $0.position : nil }
    // Only `until` makes a group report cancel, so one that runs to its end needs a child for it to interrupt.
    let needsChildForCancelEvent = !losses.isEmpty && !isMarked && cut == nil
    let timing = clip.timing
    let isPlaced = timing.at != nil || timing.until != nil || timing.delay != .zero || !timing.after.isEmpty
    let isGroup = if case .group = clip.content { true } else { false }
    // Cut by its own `until`, a clip that does not fill would vanish, where a cancelled one stays.
    let wouldVanish = cut != nil && timing.fill?.fillsForwards == false
    if needsChildForCancelEvent || wouldVanish || isPlaced || !version.holds.isEmpty {
      let id = needsChildForCancelEvent && !version.hasReferences ? clip.timing.id.take() : nil
      clip = .parallel(version.holds + [clip] + (needsChildForCancelEvent ? [Clip.pause(.infinity).until(0)] : []))
      clip.timing.id = id
      clip.timing.isIsolated = version.startsLate
    } else if isGroup, version.startsLate, !timing.bendsTime {
      clip.timing.isIsolated = true
    }
    return cut.map { clip.until(AnimationTime(ticks: playedAt + $0)) } ?? clip
  }

  /// Interrupts the animations that lost their properties, if the clip is a plain group in which that moves nothing.
  /// It may end the group sooner, so the group must fill forwards.
  private func markLosses(in clip: inout Clip) -> Bool {
    guard !losses.isEmpty, case .group(var group) = clip.content, !group.isSequence, !clip.timing.bendsTime,
      clip.timing.speed == 1, clip.timing.delay == .zero, clip.timing.at == nil,
      clip.timing.fill?.fillsForwards != false
    else { return false }
    let positions = Dictionary(losses.map { (versions[0].properties[$0.track], $0.position) }) { first, _ in first }
    for index in group.children.indices {
      let timing = group.children[index].timing
      guard timing.at == nil, timing.until == nil, timing.after.isEmpty, timing.endDelay == .zero else { return false }
      if case .group = group.children[index].content { return false }
      guard case .animation(let animation) = group.children[index].content else { continue }
      if let position = positions[animation.property] {
        group.children[index].timing.until = .time(AnimationTime(ticks: position))
      }
    }
    clip = clip.replacing(.group(group))
    return true
  }

  /// The general form: each version in a group whose clock is the one that the player steered.
  private func steered(_ future: Future, _ renamed: (Version) -> Clip) -> Clip {
    let end = future.end
    var keys = (keys.isEmpty ? [TimeKeyframe(0, at: 0, speed: 1)] : keys) + future.keys
    if let end {
      keys.append(
        TimeKeyframe(AnimationTime(ticks: end.position), at: AnimationTime(ticks: end.time - playedAt), speed: 0))
    }
    let groups = versions.indices.reversed().map { index in
      var group = Clip.parallel(versions[index].holds + [renamed(versions[index])]).remapped(keys).fill(
        .forwards)
      if end == nil {
        group = group.duration(keys[keys.count - 1].course == .speed(0) ? keys[keys.count - 1].time : .infinity)
      }
      guard versions.count > 1 else { return group }
      let until = index + 1 < versions.count ? AnimationTime(ticks: versions[index + 1].since - playedAt) : .infinity
      return group.during(AnimationTime(ticks: versions[index].since - playedAt)..<until)
    }
    guard groups.count > 1 else { return groups[0] }
    // The group's clock must run until the last version applies.
    let wait = Clip.pause(AnimationTime(ticks: versions[versions.count - 1].since - playedAt))
    return Clip.parallel(groups.reversed() + [wait]).isolated().fill(.forwards)
  }
}
