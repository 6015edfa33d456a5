import Timeline

extension RecordedTable {
  /// The keys of the first row, which every row must have.
  private struct Keys {
    var names: [[UInt8]] = []
    var roles: [Role] = []
  }

  /// Reads an array of rows.
  init(array source: SourceText, options: Options) throws {
    self.init(options: options)
    var keys = Keys()
    try source.withJSON { root in
      for row in root.elements { try append(row, &keys) }
    }
  }

  /// Reads a row on each line. Nil if the first line is not a row, as a scene's is not.
  init?(lines source: SourceText, options: Options) throws {
    self.init(options: options)
    var (keys, rest) = (Keys(), source.bytes[...])
    while let start = rest.firstIndex(where: { $0 > 32 }) {
      let line = rest[start...].prefix { $0 != 10 && $0 != 13 }
      rest = rest[line.endIndex...]
      // Rows are flat, so this spares a large scene on one line from being parsed twice.
      if times.isEmpty, !Self.hasTimeKey(line.prefix(4096)), !Self.hasTimeKey(line.suffix(4096)) { return nil }
      var isRow = !times.isEmpty
      do {
        try SourceText(Array(line), fileName: source.fileName).withJSON { row in
          isRow =
            isRow
            || (row["time"] != nil && row.members.allSatisfy { $0.value.kind != .object && $0.value.kind != .array })
          if isRow { try append(row, &keys) }
        }
      } catch let error as TimelineError where isRow {
        let place = source.location(at: start)
        let column = place.column + (error.location?.column ?? 1) - 1
        throw TimelineError(error.message, at: TextLocation(file: place.file, line: place.line, column: column))
      } catch {
        return nil
      }
      guard isRow else { return nil }
    }
  }

  private static func hasTimeKey(_ text: ArraySlice<UInt8>) -> Bool {
    text.indices.contains { text[$0] == UInt8(ascii: "\"") && text[$0...].starts(with: "\"time\"".utf8) }
  }

  private mutating func append(_ row: JSONValue, _ keys: inout Keys) throws {
    var members = Array(try row.asObject())
    if keys.roles.isEmpty {
      keys.names = members.map { Array($0.key.bytes) }
      keys.roles = try setColumns(members.map { $0.key.string ?? "" }) { row.error($1) }
    }
    if !members.elementsEqual(keys.names, by: { $0.key.bytes.elementsEqual($1) }) {
      let byName = Dictionary(members.map { (Array($0.key.bytes), $0) }) { first, _ in first }
      members = try keys.names.map { name in
        guard let member = byName[name] else {
          throw row.error(
            "this row has no \(String(decoding: name, as: UTF8.self).quoted); give it the keys of the first row")
        }
        return member
      }
      guard byName.count == members.count else {
        throw row.error("this row has more keys than the first; give all rows the same")
      }
    }
    for (member, role) in zip(members, keys.roles) {
      guard let number = PrintedNumber(plain: member.value.bytes) else {
        try appendGap(as: role, hasDigits: member.value.bytes.contains(where: \.isDigit)) {
          member.value.mismatch("a number")
        }
        continue
      }
      if let problem = append(number, as: role) { throw member.value.error(problem) }
    }
  }
}
