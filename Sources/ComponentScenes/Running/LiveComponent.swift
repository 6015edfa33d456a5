import Timeline

/// A component that takes its inputs one by one. Advance its ``player``, send inputs, and draw its ``layers``.
public final class LiveComponent<Component: ComponentScene> {
  /// The component in its current state.
  public private(set) var component: Component
  /// Holds the time, the values and the events.
  public let player: TimelinePlayer

  /// Starts a component at a player's current time. Two components with a property name in common need a player each.
  public init(_ component: Component, on player: TimelinePlayer = TimelinePlayer()) throws {
    (self.component, self.player) = (component, player)
    for property in component.properties { try player.declare(property) }
    if let clip = component.openingClip { try player.play(clip) }
  }

  /// What to draw at the player's current time.
  public var layers: DrawnLayer { component.layers(showing: PropertyValues(player)) }

  /// Applies an input at the player's current time, and returns the clip that it started, if any.
  @discardableResult
  public func send(_ input: Component.Input) throws -> ClipHandle? {
    try component.respond(to: input, showing: PropertyValues(player)).map { try player.play($0) }
  }
}
