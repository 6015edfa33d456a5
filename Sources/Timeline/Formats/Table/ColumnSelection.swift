/// Which columns a table has, and in what order.
package enum ColumnSelection {
  /// A component of the property at an index.
  package typealias Column = (property: Int, component: Int)

  /// With no patterns, every column, in natural order of property name. Otherwise the matches of each pattern in
  /// turn, each column once. A pattern may name a property or one of its columns, and must match something.
  package static func columns(of properties: [PropertyDefinition], matching patterns: [String]) throws -> [Column] {
    let keys = properties.map { naturalKey($0.name) }
    let every = properties.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }.flatMap { property in
      (0..<properties[property].componentCount).map { (property: property, component: $0) }
    }
    guard !patterns.isEmpty else { return every }

    let columnNames = properties.map(\.columnNames)
    func names(at index: Int) -> (property: String, column: String) {
      (properties[every[index].property].name, columnNames[every[index].property][every[index].component])
    }
    // Exact names come first, since one may hold a * or a bracket. One pass finds them all, however many there are.
    var exact = Dictionary(patterns.map { ($0, [Int]()) }) { first, _ in first }
    for index in every.indices {
      let (property, column) = names(at: index)
      exact[property]?.append(index)
      if column != property { exact[column]?.append(index) }
    }
    var (chosen, isChosen) = ([Column](), Array(repeating: false, count: every.count))
    for pattern in patterns {
      var matches = exact[pattern] ?? []
      if matches.isEmpty {
        let glob = Glob(pattern.trimmingSpaces)
        matches = every.indices.filter { glob.matches(names(at: $0).property) || glob.matches(names(at: $0).column) }
      }
      guard !matches.isEmpty else {
        let nearest = Spelling.nearest(to: pattern, among: properties.map(\.name) + columnNames.joined())
        let some = every.indices.prefix(8).map { names(at: $0).column.quoted } + (every.count > 8 ? ["..."] : [])
        throw TimelineError(
          "\(pattern.quoted) matches no property or column; "
            + (nearest.map { "did you mean \($0.quoted)?" } ?? "the columns are [\(some.joined(separator: ", "))]"))
      }
      for index in matches where !isChosen[index] {
        isChosen[index] = true
        chosen.append(every[index])
      }
    }
    return chosen
  }

  /// Bytes that sort as people expect: runs of digits by value, and ASCII letters whatever their case. The name
  /// itself follows, to settle ties.
  private static func naturalKey(_ name: String) -> [UInt8] {
    var key: [UInt8] = []
    key.reserveCapacity(2 * name.utf8.count + 8)
    var rest = name.utf8[...]
    while let byte = rest.first {
      if byte.isDigit {
        let run = rest.prefix(while: \.isDigit)
        let digits = run.drop { $0 == UInt8(ascii: "0") }
        key.append(UInt8(ascii: "0"))
        key.append(UInt8(clamping: digits.count))
        key += digits
        rest = rest[run.endIndex...]
      } else {
        key.append(byte &- UInt8(ascii: "A") < 26 ? byte | 0x20 : byte)
        rest.removeFirst()
      }
    }
    key.append(0)
    key += name.utf8
    return key
  }
}

/// A shell pattern: `*`, `?`, `[a-z]`, `[!a-z]`, and `\` before a character that stands for itself.
struct Glob {
  private enum Part {
    case anything
    case one(ranges: [ClosedRange<Unicode.Scalar>], isNegated: Bool)
  }

  private var parts: [Part] = []

  init(_ pattern: String) {
    var rest = Array(pattern.unicodeScalars)[...]
    while let next = rest.popFirst() {
      if next == "*" || next == "?" {
        parts.append(next == "*" ? .anything : .one(ranges: [], isNegated: true))
      } else if next == "[", let close = rest.dropFirst().firstIndex(of: "]") {
        let isNegated = rest.first == "!"
        var (members, ranges) = (rest[..<close].dropFirst(isNegated ? 1 : 0), [ClosedRange<Unicode.Scalar>]())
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
  func matches(_ name: String) -> Bool {
    var (part, rest) = (0, name.unicodeScalars[...])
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
      (part, rest) = (last.part, last.rest.dropFirst())
      retry = (part, rest)
    }
  }
}
