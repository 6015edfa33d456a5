import Timeline

extension Option {
  static let tokens = Option(
    name: "--tokens", value: "FILE", summary: "Take \"{name}\" values from a W3C Design Tokens file; may be repeated",
    completion: .files)
}

extension Invocation {
  /// The files of `--tokens`, each over those before it. They are read once, however many scenes need them.
  func readTokens() throws -> DesignTokens? {
    if let tokens { return tokens }
    let paths = arguments.values(of: .tokens)
    guard !paths.contains("-") || !arguments.operands.contains("-") else {
      throw UsageError("only one of the scene and --tokens can be standard input")
    }
    tokens = try paths.reduce(nil) { (earlier: DesignTokens?, path) in
      let file = try read(path)
      let later = try DesignTokens(file.bytes, fileName: file.name)
      return earlier?.overridden(by: later) ?? later
    }
    return tokens
  }
}
