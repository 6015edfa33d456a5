import Timeline

/// How the movements of a second scene differ from those of a first, in the terms of `spec`.
struct MovementChanges {
  private typealias Row = MotionSpec.Row

  /// Each with the first movement that it holds for, and how many it does.
  private var changes: [(row: Row, phrase: String, count: Int)] = []

  /// Looks at the properties that have one of the columns. Nil if their movements are too many to list.
  init?(
    _ scenes: [(timeline: AnimationTimeline, sampler: TimelineSampler)], in columns: Set<String>,
    during window: ClosedRange<Double>
  ) {
    let specs = try? scenes.map { timeline, sampler in
      let properties = sampler.properties.indices.filter {
        sampler.properties[$0].columnNames.contains(where: columns.contains)
      }
      return Dictionary(
        grouping: try MotionSpec(timeline, sampler: sampler, properties: properties).rows, by: \.property.name)
    }
    guard let specs else { return nil }
    var found: [(row: Row, phrase: String)] = []
    for name in Set(specs[0].keys).union(specs[1].keys) {
      for (old, new) in Self.pairs(specs[0][name] ?? [], specs[1][name] ?? []) {
        let isSeen = [old, new].contains {
          $0.map { $0.start <= window.upperBound && ($0.repeats != "1" || $0.start + $0.duration >= window.lowerBound) }
            == true
        }
        if isSeen, let row = old ?? new, let phrase = Self.phrase(from: old, to: new) { found.append((row, phrase)) }
      }
    }
    var places: [String: Int] = [:]
    for (row, phrase) in found.sorted(by: {
      ($0.row.start, $0.row.property.name, $0.phrase) < ($1.row.start, $1.row.property.name, $1.phrase)
    }) {
      if let place = places[phrase] {
        changes[place].count += 1
      } else {
        places[phrase] = changes.count
        changes.append((row, phrase, 1))
      }
    }
  }

  /// `name` is the second scene's.
  func lines(for name: String) -> [String] {
    let lines = changes.prefix(12).map { row, phrase, count in
      "in \(name), \(row.property.name.quoted) at \(row.start.decimalText(places: 6)) s \(phrase)"
        + (count > 1 ? " (and \(counted(count - 1, "more movement")) likewise)" : "")
    }
    let rest = changes.dropFirst(12).reduce(0) { $0 + $1.count }
    return lines + (rest > 0 ? ["and \(counted(rest, "more movement")) in other ways"] : [])
  }

  /// In order, if there are as many on each side. Otherwise, those that the longer side has more are the ones that go
  /// somewhere else.
  private static func pairs(_ old: [Row], _ new: [Row]) -> [(Row?, Row?)] {
    var (old, new, pairs) = (old[...], new[...], [(Row?, Row?)]())
    while !old.isEmpty || !new.isEmpty {
      if old.count == new.count || old.first?.to == new.first?.to {
        pairs.append((old.removeFirst(), new.removeFirst()))
      } else {
        pairs.append(old.count > new.count ? (old.removeFirst(), nil) : (nil, new.removeFirst()))
      }
    }
    return pairs
  }

  private static func phrase(from old: Row?, to new: Row?) -> String? {
    guard let old, let new else {
      return (old ?? new).map {
        "\(new == nil ? "no longer" : "now also") goes from \($0.property.text(of: $0.from, most: 4)) to \($0.property.text(of: $0.to, most: 4))"
      }
    }
    var parts: [String] = []
    func compare(_ verb: String, _ first: Double, _ second: Double, _ less: String, _ more: String) {
      let size = abs(second - first)
      guard size >= 5e-7, size.isFinite else { return }
      let amount = size < 1 ? "\((1000 * size).decimalText(places: 3)) ms" : "\(size.decimalText(places: 6)) s"
      parts.append("\(verb) \(amount) \(second < first ? less : more)")
    }
    func compare(_ verb: String, _ first: String, _ second: String) {
      if first != second { parts.append("\(verb) \(second.printable) instead of \(first.printable)") }
    }
    compare("starts", old.start, new.start, "earlier", "later")
    compare("takes", old.duration, new.duration, "less", "longer")
    compare("goes from", old.property.text(of: old.from, most: 4), new.property.text(of: new.from, most: 4))
    compare("goes to", old.property.text(of: old.to, most: 4), new.property.text(of: new.to, most: 4))
    compare("uses", old.easing, new.easing)
    compare("repeats", old.repeats, new.repeats)
    return parts.isEmpty ? nil : parts.joined(separator: "; ")
  }
}
