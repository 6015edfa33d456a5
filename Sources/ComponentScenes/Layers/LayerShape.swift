import Timeline

/// A closed outline. A renderer must draw every case and every step, so none will be added.
public enum LayerShape: Hashable, Sendable {
  /// A rectangle with circular corners. A radius beyond half the shorter side counts as that half.
  case rect(AnimatedRect, cornerRadius: Double)
  /// Steps from a starting point, and then straight back to it.
  case path(from: AnimatedPoint, [Step])

  /// One step along a path.
  public enum Step: Hashable, Sendable {
    /// A straight line.
    case line(to: AnimatedPoint)
    /// The shorter circular arc, turning clockwise or not as seen on the screen.
    case arc(to: AnimatedPoint, radius: Double, isClockwise: Bool)
  }
}
