/// The running segments of one kind, as a structure of arrays with no gaps, so that a frame is a flat loop over them.
struct Batch {
  /// Which row each member is in, shared by all batches of one cache.
  private let rows: Slab<Int32>
  private let numbers: UnsafeMutablePointer<Double>
  private let fieldCount: Int
  private let stride: Int
  private let size: UnsafeMutablePointer<Int>
  /// A column, or for a list of properties a property.
  let members: UnsafeMutablePointer<Int32>
  /// One whole number for each row, whose meaning is the kind's.
  let tags: UnsafeMutablePointer<Int32>

  /// Memory that no row reaches is never touched, so an unused kind costs nothing.
  init(fieldCount: Int, rows: Slab<Int32>) {
    // Fields that are a multiple of 4 KB apart would evict each other from the processor's cache.
    (self.rows, self.fieldCount, stride) = (rows, fieldCount, (rows.count + 511) / 512 * 512 + 40)
    numbers = .allocate(capacity: fieldCount * stride)
    members = .allocate(capacity: rows.count)
    tags = .allocate(capacity: rows.count)
    size = .allocate(capacity: 1)
    size.initialize(to: 0)
  }

  func deallocate() {
    numbers.deallocate()
    members.deallocate()
    tags.deallocate()
    size.deallocate()
  }

  @inline(__always) var count: Int { size.pointee }

  @inline(__always) subscript(field: Int) -> UnsafeMutablePointer<Double> { numbers + field &* stride }

  @inline(__always) func row(of member: Int) -> Int { Int(rows[member]) }

  /// Writes a value for each of some rows to its column: in place if the columns are neighbours, else from `scratch`.
  @inline(__always)
  func write(from first: Int, count: Int, into output: Lanes, through scratch: Lanes, _ value: (_ index: Int) -> Double)
  {
    var strays: Int32 = 0
    for index in 0..<count { strays |= members[first &+ index] &- Int32(truncatingIfNeeded: index) &- members[first] }
    let target = strays == 0 ? Lanes(rebasing: output[Int(members[first])...]) : scratch
    for index in 0..<count { target[index] = value(index) }
    guard strays != 0 else { return }
    for index in 0..<count { output[Int(members[first &+ index])] = scratch[index] }
  }

  @inline(__always) func insert(_ member: Int) {
    (rows[member], members[count], tags[count]) = (
      Int32(truncatingIfNeeded: count), Int32(truncatingIfNeeded: member), 0
    )
    size.pointee &+= 1
  }

  /// Moves the last row into the gap.
  @inline(__always) func remove(_ member: Int) {
    size.pointee &-= 1
    let (gap, last) = (row(of: member), count)
    for field in 0..<fieldCount { self[field][gap] = self[field][last] }
    (members[gap], tags[gap]) = (members[last], tags[last])
    rows[Int(members[gap])] = Int32(truncatingIfNeeded: gap)
  }
}
