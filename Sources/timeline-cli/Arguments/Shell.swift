import ComponentScenes

/// A shell, and its completion script, written from the table of commands.
enum Shell: String, CaseIterable {
  case bash, zsh, fish

  var completionScript: String {
    switch self {
    case .bash: Self.bashScript
    case .zsh: Self.zshScript
    case .fish: Self.fishScript
    }
  }

  private static var sceneNames: String { ComponentKind.all.map(\.name).joined(separator: " ") }

  private static var bashScript: String {
    func offer(_ completion: Completion) -> String {
      switch completion {
      case .nothing: "words=''"
      case .files: "files=1"
      case .scenes: "files=1 words=\(quote(sceneNames))"
      case .words(let words): "words=\(quote(words.joined(separator: " ")))"
      }
    }
    let cases = Program.commands.flatMap { command in
      command.options.filter { $0.value != nil }.map { option in
        option.spellings.map { "\(command.name):\($0):*" }.joined(separator: " | ") + ") \(offer(option.completion)) ;;"
      } + [
        "\(command.name):*:-*) \(offer(.words(command.allOptions.flatMap(\.spellings)))) ;;",
        "\(command.name):*) \(offer(command.operands.first?.completion ?? .nothing)) ;;",
      ]
    }
    return """
      # bash completion for \(Program.name)
      _timeline_cli() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' words='' files='' match
        ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
        case "$command:$previous:$current" in
          :* | help:*) \(offer(.words(Program.commands.map(\.name) + ["--help", "--version"]))) ;;
          \(cases.joined(separator: "\n    "))
        esac
        COMPREPLY=()
        while IFS= read -r match; do COMPREPLY+=("$match"); done < <(
          compgen ${files:+-f} -W "$words" -- "$current"
        )
      }
      complete -o filenames -F _timeline_cli \(Program.name)

      """
  }

  private static var zshScript: String {
    func action(_ completion: Completion) -> String {
      switch completion {
      case .nothing: " "
      case .files: "_files"
      case .scenes: "{_files; compadd \(sceneNames)}"
      case .words(let words): "(\(words.joined(separator: " ")))"
      }
    }
    func escape(_ text: String) -> String { text.map { "[]:\\".contains($0) ? "\\\($0)" : "\($0)" }.joined() }
    let cases = Program.commands.map { command in
      let options = command.allOptions.flatMap { option in
        let value = option.value.map { ":\(escape($0)):\(action(option.completion))" } ?? ""
        return option.spellings.map { "*\($0)[\(escape(option.summary))]\(value)" }
      }
      let specifications = options + command.operands.map { ":\($0.name):\(action($0.completion))" }
      return "\(command.name)) _arguments \(specifications.map(quote).joined(separator: " \\\n      ")) ;;"
    }
    return """
      #compdef \(Program.name)
      _\(Program.name)() {
        if ((CURRENT == 2)); then
          local -a known=(
            \(Program.commands.map { quote("\($0.name):\($0.summary)") }.joined(separator: "\n      "))
          )
          _describe command known
          return
        fi
        shift words
        ((CURRENT--))
        case $words[1] in
          \(cases.joined(separator: "\n    "))
        esac
      }
      if [[ $funcstack[1] == _\(Program.name) ]]; then _\(Program.name) "$@"; else compdef _\(Program.name) \(Program.name); fi

      """
  }

  private static var fishScript: String {
    func offer(_ completion: Completion) -> String {
      switch completion {
      case .nothing: " -f"
      case .files: " -F"
      case .scenes: " -F -a \(quote(sceneNames))"
      case .words(let words): " -f -a \(quote(words.joined(separator: " ")))"
      }
    }
    let lines = Program.commands.flatMap { command in
      let within = "-n '__fish_seen_subcommand_from \(command.name)'"
      let options = command.allOptions.map { option in
        "\(within) -l \(option.name.dropFirst(2))" + (option.short.map { " -s \($0.dropFirst())" } ?? "")
          + (option.value == nil ? "" : " -r" + offer(option.completion)) + " -d \(quote(option.summary))"
      }
      return ["-n __fish_use_subcommand -f -a \(command.name) -d \(quote(command.summary))"] + options
        + [within + offer(command.operands.first?.completion ?? .nothing)]
    }
    return "# fish completion for \(Program.name)\n" + lines.map { "complete -c \(Program.name) \($0)\n" }.joined()
  }

  /// Single quotes, which all three shells read alike.
  private static func quote(_ text: String) -> String {
    "'" + text.map { $0 == "'" || $0 == "\\" ? "'\\\($0)'" : "\($0)" }.joined() + "'"
  }
}
