import Timeline

/// A real CSS property whose value is made from a scene's, such as `translate: 0 {y}px` or `.dot opacity: {dot.alpha}`.
struct CSSMapping: Sendable {
  /// A property or column in braces, the unit after it, and the text up to the next.
  struct Slot: Sendable {
    let name: String
    let unit: String
    let following: String
  }

  /// Nil for the sheet's own class.
  let className: String?
  let property: String
  /// The text before the first slot.
  let opening: String
  let slots: [Slot]

  /// Reads `[.CLASS ]PROPERTY[: VALUE]`. With no value, the scene's property of the same name is meant.
  init(parsing text: String) throws {
    func refusal(_ cause: String) -> TimelineError {
      TimelineError("\(text.quoted) \(cause); write a mapping like \"translate: 0 {y}px\" or \".dot opacity: {alpha}\"")
    }
    let halves = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
    let words = halves[0].split(whereSeparator: \.isWhitespace)
    guard let name = words.last, words.count == 1 || (words.count == 2 && words[0].count > 1 && words[0].first == "."),
      name.allSatisfy({ $0.isASCII && ($0.isLetter || $0 == "-") }), name.last != "-"
    else { throw refusal("does not begin with a CSS property") }
    guard !name.hasPrefix("--"), !name.lowercased().hasPrefix("animation") else {
      throw refusal("names a property that cannot be mapped to")
    }
    className = words.count == 2 ? String(words[0].dropFirst()) : nil
    property = name.lowercased()

    let value = halves.count == 2 ? String(halves[1]).trimmingSpaces : "{\(name)}"
    let parts = value.dropLast(value.last == ";" ? 1 : 0).split(separator: "{", omittingEmptySubsequences: false)
    opening = String(parts[0])
    slots = try parts.dropFirst().map { part in
      guard let close = part.firstIndex(of: "}") else { throw refusal("has a { with no }") }
      let rest = part[close...].dropFirst()
      let unit = rest.prefix { $0.isLetter || $0 == "%" }
      return Slot(name: String(part[..<close]), unit: String(unit), following: String(rest[unit.endIndex...]))
    }
    guard !slots.isEmpty else { throw refusal("has no property of the scene in braces") }

    // With no quotes, escapes, comments or open brackets, the value cannot reach past its declaration.
    var (depth, previous) = (0, Character(" "))
    for character in opening + slots.map({ "0" + $0.unit + $0.following }).joined() {
      depth += character == "(" ? 1 : character == ")" ? -1 : 0
      guard character.isASCII, character.isLetter || character.isNumber || " ()%,.+-*/#_".contains(character),
        depth >= 0,
        previous != "/" || character != "*"
      else { throw refusal("cannot hold \(String(character).quoted) there") }
      previous = character
    }
    guard depth == 0 else { throw refusal("has a ( with no )") }
  }

  /// How many numbers may stand side by side for one slot.
  var mostValuesInSlot: Int {
    guard !opening.contains("(") else {
      return ["rgb(", "rgba(", "lab("].contains(where: opening.trimmingSpaces.hasSuffix) ? 3 : 1
    }
    switch property {
    case "translate", "scale", "transform-origin": return 3
    case "rotate", "margin", "padding", "inset", "border-radius", "border-width", "box-shadow", "text-shadow": return 4
    default:
      return ["gap", "-position", "-size", "-origin", "-inline", "-block"].contains(where: property.hasSuffix)
        && property != "font-size" ? 2 : 1
    }
  }

  /// The value, given what stands for the slot at each index, its unit included.
  func value(_ fill: (Int) throws -> String) rethrows -> String {
    opening + (try slots.indices.map { try fill($0) + slots[$0].following }).joined()
  }
}
