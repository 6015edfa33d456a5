/// A fixed run of plain values that its owner frees. The cache's loops write through these, since an array that is
/// reached through a class costs several nanoseconds an access in uniqueness and exclusivity checks.
typealias Slab = UnsafeMutableBufferPointer

extension UnsafeMutableBufferPointer {
  static func filled(with value: Element, count: Int) -> Self {
    let slab = allocate(capacity: count)
    slab.initialize(repeating: value)
    return slab
  }
}

/// Tells which properties' cached segments have run out, at a cost that depends only on how many have.
///
/// Each bucket is a linked list of what expires within 12 ms of a time, modulo 49 s.
struct ExpiryWheel {
  private struct Link {
    var expiry = Ticks.never
    var next: Int32 = -1
    var previous: Int32 = -1
  }

  @inline(__always) private static var bucketCount: Int { 4096 }
  @inline(__always) private static var tickBits: Int64 { 23 }

  private let links: Slab<Link>
  private let heads: Slab<Int32>

  init(capacity: Int) {
    links = .filled(with: Link(), count: capacity)
    heads = .filled(with: -1, count: Self.bucketCount)
  }

  func deallocate() {
    links.deallocate()
    heads.deallocate()
  }

  func removeAll() {
    links.update(repeating: Link())
    heads.update(repeating: -1)
  }

  @inline(__always) private static func bucket(_ time: Int64) -> Int {
    Int(truncatingIfNeeded: time >> tickBits) & (bucketCount - 1)
  }

  /// The first expiry, by a scan of every property.
  var earliest: Int64 { links.reduce(Ticks.never) { min($0, $1.expiry) } }

  /// Adds a property that is not in the wheel.
  @inline(__always) func insert(_ property: Int, expiring expiry: Int64) {
    guard expiry != Ticks.never else { return }
    let bucket = Self.bucket(expiry)
    let next = heads[bucket]
    links[property] = Link(expiry: expiry, next: next)
    if next >= 0 { links[Int(next)].previous = Int32(truncatingIfNeeded: property) }
    heads[bucket] = Int32(truncatingIfNeeded: property)
  }

  func remove(_ property: Int) {
    let link = links[property]
    guard link.expiry != Ticks.never else { return }
    if link.next >= 0 { links[Int(link.next)].previous = link.previous }
    if link.previous >= 0 {
      links[Int(link.previous)].next = link.next
    } else {
      heads[Self.bucket(link.expiry)] = link.next
    }
    links[property].expiry = Ticks.never
  }

  /// Moves what expires by `time` into `due`, and returns how many. Nothing in the wheel expires by `previous`.
  @inline(__always) func takeDue(after previous: Int64, by time: Int64, into due: Slab<Int32>) -> Int {
    var count = 0
    let first = previous >> Self.tickBits
    for turn in 0...min(time >> Self.tickBits - first, Int64(Self.bucketCount - 1)) {
      let bucket = Self.bucket((first + turn) << Self.tickBits)
      var property = heads[bucket]
      heads[bucket] = -1
      while property >= 0 {
        let link = links[Int(property)]
        if link.expiry <= time {
          links[Int(property)].expiry = Ticks.never
          due[count] = property
          count &+= 1
        } else {
          insert(Int(property), expiring: link.expiry)
        }
        property = link.next
      }
    }
    return count
  }
}
