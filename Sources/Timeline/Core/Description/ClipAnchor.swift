/// An instant at which a clip begins or is interrupted: a time in its group, or one relative to another clip.
public struct ClipAnchor: Hashable, Sendable {
  package enum Base: Hashable, Sendable {
    case group
    /// A bare id, which must name a marker.
    case marker(String)
    case start(String)
    case end(String)
  }

  package let base: Base
  package let offset: AnimationTime

  package init(_ base: Base, offset: AnimationTime = 0) {
    self.base = base
    self.offset = offset
  }

  /// A time in the clip's group.
  public static func time(_ time: AnimationTime) -> ClipAnchor { ClipAnchor(.group, offset: time) }

  /// The instant of a marker.
  public static func marker(_ name: String, offset: AnimationTime = 0) -> ClipAnchor {
    ClipAnchor(.marker(name), offset: offset)
  }

  /// The start of a clip, after its delay.
  public static func start(of id: String, offset: AnimationTime = 0) -> ClipAnchor {
    ClipAnchor(.start(id), offset: offset)
  }

  /// The end of a clip, after its end delay, or the instant at which it is cut off.
  public static func end(of id: String, offset: AnimationTime = 0) -> ClipAnchor {
    ClipAnchor(.end(id), offset: offset)
  }
}
