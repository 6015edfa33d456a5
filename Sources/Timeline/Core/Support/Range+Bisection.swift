extension Range where Bound: FixedWidthInteger {
  /// The first number that passes a test which, once true, stays true; the range's end if none does.
  @inlinable @inline(__always) package func bisect(_ passes: (Bound) -> Bool) -> Bound {
    var low = lowerBound
    var high = upperBound
    while low < high {
      let middle = low + (high - low) / 2
      if passes(middle) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}

/// Searches times that are in order, with no branch that depends on them. Such a branch is mispredicted half the time.
@usableFromInline
package enum SortedTimes {
  /// The position of the last time that is at or before `time`, which is below 2^62; 0 if none is.
  ///
  /// If that is `guess` or the one after it, there is no search.
  @inlinable @inline(__always)
  package static func position(of time: Int64, among count: Int, near guess: Int? = nil, _ timeAt: (Int) -> Int64)
    -> Int
  {
    if var position = guess {
      if position &+ 1 < count { position &+= timeAt(position &+ 1) <= time ? 1 : 0 }
      if timeAt(position) <= time, position &+ 1 == count || time < timeAt(position &+ 1) { return position }
    }
    var low = 0
    var count = count
    while count > 1 {
      let half = count >> 1
      // The sign is spread in two steps, since the compiler turns a shift by 63 back into a branch.
      let sign = (time &- timeAt(low &+ half)) >> 62
      low &+= half & Int(truncatingIfNeeded: ~(sign | sign >> 1))
      count &-= half
    }
    return low
  }
}
