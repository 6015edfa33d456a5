/// A shell pattern: `*`, `?`, `[a-z]`, `[!a-z]`, and `\` before a character that stands for itself.
package struct Glob {
  private enum Part {
    case anything
    case one(ranges: [ClosedRange<Unicode.Scalar>], isNegated: Bool)
  }

  private var parts: [Part] = []

  /// Whether a text has a `*` or a `?`.
  package static func looksLikeOne(_ text: String) -> Bool {
    text.utf8.contains { $0 == UInt8(ascii: "*") || $0 == UInt8(ascii: "?") }
  }

  package init(_ pattern: String) {
    var rest = Array(pattern.unicodeScalars)[...]
    while let next = rest.popFirst() {
      if next == "*" || next == "?" {
        parts.append(next == "*" ? .anything : .one(ranges: [], isNegated: true))
      } else if next == "[", let close = rest.dropFirst().firstIndex(of: "]") {
        let isNegated = rest.first == "!"
        var members = rest[..<close].dropFirst(isNegated ? 1 : 0)
        var ranges = [ClosedRange<Unicode.Scalar>]()
        while let low = members.popFirst() {
          let isRange = members.first == "-" && members.count > 1
          let high = isRange ? members[members.startIndex + 1] : low
          if low <= high { ranges.append(low...high) }
          members = members.dropFirst(isRange ? 2 : 0)
        }
        parts.append(.one(ranges: ranges, isNegated: isNegated))
        rest = rest[(close + 1)...]
      } else {
        let literal = next == "\\" ? rest.popFirst() ?? next : next
        parts.append(.one(ranges: [literal...literal], isNegated: false))
      }
    }
  }

  /// Only the latest `*` is ever retried, so the cost is at most the product of the two lengths.
  package func matches(_ name: String) -> Bool {
    var part = 0
    var rest = name.unicodeScalars[...]
    var retry: (part: Int, rest: Substring.UnicodeScalarView)?
    while true {
      if part < parts.count {
        switch parts[part] {
        case .anything:
          part += 1
          retry = (part, rest)
          continue
        case .one(let ranges, let isNegated):
          guard let next = rest.popFirst(), ranges.contains(where: { $0.contains(next) }) != isNegated else { break }
          part += 1
          continue
        }
      } else if rest.isEmpty {
        return true
      }
      guard let last = retry, !last.rest.isEmpty else { return false }
      part = last.part
      rest = last.rest.dropFirst()
      retry = (part, rest)
    }
  }
}
