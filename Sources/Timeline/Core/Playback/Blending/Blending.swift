// The calls for mixing clips, which a player and a scope have alike.

extension TimelinePlayer {
  /// Starts a clip now, and fades to it from what is playing, which runs on underneath.
  ///
  /// When the fade ends, the clip takes its properties over as ``play(_:)-(Clip)`` would have. It does not finish before then.
  ///
  /// - Parameters:
  ///   - clip: What to play.
  ///   - duration: How long the fade takes, at the speed of the player and the scope.
  ///   - easing: How the clip's weight rises.
  /// - Returns: A handle to control the clip and to learn of its end.
  /// - Throws: A ``TimelineError`` if the clip, the duration or the easing is invalid. Nothing has changed then.
  @discardableResult
  public func crossFade(to clip: Clip, duration: AnimationTime, easing: EasingCurve = .linear) throws -> ClipHandle {
    try crossFade(to: clip, of: nil, duration: duration, easing: easing, in: own)
  }

  /// Fades to a whole timeline, with all its properties, animated or not.
  @discardableResult
  public func crossFade(to timeline: AnimationTimeline, duration: AnimationTime, easing: EasingCurve = .linear) throws
    -> ClipHandle
  {
    try crossFade(to: timeline.root, of: timeline, duration: duration, easing: easing, in: own)
  }

  /// Starts a clip now as a layer: it takes nothing over, and stays on top of whatever is played or faded to later.
  ///
  /// Later layers lie on earlier ones. A layer holds its last values until it is cancelled, finished or faded out.
  ///
  /// - Parameters:
  ///   - clip: What to play.
  ///   - weight: How much of it shows over what lies under it, from 0 to 1.
  /// - Returns: A handle to change the weight, and to steer the clip.
  /// - Throws: A ``TimelineError`` if the clip or the weight is invalid. Nothing has changed then.
  public func playLayer(_ clip: Clip, weight: Double = 1) throws -> LayerHandle {
    try playLayer(clip, of: nil, weight: weight, in: own)
  }

  /// Starts a whole timeline as a layer, with all its properties, animated or not. Mask it to leave some alone.
  public func playLayer(_ timeline: AnimationTimeline, weight: Double = 1) throws -> LayerHandle {
    try playLayer(timeline.root, of: timeline, weight: weight, in: own)
  }
}

extension AnimationScope {
  /// Fades to a clip from what is playing, as the player does.
  @discardableResult
  public func crossFade(to clip: Clip, duration: AnimationTime, easing: EasingCurve = .linear) throws -> ClipHandle {
    try player.crossFade(to: clip, of: nil, duration: duration, easing: easing, in: state)
  }

  /// Fades to a whole timeline, with all its properties, animated or not.
  @discardableResult
  public func crossFade(to timeline: AnimationTimeline, duration: AnimationTime, easing: EasingCurve = .linear) throws
    -> ClipHandle
  {
    try player.crossFade(to: timeline.root, of: timeline, duration: duration, easing: easing, in: state)
  }

  /// Starts a clip as a layer over the others, as the player does.
  public func playLayer(_ clip: Clip, weight: Double = 1) throws -> LayerHandle {
    try player.playLayer(clip, of: nil, weight: weight, in: state)
  }

  /// Starts a whole timeline as a layer, with all its properties, animated or not. Mask it to leave some alone.
  public func playLayer(_ timeline: AnimationTimeline, weight: Double = 1) throws -> LayerHandle {
    try player.playLayer(timeline.root, of: timeline, weight: weight, in: state)
  }
}
