/// Finds a token by name among files that lie over each other, through `$extends` and aliases.
struct TokenLookup {
  typealias Found = (name: String, token: TokenFile.Token, file: TokenFile)

  /// A later file wins over an earlier one.
  let files: [TokenFile]

  /// A token of its own wins over one that a group inherits, and an inner group's parent over an outer one's.
  func find(_ name: String) -> Found? {
    let candidates = candidates(for: name)
    let matches = candidates.flatMap { candidate in
      files.reversed().compactMap { file in file.tokens[candidate].map { (token: $0, file: file) } }
    }
    // Style Dictionary 3 ends a reference with the key that holds the value.
    guard let match = matches.first else {
      return name.hasSuffix(".value") && name.utf8.count < 2000
        ? find(String(name.dropLast(6))).map { (name, $0.token, $0.file) } : nil
    }
    var token = match.token
    if token.type == nil, !match.file.isInScene {
      token.type =
        matches.lazy.compactMap(\.token.type).first ?? candidates.reversed().lazy.compactMap(groupType).first
    }
    return (name, token, match.file)
  }

  func isGroup(_ name: String) -> Bool {
    candidates(for: name).contains { candidate in files.contains { $0.groups[candidate] != nil } }
  }

  /// Throws for the first `$extends` that names no group.
  func checkParents() throws {
    for file in files {
      let lost = file.parents.filter { !isGroup($0.value.name) }.min { $0.value.offset < $1.value.offset }
      guard let (group, parent) = lost else { continue }
      let nearest = Spelling.nearest(to: parent.name, among: files.flatMap(\.groups.keys))
      throw file.source.error(
        "\(group.quoted) extends \(parent.name.quoted), which is no group; "
          + (nearest.map { "did you mean \($0.quoted)?" } ?? "define it, or add the file that has it"),
        at: parent.offset)
    }
  }

  /// The name, and then each that it stands for because a group around it extends another, or is an alias.
  private func candidates(for name: String) -> [String] {
    var candidates = [name]
    var index = 0
    let linked = files.reversed().filter { !$0.parents.isEmpty || !$0.aliases.isEmpty }
    // The bounds end a cycle.
    while index < candidates.count, !linked.isEmpty, candidates[index].utf8.count < 2000 {
      for (group, rest) in Self.splits(of: candidates[index]) {
        for file in linked where candidates.count < 64 {
          if let parent = file.parents[group]?.name ?? file.aliases[group] { candidates.append(parent + rest) }
        }
      }
      index += 1
    }
    return candidates
  }

  private func groupType(around name: String) -> String? {
    Self.splits(of: name).lazy.compactMap { group, _ in
      files.reversed().lazy.compactMap { $0.groups[group] ?? nil }.first
    }.first
  }

  /// Each group that a name lies in, from the innermost, with the rest of the name from its dot on.
  private static func splits(of name: String) -> [(group: String, rest: String)] {
    let bytes = name.utf8
    return bytes.indices.reversed().lazy.filter { bytes[$0] == UInt8(ascii: ".") }.prefix(64).map {
      (String(decoding: bytes[..<$0], as: UTF8.self), String(decoding: bytes[$0...], as: UTF8.self))
    }
  }
}
