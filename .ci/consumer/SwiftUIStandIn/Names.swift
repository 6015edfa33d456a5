// The names that SwiftUI and its neighbours bring into a file, for platforms that do not have them.

/// Stands in for the type of this name.
public struct Animation {}

/// Stands in for the type of this name.
public struct Spring {}

/// Stands in for the type of this name.
public struct Color {}

/// Stands in for the type of this name.
public struct Angle {}

/// Stands in for the type of this name.
public struct Group {}

/// Stands in for the type of this name.
public struct Scene {}

/// Stands in for the type of this name.
public struct Transition {}

/// Stands in for the type of this name.
public struct AnyTransition {}

/// Stands in for the type of this name.
public struct Path {}

/// Stands in for the type of this name.
public struct Gradient {}

/// Stands in for the type of this name.
public struct BlendMode {}

/// Stands in for the type of this name.
public struct Point {}

/// Stands in for the type of this name.
public struct Size {}

/// Stands in for the type of this name.
public struct Rect {}

/// Stands in for the type of this name.
public struct Shape {}

/// Stands in for the type of this name.
public struct Text {}

/// Stands in for the type of this name.
public struct Font {}

/// Stands in for the type of this name.
public struct Image {}

/// Stands in for the type of this name.
public struct Layout {}

/// Stands in for the type of this name.
public struct Edge {}

/// Stands in for the type of this name.
public struct UnitCurve {}

/// Stands in for the type of this name.
public struct UnitPoint {}

/// Stands in for the type of this name.
public struct Keyframes {}

/// Stands in for the type of this name.
public struct KeyframeTrack {}

/// Stands in for the type of this name.
public struct KeyframeTimeline {}

/// Stands in for the type of this name.
public struct AnimatablePair {}

/// Stands in for the type of this name.
public struct Animatable {}

/// Stands in for the type of this name.
public struct Transaction {}

/// Stands in for the type of this name.
public struct TimelineView {}

/// Stands in for the type of this name.
public struct TimelineEntry {}

/// Stands in for the type of this name.
public struct FillStyle {}

/// Stands in for the type of this name.
public struct StrokeStyle {}

/// Stands in for the type of this name.
public struct LinearGradient {}

/// Stands in for the type of this name.
public struct RoundedRectangle {}

/// Stands in for the type of this name.
public struct ColorScheme {}

/// Stands in for the type of this name.
public struct Slider {}

/// Stands in for the type of this name.
public struct Toggle {}

/// Stands in for the type of this name.
public struct Menu {}

/// Stands in for the type of this name.
public struct ShadowStyle {}

/// Stands in for the type of this name.
public struct Alignment {}

/// Stands in for the type of this name.
public struct TextAlignment {}

/// Stands in for the type of this name.
public struct Anchor {}

extension Double {
  /// As in `VectorArithmetic`.
  public var magnitudeSquared: Double { self * self }
  /// As in `VectorArithmetic`.
  public mutating func scale(by factor: Double) { self *= factor }
  /// As in `VectorArithmetic`.
  public func scaled(by factor: Double) -> Double { self * factor }
  /// As in `VectorArithmetic`.
  public func interpolated(towards other: Double, amount: Double) -> Double { self + (other - self) * amount }
}
