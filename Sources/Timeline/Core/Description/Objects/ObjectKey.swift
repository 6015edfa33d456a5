/// One of an object's keys, with the type of its value.
public struct ObjectKey<Value: VectorAnimatable>: Hashable, Sendable {
  /// The key as a scene file has it.
  public let name: String

  /// Creates a key that has no member here, such as a layer's `skew`.
  public init(_ name: String) { self.name = name }
}

extension ObjectKey where Value == Double {
  /// Added to the position, so that one motion suits any layout.
  public static var x: Self { Self("x") }
  /// Added to the position, downwards.
  public static var y: Self { Self("y") }
  /// Multiplies both `scaleX` and `scaleY`.
  public static var scale: Self { Self("scale") }
  /// The factor on its width.
  public static var scaleX: Self { Self("scaleX") }
  /// The factor on its height.
  public static var scaleY: Self { Self("scaleY") }
  /// Degrees, clockwise.
  public static var rotation: Self { Self("rotation") }
  /// Multiplies its children's too.
  public static var opacity: Self { Self("opacity") }
  /// How round pictures draw its corners.
  public static var cornerRadius: Self { Self("cornerRadius") }
}

extension ObjectKey where Value == AnimatedPoint {
  /// Where its anchor sits in its parent.
  public static var position: Self { Self("position") }
  /// The point that it turns and scales about, from its own top left.
  public static var anchor: Self { Self("anchor") }
}

extension ObjectKey where Value == AnimatedSize {
  /// How large pictures draw it.
  public static var size: Self { Self("size") }
}

extension ObjectKey where Value == AnimatedColor {
  /// What pictures fill it with.
  public static var color: Self { Self("color") }
}

extension ObjectKey where Value == SIMD3<Double> {
  /// A node's `translation`.
  public static var nodeTranslation: Self { Self("translation") }
  /// A node's `scale`.
  public static var nodeScale: Self { Self("scale") }
}

extension ObjectKey where Value == AnimatedQuaternion {
  /// A node's `rotation`.
  public static var nodeRotation: Self { Self("rotation") }
}
