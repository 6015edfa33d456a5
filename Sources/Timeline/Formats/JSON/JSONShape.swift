/// The keys that one kind of object may have. A reader looks keys up in it, and the JSON Schema is written from it.
package final class JSONShape<Key: RawRepresentable<String> & Equatable & Sendable>: Sendable {
  package struct Field: Sendable {
    package let key: Key
    /// The name of the value's definition in the schema.
    package let type: String
    package let summary: String

    /// A key has at most 15 bytes.
    package init(_ key: Key, _ type: String, _ summary: String) {
      self.key = key
      self.type = type
      self.summary = summary
    }
  }

  /// What messages call such an object, with its article.
  package let name: String
  package let fields: [Field]
  private let required: [Key]
  private let signatures: [(signature: SIMD2<UInt64>, key: Key)]
  private let advice: @Sendable (String) -> String?

  /// - Parameters:
  ///   - name: What messages call such an object, with its article.
  ///   - required: The keys that the schema demands, and that `missing` is used for.
  ///   - fields: Every key but `comment` and `$schema`, the most common first.
  ///   - advice: What to say of a key that does not belong here, if there is better than the nearest spelling.
  package init(
    _ name: String, requiring required: [Key] = [], _ fields: [Field],
    advice: @escaping @Sendable (String) -> String? = { _ in nil }
  ) {
    self.name = name
    self.required = required
    self.fields = fields
    self.advice = advice
    signatures = fields.map { field in
      var text = field.key.rawValue
      return (text.withUTF8 { Self.signature(Bytes(reading: $0)) }, field.key)
    }
  }

  /// The key, or nil if it is not one of this shape's.
  @inline(__always) package func find(_ key: JSONValue) -> Key? {
    let signature = Self.signature(key.bytes)
    for entry in signatures where entry.signature.x == signature.x && entry.signature.y == signature.y {
      return entry.key
    }
    return nil
  }

  /// Calls `body` for each member but `comment` and `$schema`, and throws at a key that does not belong.
  @inline(__always) package func forEach(in object: JSONValue, _ body: (Key, JSONValue) throws -> Void) throws {
    guard object.kind == .object else { throw object.mismatch("\(name) in { }") }
    for (key, value) in object.members {
      if let known = find(key) {
        try body(known, value)
      } else if !key.matches("comment"), !key.matches("$schema") {
        throw unknown(key)
      }
    }
  }

  /// The error for a key that `object` lacks.
  @inline(never) package func missing(_ key: Key, in object: JSONValue) -> TimelineError {
    let summary = fields.first { $0.key == key }?.summary ?? ""
    return object.error(
      "\(name) needs \"\(key.rawValue)\"; add it (\(summary.prefix(1).lowercased())\(summary.dropFirst()))")
  }

  @inline(never) package func unknown(_ key: JSONValue) -> TimelineError {
    let (written, known) = (key.string ?? "", fields.map(\.key.rawValue))
    let remedy =
      advice(written) ?? Spelling.nearest(to: written, among: known + ["comment"]).map { "did you mean \"\($0)\"?" }
      ?? "remove it, or use one of \(known.joined(separator: ", "))"
    return key.error("unknown key \(written.quoted) in \(name); \(remedy)")
  }

  /// The shape in JSON Schema, draft 7.
  package var schema: JSONTree {
    let known = fields.map { field -> JSONTree.Member in
      (field.key.rawValue, ["description": .string(field.summary), "allOf": [.reference(field.type)]])
    }
    return [
      "type": "object", "required": .array(required.map { .string($0.rawValue) }), "additionalProperties": false,
      "properties": .object(known + [("comment", true), ("$schema", true)]),
    ]
  }

  /// The bytes and their count in two words, which compare faster than a string hashes.
  @inline(__always) private static func signature(_ bytes: Bytes) -> SIMD2<UInt64> {
    guard bytes.count < 16 else { return .zero }
    var (high, low) = (UInt64(0), UInt64(truncatingIfNeeded: bytes.count))
    for byte in bytes {
      high = high << 8 | low >> 56
      low = low << 8 | UInt64(byte)
    }
    return SIMD2(low, high)
  }
}

extension JSONTree {
  /// A JSON Schema reference to a definition.
  package static func reference(_ name: String) -> JSONTree { ["$ref": .string("#/definitions/\(name)")] }
}
