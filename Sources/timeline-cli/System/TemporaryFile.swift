/// The one unfinished output file, which is removed if a signal ends the run.
enum TemporaryFile {
  /// A C string that is never freed, since a signal handler may be reading it. Set before any worker starts.
  nonisolated(unsafe) private static var path: UnsafeMutablePointer<CChar>?

  /// Returns its descriptor, or -1 with `errno` set.
  static func create(in folder: String) -> Int32 {
    for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU] {
      let previous = signal(number) { number in
        TemporaryFile.remove()
        signal(number, SIG_DFL)
        raise(number)
      }
      // A signal that was ignored, as under nohup, stays so.
      if unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN as sig_t?, to: Int.self) {
        signal(number, SIG_IGN)
      }
    }
    // The name is filled in where the handler looks, so there is no moment at which it would miss the file.
    guard let template = strdup((folder + ".timeline-XXXXXX").systemName) else { return -1 }
    path = template
    let descriptor = mkstemp(template)
    if descriptor < 0 { path = nil }
    return descriptor
  }

  static func move(to target: String) -> Bool {
    guard let source = path, rename(source, target.systemName) == 0 else { return false }
    path = nil
    return true
  }

  static func remove() {
    if let path { unlink(path) }
    path = nil
  }
}
