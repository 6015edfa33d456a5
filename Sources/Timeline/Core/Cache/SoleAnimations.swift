/// For each property whose only animation lies inside groups that are stacked as one, a shortcut to that animation.
///
/// Such properties share their groups' clocks, and all change course when a loop turns. With this a plan reads those
/// clocks once for all of them, and none of the tracks between. Without it the `nested` benchmark takes 49% longer.
struct SoleAnimations: Sendable {
  private struct Shortcut {
    @Packed var entry: ID<StackEntry>? = nil
    /// The clock of the innermost group.
    var group = ID<Clock>(0)
  }

  private var shortcuts: [Shortcut] = []
  /// For the clock of each group that a shortcut passes, that of the next group out.
  private var outerGroups: [ID<Clock>?]

  init(_ store: TrackStore) {
    outerGroups = Array(repeating: nil, count: store.clocks.all.count)
    guard store.tracks.count > store.forms.count else { return }
    shortcuts = store.forms.indices.map { property in
      var track = store.tracks[property]
      var group = ID<Clock>?.none
      while track.stack.count == 1, track.early.count == 0 {
        let entry = store.entries[track.stack.first]
        guard let inner = entry.innerTrack, let clock = entry.clock, !entry.isBlended else {
          return group.map { Shortcut(entry: track.stack.first, group: $0) } ?? Shortcut()
        }
        outerGroups[clock.index] = group
        group = clock
        track = store.tracks[inner]
      }
      return Shortcut()
    }
  }

  /// Shows a plan the layers of a property, as the store's `walk` does.
  @inline(__always) func walk(_ property: Int, in store: TrackStore, at time: Int64, _ plan: inout StackPlan) {
    guard !shortcuts.isEmpty, let entry = shortcuts[property].entry else {
      return store.walk(property, at: ClockReading(ticks: time), &plan)
    }
    let inside = plan.reading(inside: shortcuts[property].group) { reading, follower in
      enter(shortcuts[property].group, in: store, &reading, &follower)
    }
    if let inside, store.walk(entry: entry, at: inside, &plan) { return }
    plan.visit(constant: store.base(of: property), in: store.segments.numbers, isAdditive: false)
  }

  @inline(never) private func enter(
    _ group: ID<Clock>, in store: TrackStore, _ reading: inout ClockReading, _ follower: inout ClockFollower
  ) -> Bool {
    if let outer = outerGroups[group.index], !enter(outer, in: store, &reading, &follower) { return false }
    // While a group is pending, only what fills backwards may show, and nothing here does.
    return store.clocks.descend(&reading, to: group, &follower) && !reading.isPending
  }
}
