import ComponentScenes
import Timeline

extension Command {
  static let list = Command(
    name: "list",
    summary: "List the built-in scenes, with their parameters, defaults and inputs",
    details: "Give a name as the SCENE of any command to play its demonstration, or as \"component\" in a file.",
    options: [.output],
    examples: ["See what is built in": "list"]
  ) { invocation in
    let sections = try ComponentKind.all.map { kind in
      "\(kind.name): \(kind.summary)\n" + table("Parameters", try kind.parameters) + table("Inputs", kind.inputs)
    }
    let hint = "Try: \(Program.name) sample slider-snap --set segments=S,M,L --set width=200\n"
    try invocation.withOutput { try $0.write((sections + [hint]).joined(separator: "\n")) }
  }

  /// A long value pushes its summary to the next line.
  private static func table(_ title: String, _ entries: [ComponentKind.Entry]) -> String {
    let column = 30
    let rows = entries.map { entry in
      let head = "    \(entry.name): \(entry.value)"
      let fits = head.count + 2 <= column
      return head + (fits ? "" : "\n") + String(repeating: " ", count: column - (fits ? head.count : 0)) + entry.summary
        + "\n"
    }
    return "  \(title):\n" + rows.joined()
  }
}
