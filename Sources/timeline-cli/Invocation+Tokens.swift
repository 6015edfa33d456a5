import Timeline

extension Option {
  static let tokens = Option(
    name: "--tokens", value: "FILE", summary: "Take \"{name}\" values from a W3C Design Tokens file; may be repeated",
    completion: .files)
}

extension Invocation {
  /// The files of `--tokens`, each over those before it.
  func readTokens() throws -> DesignTokens? {
    let paths = arguments.values(of: .tokens)
    guard !paths.contains("-") || !arguments.operands.contains("-") else {
      throw UsageError("only one of the scene and --tokens can be standard input")
    }
    return try paths.reduce(nil) { (earlier: DesignTokens?, path) in
      let file = try read(path)
      // A second scene needs them too, and a pipe cannot be read twice.
      putBack(file, at: path)
      let tokens = try DesignTokens(file.bytes, fileName: file.name)
      return earlier?.overridden(by: tokens) ?? tokens
    }
  }
}
