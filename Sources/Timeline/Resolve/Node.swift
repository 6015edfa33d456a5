/// A clip with its times worked out. Nodes are numbered in the order of the file, so a subtree is a range.
///
/// A *scope* is the inside of a group that is stacked as one (it repeats, or is reversed, warped, remapped or isolated),
/// or the whole timeline. Times are in the node's *frame*: the time inside the nearest enclosing group that has a
/// `Clock`, which is the scope's own time if there is none within the scope.
struct Node: Sendable {
  enum Kind: UInt8 { case animation, group, pause, marker }

  /// The start of the node's group, which clips it.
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

  var parent: Int32 = -1
  /// The last node of its subtree.
  var last: Int32 = 0
  /// The node before it in a sequence.
  var previous: Int32 = -1
  /// The group whose inside is its scope; -1 for the whole timeline.
  var scope: Int32 = -1
  var frame: Int32 = -1
  var clock: Int32 = -1
  var property: Int32 = -1
  /// Into the resolution's names; -1 if it has no id.
  var name: Int32 = -1

  var kind: Kind
  var opensScope = false
  /// It begins where `previous` ends, having no `at`.
  var followsPrevious = false
  /// Its length does not come from its children.
  var hasOwnLength = true
  /// `until` came before it had finished.
  var isInterrupted = false
  var hasInterruptedChild = false
  /// Reduced motion takes its length away, or puts it to rest.
  var isCollapsed = false
  var containsBackwardsFill = false
  var containsNegativeEndDelay = false

  /// Where it first has an effect of its own.
  var clippedStart: Int64 { max(start, floor) }

  /// Where it reports its end, if nothing around it cuts it off.
  var finish: Int64 { max(isInterrupted ? cut : min(activeEnd, end), clippedStart) }
}

/// One node's wait for another, which orders their events when both fall on one instant.
struct Dependency: Sendable {
  var cause: Int32
  var isCauseEnd: Bool
  var effect: Int32
  var isEffectEnd: Bool
}

/// What resolving a clip yields.
struct Resolution: Sendable {
  var store = TrackStore()
  var properties = PropertyIndex()
  var nodes: [Node] = []
  var names: [String] = []
  var dependencies: [Dependency] = []
  /// The period of each node that is an undamped spring.
  var swings: [Int32: Int64] = [:]
}

extension TrackStore {
  /// The time in a scope at which one of its frames reads `time`.
  func scopeTime(of time: Int64, in frame: Int32) -> Int64 {
    var (time, frame) = (time, frame)
    while frame >= 0 { (time, frame) = (clocks[Int(frame)].frameTime(ofOwn: time), clocks[Int(frame)].parent) }
    return time
  }

  /// What a frame reads at a time of `outer`, a frame around it or its scope.
  func frameTime(of time: Int64, in frame: Int32, from outer: Int32 = -1) -> Int64 {
    guard frame != outer, frame >= 0, time != Ticks.never else { return time }
    let clock = clocks[Int(frame)]
    return clock.speed.ceiling(times: Ticks.add(frameTime(of: time, in: clock.parent, from: outer), -clock.start))
  }

  /// The seconds of a frame for each second of its scope.
  func speed(of frame: Int32) -> Double {
    frame < 0 ? 1 : clocks[Int(frame)].speed.value * speed(of: clocks[Int(frame)].parent)
  }
}
