/// Follows tokens' references, each once and without recursion, since a chain of aliases may be any length.
struct TokenResolver {
  private struct Value {
    /// As the format writes it, which is what pointers reach into.
    let written: [UInt8]
    /// As a scene writes it.
    let json: [UInt8]
  }

  private typealias Found = (name: String, token: TokenFile.Token, source: SourceText)

  private let files: [TokenFile]
  private var values: [String: Result<Value, TimelineError>] = [:]
  private var byteCount = 0

  init(_ files: [TokenFile]) { self.files = files }

  /// Where a token is defined; `nil` if there is none of that name.
  func location(of name: String) -> TextLocation? { find(name).map { $0.source.location(at: $0.token.offset) } }

  /// A token's value as a scene writes it. `place` is where it is asked for.
  mutating func value(of name: String, at place: @autoclosure () -> TextLocation?) throws -> [UInt8] {
    guard let result = try resolve(name) else { throw TimelineError(unknown(name, suggests: true), at: place()) }
    return try result.get().json
  }

  /// A design system's file may hold much that is of no use here, so only a cycle or a limit is an error in one.
  mutating func allValues() throws -> [(name: String, json: [UInt8])] {
    var (all, seen) = ([(name: String, json: [UInt8])](), Set<String>())
    for file in files {
      for name in file.names where seen.insert(name).inserted {
        switch try resolve(name) {
        case .success(let value): all.append((name, value.json))
        case .failure(let error): if file.isInScene { throw error }
        case nil: break
        }
      }
    }
    return all
  }

  /// Nil if there is no such token. It throws for a cycle or a limit, and returns any other fault.
  private mutating func resolve(_ name: String) throws -> Result<Value, TimelineError>? {
    if let known = values[name] { return known }
    guard let first = find(name) else { return nil }
    var (trail, open) = ([(found: first, nextGap: 0)], Set([name]))
    while let (current, gap) = trail.last {
      guard gap < current.token.gaps.count else {
        values[current.name] = try assemble(current)
        open.remove(trail.removeLast().found.name)
        continue
      }
      trail[trail.count - 1].nextGap += 1
      let reference = current.token.gaps[gap].reference
      guard values[reference.name] == nil, let next = find(reference.name) else { continue }
      guard open.insert(next.name).inserted else {
        let loop = trail.map(\.found.name).drop { $0 != next.name }
        let cause =
          loop.count == 1
          ? "the token \(next.name.quoted) refers to itself, which is a cycle"
          : "these tokens refer to each other in a cycle: \(loop.cycleText)"
        throw current.source.error("\(cause); give it a value", at: reference.offset)
      }
      trail.append((next, 0))
    }
    return values[name]
  }

  /// Puts in the values of its references, which are all known by now.
  private mutating func assemble(_ found: Found) throws -> Result<Value, TimelineError> {
    let (name, token, source) = found
    var (bytes, copied) = ([UInt8](), 0)
    for (index, reference) in token.gaps {
      func fault(_ message: String) -> Result<Value, TimelineError> {
        .failure(source.error(message, at: reference.offset))
      }
      // Looking for a near name takes a pass over them all, which many faults cannot each afford.
      guard let result = values[reference.name] else {
        return fault(unknown(reference.name, suggests: values.count < 100))
      }
      guard case .success(let value) = result else { return result }
      if token.json.isEmpty, reference.path.isEmpty { return result }
      try spend(max(value.written.count, value.json.count), on: found)
      guard let part = reference.path.isEmpty ? value.json : Self.part(of: value.written, at: reference.path) else {
        return fault(
          "the token \(reference.name.quoted) has no part \(reference.path.joined(separator: "/").quoted); correct the pointer"
        )
      }
      bytes += token.json[copied..<index]
      bytes += part
      copied = index
    }
    bytes += token.json[copied...]
    do {
      return .success(Value(written: bytes, json: try TokenType.sceneValue(of: bytes, type: token.type)))
    } catch let error as TimelineError {
      return .failure(source.error("in the token \(name.quoted), \(error.message)", at: token.offset))
    }
  }

  private mutating func spend(_ count: Int, on found: Found) throws {
    byteCount += count
    guard byteCount > Limits.tokenBytes else { return }
    throw found.source.error(
      "with their references put in, the tokens pass the limit of 16 MB at \(found.name.quoted); refer to fewer",
      at: found.token.offset)
  }

  private static func part(of json: [UInt8], at path: [String]) -> [UInt8]? {
    try? SourceText(json, fileName: "").withJSON { root in
      try path.reduce(root as JSONValue?) { value, step in
        value?.members.first { $0.key.string == step }?.value
          ?? value?.elements.enumerated().first { $0.offset == Int(step) }?.element
      }.map(TokenFile.json)
    }
  }

  /// A token of its own wins over one that a group inherits, and an inner group's parent over an outer one's.
  private func find(_ name: String) -> Found? {
    var (candidates, index) = ([name], 0)
    while index < candidates.count {
      let candidate = candidates[index]
      for file in files.reversed() {
        if let token = file.tokens[candidate] { return (name, token, file.source) }
      }
      // The bounds end a cycle of `$extends`.
      for file in files.reversed() where !file.parents.isEmpty && candidate.utf8.count < 2000 {
        for dot in candidate.utf8.indices.reversed()
        where candidate.utf8[dot] == UInt8(ascii: ".") && candidates.count < 64 {
          guard let parent = file.parents[String(decoding: candidate.utf8[..<dot], as: UTF8.self)] else { continue }
          candidates.append(parent + String(decoding: candidate.utf8[dot...], as: UTF8.self))
        }
      }
      index += 1
    }
    return nil
  }

  private func unknown(_ name: String, suggests: Bool) -> String {
    if files.contains(where: { $0.groups.contains(name) }) {
      return "\(name.quoted) is a group of tokens, since it has no \"$value\"; name a token in it, or give it one"
    }
    let nearest = suggests ? Spelling.nearest(to: name, among: files.flatMap(\.names)) : nil
    return "unknown token \(name.quoted); " + (nearest.map { "did you mean \($0.quoted)?" } ?? "define it")
  }
}
