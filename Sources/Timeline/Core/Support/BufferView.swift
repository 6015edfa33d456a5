/// Elements that something else owns, lent for the length of a call.
///
/// Code reads and writes through this in place of a pointer. Debug builds, and so all the tests, check every index.
/// Release builds do not, and unlike an array it needs no retain or uniqueness check.
@usableFromInline
package struct BufferView<Element>: RandomAccessCollection, BitwiseCopyable {
  @usableFromInline let start: UnsafeMutablePointer<Element>?
  @usableFromInline package let count: Int

  @inlinable @inline(__always) package init(start: UnsafeMutablePointer<Element>?, count: Int) {
    assert(count == 0 || (count > 0 && start != nil))
    self.start = start
    self.count = count
  }

  @inlinable @inline(__always) package init(_ memory: UnsafeMutableBufferPointer<Element>) {
    self.init(start: memory.baseAddress, count: memory.count)
  }

  /// The view must not be written to.
  @inlinable @inline(__always) package init(reading memory: UnsafeBufferPointer<Element>) {
    self.init(UnsafeMutableBufferPointer(mutating: memory))
  }

  /// A part of another view, counted from 0 again.
  @inlinable @inline(__always) package init(rebasing part: Slice<BufferView>) {
    self = part.base.advanced(by: part.startIndex).first(part.endIndex &- part.startIndex)
  }

  @inlinable @inline(__always) package static var empty: BufferView { BufferView(start: nil, count: 0) }

  /// A copy that is never freed, for a table that the whole program shares.
  @inlinable package static func permanentCopy(of elements: [Element]) -> BufferView {
    let memory = UnsafeMutableBufferPointer<Element>.allocate(capacity: elements.count)
    _ = memory.initialize(from: elements)
    return BufferView(memory)
  }

  /// Lends `body` room that holds nothing yet. It is on the stack, unless it would take more than 1 KB.
  @inlinable @inline(__always) package static func withTemporary<Result>(count: Int, _ body: (BufferView) -> Result)
    -> Result
  where Element: BitwiseCopyable {
    withUnsafeTemporaryAllocation(of: Element.self, capacity: count) { body(BufferView($0)) }
  }

  /// Lends `body` one variable as a view.
  @inlinable @inline(__always) package static func with(_ element: inout Element, _ body: (BufferView) -> Void) {
    withUnsafeMutablePointer(to: &element) { body(BufferView(start: $0, count: 1)) }
  }

  @inlinable @inline(__always) package var startIndex: Int { 0 }
  @inlinable @inline(__always) package var endIndex: Int { count }
  @inlinable @inline(__always) package var indices: Range<Int> { Range(from: 0, count: count) }

  @inlinable @inline(__always) package func index(after index: Int) -> Int { index &+ 1 }
  @inlinable @inline(__always) package func index(before index: Int) -> Int { index &- 1 }

  @inlinable @inline(__always) package subscript(index: Int) -> Element {
    unsafeAddress { UnsafePointer(address(of: index)) }
    nonmutating unsafeMutableAddress { address(of: index) }
  }

  /// The elements from an index on, counted from 0 again.
  @inlinable @inline(__always) package func advanced(by offset: Int) -> BufferView {
    assert(offset >= 0 && offset <= count)
    return BufferView(start: start.map { $0 + offset }, count: count &- offset)
  }

  @inlinable @inline(__always) package func first(_ kept: Int) -> BufferView {
    assert(kept <= count)
    return BufferView(start: start, count: kept)
  }

  @inlinable @inline(__always) package func update(repeating element: Element) { memory.update(repeating: element) }

  /// Writes over its first elements.
  @inlinable @inline(__always) package func update(from source: some Collection<Element>) {
    // The library's call needs an address even to write nothing, and an empty view may have none.
    if !source.isEmpty { _ = memory.update(fromContentsOf: source) }
  }

  @inlinable @inline(__always) package func withContiguousStorageIfAvailable<Result>(
    _ body: (UnsafeBufferPointer<Element>) throws -> Result
  ) rethrows -> Result? {
    try body(UnsafeBufferPointer(memory))
  }

  @inlinable @inline(__always) package func address(of index: Int) -> UnsafeMutablePointer<Element> {
    assert(index >= 0 && index < count)
    return start.unsafelyUnwrapped + index
  }

  @inlinable @inline(__always) var memory: UnsafeMutableBufferPointer<Element> { .init(start: start, count: count) }
}

/// Borrowed text, in UTF-8.
package typealias Bytes = BufferView<UInt8>

extension Array {
  /// Lends `body` the elements to read.
  @inlinable @inline(__always) package func withView<Result>(_ body: (BufferView<Element>) throws -> Result) rethrows
    -> Result
  {
    try withUnsafeBufferPointer { try body(BufferView(reading: $0)) }
  }

  @inlinable @inline(__always) package mutating func withMutableView<Result>(
    _ body: (BufferView<Element>) throws -> Result
  ) rethrows -> Result {
    try withUnsafeMutableBufferPointer { try body(BufferView($0)) }
  }
}

extension ArraySlice {
  /// Lends `body` the elements to read, counted from 0.
  @inlinable @inline(__always) package func withView<Result>(_ body: (BufferView<Element>) throws -> Result) rethrows
    -> Result
  {
    try withUnsafeBufferPointer { try body(BufferView(reading: $0)) }
  }
}

extension Array where Element: ExpressibleByIntegerLiteral {
  /// Lends `body` the elements, after making their number `count`.
  @inline(__always) mutating func fill(count: Int, _ body: (BufferView<Element>) -> Void) {
    if self.count != count { self = Array(repeating: 0, count: count) }
    withMutableView(body)
  }
}

extension Range<Int> {
  /// Only debug builds check that `count` is not negative. The check would keep a loop over it from vectorising.
  @inlinable @inline(__always) package init(from first: Int, count: Int) {
    self.init(uncheckedBounds: (first, first &+ count))
  }
}
