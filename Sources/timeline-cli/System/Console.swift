#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// Standard error: messages, and a line of progress once a run has taken a second.
final class Console: Sendable {
  private struct Status {
    var text = ""
    var shown = ""
  }

  private let status = Monitor(Status())
  private let showsProgress: Bool

  /// - Parameter showsProgress: Whether to, if standard error is a terminal.
  init(showsProgress: Bool) {
    self.showsProgress = showsProgress && isatty(STDERR_FILENO) == 1
    guard self.showsProgress else { return }
    Threads.start { [status] in
      sleep(1)
      while true {
        status.update { Self.show($0.text, in: &$0) }
        usleep(100_000)
      }
    }
  }

  /// Writes one line.
  func say(_ message: String) {
    status.update {
      Self.show("", in: &$0)
      try? OutputFile.messages.write(message + "\n")
    }
  }

  /// Sets what the progress line says; an empty text removes it at once. Any thread may call it.
  func setProgress(_ text: @autoclosure () -> String) {
    guard showsProgress else { return }
    status.update {
      $0.text = text()
      if $0.text.isEmpty { Self.show("", in: &$0) }
    }
  }

  private static func show(_ text: String, in status: inout Status) {
    guard text != status.shown else { return }
    let padding = String(repeating: " ", count: max(0, status.shown.count - text.count))
    try? OutputFile.messages.write("\r" + text + padding + (text.isEmpty ? "\r" : ""))
    status.shown = text
  }
}
