extension Range where Bound: FixedWidthInteger {
  /// The first number that passes a test which, once true, stays true; the range's end if none does.
  @inline(__always) func bisect(_ passes: (Bound) -> Bool) -> Bound {
    var (low, high) = (lowerBound, upperBound)
    while low < high {
      let middle = low + (high - low) / 2
      if passes(middle) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
