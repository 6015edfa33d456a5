extension String {
  package var trimmingSpaces: String {
    var rest = drop(while: \.isWhitespace)
    while rest.last?.isWhitespace == true { rest = rest.dropLast() }
    return String(rest)
  }

  /// The text as a message shows it: in quotes, on one line, and cut short if it is long.
  package var quoted: String {
    let scalars = unicodeScalars.prefix(200).map { $0.value < 0x20 ? $0.escaped(asASCII: true) : String($0) }
    return "\"" + scalars.joined() + (unicodeScalars.dropFirst(200).isEmpty ? "\"" : "...\"")
  }
}

extension Double {
  /// Reads plain decimal notation only; `Double.init` would also take `nan`, `inf` and hexadecimal.
  package init?(decimal text: String) {
    guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains) else { return nil }
    self.init(text)
  }

  /// The shortest text that reads back as this number, without a trailing `.0`.
  package var plainText: String {
    let text = description
    return text.hasSuffix(".0") ? String(text.dropLast(2)) : text
  }
}
