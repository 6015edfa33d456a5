import Timeline

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Keys in, lines out, and a clock: all that the renderer needs from its platform.
struct Terminal {
  private var saved = termios()

  init() {
    guard tcgetattr(STDIN_FILENO, &saved) == 0 else { return }
    var raw = saved
    raw.c_lflag &= ~tcflag_t(ICANON | ECHO | ISIG)
    tcsetattr(STDIN_FILENO, TCSANOW, &raw)
  }

  mutating func restore() { tcsetattr(STDIN_FILENO, TCSANOW, &saved) }

  var now: AnimationTime {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return .seconds(Double(time.tv_sec) + Double(time.tv_nsec) / 1e9)
  }

  /// The next key, or `nil` if none comes in time. With no timeout it sleeps until one does.
  func key(within timeout: AnimationTime?) -> Character? {
    var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    guard poll(&input, 1, timeout.map { Int32($0.seconds * 1000) } ?? -1) > 0 else { return nil }
    var byte: UInt8 = 0
    let isOver = read(STDIN_FILENO, &byte, 1) != 1 || byte == 3
    return isOver ? "q" : Character(Unicode.Scalar(byte))
  }

  /// Draws lines over the last ones drawn.
  func draw(_ lines: [String], isFirst: Bool) {
    let text = (isFirst ? "" : "\u{1b}[\(lines.count)A") + lines.map { "\u{1b}[2K\($0)\n" }.joined()
    _ = write(STDOUT_FILENO, text, text.utf8.count)
  }
}
