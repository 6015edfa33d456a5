extension JSONValue {
  /// What it costs to read, as bytes of compact JSON. Indentation counts for little, but long strings do count.
  var weight: Int {
    var last = self
    while let child = last.elements.reduce(nil, { $1 }) ?? last.members.reduce(nil, { $1.value }) { last = child }
    return 3 * tokenCount + (last.offset + last.bytes.count - offset) / 4
  }

  /// Exporters write a flag as a boolean in some places and as 0 or 1 in others.
  var isSet: Bool { boolean ?? (number.map { $0 != 0 } ?? matches("true")) }
}
