import Foundation

let usage = """
  Usage: timeline-benchmarks [--json] [--only NAME,...] [--tiny] [--reference]

  Times the library's workloads in CPU time on one thread, and checks their values. Build it with -c release.

    --json       print one JSON object, with a member for each workload
    --only       run only these of: \(Workload.all.map(\.name).joined(separator: ", "))
    --tiny       use sizes that only show that everything works
    --reference  with --json, add the true values that Benchmarks/compare.py checks other programs against
  """

func fail(_ message: String, status: Int32) -> Never {
  FileHandle.standardError.write(Data("timeline-benchmarks: error: \(message)\n".utf8))
  exit(status)
}

var flags: Set<String> = []
var chosen: [String] = []
var arguments = CommandLine.arguments.dropFirst()
while let argument = arguments.popFirst() {
  switch argument {
  case "--json", "--tiny", "--reference":
    flags.insert(argument)
  case "--only":
    let names = (arguments.popFirst() ?? "").components(separatedBy: ",")
    if let unknown = names.first(where: { name in !Workload.all.contains { $0.name == name } }) {
      fail("there is no workload \"\(unknown)\"\n\n\(usage)", status: 2)
    }
    chosen += names
  case "--help", "-h":
    print(usage)
    exit(0)
  default:
    fail("unknown option \"\(argument)\"\n\n\(usage)", status: 2)
  }
}

var members: [String] = []
var wrong: [String] = []
for workload in Workload.all where chosen.isEmpty || chosen.contains(workload.name) {
  do {
    let measurement = try workload.run(flags.contains("--tiny") ? workload.tiny : workload.full)
    if measurement.error > Measurement.tolerance { wrong.append("\(workload.name) by \(measurement.error)") }
    if flags.contains("--json") {
      members.append("  \"\(workload.name)\": \(measurement.json(includingReference: flags.contains("--reference")))")
    } else {
      print(workload.name.padding(toLength: 11, withPad: " ", startingAt: 0), measurement.summary)
    }
  } catch {
    fail("\(workload.name): \(error)", status: 1)
  }
}
if flags.contains("--json") { print("{\n\(members.joined(separator: ",\n"))\n}") }
if !wrong.isEmpty { fail("values are off: \(wrong.joined(separator: ", "))", status: 1) }
