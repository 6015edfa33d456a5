import Timeline

/// What makes two paths the same file, whatever links lead to it.
struct FileIdentity: Equatable {
  private let device: dev_t
  private let inode: ino_t

  init(_ status: stat) {
    device = status.st_dev
    inode = status.st_ino
  }
}

extension stat {
  var isRegularFile: Bool { st_mode & S_IFMT == S_IFREG }

  /// Follows links. Nil, with `errno` set, if there is no such file.
  init?(path: String) {
    self.init()
    guard fstatat(AT_FDCWD, path.systemName, &self, 0) == 0 else { return nil }
  }

  init?(descriptor: Int32) {
    self.init()
    guard fstat(descriptor, &self) == 0 else { return nil }
  }
}

extension TimelineError {
  /// A failed system call, such as `cannot read "a.json": Permission denied; check ...`.
  init(cannot action: String, code: Int32 = errno) {
    let remedy =
      switch code {
      case ENOENT, ENOTDIR: "; check the path"
      case EACCES, EPERM, EROFS: "; check the permissions of the file and its folder"
      case EISDIR: "; name a file instead"
      case ENOSPC, EDQUOT, EFBIG: "; make room, or ask for less"
      default: ""
      }
    self.init("cannot \(action): \(String(cString: strerror(code)))\(remedy)")
  }
}

/// The whole of a file, or of standard input.
struct InputFile {
  /// What messages call it.
  let name: String
  let bytes: [UInt8]
  /// Of a regular file only.
  let identity: FileIdentity?

  static func exists(at path: String) -> Bool { stat(path: path) != nil }

  /// `-` is standard input.
  init(path: String) throws {
    name = path == "-" ? "<stdin>" : path
    let action = "read \(path == "-" ? "standard input" : path.quoted)"
    let descriptor = path == "-" ? STDIN_FILENO : open(path.systemName, O_RDONLY)
    guard descriptor >= 0, let status = stat(descriptor: descriptor) else { throw TimelineError(cannot: action) }
    defer { if path != "-" { close(descriptor) } }
    identity = status.isRegularFile ? FileIdentity(status) : nil

    let tooLarge = TimelineError(
      "the input is larger than the limit of 256 MB; split it into smaller files",
      at: TextLocation(file: name, line: 1, column: 1))
    let expected = status.isRegularFile ? Int(clamping: status.st_size) : 0
    guard expected <= Limits.inputBytes else { throw tooLarge }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(expected)
    let block = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 16, alignment: 16)
    defer { block.deallocate() }
    while true {
      let count = read(descriptor, block.baseAddress, block.count)
      if count == 0 { break }
      if count < 0 {
        guard shouldRetry(descriptor, when: POLLIN) else { throw TimelineError(cannot: action) }
        continue
      }
      guard bytes.count + count <= Limits.inputBytes else { throw tooLarge }
      bytes.append(
        contentsOf: UnsafeBufferPointer(start: block.baseAddress?.assumingMemoryBound(to: UInt8.self), count: count))
    }
    self.bytes = bytes
  }
}

/// Whether a read or write failed only for now. A parent process may have left the descriptor non-blocking.
func shouldRetry(_ descriptor: Int32, when event: Int32) -> Bool {
  guard errno == EAGAIN else { return errno == EINTR }
  var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
  return poll(&request, 1, -1) >= 0 || errno == EINTR
}
