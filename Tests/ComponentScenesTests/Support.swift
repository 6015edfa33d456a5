import ComponentScenes
import Testing
import Timeline

/// A component file with the given contents of `parameters` and `inputs`.
func record(_ component: String, _ parameters: String = "", inputs: String = "") throws -> ComponentRecording {
  try ComponentRecording(
    file: #"{"component": "\#(component)", "parameters": {\#(parameters)}, "inputs": [\#(inputs)]}"#.utf8)
}

extension ComponentRecording {
  func row(at time: AnimationTime) -> [String: Double] {
    var values: [Double] = []
    sampler.sample(at: time, into: &values)
    return Dictionary(uniqueKeysWithValues: zip(sampler.columnNames, values))
  }

  /// The events, the root's aside.
  var log: [String] { sampler.events(in: 0...1e6).filter { $0.id != "timeline" }.map(\.line) }

  func expect(_ columns: [String: Double], at time: AnimationTime, sourceLocation: SourceLocation = #_sourceLocation) {
    let row = row(at: time)
    for (name, expected) in columns {
      let value = row[name] ?? .nan
      #expect(
        abs(value - expected) < 1e-6, "\(name) at \(time) is \(value), not \(expected)", sourceLocation: sourceLocation)
    }
  }
}

extension TimelineEvent {
  var line: String { "\(time.seconds) \(kind) \(id)" }
}

extension DrawnLayer {
  var flattened: [DrawnLayer] { [self] + sublayers.flatMap(\.flattened) }
}

let linearSecond = #""animation": {"duration": 1, "easing": "linear"}"#
