/// For each property whose only animation lies inside groups that are stacked as one, the way straight to it.
///
/// Such properties share their groups' clocks, and all change course when a loop turns. With this a plan reads those
/// clocks once for all of them, and none of the tracks between. Without it the `nested` benchmark takes 49% longer.
struct SoleAnimations: Sendable {
  private struct Way {
    @Packed var entry: ID<StackEntry>? = nil
    /// The clock of the innermost group.
    var group = ID<Clock>(0)
  }

  private var ways: [Way] = []
  /// For the clock of each group on a way, that of the next group out.
  private var outerGroups: [ID<Clock>?]

  init(_ store: TrackStore) {
    outerGroups = Array(repeating: nil, count: store.clocks.all.count)
    guard store.tracks.count > store.forms.count else { return }
    ways = store.forms.indices.map { property in
      var (track, group) = (store.tracks[property], ID<Clock>?.none)
      while track.stack.count == 1, track.early.count == 0 {
        let entry = store.entries[track.stack.first]
        guard let inner = entry.innerTrack, let clock = entry.clock, !entry.isBlended else {
          return group.map { Way(entry: track.stack.first, group: $0) } ?? Way()
        }
        outerGroups[clock.index] = group
        group = clock
        track = store.tracks[inner]
      }
      return Way()
    }
  }

  /// Shows a plan the layers of a property, as the store's `walk` does.
  @inline(__always) func walk(_ property: Int, in store: TrackStore, at time: Int64, _ plan: inout StackPlan) {
    guard !ways.isEmpty, let entry = ways[property].entry else {
      return store.walk(property, at: ClockReading(ticks: time), &plan)
    }
    let inside = plan.reading(inside: ways[property].group) { reading, follower in
      enter(ways[property].group, in: store, &reading, &follower)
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
