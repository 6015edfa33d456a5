extension AnimationTimeline {
  /// Gives an imported timeline its objects. A fault in them is kept for whoever asks, since the keyframes still play.
  mutating func setObjects(_ read: () throws -> [AnimatedObject]) {
    do {
      objects = try read()
      _ = try ObjectTree(self)
    } catch {
      objects = []
      objectsFault = error as? TimelineError
    }
  }
}
