import Testing
import Timeline

@testable import TimelineCore

@Suite struct InvariantTests {
  @Test func eachKindOfDamageToAStoreIsNamed() throws {
    let x = AnimatedProperty("x", base: 0.0)
    let moves = [x.tween(to: 1, duration: 1), x.tween(to: 2, duration: 1).repeated(2)]
    let whole = try Clip.sequence(moves).compiled().store
    let first = whole.tracks[0].stack.first.index
    let damages: [(String, (inout TrackStore) -> Void)] = [
      ("no base value", { $0.tracks[0].base = nil }),
      ("past its room", { $0.tracks[0].stack.count = $0.tracks[0].stack.capacity + 1 }),
      ("order of activation", { $0.entries[first].activation = .max }),
      ("floor", { $0.entries[first].floor = 2 }),
      ("clock does not exist", { $0.entries[first].clock = ID(9) }),
      ("do not exist", { $0.segments.keys.removeLast() }),
      ("order of time", { $0.segments.keys[0].time = .max }),
    ]
    #expect(whole.brokenInvariant == nil)
    for (words, damage) in damages {
      var store = whole
      damage(&store)
      #expect(store.brokenInvariant?.contains(words) == true, "\(words)")
    }
  }
}
