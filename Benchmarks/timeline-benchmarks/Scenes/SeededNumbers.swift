// This folder holds the seeded scenes as plain numbers, and works out their values slowly, without the library.
// The C in `native`, `peers/three.js` and `scenes.py` draw the same numbers in the same order.

/// The Park-Miller generator, which is exact in every language's numbers.
struct SeededNumbers {
  private var state: Int64 = 20_240_229

  /// A number between 0 and 1.
  mutating func next() -> Double {
    state = state * 48271 % 2_147_483_647
    return Double(state) / 2_147_483_647
  }
}

/// A true value, and the size of the motion that an error in it is measured against.
struct Expected {
  let value: Double
  let scale: Double
}

func mix(_ from: Double, _ to: Double, _ progress: Double) -> Double { from + (to - from) * progress }

extension Double {
  func clamped(to range: ClosedRange<Double>) -> Double { min(max(self, range.lowerBound), range.upperBound) }
}
