import Testing
import Timeline

@testable import TimelineCore

@Suite struct ExpiryTreeTests {
  @Test(arguments: [1, 8, 9, 70, 600]) func itFindsWhatAScanFinds(count: Int) {
    var (random, times) = (SeededRandom(seed: count), [Int64]())
    var tree = ExpiryTree()
    for now in Int64(0)..<200 {
      // It grows while in use, and expiries move both ways.
      for _ in 0..<min(count / 20 + 1, count - times.count) {
        times.append(now + Int64(random.whole(0...40)))
        tree.reserve(times.count)
        tree.set(times.count - 1, expiring: times[times.count - 1])
      }
      let moved = random.whole(0...times.count - 1)
      times[moved] = now + Int64(random.whole(0...80))
      tree.set(moved, expiring: times[moved])

      let dueCount = tree.findDue(by: now)
      var due: [Int] = []
      for position in 0..<dueCount { due.append(tree.due(position)) }
      #expect(due == times.indices.filter { times[$0] <= now })
      for index in due {
        times[index] = now + Int64(random.whole(1...40))
        tree.set(index, expiring: times[index])
      }
    }
  }
}
