/// Something that a clip with an id did, at an exact time.
public struct TimelineEvent: Hashable, Sendable {
  /// What happened.
  public struct Kind: Hashable, Sendable, CustomStringConvertible {
    /// The kind's name in a table.
    public let description: String

    /// The clip began, after its delay.
    public static var start: Kind { Kind(description: "start") }
    /// A later iteration began.
    public static var `repeat`: Kind { Kind(description: "repeat") }
    /// The clip reached its end, before its end delay.
    public static var finish: Kind { Kind(description: "finish") }
    /// The clip was cut off, or it is a group and a child was interrupted.
    public static var cancel: Kind { Kind(description: "cancel") }
    /// A marker was reached.
    public static var marker: Kind { Kind(description: "marker") }
  }

  /// When it happened.
  public let time: AnimationTime
  /// What happened.
  public let kind: Kind
  /// The id of the clip, or the name of the marker.
  public let id: String
}

/// The events of a window of time, in order, each worked out only when it is asked for.
public struct TimelineEvents: Sequence, Sendable {
  let schedule: EventSchedule
  let window: ClosedRange<Int64>

  /// Steps through the events once; a copy shares its place.
  public struct Iterator: IteratorProtocol {
    fileprivate let stream: ScopeStream
    fileprivate let end: Int64

    /// The next event of the window, if there is one.
    public mutating func next() -> TimelineEvent? {
      guard let event = stream.upcoming, event.time <= end else { return nil }
      stream.advance()
      let id = stream.source.schedule.name(of: event.node)
      return TimelineEvent(time: AnimationTime(ticks: event.time), kind: event.kind.eventKind, id: id)
    }
  }

  /// Starts at the beginning of the window.
  public func makeIterator() -> Iterator {
    Iterator(
      stream: ScopeStream(PassEventCache(schedule), pass: .whole, from: window.lowerBound), end: window.upperBound)
  }
}

/// An event of a node, at a time that runs forwards along a pass.
struct NodeEvent: Sendable {
  enum Kind: UInt8 {
    case start, finish, cancel, marker, again
    /// Never reported: the clock has come to a loop that plays on after its finish.
    case playingOn

    var eventKind: TimelineEvent.Kind {
      switch self {
      case .start, .playingOn: .start
      case .finish: .finish
      case .cancel: .cancel
      case .marker: .marker
      case .again: .repeat
      }
    }

    var isEnd: Bool { self == .finish || self == .cancel }
  }

  var time: Int64
  var node: ID<Node>
  var kind: Kind
  /// For the start or end of a node with events inside it: which of the list's loops it is.
  @Packed var loop: ID<PassEvents.Loop>? = nil
  /// Whether every loop that it has come out of was in its last pass, so that the node does not run again.
  var isInLastPass = true
  /// For a repeat: the number of the `LoopStream` that it comes from.
  var repeater: Int64?

  /// The same event, as the scope around its own has it.
  func moved(to time: Int64) -> NodeEvent {
    NodeEvent(time: time, node: node, kind: kind, isInLastPass: isInLastPass, repeater: repeater)
  }
}
