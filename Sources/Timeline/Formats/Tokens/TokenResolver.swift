/// Follows tokens' references, each once and without recursion, since a chain of aliases may be any length.
struct TokenResolver {
  struct Value {
    /// As the format writes it, which is what pointers reach into.
    fileprivate let written: [UInt8]
    /// As a scene writes it.
    let json: [UInt8]
    /// Where `json` has a number that must not pass for seconds, and why.
    var timeRefusals: [(offset: Int, cause: String)] = []
  }

  private typealias Found = TokenLookup.Found

  private let lookup: TokenLookup
  private var values: [String: Result<Value, TimelineError>] = [:]
  private var byteCount = 0
  /// The names of the files that have given a value so far.
  private(set) var usedFiles: Set<String> = []

  init(_ files: [TokenFile]) throws {
    lookup = TokenLookup(files: files)
    try lookup.checkParents()
  }

  /// Where a token is defined; `nil` if there is none of that name.
  func location(of name: String) -> TextLocation? {
    lookup.find(name).map { $0.file.source.location(at: $0.token.offset) }
  }

  /// `place` is where it is asked for.
  mutating func value(of name: String, at place: @autoclosure () -> TextLocation?) throws -> Value {
    guard let result = try resolve(name) else { throw TimelineError(unknown(name, suggests: true), at: place()) }
    return try result.get()
  }

  /// A design system's file may hold much that is of no use here, so only a cycle or a limit is an error in one.
  mutating func allValues() throws -> [(name: String, json: [UInt8])] {
    var (all, seen) = ([(name: String, json: [UInt8])](), Set<String>())
    for file in lookup.files {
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
    guard let first = lookup.find(name) else { return nil }
    var (trail, open) = ([(found: first, nextGap: 0)], Set([name]))
    while let (current, gap) = trail.last {
      guard gap < current.token.gaps.count else {
        values[current.name] = try assemble(current)
        open.remove(trail.removeLast().found.name)
        continue
      }
      trail[trail.count - 1].nextGap += 1
      let reference = current.token.gaps[gap].reference
      guard values[reference.name] == nil, let next = lookup.find(reference.name) else { continue }
      guard open.insert(next.name).inserted else {
        let loop = trail.map(\.found.name).drop { $0 != next.name }
        let cause =
          loop.count == 1
          ? "the token \(next.name.quoted) refers to itself, which is a cycle"
          : "these tokens refer to each other in a cycle: \(loop.cycleText)"
        throw current.file.source.error("\(cause); give it a value", at: reference.offset)
      }
      trail.append((next, 0))
    }
    return values[name]
  }

  /// Puts in the values of its references, which are all known by now.
  private mutating func assemble(_ found: Found) throws -> Result<Value, TimelineError> {
    let (name, token, source) = (found.name, found.token, found.file.source)
    if !found.file.isInScene { usedFiles.insert(source.fileName) }
    var timeRefusals: [(offset: Int, cause: String)] = []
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
      if reference.path.isEmpty { timeRefusals += value.timeRefusals.map { ($0.offset + bytes.count, $0.cause) } }
      bytes += part
      copied = index
    }
    bytes += token.json[copied...]
    do {
      let json = try TokenType.sceneValue(of: bytes, type: token.type)
      if json != bytes { timeRefusals = [] }
      if let cause = TokenType.problemAsTime(
        of: json, writtenAs: bytes, type: token.type, isInScene: found.file.isInScene)
      {
        timeRefusals = [(0, "the token \(name.quoted) \(cause)")]
      }
      return .success(Value(written: bytes, json: json, timeRefusals: timeRefusals))
    } catch let error as TimelineError {
      return .failure(source.error("in the token \(name.quoted), \(error.message)", at: token.offset))
    }
  }

  private mutating func spend(_ count: Int, on found: Found) throws {
    byteCount += count
    guard byteCount > Limits.tokenBytes else { return }
    throw found.file.source.error(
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

  private func unknown(_ name: String, suggests: Bool) -> String {
    if lookup.isGroup(name) {
      return "\(name.quoted) is a group of tokens, since it has no \"$value\"; name a token in it, or give it one"
    }
    let nearest = suggests ? Spelling.nearest(to: name, among: lookup.files.flatMap(\.names)) : nil
    return "unknown token \(name.quoted); " + (nearest.map { "did you mean \($0.quoted)?" } ?? "define it")
  }
}
