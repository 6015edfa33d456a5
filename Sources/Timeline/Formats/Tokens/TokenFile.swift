/// The tokens of one file, or of one scene, as they are written.
struct TokenFile: Sendable {
  /// An alias in braces, or a JSON Pointer.
  struct Reference: Sendable {
    let name: String
    /// The keys and indices that a pointer follows on into the token's value.
    var path: [String] = []
    /// In the source.
    let offset: Int
  }

  /// Compact JSON, with a gap for each reference.
  struct Token: Sendable {
    /// The `$type` that it has, or inherits from the groups that it is written in.
    var type: String?
    /// In the source.
    let offset: Int
    var json: [UInt8] = []
    var gaps: [(index: Int, reference: Reference)] = []
  }

  let source: SourceText
  /// A scene's own tokens may be any JSON, so there an object is both a value and a group.
  let isInScene: Bool
  private(set) var tokens: [String: Token] = [:]
  /// In the order of the file.
  private(set) var names: [String] = []
  /// Each group's `$type`, if it has or inherits one.
  private(set) var groups: [String: String?] = [:]
  /// For each group with `$extends`, the group that it inherits from.
  private(set) var parents: [String: Reference] = [:]
  /// For each token that is only an alias, the token whose parts it shares.
  private(set) var aliases: [String: String] = [:]
  private var byteCount = 0

  init(_ root: JSONValue, isInScene: Bool) throws {
    source = root.source
    self.isInScene = isInScene
    _ = try root.asObject()
    try read(membersOf: root, prefix: "", type: nil)
  }

  /// A token file. One from Tokens Studio holds sets, which lie over each other in order and without their names.
  static func layers(in root: JSONValue) throws -> [TokenFile] {
    let whole = try TokenFile(root, isInScene: false)
    guard root["$metadata"] != nil || root["$themes"] != nil else { return [whole] }
    let order = root["$metadata"]?["tokenSetOrder"]?.elements.map(\.nameText) ?? []
    let ranks = Dictionary(zip(order, 1...)) { first, _ in first }
    let sets = root.members.filter { $0.key.bytes.first != UInt8(ascii: "$") && isGroup($0.value, isInScene: false) }
    guard sets.count <= 1000 else { throw root.error("the file is past the limit of 1,000 token sets; merge some") }
    let ordered = sets.sorted { ranks[$0.key.nameText, default: 0] < ranks[$1.key.nameText, default: 0] }
    return try [whole] + ordered.map { try TokenFile($0.value, isInScene: false) }
  }

  /// The value that an object gives under `$value` or, as Style Dictionary and Tokens Studio write it, under `value`.
  private static func statedValue(of member: JSONValue, isInScene: Bool) -> JSONValue? {
    if let value = member["$value"] { return value }
    guard !isInScene, let value = member["value"] else { return nil }
    if member["unit"] != nil { return member }
    // A group may have a token that is called value.
    return value["$value"] != nil || (value["value"] != nil && value["unit"] == nil) ? nil : value
  }

  private static func isGroup(_ member: JSONValue, isInScene: Bool) -> Bool {
    member.kind == .object && member["$ref"] == nil && statedValue(of: member, isInScene: isInScene) == nil
  }

  /// What a group extends outranks the groups around it, and is known only once all files are read.
  private static func type(of group: JSONValue, inside outer: String?) -> String? {
    group["$type"]?.string ?? (group["$extends"] == nil ? outer : nil)
  }

  /// Recurses once for each level of groups, which the parser's depth limit bounds.
  private mutating func read(membersOf group: JSONValue, prefix: String, type inherited: String?) throws {
    let type = Self.type(of: group, inside: inherited)
    for (key, value) in group.members where key.bytes.first != UInt8(ascii: "$") || key.matches("$root") {
      guard let inner = try read(value, named: prefix + key.nameText, type: type) else { continue }
      try read(membersOf: value, prefix: inner, type: type)
    }
  }

