extension String {
  /// A name in quotes, not shortened as `quoted` does, so that it can be searched for.
  var quotedInFull: String { utf8.count <= 2000 && utf8.allSatisfy { $0 >= 0x20 } ? "\"\(self)\"" : quoted }
}
