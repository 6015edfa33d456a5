/// The place of an `Element` in its array. It says what it indexes, in the four bytes of a bare `Int32`.
@usableFromInline
package struct ID<Element>: BitwiseCopyable, Comparable, Hashable, Sendable {
  @usableFromInline let raw: Int32

  /// The limits on a scene keep every index below 2^31.
  @inlinable @inline(__always) package init(_ index: Int) {
    assert(Int32(exactly: index) != nil)
    raw = Int32(truncatingIfNeeded: index)
  }

  @inlinable @inline(__always) package var index: Int { Int(raw) }

  @inlinable @inline(__always) package static func < (left: ID, right: ID) -> Bool { left.raw < right.raw }
}

/// Keeps an optional `ID` in four bytes, where an `Optional` would take eight.
@propertyWrapper @usableFromInline
package struct Packed<Element>: BitwiseCopyable, Hashable, Sendable {
  @usableFromInline var raw: Int32

  @inlinable @inline(__always) package init(wrappedValue: ID<Element>?) { raw = wrappedValue?.raw ?? -1 }

  @inlinable @inline(__always) package var wrappedValue: ID<Element>? {
    get { raw < 0 ? nil : ID(Int(raw)) }
    set { raw = newValue?.raw ?? -1 }
  }
}

extension Array {
  @inlinable @inline(__always) package subscript(id: ID<Element>) -> Element {
    _read { yield self[id.index] }
    _modify { yield &self[id.index] }
  }

  /// Appends an element, and returns its place.
  @inlinable @inline(__always) package mutating func add(_ element: Element) -> ID<Element> {
    append(element)
    return ID(count - 1)
  }
}
