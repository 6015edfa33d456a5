/// The place of an `Element` in its array. It says what it indexes, in the four bytes of a bare `Int32`.
struct ID<Element>: BitwiseCopyable, Comparable, Hashable, Sendable {
  fileprivate let raw: Int32

  /// The limits on a scene keep every index below 2^31.
  @inline(__always) init(_ index: Int) {
    assert(Int32(exactly: index) != nil)
    raw = Int32(truncatingIfNeeded: index)
  }

  @inline(__always) var index: Int { Int(raw) }

  @inline(__always) static func < (left: ID, right: ID) -> Bool { left.raw < right.raw }
}

/// Keeps an optional `ID` in four bytes, where an `Optional` would take eight.
@propertyWrapper
struct Packed<Element>: BitwiseCopyable, Hashable, Sendable {
  private var raw: Int32

  @inline(__always) init(wrappedValue: ID<Element>?) { raw = wrappedValue?.raw ?? -1 }

  @inline(__always) var wrappedValue: ID<Element>? {
    get { raw < 0 ? nil : ID(Int(raw)) }
    set { raw = newValue?.raw ?? -1 }
  }
}

extension Array {
  @inline(__always) subscript(id: ID<Element>) -> Element {
    _read { yield self[id.index] }
    _modify { yield &self[id.index] }
  }

  /// Appends an element, and returns its place.
  @inline(__always) mutating func add(_ element: Element) -> ID<Element> {
    append(element)
    return ID(count - 1)
  }
}
