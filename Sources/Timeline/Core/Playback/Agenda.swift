/// When each clip next needs its player's attention.
struct Agenda {
  struct Appointment: Comparable {
    /// The time, and then the clip's serial.
    var turn: Timed<Int64>
    var slot: Int32
    fileprivate var stamp: UInt32

    @inline(__always) static func < (left: Self, right: Self) -> Bool { left.turn < right.turn }
  }

  /// Superseded appointments stay until they come up, or until they outnumber the rest.
  private var heap = Heap<Appointment>()
  /// For each slot, the stamp of its one valid appointment.
  private var stamps: [UInt32] = []

  /// Books a time for a slot, in place of whatever it had.
  @inline(__always) mutating func book(_ slot: Int, at time: Int64, serial: Int64) {
    cancel(slot)
    guard time <= AnimationTime.limit else { return }
    heap.insert(Appointment(turn: Timed(time: time, order: serial), slot: Int32(slot), stamp: stamps[slot]))
    guard heap.count > 2 * stamps.count + 16 else { return }
    heap.keep { [stamps] in stamps[Int($0.slot)] == $0.stamp }
  }

  @inline(__always) mutating func cancel(_ slot: Int) {
    while slot >= stamps.count { stamps.append(0) }
    stamps[slot] &+= 1
  }

  /// The earliest appointment that still stands, if it is no later than `time`.
  @inline(__always) mutating func first(by time: Int64 = Ticks.never) -> Appointment? {
    while let next = heap.least, next.turn.time <= time {
      if stamps[Int(next.slot)] == next.stamp { return next }
      _ = heap.popLeast()
    }
    return nil
  }
}
