extension KeyframeList {
  /// A key at which the value jumps, after a hold or a key of the same time, and when it is to do so.
  typealias JumpTime = (key: Int, time: AnimationTime)

  /// Moves some jumps, in order of key, by the rounding of their times, and leaves the motions around them as they are
  /// wherever that can be done. Keys must have times.
  mutating func move(_ jumps: [JumpTime], width: Int) {
    guard !jumps.isEmpty else { return }
    var (moved, rest) = (KeyframeList(interpolation: interpolation), jumps[...])
    func append(_ key: Key, valueOf index: Int, at time: AnimationTime) {
      moved.keys.append(key)
      moved.keys[moved.keys.count - 1].position = .time(time)
      moved.values += values[index * width..<(index + 1) * width]
      // What a jump has passed comes with it.
      for earlier in moved.keys.indices.reversed().dropFirst() {
        guard moved.keys[earlier].time > time else { break }
        moved.keys[earlier].position = .time(time)
      }
    }
    var latest = keys[0].time
    for (index, key) in keys.enumerated() {
      var time = max(key.time, latest)
      if let jump = rest.first, jump.key == index {
        rest.removeFirst()
        if jump.time > time {
          moved.keys[moved.keys.count - 1].interpolation = .hold
          time = jump.time
        } else if (key.interpolation ?? interpolation) == .hold, index < keys.count - 1 {
          time = jump.time
        } else {
          // The new value waits for the key's own time, from which the next motion runs.
          append(Key(position: key.position, interpolation: .hold), valueOf: index, at: jump.time)
        }
      }
      append(key, valueOf: index, at: time)
      latest = time
    }
    self = moved
  }
}
