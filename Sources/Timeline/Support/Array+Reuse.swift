extension Array {
  /// `removeAll(keepingCapacity: true)`, which takes several times as long on the element or two of a played clip.
  @inline(__always) mutating func empty() {
    while !isEmpty { removeLast() }
  }
}

extension Array where Element: ExpressibleByIntegerLiteral {
  /// Lends `body` the elements, after making their number `count`.
  @inline(__always) mutating func fill(count: Int, _ body: (UnsafeMutableBufferPointer<Element>) -> Void) {
    if self.count != count { self = Array(repeating: 0, count: count) }
    withUnsafeMutableBufferPointer { body($0) }
  }
}
