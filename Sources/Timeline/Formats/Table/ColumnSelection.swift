/// Which columns a table has, and in what order.
package enum ColumnSelection {
  /// A component of the property at an index.
  package typealias Column = (property: Int, component: Int)

  /// With no patterns, every column, in natural order of property name. Otherwise the matches of each pattern in
  /// turn, each column once. A pattern may name a property or one of its columns, and must match something.
  package static func columns(of properties: [PropertyDefinition], matching patterns: [String]) throws -> [Column] {
    let keys = properties.map { $0.name.naturalKey }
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
        let known = properties.map(\.name)
        let nearest =
          Self.pattern(forAllOf: pattern, among: known)
          ?? Spelling.nearest(to: pattern, among: known + columnNames.joined())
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

  /// The pattern for everything that a layer, group or node has, if the text is one's name.
  package static func pattern(forAllOf text: String, among names: [String]) -> String? {
    let owner = text.trimmingSpaces.hasSuffix("/") ? String(text.trimmingSpaces.dropLast()) : text
    let literal = owner.flatMap { "*?[\\,".contains($0) ? "\\\($0)" : "\($0)" }
    return ["\(owner)/*", "\(String(literal))/*", "*/\(owner)/*", "*/\(String(literal))/*"].first {
      names.contains(where: Glob($0).matches)
    }
  }
}
