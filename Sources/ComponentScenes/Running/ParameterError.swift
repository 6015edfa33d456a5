/// Why a component refused a parameter, or a part of an input.
public struct ParameterError: Error, Hashable, Sendable, CustomStringConvertible {
  /// The name of the parameter at fault.
  public let parameter: String
  /// What is wrong with it, and what to do.
  public let message: String

  /// Creates an error whose message is the parameter's name and then `problem`, as in "is 0; use 1 or more".
  public init(_ parameter: String, _ problem: String) {
    self.parameter = parameter
    message = "\"\(parameter)\" \(problem)"
  }

  /// The message.
  public var description: String { message }
}
