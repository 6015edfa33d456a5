extension JSONValue {
  /// Exporters write a flag as a boolean in some places and as 0 or 1 in others.
  var isSet: Bool { boolean ?? (number.map { $0 != 0 } ?? matches("true")) }
}
