/// Which children of a staggered group go first.
public struct StaggerOrigin: Hashable, Sendable, CustomStringConvertible {
  /// The raw values are the keywords of a scene.
  package enum Base: String, CaseIterable, Sendable { case start, end, center }

  package let base: Base

  package init(base: Base) { self.base = base }

  /// The first child, which is the default.
  public static var start: Self { Self(base: .start) }
  /// The last child.
  public static var end: Self { Self(base: .end) }
  /// The middle one or two, and then their neighbours on both sides.
  public static var center: Self { Self(base: .center) }

  /// The origin's keyword in a scene file.
  public var description: String { base.rawValue }

  /// How many staggers a child waits.
  func turn(of child: Int, among count: Int) -> Int {
    switch base {
    case .start: child
    case .end: count - 1 - child
    case .center: abs(2 * child - (count - 1)) / 2
    }
  }
}
