import Foundation

/// A small generator whose numbers are the same on every platform and in every version of Swift.
package struct SeededRandom: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

  /// The seeds of a property test. Set `TIMELINE_SEED_FACTOR` to try that many times more.
  package static func seeds(_ count: Int) -> Range<Int> {
    0..<count * (ProcessInfo.processInfo.environment["TIMELINE_SEED_FACTOR"].flatMap(Int.init) ?? 1)
  }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var bits = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ (bits >> 27)) &* 0x94D0_49BB_1331_11EB
    return bits ^ (bits >> 31)
  }

  package mutating func whole(_ range: ClosedRange<Int>) -> Int { range.lowerBound + Int(next() % UInt64(range.count)) }
  package mutating func number(_ low: Double, _ high: Double) -> Double {
    low + (high - low) * Double(next() >> 11) * 0x1p-53
  }
  package mutating func chance(_ probability: Double) -> Bool { number(0, 1) < probability }
  package mutating func pick<Choice>(_ choices: [Choice]) -> Choice { choices[whole(0...choices.count - 1)] }
}
