import Timeline

extension Invocation {
  /// Nil if the argument is not a table, and so is for `loadScene`.
  func table(at path: String, allowsGaps: Bool = false) throws -> RecordedTable? {
    guard path == "-" || InputFile.exists(at: path) else { return nil }
    let file = try read(path)
    let table = try table(in: file, allowsGaps: allowsGaps)
    if table == nil { putBack(file, at: path) }
    return table
  }

  func table(in file: InputFile, allowsGaps: Bool) throws -> RecordedTable? {
    let rate = try arguments.value(of: .fps, FrameRate.init(parsing:))
    return try RecordedTable.read(file.bytes, fileName: file.name, options: .init(allowsGaps: allowsGaps, rate: rate))
  }
}
