/// A clip with its times worked out. Nodes are numbered in the order of the file, so a subtree is a range.
///
/// A *scope* is the inside of a group that is stacked as one (it repeats, blends, or is reversed, warped, remapped or isolated),
/// or the whole timeline. Times are in the node's *frame*: the time inside the nearest enclosing group that has a
/// `Clock`, which is the scope's own time if there is none within the scope.
struct Node: Sendable {
  enum Kind: UInt8 { case animation, group, pause, marker }

  /// The start of the node's group. With a negative delay, the part of the node before this is not shown.
  var floor: Int64 = 0
  /// After the delay. Until it is known, this holds the node's share of its group's stagger.
  var start: Int64 = 0
  /// Of one iteration, in the node's own time. For a group it grows as the children end.
  var length: Int64 = 0
  /// The end of the last iteration.
  var activeEnd = Ticks.never
  /// Where `until` interrupts it.
  var cut = Ticks.never
  /// Where a follower begins.
  var end = Ticks.never
  /// Its clipped start in the time of its scope, by which it is stacked.
  var activation: Int64 = 0

  @Packed var parent: ID<Node>? = nil
  /// The last node of its subtree.
  var last = ID<Node>.root
  /// The node before it in a sequence.
  @Packed var previous: ID<Node>? = nil
  /// The group whose inside is its scope; `nil` for the whole timeline.
  @Packed var scope: ID<Node>? = nil
  @Packed var frame: ID<Clock>? = nil
  @Packed var clock: ID<Clock>? = nil
  @Packed var property: ID<PropertyDefinition>? = nil
  /// Its id, among the resolution's names.
  @Packed var name: ID<String>? = nil

  var kind: Kind
  var opensScope = false
  /// It is an animation whose length is known only once it has been stacked.
  var isPhysical = false
  /// It begins where `previous` ends, having no `at`.
  var followsPrevious = false
  /// Its length does not come from its children.
  var hasOwnLength = true
  /// `until` came before it had finished.
  var isInterrupted = false
  var hasInterruptedChild = false
  /// Reduced motion takes its length away, or puts it to rest.
  var isCollapsed = false
  /// Reduced motion puts its weight at its last value from the start.
  var skipsFade = false
  /// It is a relative group, or lies inside one.
  var isRelative = false
  var containsBackwardsFill = false
  var containsNegativeEndDelay = false
  /// A child has a `during`, which must not open or close once the group has ended.
  var hasChildWithWindow = false
  /// A child has a negative end delay, so the group may end before some of its content starts.
  var hasChildWithEarlyEnd = false

  /// Where it first has an effect of its own.
  var clippedStart: Int64 { max(start, floor) }

  /// Where it reports its start: at its end, if a negative end delay puts that first.
  var reportedStart: Int64 { min(clippedStart, end) }

  /// Where it reports its end, if nothing around it cuts it off.
  var finish: Int64 { max(isInterrupted ? cut : min(activeEnd, end), reportedStart) }

  /// `until` came before its start.
  var neverStarts: Bool { isInterrupted && cut < clippedStart }

  /// Whether it takes a place in the stacks of a scope.
  func isEntry(of scope: ID<Node>?) -> Bool { self.scope == scope && (kind == .animation || opensScope) }
}

extension ID<Node> {
  static var root: Self { ID(0) }

  /// The node after this in the order of the file.
  var next: Self { ID(index + 1) }
}

/// The place of a node's start or end in the order of the file, in which a group surrounds its children.
struct FileOrder: Comparable, Sendable {
  /// The node that starts, or the last one inside the node that ends.
  private let after: ID<Node>
  /// Zero for a start. For an end it falls as the node's index rises, so that inner nodes end first.
  private let rank: Int32

  init(startOf node: ID<Node>) {
    after = node
    rank = 0
  }

  init(endOf node: ID<Node>, last: ID<Node>) {
    after = last
    rank = .max - Int32(node.index)
  }

  var isEnd: Bool { rank != 0 }
  var node: ID<Node> { isEnd ? ID(Int(.max - rank)) : after }

  static func < (left: Self, right: Self) -> Bool {
    left.after != right.after ? left.after < right.after : left.rank < right.rank
  }
}

/// One node's wait for another, which orders their events when both fall on one instant.
struct Dependency: Sendable {
  var cause: ID<Node>
  var isCauseEnd: Bool
  var effect: ID<Node>
  var isEffectEnd: Bool
}
