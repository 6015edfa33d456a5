import Timeline

extension Invocation {
  /// Nil if the argument is not a table, and so is for `loadScene`.
  func table(at path: String, allowsGaps: Bool = false) throws -> RecordedTable? {
    guard path == "-" || InputFile.exists(at: path) else { return nil }
    let file = try read(path)
    let table = try RecordedTable.read(file.bytes, fileName: file.name, allowsGaps: allowsGaps)
    if table == nil { putBack(file, at: path) }
    return table
  }
}
