extension EasingCurve: CustomStringConvertible {
  private static let cssKeywords: [(name: String, curve: EasingCurve)] = [
    ("linear", .linear), ("ease", .ease), ("ease-in", .easeIn), ("ease-out", .easeOut), ("ease-in-out", .easeInOut),
    ("step-start", .stepStart), ("step-end", .stepEnd),
  ]

  /// Every curve that has a name: CSS's keywords, then the Penner curves.
  package static let named: [(name: String, curve: EasingCurve)] =
    cssKeywords
    + PennerFamily.allCases.flatMap { family in
      PennerCurve.Mode.allCases.map { (PennerCurve(family: family, mode: $0).name, penner(family, $0)) }
    }

  private static let byKeyword = Dictionary(uniqueKeysWithValues: named.map { (Spelling.keyword($0.name), $0.curve) })

  private static let stepPositions: [(name: String, position: StepPosition)] = [
    ("jump-start", .jumpStart), ("jump-end", .jumpEnd), ("jump-none", .jumpNone), ("jump-both", .jumpBoth),
    ("start", .jumpStart), ("end", .jumpEnd),
  ]

  /// Reads a CSS easing, such as `cubic-bezier(0.2, 0, 0, 1)`, `steps(4, jump-both)` or `linear(0, 0.25 75%, 1)`,
  /// or a name, such as `ease-out-back`. Names ignore case, outer spaces, `-` and `_`.
  ///
  /// - Throws: An ``EasingError`` that gives the cause and what to do.
  public init(parsing text: String) throws {
    if !text.utf8.contains(UInt8(ascii: "(")), let curve = Self.byKeyword[Spelling.keyword(text)] {
      self = curve
      return
    }
    let call = try FunctionCall(parsing: text)
    switch (call.keyword, call.arguments) {
    case ("cubicbezier", let arguments): self = try Self.cubicBezier(arguments: arguments ?? [])
    case ("steps", let arguments): self = try Self.steps(arguments: arguments ?? [])
    case ("linear", let arguments?): self = .linear(stops: try arguments.flatMap(Self.stops))
    default:
      guard call.arguments == nil, let curve = Self.byKeyword[call.keyword] else { throw Self.unknown(call) }
      self = curve
    }
    try validate()
  }

  private static func unknown(_ call: FunctionCall) -> EasingError {
    let name = call.name.quoted
    if byKeyword[call.keyword] != nil {
      return EasingError("the easing \(name) takes no arguments; remove the brackets")
    }
    let advice = Spelling.suggestion(
      for: call.name, among: call.arguments == nil ? named.map(\.name) : ["cubic-bezier", "steps", "linear"],
      otherwise: "use a name such as linear, ease-in-out or ease-out-back, or cubic-bezier(), steps() or linear()")
    return EasingError("unknown easing \(name); \(advice)")
  }

  private static func cubicBezier(arguments: [Substring]) throws -> EasingCurve {
    guard arguments.count == 4 else {
      throw EasingError("cubic-bezier() needs four numbers; write it like cubic-bezier(0.25, 0.1, 0.25, 1)")
    }
    let numbers = try arguments.map { try Double(finite: $0) }
    return cubicBezier(numbers[0], numbers[1], numbers[2], numbers[3])
  }

  private static func steps(arguments: [Substring]) throws -> EasingCurve {
    guard (1...2).contains(arguments.count), let count = Int(arguments[0]) else {
      throw EasingError(
        "steps() needs a whole number and optionally a position; write it like steps(4) or steps(4, jump-start)")
    }
    guard arguments.count == 2 else { return steps(count) }
    let keyword = Spelling.keyword(String(arguments[1]))
    guard let known = stepPositions.first(where: { Spelling.keyword($0.name) == keyword }) else {
      let names = stepPositions.map(\.name)
      let advice = Spelling.suggestion(
        for: arguments[1], among: names, otherwise: "use \(names.joined(separator: ", "))")
      throw EasingError("unknown step position \(arguments[1].quoted); \(advice)")
    }
    return steps(count, position: known.position)
  }

  /// One argument of `linear()`: a number, with up to two percentages before or after it.
  private static func stops(argument: Substring) throws -> [LinearStop] {
    // A percent sign ends a word even with no space after it, as in minified CSS.
    let words = argument.flatMap { $0 == "%" ? "% " : String($0) }.split(whereSeparator: \.isWhitespace)
      .map { Substring($0) }
    let numbers = words.indices.filter { words[$0].last != "%" }
    guard words.count <= 3, numbers == [0] || numbers == [words.count - 1] else {
      throw EasingError(
        "\(argument.quoted) is not a stop of linear(); "
          + "write a number and up to two percentages, like 0.25 or 0.25 50% 75%, with commas between stops")
    }
    let value = try Double(finite: words[numbers[0]])
    let places = try words.filter { $0.last == "%" }.map { try Double(finite: $0.dropLast(), timesTenTo: -2) }
    return places.isEmpty ? [LinearStop(value)] : places.map { LinearStop(value, at: $0) }
  }

  /// The curve for a browser, which shows the second of two first stops at one place from the very start.
  package var cssText: String {
    guard case .stops(let curve) = shape, curve.beginsWithLateJump else { return description }
    return EasingCurve.linear(stops: [LinearStop(curve.stops[0].value, at: 0)] + curve.stops).description
  }

  /// Text that ``init(parsing:)`` reads back as an equal curve. For all but the Penner curves it is valid CSS.
  public var description: String {
    if let keyword = Self.cssKeywords.first(where: { $0.curve == self }) { return keyword.name }
    switch shape {
    case .linear: return "linear"
    case .penner(let curve): return curve.name
    case .bezier(let curve):
      return "cubic-bezier(\([curve.x1, curve.y1, curve.x2, curve.y2].map(\.plainText).joined(separator: ", ")))"
    case .steps(let curve):
      let known = Self.stepPositions.first { $0.position == curve.position && $0.position != .jumpEnd }
      return "steps(\(curve.count)\(known.map { ", \($0.name)" } ?? ""))"
    case .stops(let curve):
      let stops = curve.stops.map { $0.value.plainText + ($0.progress.map { " \($0.percentText)" } ?? "") }
      return "linear(\(stops.joined(separator: ", ")))"
    }
  }
}
