import Foundation

/// A scratch folder, with a space in its name, in which the built `timeline-cli` is run.
final class Sandbox {
  struct Outcome {
    let status: Int32
    let output: String
    let messages: String

    var lines: [Substring] { output.split(separator: "\n") }
  }

  private static let products: URL = {
    let bundle = Bundle(for: Sandbox.self).bundleURL
    return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
  }()

  private let base = FileManager.default.temporaryDirectory.appendingPathComponent("timeline tests \(UUID())")
  private var folder: URL { base.appendingPathComponent("work") }

  /// The folder starts with `ramp.json`, in which x goes from 0 to 10 in a second.
  init() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    try write(
      #"{"properties": {"x": 0}, "timeline": {"id": "go", "animate": "x", "to": 10, "duration": 1}}"#, to: "ramp.json")
  }

  deinit { try? FileManager.default.removeItem(at: base) }

  var fileNames: [String] { ((try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []).sorted() }

  func write(_ text: String, to name: String) throws {
    try Data(text.utf8).write(to: folder.appendingPathComponent(name))
  }

  func read(_ name: String) throws -> String {
    String(decoding: try Data(contentsOf: folder.appendingPathComponent(name)), as: UTF8.self)
  }

  /// Runs a bash script in the folder, with `timeline-cli` on its path and `$REPOSITORY` set.
  func run(_ script: String) throws -> Outcome {
    let process = Process()
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = ["bash", "-c", "exec </dev/null >../output 2>../messages\n" + script]
    process.currentDirectoryURL = folder
    var environment = ProcessInfo.processInfo.environment
    environment["PATH"] = Self.products.path + ":" + (environment["PATH"] ?? "/usr/bin:/bin")
    environment["REPOSITORY"] = RepositoryFiles.root.path
    process.environment = environment
    try process.run()
    process.waitUntilExit()
    return Outcome(status: process.terminationStatus, output: try read("../output"), messages: try read("../messages"))
  }
}