  /// Returns the prefix of its members if it is a group.
  @inline(never) private mutating func read(_ member: JSONValue, named name: String, type: String?) throws -> String? {
    let isGroup = Self.isGroup(member, isInScene: isInScene)
    byteCount += name.utf8.count
    if isGroup {
      groups[name] = .some(Self.type(of: member, inside: type))
      parents[name] = try member["$extends"].map { try Self.reference(in: $0) ?? Self.pointer($0) }
    }
    if !isGroup || isInScene {
      let stated = Self.statedValue(of: member, isInScene: isInScene)
      let ownType = member["$type"]?.string ?? (stated == nil ? nil : member["type"]?.string)
      try add(stated ?? member, named: name, type: isGroup ? nil : ownType ?? type, at: member)
      names.append(name)
      // The parts of a transition.
      for (key, type) in [("duration", "duration"), ("delay", "duration"), ("timingFunction", "cubicBezier")] {
        guard let part = stated?.members.first(where: { $0.key.nameText == key })?.value else { continue }
        try add(part, named: "\(name).\(key)", type: type, at: part)
      }
    }
    guard byteCount <= Limits.tokenBytes else {
      throw member.error("the tokens' names and values are past the limit of 16 MB; split the file")
    }
    return isGroup ? name + "." : nil
  }

  private mutating func add(_ value: JSONValue, named name: String, type: String?, at place: JSONValue) throws {
    var token = Token(type: type, offset: place.offset)
    try Self.append(value, to: &token)
    byteCount += token.json.count
    guard tokens.updateValue(token, forKey: name) == nil else {
      throw place.error("two tokens are named \(name.quoted), since dots join the names of groups; rename one")
    }
    aliases[name] = value.tokenName
  }

  private static func append(_ value: JSONValue, to token: inout Token) throws {
    if let reference = try reference(in: value) { return token.gaps.append((token.json.count, reference)) }
    guard value.kind == .array || value.kind == .object else { return token.json.append(scalar: value) }
    token.json.append(UInt8(ascii: value.kind == .array ? "[" : "{"))
    // Our parser takes a trailing comma.
    for element in value.elements {
      try append(element, to: &token)
      token.json.append(UInt8(ascii: ","))
    }
    for (key, member) in value.members where !key.matches("comment") {
      token.json.append(scalar: key)
      token.json.append(UInt8(ascii: ":"))
      try append(member, to: &token)
      token.json.append(UInt8(ascii: ","))
    }
    token.json.append(UInt8(ascii: value.kind == .array ? "]" : "}"))
  }

  /// The JSON of a part of a value that has no references left.
  static func json(of value: JSONValue) throws -> [UInt8] {
    var token = Token(type: nil, offset: 0)
    try append(value, to: &token)
    return token.json
  }

  @inline(never) private static func reference(in value: JSONValue) throws -> Reference? {
    try value.tokenName.map { Reference(name: $0, offset: value.offset) } ?? value["$ref"].map(pointer)
  }

  private static func pointer(_ value: JSONValue) throws -> Reference {
    guard let text = value.string, text.hasPrefix("#/") else {
      throw value.mismatch("a pointer into the same tokens, such as \"#/color/blue/$value\"")
    }
    let steps = text.utf8.dropFirst(2).split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map(
      unescaped)
    let name = steps.prefix { $0 != "$value" }
    return Reference(
      name: name.joined(separator: "."), path: Array(steps.dropFirst(name.count + 1)), offset: value.offset)
  }

  /// One step of a pointer in a URL's fragment, where `%20` is a space, `~1` a slash and `~0` a tilde.
  private static func unescaped(_ step: Substring.UTF8View) -> String {
    var (bytes, rest) = ([UInt8](), Array(step).percentDecoded[...])
    while let byte = rest.popFirst() {
      if byte == UInt8(ascii: "~"), rest.first == UInt8(ascii: "0") || rest.first == UInt8(ascii: "1") {
        bytes.append(rest.removeFirst() == UInt8(ascii: "1") ? UInt8(ascii: "/") : byte)
      } else {
        bytes.append(byte)
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}

extension [UInt8] {
  @inline(never) fileprivate mutating func append(scalar value: JSONValue) {
    if let text = value.string { return append(jsonString: text) }
    self += value.kind == .number ? Array(value.bytes) : Array(value.summary.utf8)
  }
}
