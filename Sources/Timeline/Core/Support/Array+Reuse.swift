extension Array {
  /// As `removeAll(keepingCapacity: true)`, with which the `nested` benchmark takes 65% longer.
  @inline(__always) mutating func empty() {
    while !isEmpty { removeLast() }
  }
}
