/// An element of a picture. Values and text are kept as they are, and escaped only when written.
struct SVGElement: Equatable {
  struct Attribute: Equatable {
    let name: String
    let value: String
  }

  static let fontFamily = "-apple-system, Inter, Helvetica, Arial, sans-serif"

  let name: String
  var attributes: [Attribute]
  var children: [SVGElement]
  var text: String

  init(
    _ name: String, _ attributes: KeyValuePairs<String, String> = [:], text: String = "", children: [SVGElement] = []
  ) {
    self.name = name
    self.children = children
    self.text = text
    self.attributes = attributes.map { Attribute(name: $0.key, value: $0.value) }
  }

  mutating func add(_ attributes: KeyValuePairs<String, String>) {
    self.attributes += attributes.map { Attribute(name: $0.key, value: $0.value) }
  }

  /// The element as XML, which may also stand in an HTML page.
  var markup: String {
    var output = ""
    write(to: &output)
    return output
  }

  private func write(to output: inout String) {
    output += "<" + name
    for attribute in attributes { output += " \(attribute.name)=\"\(Self.escaping(attribute.value))\"" }
    guard !children.isEmpty || !text.isEmpty else {
      output += "/>\n"
      return
    }
    output += text.isEmpty ? ">\n" : ">" + Self.escaping(text)
    for child in children { child.write(to: &output) }
    output += "</\(name)>\n"
  }

  /// Text made safe for XML and HTML, in an element or in quotes. Characters that XML forbids become U+FFFD.
  static func escaping(_ text: String) -> String {
    var output = ""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "&": output += "&amp;"
      case "<": output += "&lt;"
      case ">": output += "&gt;"
      case "\"": output += "&quot;"
      case "'", "\t", "\n", "\r": output += "&#\(scalar.value);"
      case ..<" ", "\u{FFFE}", "\u{FFFF}": output += "\u{FFFD}"
      default: output.unicodeScalars.append(scalar)
      }
    }
    return output
  }
}
