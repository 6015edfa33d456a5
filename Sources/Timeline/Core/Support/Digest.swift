/// A hash that is the same in every run, as an export must be.
package struct Digest: Equatable {
  package private(set) var bits: UInt64 = 0

  package init() {}

  package mutating func mix(bits other: UInt64) { bits = (bits ^ bits >> 29 ^ other) &* 0x9E37_79B9_7F4A_7C15 &+ 1 }

  package mutating func mix(_ number: Int) { mix(bits: UInt64(truncatingIfNeeded: number)) }
}

extension Digest {
  /// Of some names, in their order.
  package init(of names: [String]) {
    for name in names {
      for byte in name.utf8 { mix(Int(byte)) }
      mix(256)
    }
  }
}
