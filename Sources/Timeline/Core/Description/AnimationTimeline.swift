/// A whole animation as plain values. Compile it to read values and events.
public struct AnimationTimeline: Sendable {
  /// What the timeline is called, if anything.
  public var name: String?
  /// The rate at which it is meant to be sampled, if it has one.
  public var frameRate: FrameRate?
  /// The properties declared outright. Those that clips animate need not be listed.
  public var properties: [PropertyDefinition] { didSet { identity = Identity() } }
  /// What plays. Its events are reported as `timeline` if it has no id.
  public var root: Clip { didSet { identity = Identity() } }
  /// What its properties move. Setting these declares no property.
  public var objects: [AnimatedObject] = [] { didSet { objectsFault = nil } }
  /// The width and height of the stage that its objects are on, if it states them.
  public var size: AnimatedSize?
  /// Why an imported file has no objects. It is thrown only at those who ask for them.
  package var objectsFault: TimelineError?
  /// All that any animation of its file moves, each with its value at rest as its base. A player takes these over too.
  package var sharedProperties: [PropertyDefinition] = [] { didSet { identity = Identity() } }
  /// The tokens that it was read with, each as JSON, those that it uses first. They give curves their names.
  package var tokens: [(name: String, json: [UInt8])] = []
  /// What was noticed or left out while the timeline was read.
  public package(set) var warnings: [TimelineWarning] = []

  /// Turns the `sourceOffset` of a clip or property into a place, for a timeline that was read from a text.
  package var locate: (@Sendable (Int32) -> TextLocation?)?

  /// Shared by copies until one is changed, so that a player can tell a timeline that it has compiled before.
  final class Identity: Sendable {}

  private(set) var identity = Identity()

  /// What a player declares for it.
  package var propertiesWithShared: [PropertyDefinition] {
    sharedProperties.isEmpty ? properties : properties + sharedProperties
  }

  /// What a root that has no id is called.
  package static var rootID: String { "timeline" }

  /// Creates a timeline that plays one clip. Each key that one of the `objects` has been given is a property too.
  public init(
    name: String? = nil, frameRate: FrameRate? = nil, properties: [PropertyDefinition] = [],
    objects: [AnimatedObject] = [], root: Clip
  ) {
    let declared = Set(objects.isEmpty ? [] : properties.map(\.name))
    self.name = name
    self.frameRate = frameRate
    self.properties = properties + objects.flatMap(\.givenProperties).filter { !declared.contains($0.name) }
    self.objects = objects
    self.root = root
  }

  /// Creates a timeline that plays clips one after another.
  public init(
    name: String? = nil, frameRate: FrameRate? = nil, properties: [PropertyDefinition] = [],
    objects: [AnimatedObject] = [], @ClipBuilder _ clips: () throws -> [Clip]
  ) rethrows {
    self.init(name: name, frameRate: frameRate, properties: properties, objects: objects, root: .sequence(try clips()))
  }
}
