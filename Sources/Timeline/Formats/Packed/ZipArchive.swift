/// The files of a ZIP archive, stored or deflated, each unpacked only when it is asked for.
struct ZipArchive {
  struct Entry {
    /// With forward slashes.
    let path: String
    fileprivate let flags: Int64
    fileprivate let method: Int64
    fileprivate let checksum: Int64
    /// Unpacked, packed, and the offset of its local header: the order in which ZIP64 extends them.
    fileprivate var numbers: [Int64]
  }

  /// As the central directory lists them.
  private(set) var entries: [Entry] = []
  private let bytes: [UInt8]
  private let fileName: String
  /// What all that is read may still unpack to.
  private var room = Limits.inputBytes

  static func recognizes(_ bytes: [UInt8]) -> Bool {
    bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0x50, 0x4B, 5, 6])
  }

  init(_ bytes: [UInt8], fileName: String) throws {
    self.bytes = bytes
    self.fileName = fileName
    do throws(PackingFault) {
      guard bytes.count <= Limits.inputBytes else { throw .tooLarge }
      var (position, count) = try directory()
      for _ in 0..<count { entries.append(try entry(at: &position)) }
    } catch {
      throw error.error(in: fileName, about: "this ZIP archive")
    }
  }

  mutating func contents(of entry: Entry) throws -> [UInt8] {
    let subject = "\(entry.path.quoted) in this ZIP archive"
    func refusal(_ message: String) -> TimelineError {
      TimelineError("\(subject) \(message)", at: TextLocation(file: fileName, line: 1, column: 1))
    }
    guard entry.flags & 1 == 0 else { throw refusal("is encrypted; save it without a password") }
    guard entry.method == 0 || entry.method == 8 else {
      throw refusal("is compressed by method \(entry.method); pack it again with deflate")
    }
    do {
      let contents = try unpack(entry)
      room -= contents.count
      return contents
    } catch {
      throw error.error(in: fileName, about: subject)
    }
  }

  private func unpack(_ entry: Entry) throws(PackingFault) -> [UInt8] {
    let (size, packedSize, offset) = (entry.numbers[0], entry.numbers[1], entry.numbers[2])
    guard size <= room else { throw .tooLarge }
    guard offset <= bytes.count, hasSignature(3, 4, at: Int(offset)) else {
      throw .damaged("it is not where the directory says")
    }
    let header = Int(offset)
    let start =
      header + 30 + (try bytes.extent(at: header + 26, size: 2)) + (try bytes.extent(at: header + 28, size: 2))
    guard packedSize <= bytes.count - start else { throw .truncated }
    let packed = bytes[start..<start + Int(packedSize)]
    let wrongSize = PackingFault.damaged("it does not unpack to the size that it states")
    var inflater = Inflater(packed, limit: Int(size))
    do { if entry.method == 8 { _ = try inflater.run() } } catch {
      if case .tooLarge = error { throw wrongSize } else { throw error }
    }
    let contents = entry.method == 8 ? inflater.output : Array(packed)
    guard contents.count == size else { throw wrongSize }
    guard contents[...].checksum == entry.checksum else { throw .damaged("its checksum is wrong") }
    return contents
  }

  /// Where the central directory begins, and how many entries it has.
  private func directory() throws(PackingFault) -> (position: Int, count: Int) {
    // The end record may be followed by a comment of up to 65,535 bytes.
    guard let end = bytes.indices.dropLast(21).suffix(1 << 16).last(where: { hasSignature(5, 6, at: $0) }) else {
      throw .truncated
    }
    guard hasSignature(6, 7, at: end - 20) else {
      return (try bytes.extent(at: end + 16, size: 4), try bytes.extent(at: end + 10, size: 2))
    }
    let large = try bytes.extent(at: end - 12, size: 8)
    guard hasSignature(6, 6, at: large) else { throw .damaged("its ZIP64 directory is missing") }
    return (try bytes.extent(at: large + 48, size: 8), try bytes.extent(at: large + 32, size: 8))
  }

  private func entry(at position: inout Int) throws(PackingFault) -> Entry {
    let start = position
    guard hasSignature(1, 2, at: start) else { throw .damaged("its directory is not where it says") }
    let extras = start + 46 + (try bytes.extent(at: start + 28, size: 2))
    let comment = extras + (try bytes.extent(at: start + 30, size: 2))
    position = comment + (try bytes.extent(at: start + 32, size: 2))
    guard position <= bytes.count else { throw .truncated }
    // Some tools on Windows write backslashes.
    let path = bytes[start + 46..<extras].map { $0 == UInt8(ascii: "\\") ? UInt8(ascii: "/") : $0 }
    var entry = Entry(
      path: String(decoding: path, as: UTF8.self), flags: try bytes.number(at: start + 8, size: 2),
      method: try bytes.number(at: start + 10, size: 2), checksum: try bytes.number(at: start + 16, size: 4),
      numbers: [
        try bytes.number(at: start + 24, size: 4), try bytes.number(at: start + 20, size: 4),
        try bytes.number(at: start + 42, size: 4),
      ])
    var field = extras
    while field + 4 <= comment, try bytes.number(at: field, size: 2) != 1 {
      field += 4 + Int(try bytes.number(at: field + 2, size: 2))
    }
    guard field + 4 <= comment else { return entry }
    // The ZIP64 field has those of the numbers that did not fit.
    for (place, index) in entry.numbers.indices.filter({ entry.numbers[$0] == 0xFFFF_FFFF }).enumerated() {
      entry.numbers[index] = try bytes.number(at: field + 4 + 8 * place, size: 8)
    }
    return entry
  }

  private func hasSignature(_ first: UInt8, _ second: UInt8, at index: Int) -> Bool {
    index >= 0 && bytes.dropFirst(index).starts(with: [0x50, 0x4B, first, second])
  }
}
