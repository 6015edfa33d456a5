import Foundation

let workloadNames = Workload.all(folders: []).map(\.name)
let defaultFolder = "Examples/imports"
let usage = """
  Usage: timeline-benchmarks [--json] [--only NAME,...] [--files FOLDER]... [--tiny] [--reference]

  Times the library's workloads in CPU time on one thread, and checks their values. Build it with -c release.

    --json       print one JSON object, with a member for each workload
    --only       run only these of: \(workloadNames.joined(separator: ", "))
    --files      a folder of Lottie and glTF files for the `files` workload (default: \(defaultFolder))
    --tiny       use sizes that only show that everything works
    --reference  with --json, add the true values that Benchmarks/compare.py checks other programs against
  """

func fail(_ message: String, status: Int32) -> Never {
  FileHandle.standardError.write(Data("timeline-benchmarks: error: \(message)\n".utf8))
  exit(status)
}

var flags: Set<String> = []
var chosen: [String] = []
var folders: [String] = []
var arguments = CommandLine.arguments.dropFirst()
while let argument = arguments.popFirst() {
  switch argument {
  case "--json", "--tiny", "--reference":
    flags.insert(argument)
  case "--only":
    let names = (arguments.popFirst() ?? "").components(separatedBy: ",")
    if let unknown = names.first(where: { !workloadNames.contains($0) }) {
      fail("there is no workload \"\(unknown)\"\n\n\(usage)", status: 2)
    }
    chosen += names
  case "--files":
    guard let folder = arguments.popFirst() else { fail("--files needs a folder\n\n\(usage)", status: 2) }
    folders.append(folder)
  case "--help", "-h":
    print(usage)
    exit(0)
  default:
    fail("unknown option \"\(argument)\"\n\n\(usage)", status: 2)
  }
}

var members: [String] = []
var wrong: [String] = []
let workloads = Workload.all(folders: folders.isEmpty ? [defaultFolder] : folders)
for workload in workloads where chosen.isEmpty || chosen.contains(workload.name) {
  do {
    let report = try workload.run(flags.contains("--tiny") ? workload.tiny : workload.full)
    wrong += report.faults.map { "\(workload.name) \($0)" }
    if flags.contains("--json") {
      members.append("  \"\(workload.name)\": \(try report.json(includingReference: flags.contains("--reference")))")
    } else {
      for (index, line) in report.summary.split(separator: "\n").enumerated() {
        print((index == 0 ? workload.name : "").padding(toLength: 13, withPad: " ", startingAt: 0), line)
      }
    }
  } catch {
    fail("\(workload.name): \(error)", status: 1)
  }
}
if flags.contains("--json") { print("{\n\(members.joined(separator: ",\n"))\n}") }
if !wrong.isEmpty { fail("values are off: \(wrong.joined(separator: ", "))", status: 1) }
