/// The format of RFC 1952, which a `.tgs` sticker is in.
enum Gzip {
  static func recognizes(_ bytes: some Collection<UInt8>) -> Bool { bytes.starts(with: [0x1F, 0x8B]) }

  /// The contents of every member, one after another. Like `gunzip`, it ignores whatever follows the last.
  static func unpack(_ bytes: [UInt8], fileName: String) throws -> [UInt8] {
    var (output, position) = ([UInt8](), 0)
    do throws(PackingFault) {
      guard bytes.count <= Limits.inputBytes else { throw .tooLarge }
      while recognizes(bytes[position...]) {
        let first = output.count
        var inflater = Inflater(
          bytes[try endOfHeader(at: position, in: bytes)...], after: output, limit: Limits.inputBytes)
        output = []
        position = try inflater.run()
        output = inflater.output
        let (checksum, size) = (try bytes.number(at: position, size: 4), try bytes.number(at: position + 4, size: 4))
        guard size == output.count - first else { throw .damaged("it does not unpack to the size that it states") }
        guard checksum == output[first...].checksum else { throw .damaged("its checksum is wrong") }
        position += 8
      }
    } catch {
      throw error.error(in: fileName, about: "this gzip file")
    }
    guard !recognizes(output), !ZipArchive.recognizes(output) else {
      throw TimelineError(
        "this gzip file holds another packed file; unpack it once with gunzip",
        at: TextLocation(file: fileName, line: 1, column: 1))
    }
    return output
  }

  private static func endOfHeader(at start: Int, in bytes: [UInt8]) throws(PackingFault) -> Int {
    guard try bytes.number(at: start + 2, size: 1) == 8 else { throw .damaged("its compression method is not deflate") }
    let flags = try bytes.number(at: start + 3, size: 1)
    let (hasChecksum, hasExtra, textCount) = (flags & 2 != 0, flags & 4 != 0, (flags & 24).nonzeroBitCount)
    var position = start + 10
    if hasExtra { position += 2 + (try bytes.extent(at: position, size: 2)) }
    // A name and a comment each end in a zero.
    for _ in 0..<textCount {
      guard let end = bytes.dropFirst(position).firstIndex(of: 0) else { throw .truncated }
      position = end + 1
    }
    if hasChecksum { position += 2 }
    guard position <= bytes.count else { throw .truncated }
    return position
  }
}
