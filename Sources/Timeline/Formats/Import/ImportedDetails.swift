/// What a file says that has no column, for comparing it with another.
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

  /// The first Lottie layer that draws more than a coloured rectangle.
  package var firstArtwork: String?

  package init() {}

  /// Notes some members of an object, unless they are zero or false.
  mutating func note(_ keys: KeyValuePairs<StaticString, String>, of object: JSONValue, under prefix: String) {
    for (key, name) in keys {
      guard let value = object[key], value.tokenCount == 1, value.isSet || (value.string != nil && value.number == nil)
      else { continue }
      settings[prefix + name] = value.setting
    }
  }

  /// Notes each number, flag and word of a Lottie layer, shape, mask or effect, unless it means the same as leaving it
  /// out, only labels the item, or is compared through the columns.
  mutating func noteSettings(ofLottie item: JSONValue, under prefix: String) {
    for (key, value) in item.members where value.kind != .object && value.kind != .array && value.kind != .null {
      let key = key.nameText
      guard !Self.passedOver.contains(key) else { continue }
      let number = value.boolean.map { $0 ? 1 : 0 } ?? value.number
      guard number != Self.usualNumbers[key] ?? 0 else { continue }
      settings[prefix + (Self.settingNames[key] ?? key)] = value.setting
    }
  }

  private static let passedOver: Set = [
    "nm", "mn", "ix", "cix", "ind", "np", "cl", "ln", "ip", "op", "st", "sr", "parent", "refId", "ddd", "_render",
  ]
  private static let usualNumbers: [String: Double] = ["r": 1, "d": 1, "m": 1, "en": 1, "ml": 4]
  private static let settingNames = [
    "ty": "type", "hd": "hidden", "w": "width", "h": "height", "sw": "solidWidth", "sh": "solidHeight",
    "sc": "solidColor", "tt": "matte", "td": "isMatte", "tp": "matteLayer", "bm": "blendMode", "ao": "autoOrient",
    "lc": "lineCap", "lj": "lineJoin", "ml": "miterLimit", "r": "fillRule", "d": "direction", "inv": "inverted",
    "en": "enabled",
  ]
}

extension JSONValue {
  fileprivate var setting: ImportedDetails.Setting {
    .text(number?.plainText ?? string?.lowercased().quoted ?? (isSet ? "1" : "0"))
  }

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
