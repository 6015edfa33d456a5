/// Turns the values of the W3C Design Tokens format (2025.10, and the text of earlier drafts) into a scene's.
enum TokenType {
  /// The format suggests this for platforms that have no `rem`.
  private static var pointsInRem: Double { 16 }
  private static var names: [String] { ["duration", "dimension", "number", "color", "cubicBezier"] }

  /// A token with no `type`, or one that scenes have no use for, goes by the shape of its value or stays as it is.
  static func sceneValue(of json: [UInt8], type: String?) throws -> [UInt8] {
    guard type != nil || json.first == UInt8(ascii: "{") || json.suffix(3).elementsEqual("px\"".utf8) else {
      return json
    }
    let converted: JSONTree? = try SourceText(json, fileName: "").withJSON { value in
      switch names.first(where: { Spelling.keyword($0) == type.map(Spelling.keyword) }) ?? impliedType(of: value) {
      case "duration": return try duration(value)
      case "dimension": return .number(try dimension(value))
      case "number": return .number(try value.asNumber())
      case "color": return .string(try color(value).description)
      case "cubicBezier":
        _ = try value.asEasing()
        return nil
      default: return nil
      }
    }
    return try converted.map { Array(try $0.text().utf8.dropLast()) } ?? json
  }

  /// Why a number must not be taken as seconds, if it must not. A scene's own bare numbers are seconds, as all of its
  /// times are. Elsewhere one below 10 can only be seconds, and a larger one is far more often milliseconds.
  static func problemAsTime(of json: [UInt8], writtenAs written: [UInt8], type: String?, isInScene: Bool) -> String? {
    guard json.count < 40,
      let number = Double(decimal: String(decoding: json.filter { $0 != UInt8(ascii: "\"") }, as: UTF8.self)),
      number != 0
    else { return nil }
    if type.map(Spelling.keyword) == "dimension" || (type == nil && written != json) {
      return "is a dimension, not a time; use a duration token"
    }
    guard abs(number) >= 10, type != nil || !isInScene else { return nil }
    return "is the number \(number.plainText), with no unit; make it a duration token, as in \"\(number.plainText)ms\""
  }

  private static func impliedType(of value: JSONValue) -> String? {
    if value.kind == .string { return quantity(value, units: ["px"]) == nil ? nil : "dimension" }
    if value["colorSpace"] != nil { return "color" }
    return value["unit"]?.string.map { $0 == "ms" || $0 == "s" ? "duration" : "dimension" }
  }

  /// The number and the unit of `{"value": 200, "unit": "ms"}` or `"200ms"`. Nil for a unit that is not listed.
  private static func quantity(_ value: JSONValue, units: [String]) -> (number: Double, unit: String)? {
    if let number = value["value"]?.number, let unit = value["unit"]?.string {
      return units.contains(unit) ? (number, unit) : nil
    }
    guard let text = value.string?.trimmingSpaces, let unit = units.first(where: text.hasSuffix) else { return nil }
    return Double(decimal: String(text.dropLast(unit.count)).trimmingSpaces).flatMap { $0.isFinite ? ($0, unit) : nil }
  }

  private static func duration(_ value: JSONValue) throws -> JSONTree {
    // Tools disagree on what a bare number counts.
    guard let (number, unit) = quantity(value, units: ["ms", "s"]) else {
      throw value.mismatch("a duration with the unit ms or s, as in {\"value\": 200, \"unit\": \"ms\"}")
    }
    return .string(number.plainText + unit)
  }

  private static func dimension(_ value: JSONValue) throws -> Double {
    if let number = value.number { return number }
    guard let (number, unit) = quantity(value, units: ["px", "rem"]), abs(number) <= Limits.magnitude else {
      throw value.mismatch("a dimension with the unit px or rem, as in {\"value\": 8, \"unit\": \"px\"}")
    }
    return unit == "rem" ? number * pointsInRem : number
  }

  private static func color(_ value: JSONValue) throws -> AnimatedColor {
    guard value.kind == .object else { return try value.asColor() }
    guard let space = value["colorSpace"]?.string, let components = value["components"], components.elements.count == 3
    else { throw value.error("a colour needs a \"colorSpace\" and three \"components\"; add them") }
    let numbers = try components.elements.map { $0.matches("none") ? 0 : try $0.asNumber() }
    let alpha = try value["alpha"]?.asNumber() ?? 1
    let arguments = numbers.map(\.plainText).joined(separator: " ") + " / \(alpha.plainText)"
    if ["hsl", "hwb", "lab", "lch", "oklab", "oklch"].contains(space) {
      return try AnimatedColor(parsing: "\(space)(\(arguments))")
    }
    if let color = AnimatedColor(SIMD3(numbers), alpha: alpha, inSpace: space) { return color }
    throw value.error(
      "\(space.quoted) is not a colour space, or a component is out of range; use one such as srgb or oklch")
  }
}
