/// The one way in which other modules look into a compiled timeline.
///
/// A property is given by its index in ``TimelineSampler/properties``, and a time in ticks. A `side` of -1 asks for the
/// value that the property arrives with, which differs from the one that it shows where it jumps.
package struct TimelineInspector: Sendable {
  private let tracks: CompiledTracks

  fileprivate init(_ tracks: CompiledTracks) { self.tracks = tracks }

  /// The same object for every copy of one sampler.
  package var identity: any AnyObject & Sendable { tracks }

  /// How many keyframes the timeline has, a tween counting as two.
  package var keyCount: Int { tracks.store.segments.keys.count }

  /// How many numbers those keyframes hold.
  package var numberCount: Int { tracks.store.segments.numbers.count }

  /// How many keyframes a property has, a tween counting as two.
  package func keyCount(of property: Int) -> Int { tracks.store.keyCount(in: ID(property)) }

  /// Whether a property has animations, and all of them add.
  package func onlyAdds(to property: Int) -> Bool {
    tracks.store.tracks[property].stack.count > 0 && tracks.store.onlyAdds(ID(property))
  }

  package func isBounded(_ property: Int) -> Bool { tracks.store.forms[property].bounds != nil }

  /// Lends `body` a property's components. Unless `wrapsAngles`, an angle with no bounds keeps its whole turns.
  package func withValue(
    of property: Int, at time: Int64, side: Int8 = 0, wrapsAngles: Bool = true, _ body: (Lanes) -> Void
  ) {
    withLayers(of: property, at: time, side: side) { blend in
      if !wrapsAngles, blend.form.base == .angle, blend.form.bounds == nil {
        blend.combine()
      } else {
        blend.finish(bounds: tracks.store.boundNumbers, side: 0, isForDisplay: true)
      }
      body(blend.bottom.first(blend.form.componentCount))
    }
  }

  /// A property's components.
  package func value(of property: Int, at time: Int64, side: Int8 = 0) -> [Double] {
    var components: [Double] = []
    withValue(of: property, at: time, side: side) { components = Array($0) }
    return components
  }

  /// Lends `body` a property's components or, with `velocity`, their rates just after the time.
  package func withComponents(of property: Int, at time: Int64, velocity: Bool, _ body: (Lanes) -> Void) {
    guard velocity else { return withValue(of: property, at: time, body) }
    tracks.store.withVelocity(of: property, at: time, body)
  }

  /// Lends `body` the sum of what is added to a property, or `nil` if nothing is.
  package func withAdditions(to property: Int, at time: Int64, side: Int8 = 0, _ body: (Lanes?) -> Void) {
    withLayers(of: property, at: time, side: side) { body($0.sum()) }
  }

  /// Whether any of a property's layers is changing, for how long they stay the same ones, and how many of them add.
  package func outlook(of property: Int, at time: Int64) -> (isMoving: Bool, validity: Validity, additionCount: Int) {
    tracks.store.outlook(of: property, at: time)
  }

  /// The segments that make up a property at a time.
  ///
  /// `atLoop` is asked what to do with each loop that is in the middle of repeating. Without it, loops are looked into
  /// like any other group.
  package func snapshot(of property: Int, at time: Int64, atLoop: ((RunningLoop) -> StackSnapshot.LoopChoice)? = nil)
    -> StackSnapshot
  {
    StackSnapshot(of: property, in: tracks, at: time, atLoop: atLoop)
  }

  /// For each of a property's animations and groups that lies inside an isolated group, that group.
  package func enclosingGroups(of property: Int) -> [StackPlace: StackPlace] {
    var groups: [StackPlace: StackPlace] = [:]
    var pending: [(track: ID<Track>, group: StackPlace?)] = [(ID(property), nil)]
    while let (id, group) = pending.popLast() {
      let track = tracks.store.tracks[id]
      // An early copy shares its group's track, and nothing in it moves.
      for index in track.early.indices { groups[StackPlace(ID(index))] = group }
      for index in track.stack.indices {
        groups[StackPlace(ID(index))] = group
        if let inner = tracks.store.entries[index].innerTrack { pending.append((inner, StackPlace(ID(index)))) }
      }
    }
    return groups
  }

  /// The easings that bend the time of an animation or a group inside its own isolated group, from the innermost.
  package func warps(of place: StackPlace) -> [EasingCurve] {
    let clocks = tracks.store.clocks
    guard let innermost = tracks.store.entries[place.id].clock else { return [] }
    return sequence(first: innermost) { clocks[$0].parent }.compactMap { clocks[$0].warp }.map { clocks.easings[$0] }
  }

  private func withLayers(
    of property: Int, at time: Int64, side: Int8, _ body: (inout Blend<IgnoredBoundaries>) -> Void
  ) {
    Blend.with(tracks.store.forms[property], observer: IgnoredBoundaries()) { blend in
      tracks.store.walk(property, at: ClockReading(ticks: time, side: side), &blend)
      body(&blend)
    }
  }
}

extension TimelineSampler {
  package var inspector: TimelineInspector { TimelineInspector(tracks) }
}

extension TrackStore {
  fileprivate func keyCount(in track: ID<Track>) -> Int {
    entries[tracks[track].stack.indices].reduce(0) { $0 + ($1.innerTrack.map(keyCount) ?? Int($1.keys.count)) }
  }

  fileprivate func onlyAdds(_ track: ID<Track>) -> Bool {
    reference(of: track) != nil
      || entries[tracks[track].stack.indices].allSatisfy { $0.innerTrack.map(onlyAdds) ?? $0.isAdditive }
  }
}
