import Timeline

/// The reader has gone, as when piping to `head`. The run ends quietly.
struct ClosedPipe: Error {}

/// Where a command's data goes. Writes are not buffered, so hand it large pieces.
struct OutputFile: Sendable {
  private let descriptor: Int32
  private let action: String

  static var standard: OutputFile { OutputFile(descriptor: STDOUT_FILENO, action: "write to standard output") }
  static var messages: OutputFile { OutputFile(descriptor: STDERR_FILENO, action: "write to standard error") }

  func write(_ bytes: UnsafeRawBufferPointer) throws {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = systemWrite(descriptor, UnsafeRawBufferPointer(rebasing: rest))
      if count >= 0 {
        rest = rest.dropFirst(count)
      } else if !shouldRetry(descriptor, when: POLLOUT) {
        let code = errno
        throw code == EPIPE ? ClosedPipe() : TimelineError(cannot: action, code: code)
      }
    }
  }

  func write(_ text: String) throws {
    var text = text
    try text.withUTF8 { try write(UnsafeRawBufferPointer($0)) }
  }

  /// Runs `body` with the output at `path` (standard output for nil or `-`), which must not be one of `inputs`.
  ///
  /// A regular file is written beside its place and renamed over it once whole. Anything else is written directly.
  static func with(path: String?, sparing inputs: [FileIdentity], _ body: (OutputFile) throws -> Void) throws {
    let path = path == "-" ? nil : path
    guard path?.isEmpty != true else {
      throw UsageError("the output's name is empty; give a file, or - for standard output")
    }
    let action = "write \(path?.quoted ?? "")"
    let existing = if let path { stat(path: path) } else { stat(descriptor: STDOUT_FILENO) }
    guard existing != nil || path == nil || errno == ENOENT else { throw TimelineError(cannot: action) }
    if let existing, inputs.contains(FileIdentity(existing)) {
      throw UsageError(
        "\(path?.quoted ?? "standard output") is also the input, and would be overwritten; write to another file")
    }
    guard let path else { return try body(.standard) }
    guard existing?.isRegularFile != false, let target = followLinks(from: path) else {
      let descriptor = open(path.systemName, O_WRONLY | O_APPEND)
      guard descriptor >= 0 else { throw TimelineError(cannot: action) }
      defer { close(descriptor) }
      return try body(OutputFile(descriptor: descriptor, action: action))
    }
    guard existing == nil || access(target.systemName, W_OK) == 0 else { throw TimelineError(cannot: action) }
    guard target.utf8.last != UInt8(ascii: "/") else { throw TimelineError(cannot: action, code: EISDIR) }

    let descriptor = TemporaryFile.create(in: folder(of: target))
    guard descriptor >= 0 else { throw TimelineError(cannot: action) }
    defer { TemporaryFile.remove() }
    let mask = umask(0)
    umask(mask)
    // Neither is worth failing for: some file systems have no owners or modes.
    if let existing { _ = fchown(descriptor, existing.st_uid, existing.st_gid) }
    _ = fchmod(descriptor, existing.map { $0.st_mode & 0o777 } ?? 0o666 & ~mask)
    do {
      try body(OutputFile(descriptor: descriptor, action: action))
      // Or a power cut could leave the new name on an empty file. Some file systems cannot sync.
      guard fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP else { throw TimelineError(cannot: action) }
    } catch {
      close(descriptor)
      throw error
    }
    guard close(descriptor) == 0, TemporaryFile.move(to: target) else { throw TimelineError(cannot: action) }
  }

  /// The path that links lead to, which need not exist. Nil if it names an open descriptor, as `/dev/stdout` does.
  private static func followLinks(from start: String) -> String? {
    var path = start
    var buffer = [CChar](repeating: 0, count: Int(PATH_MAX))
    // `stat` has refused loops already; the bound is for one made since.
    for _ in 0..<64 {
      if path.hasPrefix("/dev/fd/") || path.hasPrefix("/proc/self/fd/") { return nil }
      let count = readlink(path.systemName, &buffer, buffer.count - 1)
      guard count > 0 else { break }
      buffer[count] = 0
      let link = String(systemName: buffer)
      path = link.utf8.first == UInt8(ascii: "/") ? link : folder(of: path) + link
    }
    return path
  }

  /// With its closing slash; empty for a bare name.
  static func folder(of path: String) -> String {
    path.utf8.lastIndex(of: UInt8(ascii: "/")).map { String(decoding: path.utf8[...$0], as: UTF8.self) } ?? ""
  }
}

private func systemWrite(_ descriptor: Int32, _ bytes: UnsafeRawBufferPointer) -> Int {
  write(descriptor, bytes.baseAddress, bytes.count)
}
