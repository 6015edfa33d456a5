/// SplitMix64, so that every run tests the same cases.
struct SeededNumbers {
  var state: UInt64

  mutating func next(in range: ClosedRange<Double> = 0...1) -> Double {
    state &+= 0x9E37_79B9_7F4A_7C15
    var bits = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ (bits >> 27)) &* 0x94D0_49BB_1331_11EB
    return range.lowerBound + (range.upperBound - range.lowerBound) * Double((bits ^ (bits >> 31)) >> 11) * 0x1p-53
  }
}

/// Numbers that no evaluation may trap or hang on.
let awkwardNumbers: [Double] = [.nan, .infinity, -.infinity, 0, -1, 1, .leastNonzeroMagnitude, 1e-200, 1e300, -1e300]
