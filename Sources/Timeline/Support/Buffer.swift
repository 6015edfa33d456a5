/// A growing array that is never shared and frees itself, for the cursor's cache and the number writer.
///
/// An `Array` checks on each write that it is not shared, which costs more than the rest of a change of segment.
/// Only debug builds check the bounds here.
struct Buffer<Element>: ~Copyable {
  private var start: UnsafeMutablePointer<Element>?
  private var capacity = 0
  private(set) var count = 0

  init() {}

  init(repeating element: Element, count: Int) { append(element, count: count) }

  deinit {
    start?.deinitialize(count: count)
    start?.deallocate()
  }

  @inline(__always) var indices: Range<Int> { Range(uncheckedBounds: (0, count)) }

  @inline(__always) subscript(index: Int) -> Element {
    unsafeAddress { UnsafePointer(address(of: index)) }
    unsafeMutableAddress { address(of: index) }
  }

  @inline(__always) subscript(id: ID<Element>) -> Element {
    unsafeAddress { UnsafePointer(address(of: id.index)) }
    unsafeMutableAddress { address(of: id.index) }
  }

  /// Valid until the buffer next grows.
  @inline(__always) var elements: UnsafeMutableBufferPointer<Element> { .init(start: start, count: count) }

  @inline(__always) mutating func reserve(_ wanted: Int) {
    if wanted > capacity { grow(to: wanted) }
  }

  @inline(__always) mutating func append(_ element: Element) {
    reserve(count &+ 1)
    (start.unsafelyUnwrapped + count).initialize(to: element)
    count &+= 1
  }

  mutating func append(_ element: Element, count extra: Int) {
    reserve(count + extra)
    start?.advanced(by: count).initialize(repeating: element, count: extra)
    count += extra
  }

  @inline(__always) mutating func popLast() -> Element? {
    guard count > 0 else { return nil }
    count &-= 1
    return (start.unsafelyUnwrapped + count).move()
  }

  /// Drops all but the first elements, and keeps the memory.
  @inline(__always) mutating func truncate(to kept: Int = 0) {
    assert(kept <= count)
    start?.advanced(by: kept).deinitialize(count: count &- kept)
    count = kept
  }

  /// Valid until the buffer next grows.
  @inline(__always) func address(of index: Int) -> UnsafeMutablePointer<Element> {
    assert(index >= 0 && index < count)
    return start.unsafelyUnwrapped + index
  }

  @inline(never) private mutating func grow(to wanted: Int) {
    capacity = max(wanted, 2 * capacity, 32 / MemoryLayout<Element>.stride)
    let larger = UnsafeMutablePointer<Element>.allocate(capacity: capacity)
    if let start { larger.moveInitialize(from: start, count: count) }
    start?.deallocate()
    start = larger
  }
}

/// Elements that keep their `ID` until they are removed, after which their places are reused.
struct Pool<Element>: ~Copyable {
  private var places = Buffer<Element>()
  private var vacant = Buffer<ID<Element>>()

  /// One more than the highest index that has been handed out.
  var extent: Int { places.count }
  var count: Int { places.count - vacant.count }

  @inline(__always) subscript(id: ID<Element>) -> Element {
    _read { yield places[id] }
    _modify { yield &places[id] }
  }

  /// Valid until an element is added.
  @inline(__always) func address(of id: ID<Element>) -> UnsafeMutablePointer<Element> { places.address(of: id.index) }

  mutating func reserve(_ count: Int) { places.reserve(count) }

  /// A vacant place, as it was left, or else a new one that holds `blank`.
  @inline(__always) mutating func take(orAdd blank: @autoclosure () -> Element) -> ID<Element> {
    if let id = vacant.popLast() { return id }
    places.append(blank())
    return ID(places.count &- 1)
  }

  @inline(__always) mutating func release(_ id: ID<Element>) { vacant.append(id) }

  mutating func removeAll() {
    places.truncate()
    vacant.truncate()
  }
}
