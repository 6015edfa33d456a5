// A file's name is any bytes. One that is not UTF-8 is carried in a string with a private character for each byte
// above 127, and turned back for the system.

extension String {
  private static var byteCharacters: ClosedRange<UInt32> { 0x10_FE80...0x10_FEFF }

  init(systemName name: UnsafePointer<CChar>) {
    let bytes = UnsafeRawBufferPointer(start: name, count: strlen(name))
    let scalars = bytes.lazy.compactMap {
      Unicode.Scalar($0 < 128 ? UInt32($0) : Self.byteCharacters.lowerBound + UInt32($0 - 128))
    }
    self = String(validatingCString: name) ?? String(String.UnicodeScalarView(scalars))
  }

  /// The bytes for a system call, with their closing zero.
  var systemName: [CChar] {
    unicodeScalars.flatMap {
      Self.byteCharacters.contains($0.value) ? [UInt8(truncatingIfNeeded: $0.value)] : Array($0.utf8)
    }.map(CChar.init(truncatingIfNeeded:)) + [0]
  }
}

/// What a folder holds; nothing if it cannot be read.
func names(inFolder path: String) -> [String] {
  guard let folder = opendir(path.systemName) else { return [] }
  defer { closedir(folder) }
  return Array(
    AnyIterator {
      readdir(folder)?.pointer(to: \.d_name).map {
        String(systemName: UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self))
      }
    })
}
