/// A range within which a followed clock must stay, or its owner must be looked at again.
struct Watch {
  /// In the terms of the clock's register. `high` is outside the range.
  var low = -Double.infinity
  var high = Double.infinity
  var register: Int32 = 0
  var clock = ID<FollowedClock>.root
  /// A property or a layer.
  var owner: Int32 = 0
  /// The owner's next watch.
  @Packed var next: ID<Watch>? = nil

  @inline(__always) func isDue(_ registers: borrowing Buffer<Double>) -> Bool {
    !(low <= registers[Int(register)] && registers[Int(register)] < high)
  }

  /// Makes it due whenever another is; always, if that watches another clock.
  @inline(__always) fileprivate mutating func narrow(to other: Watch) {
    low = other.register != register ? .infinity : other.low > low ? other.low : low
    high = other.high < high ? other.high : high
  }
}

/// Finds the watches whose clocks have left their ranges. Such clocks may go either way, so times cannot be queued.
struct Watches: ~Copyable {
  private static var blockSize: Int { 16 }

  private var watches = Pool<Watch>()
  /// For each block of neighbours, a watch that is due if any of them is. Without these, `speed` takes 68% longer.
  private var summaries = Buffer<Watch>()
  private var due = Buffer<Int32>()

  @inline(__always) var isEmpty: Bool { watches.count == 0 }

  @inline(__always) subscript(id: ID<Watch>) -> Watch { watches[id] }

  /// Replaces a watch, or adds one.
  @inline(__always) mutating func set(_ watch: Watch, replacing old: ID<Watch>?) -> ID<Watch> {
    let id = old ?? watches.take(orAdd: watch)
    watches[id] = watch
    if id.index / Self.blockSize == summaries.count { summaries.append(Watch()) }
    summaries[id.index / Self.blockSize].narrow(to: watch)
    return id
  }

  mutating func remove(_ id: ID<Watch>) {
    watches[id].low = -.infinity
    watches[id].high = .infinity
    watches.release(id)
    if isEmpty { removeAll() }
  }

  mutating func removeAll() {
    watches.removeAll()
    summaries.truncate()
  }

  /// Finds the watches that are due, and returns how many. Each must then be replaced or removed.
  @inline(never) mutating func findDue(_ registers: borrowing Buffer<Double>) -> Int {
    due.truncate()
    for block in summaries.indices where summaries[block].isDue(registers) {
      let first = block &* Self.blockSize
      var summary = Watch(register: watches[ID(first)].register)
      for index in first..<min(first &+ Self.blockSize, watches.extent) {
        let watch = watches[ID(index)]
        if !watch.isDue(registers) {
          summary.narrow(to: watch)
        } else if due.count == 0 || due[due.count &- 1] != watch.owner {
          // One owner's watches are mostly neighbours, and looking at it twice only costs time.
          due.append(watch.owner)
        }
      }
      summaries[block] = summary
    }
    return due.count
  }

  /// Of one of those that `findDue` found.
  @inline(__always) func owner(ofDue position: Int) -> Int { Int(due[position]) }
}
