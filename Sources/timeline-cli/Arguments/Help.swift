/// The help pages, written from the table of commands.
enum Help {
  private static let width = 80

  static var overview: String {
    let examples = Program.commands.compactMap(\.examples.first).prefix(4)
    return [
      "Exact per-frame values and events from an animation.",
      "Usage: \(Program.name) COMMAND [ARGUMENTS]",
      table("Commands", Program.commands.map { ($0.name, $0.summary) }),
      table("Options", [("-h, --help", "Show this help, or a command's"), ("    --version", "Show the version")]),
      list(Array(examples)),
      "Exit status: 0 done, 1 bad input or failed output, 2 bad usage.",
    ].joined(separator: "\n\n") + "\n"
  }

  static func page(for command: Command) -> String {
    let usage =
      [Program.name, command.name] + command.operands.map(\.name) + (command.options.isEmpty ? [] : ["[OPTIONS]"])
    let options = command.allOptions.map { option in
      ((option.short.map { "\($0), " } ?? "    ") + option.name + (option.value.map { " \($0)" } ?? ""), option.summary)
    }
    return [
      wrap(command.summary + ". " + command.details, indent: 0),
      "Usage: " + usage.joined(separator: " "),
      table("Arguments", command.operands.map { ($0.name, $0.summary) }),
      table("Options", options),
      list(Array(command.examples)),
    ].filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
  }

  private static func table(_ title: String, _ rows: [(term: String, meaning: String)]) -> String {
    guard let widest = rows.map(\.term.count).max() else { return "" }
    let lines = rows.map { term, meaning in
      "  " + term + String(repeating: " ", count: widest - term.count + 2) + wrap(meaning, indent: widest + 4)
    }
    return "\(title):\n" + lines.joined(separator: "\n")
  }

  private static func list(_ examples: [(key: String, value: String)]) -> String {
    guard !examples.isEmpty else { return "" }
    return "Examples:\n" + examples.map { "  # \($0.key)\n  \(Program.name) \($0.value)" }.joined(separator: "\n")
  }

  /// The first line is taken to start at `indent` already.
  private static func wrap(_ text: String, indent: Int) -> String {
    var lines: [String] = []
    for word in text.split(separator: " ") {
      if let last = lines.last, indent + last.count + 1 + word.count <= width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
  }
}
