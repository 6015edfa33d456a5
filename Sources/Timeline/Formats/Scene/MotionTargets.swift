/// Finds what the `on` of a node names.
struct MotionTargets {
  private let objects: [AnimatedObject]
  /// In the order of their bytes, so that those with one beginning lie together.
  private lazy var sortedNames = objects.map(\.name).sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
  private lazy var hasNestedNames = objects.contains { $0.name.utf8.contains(UInt8(ascii: "/")) }
  private var known: [[String]: [String]] = [:]
  /// About the bytes that patterns have been compared with so far, which the caller limits.
  private(set) var searchCost = 0.0

  init(_ objects: [AnimatedObject]) { self.objects = objects }

  /// The targets of a pattern or a list. Inside a copy, a pattern looks first among the objects whose names begin with
  /// `outer`.
  mutating func names(in on: JSONValue, under outer: String) throws -> [String] {
    guard on.kind == .array else { return try matches(of: on, under: outer) }
    guard !on.elements.isEmpty else { throw on.error("\"on\" lists nothing; name a target, or remove the node") }
    return try on.elements.flatMap { item in
      let name = try item.asString()
      guard !name.isEmpty else { throw item.error("a target has no name; give it one") }
      return Glob.looksLikeOne(name) && !objects.isEmpty ? try matches(of: item, under: outer) : [name]
    }
  }

  /// No more than `names` gives, whatever copy it is asked inside.
  mutating func leastCount(in on: JSONValue) -> Int {
    guard let pattern = on.string, !hasNestedNames else { return max(on.elements.count, 1) }
    return max(search(pattern, under: "").count, 1)
  }

  private mutating func matches(of value: JSONValue, under outer: String) throws -> [String] {
    guard let pattern = value.string else { throw value.mismatch("a pattern such as \"row*\", or a list of names") }
    for prefix in outer.isEmpty ? [""] : [outer, ""] {
      let found = search(pattern, under: prefix)
      searchCost += Double(found.count)
      guard searchCost < 0x1p27 else {
        throw value.error("the patterns match past the limit of about 64 MB of names; use fewer")
      }
      if !found.isEmpty { return found }
    }
    let nearest =
      search(pattern + "1", under: "").isEmpty ? Spelling.nearest(to: pattern, among: sortedNames) : pattern + "*"
    throw value.error(
      "\(pattern.quoted) matches no object; "
        + (nearest.map { "did you mean \($0.quoted)?" } ?? "add one to \"objects\", or list the targets in [ ]"))
  }

  /// In natural order, without the prefix. An exact name wins, since one may hold a `*` or a bracket.
  private mutating func search(_ pattern: String, under prefix: String) -> [String] {
    if let found = known[[prefix, pattern]] { return found }
    let (names, glob) = (sortedNames, Glob(pattern))
    let opening = Array(prefix.utf8) + pattern.utf8.prefix { !"*?[\\".utf8.contains($0) }
    let first = names.indices.bisect { !names[$0].utf8.lexicographicallyPrecedes(opening) }
    let end = (first..<names.count).bisect { !names[$0].utf8.starts(with: opening) }
    let exact = Array((prefix + pattern).utf8)
    let place = (first..<end).bisect { !names[$0].utf8.lexicographicallyPrecedes(exact) }
    if place < end, names[place].utf8.elementsEqual(exact) { return [pattern] }
    let candidates = names[first..<end].map { String(decoding: $0.utf8.dropFirst(prefix.utf8.count), as: UTF8.self) }
    searchCost += candidates.reduce(0) { $0 + Double($1.utf8.count + 1) * (1 + Double(pattern.utf8.count) / 16) }
    guard searchCost < 0x1p27 else { return [] }
    let found = candidates.filter(glob.matches).map { (name: $0, key: $0.naturalKey) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.name)
    known[[prefix, pattern]] = found
    return found
  }
}
