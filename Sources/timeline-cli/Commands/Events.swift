import Timeline

extension Command {
  static let events = Command(
    name: "events",
    summary: "List when each named node starts, repeats and ends",
    details: "The times are exact, whatever the frame rate. Both ends of the window are included.",
    operands: [.scene],
    options: [.from, .to, .format, .precision, .decimalPoint, .noDecimalPoint, .output] + Option.sceneOptions,
    examples: [
      "Every event": "events Examples/toast.json",
      "Those of one second, an hour into a loop":
        "events Examples/loading-dots.json --from 3600 --to 3601 --format ndjson",
    ]
  ) { invocation in
    let arguments = invocation.arguments
    let (format, decimals, window) = (try arguments.tableFormat(), try arguments.decimals(), try TimeWindow(arguments))
    let sampler = try invocation.loadScene(arguments.operands[0]).sampler
    let range = window.range(in: sampler, for: invocation)
    let table = try EventTable(
      sampler, in: range, format: format, decimals: decimals, keepsDecimalPoint: arguments.keepsDecimalPoint())
    let console = invocation.writesToTerminal ? nil : invocation.console
    try invocation.withOutput(as: format.description) { output in
      try table.writeWithProgress { piece, time in
        try output.write(piece)
        console?.setProgress("Listing events: \(time.seconds.decimalText(places: 0)) s of \(range.upperBound)")
      }
    }
  }
}
