/// Text of the form `name` or `name(argument, ...)`.
struct FunctionCall {
  let name: Substring
  /// The name as `Spelling.keyword` gives it.
  let keyword: String
  /// Without outer spaces; nil if there are no brackets.
  var arguments: [Substring]?

  init(parsing text: String) throws {
    let whole = try Self.withoutComments(text).trimmed
    // Swift writes a dot before a name.
    name = whole.dropFirst(whole.first == "." ? 1 : 0).prefix { $0 != "(" }.trimmed
    keyword = Spelling.keyword(String(name))
    guard let open = whole.firstIndex(of: "(") else {
      arguments = nil
      return
    }
    guard whole.last == ")" else {
      throw EasingError("\(whole.quoted) does not end with \")\"; close the bracket, and stop there")
    }
    let inside = whole[open...].dropFirst().dropLast().trimmed
    arguments =
      inside.isEmpty ? [] : inside.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
  }

  /// CSS allows a comment wherever it allows a space.
  private static func withoutComments(_ text: String) throws -> Substring {
    guard text.utf8.contains(UInt8(ascii: "*")) else { return text[...] }
    var (kept, rest) = (Substring(), text[...])
    while let next = rest.popFirst() {
      guard next == "/", rest.first == "*" else {
        kept.append(next)
        continue
      }
      rest.removeFirst()
      while !rest.isEmpty, !rest.starts(with: "*/") { rest.removeFirst() }
      guard !rest.isEmpty else { throw EasingError("a comment is never closed; end it with */") }
      rest.removeFirst(2)
      kept.append(" ")
    }
    return kept
  }

  /// Reads arguments of the form `label: number`, each with one of the labels, and none twice. `synonyms` gives the
  /// label for what other platforms call it.
  func numbers(labelled labels: [String], synonyms: [String: String] = [:]) throws -> [String: Double] {
    var numbers: [String: Double] = [:]
    for argument in arguments ?? [] {
      let parts = argument.split { $0 == ":" || $0 == "=" }.map(\.trimmed)
      guard parts.count == 2 else {
        throw EasingError("\(argument.quoted) is not a named number; write it like \(labels[0]): 0.5")
      }
      guard
        let label = synonyms[String(parts[0])]
          ?? labels.first(where: { Spelling.keyword($0) == Spelling.keyword(String(parts[0])) })
      else {
        let advice = Spelling.suggestion(
          for: parts[0], among: labels, otherwise: "use \(labels.joined(separator: ", "))")
        throw EasingError("\(keyword)() has no \(parts[0].quoted); \(advice)")
      }
      // Kotlin ends a Float with f.
      let digits = parts[1].last == "f" && parts[1].dropLast().last?.isNumber == true ? parts[1].dropLast() : parts[1]
      guard numbers.updateValue(try Double(finite: digits), forKey: label) == nil else {
        throw EasingError("\(keyword)() has \(label) twice; remove one")
      }
    }
    return numbers
  }
}
