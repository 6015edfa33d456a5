/// The properties that a player has had, and the clips that it has played.
struct Recording {
  /// By place, each under a name that no other has.
  private(set) var properties: [PropertyDefinition] = []
  /// In order of stacking. A record comes again for each of its lifts, with how many it has had by then.
  private(set) var layers: [(record: ClipRecord, liftCount: Int)] = []
  /// The times that the player was given while it had clips, in order.
  private(set) var times: [Int64] = []
  private var names = UniqueNames()
  private var scopeNames = UniqueNames()
  private var unnamedScopeCount = 0

  mutating func note(time: Int64) { if times.last != time { times.append(time) } }

  /// Notes the property of the next place.
  mutating func declare(_ property: PropertyDefinition, of scope: ScopeState?) {
    let name = names.claim(prefix(of: scope) + property.name)
    properties.append(name == property.name ? property : property.with(name: name))
  }

  mutating func note(_ run: ClipRun, takeovers: Takeovers, in scope: ScopeState?, at time: Int64) {
    guard let source = run.source, let result = run.tracks?.resolution else { return }
    let record = source.record ?? ClipRecord(playedAt: time, prefix: prefix(of: scope))
    if source.record == nil {
      layers.append((record, 0))
      record.weight = run.weight.map(WeightRecord.init)
    }
    source.record = record
    let (recorded, firstCoveringNodes) = (run.members.map { properties[$0.place] }, takeovers.firstCoveringNodes)
    let explicit = source.clip.rewritingNodes { node, clip in
      if let listed = clip.detailedTiming?.keys.reference {
        let references = try? result.references(of: node, listed: listed) { TimelineError($0) }
        clip.timing.reference = references?.map { recorded[$0.property].with(base: $0.value) }
      }
      guard case .animation(var animation) = clip.content, let member = result.nodes[node].property?.index else {
        return
      }
      animation.property = recorded[member]
      if let start = takeovers.states[node] {
        // What lies under a layer goes on changing, and the layer must not pick that up.
        if firstCoveringNodes[member] == node || (run.isLayer && !run.members[member].replaces) {
          animation.from = start.value
        }
        animation.writeOut(start, epsilon: takeovers.epsilons[node])
      }
      clip = clip.replacing(.animation(animation))
    }
    let holds = run.members.indices.filter { run.members[$0].replaces && firstCoveringNodes[$0] == nil }.map { member in
      let value = source.starts[member]?.value ?? result.definitionWithBase(member).base
      return Clip(.animation(PropertyAnimation(property: recorded[member], motion: .set, to: value)))
    }
    let version = ClipRecord.Version(
      clip: explicit, holds: holds, since: time, finish: result.playedLength,
      startsLate: result.nodes.contains {
        $0.scope == nil && $0.activation > 0 && $0.kind != .marker && $0.kind != .pause
      },
      showsOutsideItsDuration: result.showsOutsideItsDuration, hasReferences: !result.dependencies.isEmpty,
      names: result.names, properties: recorded)
    record.versions.append(version)
  }

  /// Notes that clips go to the top of their stacks. Returns `false`, noting nothing, if one already has at this time.
  mutating func lift(_ runs: [ClipRun], at time: Int64) -> Bool {
    let records = runs.compactMap(\.source?.record)
    guard records.allSatisfy({ $0.lifts.last != time }), time > 0 else { return false }
    for record in records {
      record.lifts.append(time)
      layers.append((record, record.lifts.count))
    }
    return true
  }

  private mutating func prefix(of scope: ScopeState?) -> String {
    guard let scope else { return "" }
    if let known = scope.recordedPrefix { return known }
    // Only the first scope with an empty name keeps it.
    let name = scope.name == "" && scopeNames.contains("") ? nil : scope.name
    if name == nil { unnamedScopeCount += 1 }
    let unique = scopeNames.claim(name ?? "scope\(unnamedScopeCount)")
    let prefix = unique.isEmpty ? "" : unique + "/"
    scope.recordedPrefix = prefix
    return prefix
  }
}

extension PropertyAnimation {
  /// States the velocity that it took over, and the `epsilon` if that came from an earlier spring.
  fileprivate mutating func writeOut(_ start: StartingState, epsilon: Double?) {
    // With no `from` it would take a velocity over again, so rest must then be written out.
    let rest = isPhysical ? Components(count: start.value.count) { _ in 0 } : nil
    let first = start.velocity ?? rest
    velocity = from != nil && first == rest ? nil : first
    if start.radius.value != 1 { fromLength = start.radius.value }
    guard let epsilon, case .spring(var model) = motion else { return }
    model.epsilon = epsilon
    motion = .spring(model)
  }
}

extension Resolution {
  /// Whether it may show something before it starts or after it has ended.
  var showsOutsideItsDuration: Bool {
    nodes[.root].containsNegativeEndDelay
      || store.clocks.all.contains {
        $0.mayBeEarly || $0.neverStarts || $0.visibleFrom != .min || $0.weightStop != .min
      }
  }
}
