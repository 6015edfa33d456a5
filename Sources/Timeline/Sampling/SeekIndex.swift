/// The keys of an animation that has no clock, replaces what is under it, and is of a plain kind.
struct KeyRun: Sendable {
  /// The root time of its keys' zero.
  var origin: Int64 = 0
  var firstKey: Int32 = 0
  /// Zero if the property's animation is not of this sort.
  var keyCount: Int32 = 0
  var values: Int32 = 0
  /// The property's number of columns, in any case.
  var width: Int32
  /// Its time is cut into slices of 2^`sliceBits` ticks, each with a hint. One with no hints shares the first, a zero.
  var firstHint: Int32 = 0
  var lastSlice: UInt16 = 0
  var sliceBits: UInt8 = 0
}

/// For each property with only one animation, all that a seek needs to go straight to a segment.
struct SeekIndex: Sendable {
  private(set) var runs: [KeyRun] = []
  /// The position in its run of the segment that a slice begins in. With up to three slices a key, the segment of any
  /// time is mostly that or the next.
  private(set) var hints: [UInt16] = [0]

  init(_ store: TrackStore) {
    runs.reserveCapacity(store.forms.count)
    hints.reserveCapacity(3 * store.keys.count)
    for property in store.forms.indices {
      var run = store.keyRun(of: property, at: nil)
      if run.keyCount > 3, run.keyCount < UInt16.max / 3 { addHints(to: &run, store.keys) }
      runs.append(run)
    }
  }

  private mutating func addHints(to run: inout KeyRun, _ keys: [Key]) {
    let (first, lastSegment) = (Int(run.firstKey), Int(run.keyCount) - 2)
    let end = max(keys[first + lastSegment + 1].time, 0)
    let bits = Int64.bitWidth - (end / Int64(3 * run.keyCount)).leadingZeroBitCount
    (run.firstHint, run.lastSlice, run.sliceBits) = (Int32(hints.count), UInt16(end >> bits), UInt8(bits))
    hints += repeatElement(0, count: Int(run.lastSlice) + 1)
    // Marking where each segment begins and carrying the marks forward has no branch to mispredict.
    hints.withUnsafeMutableBufferPointer { hints in
      for position in 1...lastSegment {
        let slice = (max(keys[first + position].time, 1) - 1) &>> bits + 1
        if slice <= run.lastSlice { hints[Int(run.firstHint) + Int(slice)] = UInt16(truncatingIfNeeded: position) }
      }
      for hint in Int(run.firstHint) + 1..<hints.count { hints[hint] = max(hints[hint], hints[hint - 1]) }
    }
  }
}

extension TrackStore {
  /// The run on top of a property's stack at a time, or for `nil` the one that is all of its stack.
  @inline(never) func keyRun(of property: Int, at time: Int64?) -> KeyRun {
    let (stack, none) = (tracks[property].stack, KeyRun(width: forms[property].componentCount))
    guard time == nil ? stack.count == 1 : stack.count > 1, tracks[property].early.count == 0, forms[property].isPlain
    else { return none }
    let entry = entries[
      Self.last(from: Int(stack.first), count: Int(stack.count), atOrBefore: time ?? 0) { entries[$0].activation }]
    guard entry.clock < 0, !entry.isAdditive, entry.origin == entry.activation else { return none }
    return KeyRun(
      origin: entry.origin, firstKey: entry.content, keyCount: entry.keyCount, values: entry.values, width: none.width)
  }
}
