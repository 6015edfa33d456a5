/// For each property with only one animation, the way to it through the groups that are stacked as one.
///
/// Such properties share their groups' clocks, and all change course when a loop turns. So a cursor works out each
/// group's moment once for an instant, and goes from there straight to the animation.
struct SolePaths: Sendable {
  struct Path: Sendable {
    /// Into the store's entries; -1 if the property has no animation or several.
    var entry: Int32 = -1
    /// The clock of the innermost group; -1 for none.
    var scope: Int32 = -1
  }

  /// What a group's children saw at a time: `nil` if it had no effect.
  typealias Memo = (time: Int64, moment: ClockReading?, horizon: Validity)

  private(set) var paths: [Path] = []
  /// For the clock of each group on a path, that of the next group out; -1 for none.
  private(set) var outerScopes: [Int32]

  init(_ store: TrackStore) {
    outerScopes = Array(repeating: -1, count: store.clocks.count)
    paths.reserveCapacity(store.forms.count)
    for property in store.forms.indices {
      var (track, path) = (store.tracks[property], Path())
      while track.stack.count == 1, track.early.count == 0 {
        let entry = store.entries[Int(track.stack.first)]
        guard entry.isGroup else {
          path.entry = track.stack.first
          break
        }
        outerScopes[Int(entry.clock)] = path.scope
        (path.scope, track) = (entry.clock, store.tracks[Int(entry.content)])
      }
      paths.append(path)
    }
  }
}

extension CompiledTracks {
  func decider(of property: Int, at time: Int64, _ horizon: inout Validity, memos: Slab<SolePaths.Memo>) -> Decider {
    let path = solePaths.paths[property]
    guard path.entry >= 0 else { return store.decider(of: property, at: ClockReading(ticks: time), &horizon) }
    let entry = store.entries[Int(path.entry)]
    guard let outer = moment(inside: path.scope, at: time, &horizon, memos),
      let moment = store.enter(entry, at: outer, &horizon)
    else { return .base }
    return entry.isAdditive ? .stack : .animation(Hit(entry: entry, moment: moment))
  }

  @inline(never)
  private func moment(inside scope: Int32, at time: Int64, _ horizon: inout Validity, _ memos: Slab<SolePaths.Memo>)
    -> ClockReading?
  {
    guard scope >= 0 else { return ClockReading(ticks: time) }
    if memos[Int(scope)].time != time {
      let outer = moment(inside: solePaths.outerScopes[Int(scope)], at: time, &horizon, memos)
      let inner = outer.flatMap {
        store.enter(StackEntry(activation: 0, clock: scope, ownsClock: true), at: $0, &horizon)
      }
      memos[Int(scope)] = (time, inner, horizon)
    }
    horizon = memos[Int(scope)].horizon
    return memos[Int(scope)].moment
  }
}
