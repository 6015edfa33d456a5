/// For each plain property with only one untimed animation, all that a seek needs to go straight to a segment.
struct SeekIndex: Sendable {
  struct Entry: Sendable {
    /// The root time of its keys' zero.
    var origin: Int64 = 0
    /// None if the property needs its stack walked.
    var keys = KeyRange()
    /// The property's number of columns, in any case.
    var width: Int32
    /// Its time is cut into slices of 2^`sliceBits` ticks, each with a hint. One with no hints shares the first, a zero.
    var firstHint: Int32 = 0
    var lastSlice: UInt16 = 0
    var sliceBits: UInt8 = 0
  }

  private(set) var entries: [Entry] = []
  /// The position among its keys of the segment that a slice begins in. With up to three slices a key, the segment of
  /// any time is mostly that or the next.
  private(set) var hints: [UInt16] = [0]

  init(_ store: TrackStore) {
    entries.reserveCapacity(store.forms.count)
    hints.reserveCapacity(3 * store.segments.keys.count)
    for (property, form) in store.forms.enumerated() {
      var entry = Entry(width: Int32(form.componentCount))
      if form.isPlain, let sole = store.soleUntimedEntry(of: property) {
        entry.origin = sole.origin
        entry.keys = sole.keys
        if sole.keys.count > 3, sole.keys.count < UInt16.max / 3 { addHints(to: &entry, store.segments.keys) }
      }
      entries.append(entry)
    }
  }

  private mutating func addHints(to entry: inout Entry, _ keys: [Key]) {
    let (first, lastSegment) = (entry.keys.first.index, Int(entry.keys.count) - 2)
    let end = max(keys[first + lastSegment + 1].time, 0)
    let bits = Int64.bitWidth - (end / Int64(3 * entry.keys.count)).leadingZeroBitCount
    entry.firstHint = Int32(hints.count)
    entry.lastSlice = UInt16(end >> bits)
    entry.sliceBits = UInt8(bits)
    hints += repeatElement(0, count: Int(entry.lastSlice) + 1)
    // Marking where each segment begins and carrying the marks forward has no branch to mispredict.
    for position in 1...lastSegment {
      let slice = (max(keys[first + position].time, 1) - 1) &>> bits + 1
      if slice <= entry.lastSlice { hints[Int(entry.firstHint) + Int(slice)] = UInt16(truncatingIfNeeded: position) }
    }
    for hint in Int(entry.firstHint) + 1..<hints.count { hints[hint] = max(hints[hint], hints[hint - 1]) }
  }
}
