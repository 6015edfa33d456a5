/// Gives each name an ending, such as `#2`, if an earlier one was the same.
struct UniqueNames {
  private var taken: Set<String> = []
  private var counts: [String: Int] = [:]

  func contains(_ name: String) -> Bool { taken.contains(name) }

  mutating func claim(_ name: String) -> String {
    var unique = name
    while !taken.insert(unique).inserted {
      counts[name, default: 1] += 1
      unique = "\(name)#\(counts[name] ?? 0)"
    }
    return unique
  }

  /// Claims several, of which those that are free keep their names. Returns what each has become.
  mutating func claim(_ names: [String], prefix: String) -> [String: String] {
    let repeated = Set(names.filter { !taken.insert(prefix + $0).inserted })
    return Dictionary(
      uniqueKeysWithValues: names.map { ($0, repeated.contains($0) ? claim(prefix + $0) : prefix + $0) })
  }
}
