extension Array {
  /// `removeAll(keepingCapacity: true)`, which takes several times as long on the element or two of a played clip.
  @inline(__always) mutating func empty() {
    while !isEmpty { removeLast() }
  }
}
