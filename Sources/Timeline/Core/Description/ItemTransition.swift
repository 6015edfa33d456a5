/// How an item arrives and leaves. Each property has an *identity* value, which it shows while the item is in place,
/// and an *active* value, from which the item is inserted and to which it is removed.
///
/// A boolean *presence* property says whether to draw the item. It stays true until a removal has ended.
public struct ItemTransition: Sendable {
  private struct Change: Sendable {
    var property: PropertyDefinition
    var active: Components
    var identity: Components
    var style: MotionStyle
  }

  private var inserting: [Change]
  private var removing: [Change]

  private init(inserting: [Change], removing: [Change]) {
    self.inserting = inserting
    self.removing = removing
  }

  /// Creates a transition of one property, the same in both directions. `identity` is by default its base value.
  public init<Value>(
    _ property: AnimatedProperty<Value>, active: Value, identity: Value? = nil, using style: MotionStyle
  ) {
    let change = Change(
      property: property.definition, active: property.definition.components(of: active),
      identity: property.definition.components(of: identity ?? property.base),
      style: style)
    self.init(inserting: [change], removing: [change])
  }

  /// The transition that animates nothing: the item appears and disappears at once.
  public static var identity: ItemTransition { ItemTransition(inserting: [], removing: []) }

  /// A transition that inserts as one does and removes as another does.
  public static func asymmetric(insertion: ItemTransition, removal: ItemTransition) -> ItemTransition {
    ItemTransition(inserting: insertion.inserting, removing: removal.removing)
  }

  /// A transition that plays this one and another together.
  public func combined(with other: ItemTransition) -> ItemTransition {
    ItemTransition(inserting: inserting + other.inserting, removing: removing + other.removing)
  }

  /// The clip that inserts an item.
  ///
  /// - Parameters:
  ///   - presence: Becomes true at the start.
  ///   - isPresent: Whether the item still shows. If so it continues from where it is, and not from the active values.
  /// - Returns: A clip that ends with every property at its identity value.
  public func insertion(of presence: AnimatedProperty<Bool>, isPresent: Bool = false) -> Clip {
    .parallel {
      presence.set(to: true)
      for change in inserting {
        change.style.clip(change.property, from: isPresent ? nil : change.active, to: change.identity)
      }
      for change in removing where !inserting.contains(where: { $0.property == change.property }) {
        isPresent
          ? change.style.clip(change.property, from: nil, to: change.identity)
          : Clip(.animation(PropertyAnimation(property: change.property, motion: .set, to: change.identity)))
      }
    }
  }

  /// The clip that removes an item from wherever it is, and makes `presence` false at its end.
  public func removal(of presence: AnimatedProperty<Bool>) -> Clip {
    .sequence {
      Clip.parallel(removing.map { $0.style.clip($0.property, from: nil, to: $0.active) })
      presence.set(to: false)
    }
  }
}
