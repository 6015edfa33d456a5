extension AnimationFile {
  /// How much of a Lottie or glTF file to read, beyond its keyframes.
  public struct Options: Hashable, Sendable {
    /// Whether what the file does not animate gets properties too, so that it can be read and overridden.
    public var includesStill: Bool
    /// Whether the keyframes under an expression are played.
    package var ignoresExpressions = false
    package var keepsDetails = false

    /// Creates options.
    public init(includesStill: Bool = false) { self.includesStill = includesStill }

    /// All that two files can be compared by.
    package static var everything: Options {
      var options = Options(includesStill: true)
      (options.ignoresExpressions, options.keepsDetails) = (true, true)
      return options
    }
  }
}
