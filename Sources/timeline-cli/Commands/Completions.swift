import Timeline

extension Command {
  static let completions = Command(
    name: "completions",
    summary: "Print a completion script for a shell",
    operands: [
      Operand(name: "SHELL", summary: "bash, zsh or fish", completion: .words(Shell.allCases.map(\.rawValue)))
    ],
    options: [.output],
    examples: [
      "bash: save it, then source it from ~/.bashrc": "completions bash -o timeline-cli.bash",
      "zsh: save it in a folder of $fpath": "completions zsh -o _timeline-cli",
      "fish: save it in ~/.config/fish/completions": "completions fish -o timeline-cli.fish",
    ]
  ) { invocation in
    let name = invocation.arguments.operands[0]
    guard let shell = Shell(rawValue: name.lowercased()) else {
      throw UsageError(
        "there is no script for \(name.quoted)\(suggestion(for: name, among: Shell.allCases.map(\.rawValue)))")
    }
    try invocation.withOutput { try $0.write(shell.completionScript) }
  }
}
