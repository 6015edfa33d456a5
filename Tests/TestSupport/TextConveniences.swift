import Timeline

extension AnimationTimeline {
  /// Reads a scene, whose errors name the file `f`.
  package init(sceneText text: String) throws { try self.init(scene: text.utf8, fileName: "f") }
}

extension FrameTable {
  /// The whole table.
  package var text: String {
    var bytes: [UInt8] = []
    write { bytes += $0 }
    return String(decoding: bytes, as: UTF8.self)
  }
}

extension EventTable {
  /// The whole table.
  package var text: String {
    var bytes: [UInt8] = []
    write { bytes += $0 }
    return String(decoding: bytes, as: UTF8.self)
  }
}
