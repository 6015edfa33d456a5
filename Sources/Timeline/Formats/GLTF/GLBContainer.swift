/// The two chunks of a binary glTF file.
struct GLBContainer {
  let json: [UInt8]
  let binary: ArraySlice<UInt8>?

  /// Nil if the bytes are some other kind of file.
  init?(_ bytes: [UInt8], fileName: String) throws {
    guard bytes.starts(with: "glTF".utf8) else { return nil }
    func refusal(_ message: String) -> TimelineError {
      TimelineError(message, at: TextLocation(file: fileName, line: 1, column: 1))
    }
    func truncation(needing size: Int, of available: Int) -> TimelineError {
      refusal("this .glb file is truncated: it needs \(size) bytes but has \(available); copy or export it again")
    }
    func word(at offset: Int) -> Int {
      Int(clamping: bytes.littleEndian(UInt32.self, at: offset))
    }
    guard bytes.count <= Limits.inputBytes else {
      throw refusal("the input is larger than the limit of 256 MB; split it into smaller files")
    }
    guard bytes.count >= 20 else { throw truncation(needing: 20, of: bytes.count) }
    guard word(at: 4) == 2 else {
      throw refusal("this .glb file is version \(word(at: 4)), but only version 2 can be read; export it as glTF 2.0")
    }
    let length = word(at: 8)
    guard length <= bytes.count else { throw truncation(needing: length, of: bytes.count) }

    var (position, text, binary): (Int, ArraySlice<UInt8>?, ArraySlice<UInt8>?) = (12, nil, nil)
    while position + 8 <= length {
      let (start, size) = (position + 8, word(at: position))
      guard size <= length - start else { throw truncation(needing: start &+ size, of: length) }
      let type = bytes[position + 4..<start]
      if position == 12, type.elementsEqual("JSON".utf8) { text = bytes[start..<start + size] }
      if binary == nil, type.elementsEqual("BIN\0".utf8) { binary = bytes[start..<start + size] }
      position = start + size
    }
    guard var text else { throw refusal("this .glb file does not begin with a JSON chunk; export it again") }
    // The padding should be spaces, but some exporters use zeros.
    while text.last == 0 { text.removeLast() }
    json = Array(text)
    self.binary = binary
  }
}
