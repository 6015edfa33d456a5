import Timeline

/// Hands out identifiers, each different from all before it.
///
/// They are ASCII, with all but letters, digits, `-` and `_` escaped by number. So whatever a name holds, it cannot end a
/// comment, a rule or a `style` element, and it reads the same in any encoding.
struct CSSNames {
  /// How many times each identifier has been asked for.
  private var uses: [String: Int] = [:]

  /// The keywords with a hyphen that the `animation` shorthand would not take for a name.
  private static let keywords: Set = [
    "ease-in", "ease-out", "ease-in-out", "step-start", "step-end", "alternate-reverse", "revert-layer", "revert-rule",
  ]

  /// Takes an identifier that is already escaped, and numbers it if it is taken.
  mutating func unique(_ wanted: String) -> String {
    var name = wanted
    while uses[name] != nil || Self.keywords.contains(name.lowercased()) {
      uses[wanted, default: 1] += 1
      name = "\(wanted)-\(uses[wanted, default: 1])"
    }
    uses[name] = 1
    return name
  }

  /// A name as part of an identifier, or as the start of one. Dots and spaces become hyphens.
  static func escaped(_ name: String, isStart: Bool = false) -> String {
    var text = ""
    for scalar in name.unicodeScalars {
      switch scalar {
      case "a"..."z", "A"..."Z", "_": text.unicodeScalars.append(scalar)
      case "0"..."9" where !isStart || !text.isEmpty: text.unicodeScalars.append(scalar)
      case "-", ".", " ": text += isStart && text.isEmpty ? "\\00002d" : "-"
      default:
        // CSS reads a null as U+FFFD. Six digits need no space after them.
        let digits = String(scalar.value == 0 ? 0xFFFD : scalar.value, radix: 16)
        text += "\\" + String(repeating: "0", count: 6 - digits.count) + digits
      }
    }
    return text
  }

  /// An identifier that a space may follow: an escape at its end would swallow the first one.
  static func closed(_ identifier: String) -> String {
    identifier.utf8.dropLast(6).last == UInt8(ascii: "\\") ? identifier + " " : identifier
  }
}
