extension String {
  /// A name in quotes, not shortened as `quoted` does, so that it can be searched for.
  package var quotedInFull: String { utf8.count <= 2000 && utf8.allSatisfy { $0 >= 0x20 } ? "\"\(self)\"" : quoted }
}

extension Collection<String> {
  /// Names that each lead to the next, and the last to the first, as a message shows them.
  package var cycleText: String {
    let names = prefix(8).map(\.quoted)
    return (names + (count > 8 ? ["\(count - 8) more"] : []) + names.prefix(1)).joined(separator: " -> ")
  }
}
