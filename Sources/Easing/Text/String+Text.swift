extension Substring {
  var trimmed: Substring {
    var rest = drop(while: \.isWhitespace)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return rest
  }
}

extension String {
  package var trimmingSpaces: String { String(self[...].trimmed) }
}

extension StringProtocol {
  /// The text as a message shows it: in quotes, on one line, and cut short if it is long.
  package var quoted: String {
    let scalars = unicodeScalars.prefix(200).map { $0.value < 0x20 ? $0.escaped(asASCII: true) : String($0) }
    return "\"" + scalars.joined() + (unicodeScalars.dropFirst(200).isEmpty ? "\"" : "...\"")
  }
}
