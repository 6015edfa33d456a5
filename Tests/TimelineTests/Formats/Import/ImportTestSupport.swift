import Testing
import Timeline

/// A file read and compiled. Making one also checks that it gives the same table after being written as a scene.
struct ImportedSample {
  let file: AnimationFile
  let sampler: TimelineSampler

  init(_ file: AnimationFile, sourceLocation: SourceLocation = #_sourceLocation) throws {
    (self.file, sampler) = (file, try file.timeline.compile())
    let copy = try AnimationTimeline(sceneText: file.timeline.sceneText())
    #expect(try copy.fingerprint() == file.timeline.fingerprint(), sourceLocation: sourceLocation)
  }

  var columns: [String] { sampler.columnNames }

  /// What each warning is about.
  var warned: [String] { sampler.warnings.map { String($0.message.dropFirst().prefix { $0 != "\"" }) } }

  func row(at seconds: Double) -> [Double] {
    var values = [Double](repeating: 0, count: sampler.columnCount)
    sampler.sample(at: .seconds(seconds), into: &values)
    return values
  }

  /// A column's values, to six decimals.
  func values(of column: String, at times: [Double]) throws -> [Double] {
    let index = try #require(columns.firstIndex(of: column), "no \(column) in \(columns)")
    return times.map { (row(at: $0)[index] * 1e6).rounded() / 1e6 }
  }
}

/// The message with which reading or compiling a file fails.
func importFailure(_ read: () throws -> AnimationFile) -> String {
  do {
    _ = try read().timeline.compile()
    return "no error"
  } catch {
    return "\(error)"
  }
}

/// Small Lottie files, at 10 frames a second.
enum LottieText {
  /// From 0 at frame 0 to 100 at frame 10.
  static let ramp = #"{"k": [{"t": 0, "s": [0]}, {"t": 10, "s": [100]}]}"#

  static func file(_ layers: String, range: String = #""ip": 0, "op": 40"#, extra: String = "") -> String {
    #"{"fr": 10, \#(range), "layers": [\#(layers)], \#(extra)}"#
  }

  static func sample(_ text: String, marker: String? = nil, sourceLocation: SourceLocation = #_sourceLocation) throws
    -> ImportedSample
  {
    try ImportedSample(AnimationFile(text.utf8, animation: marker), sourceLocation: sourceLocation)
  }

  /// One layer, `L`, with keyframes under one key of its transform.
  static func sample(
    key: String, keyframes: String, layer: String = "", sourceLocation: SourceLocation = #_sourceLocation
  )
    throws -> ImportedSample
  {
    try sample(
      file(#"{"nm": "L", "ks": {"\#(key)": {"k": [\#(keyframes)]}}, \#(layer)}"#), sourceLocation: sourceLocation)
  }
}
