/// All that happened to one played clip.
final class ClipRecord {
  /// The clip as it was resolved, with what it took from the live run written out. `finishCurrentPass` makes another.
  struct Version {
    var clip: Clip
    /// Jumps to the values that it took over, for the properties that it does not cover from its first instant.
    var holds: [Clip]
    /// The player's time from which it applies.
    var since: Int64
    var finish: Int64
    /// Something in it starts after its first instant, so a later clip would not cover it all.
    var startsLate: Bool
    /// It may show something before it starts or after it has ended, unless a group stops it.
    var spills: Bool
    var hasReferences: Bool
    var names: [String]
    var properties: [PropertyDefinition]
  }

  struct End {
    var time: Int64
    var position: Int64
  }

  let playedAt: Int64
  var versions: [Version] = []
  /// The stretches of its clock, timed from `playedAt`; empty if it was never steered.
  private(set) var keys: [TimeKeyframe] = []
  /// The properties that were taken from it mid-way, and at which position.
  var losses: [(track: Int, position: Int64)] = []
  var end: End?

  init(playedAt: Int64) { self.playedAt = playedAt }

  /// Lets the last version stand for the one before it too, if the clip was never steered. The two must agree so far.
  func mergeLastVersions() {
    guard keys.isEmpty else { return }
    let since = versions.remove(at: versions.count - 2).since
    versions[versions.count - 1].since = since
  }

  func steer(_ key: TimeKeyframe) {
    if keys.isEmpty { keys.append(TimeKeyframe(0, at: 0, speed: 1)) }
    if keys.last?.time == key.time { keys.removeLast() }
    keys.append(key)
  }
}

/// The clips that a player has played, in order.
struct Recording {
  private(set) var records: [ClipRecord] = []

  mutating func note(_ run: ClipRun, takeovers: Takeovers, at time: Int64) {
    guard let clip = run.clip else { return }
    let record = run.record ?? ClipRecord(playedAt: time)
    if run.record == nil { records.append(record) }
    run.record = record
    let (result, openers) = (run.resolution, takeovers.openers)
    let explicit = clip.rewriting { node, clip in
      guard let start = takeovers.states[node], case .animation(var animation) = clip.content else { return }
      if result.nodes[node].property.flatMap({ openers[$0.index] }) == node { animation.from = start.value }
      // With no `from` it would take a velocity over again, so rest must then be written out.
      let rest = animation.isPhysical ? Components(count: start.value.count) { _ in 0 } : nil
      let velocity = start.velocity ?? rest
      animation.velocity = animation.from != nil && velocity == rest ? nil : velocity
      if start.radius.value != 1 { animation.fromLength = start.radius.value }
      clip = clip.replacing(.animation(animation))
    }
    let holds = run.members.indices.filter { run.members[$0].replaces && openers[$0] == nil }.map { track in
      let property = result.properties.definitions[track]
      let value = run.members[track].start?.value ?? property.base
      return Clip(.animation(PropertyAnimation(property: property, motion: .set, to: value)))
    }
    let version = ClipRecord.Version(
      clip: explicit, holds: holds, since: time, finish: result.nodes[0].finish,
      startsLate: result.nodes.contains {
        $0.scope == nil && $0.activation > 0 && $0.kind != .marker && $0.kind != .pause
      },
      spills: result.spills,
      hasReferences: !result.dependencies.isEmpty, names: result.names,
      properties: result.properties.definitions)
    record.versions.append(version)
  }
}

extension Resolution {
  /// Whether it may show something before it starts or after it has ended.
  var spills: Bool {
    nodes[.root].containsNegativeEndDelay
      || store.clocks.all.contains { $0.mayBeEarly || $0.neverStarts || $0.visibleFrom != .min }
  }
}
