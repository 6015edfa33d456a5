/// What a Lottie or glTF file says that has no column, for comparing it with another.
package struct ImportedDetails: Sendable {
  package enum Setting: Equatable, Sendable {
    /// Short enough to show, such as a parent's name.
    case text(String)
    /// The digest of a part that is not sampled, such as an effect.
    case unsampled(UInt64)
  }

  /// By a name like that of a column. One that has its default is left out.
  package var settings: [String: Setting] = [:]
  /// Still properties whose value is what leaving them out would mean.
  package var defaults: Set<String> = []

  /// The columns of what the first release left out. A table that was pinned with it must still pass without them.
  package var newerColumns: Set<String> = []

  /// Notes some members of an object, unless they are zero or false.
  mutating func note(_ keys: KeyValuePairs<StaticString, String>, of object: JSONValue, under prefix: String) {
    for (key, name) in keys {
      guard let value = object[key], value.tokenCount == 1, value.isSet || (value.string != nil && value.number == nil)
      else { continue }
      settings[prefix + name] = .text(value.number?.plainText ?? value.string?.lowercased().quoted ?? "1")
    }
  }
}

extension JSONValue {
  /// A hash of what it says, whatever its layout, the order of its keys and the labels that only editors show.
  var digest: UInt64 {
    var (total, pending) = (UInt64(0), [(value: self, place: Digest())])
    while let (value, place) = pending.popLast() {
      var leaf = place
      if let number = value.kind == .number ? value.number : value.boolean.map({ $0 ? 1 : 0 }) {
        leaf.mix(bits: (number + 0).bitPattern)
      } else {
        for byte in value.bytes { leaf.mix(Int(byte)) }
      }
      total &+= leaf.bits
      for (index, element) in value.elements.enumerated() {
        var inner = place
        inner.mix(~index)
        pending.append((element, inner))
      }
      for (key, member) in value.members where key.kind == .string && !["nm", "mn", "ix"].contains(where: key.matches) {
        var inner = place
        for byte in key.bytes { inner.mix(Int(byte)) }
        inner.mix(256)
        pending.append((member, inner))
      }
    }
    return total
  }
}
