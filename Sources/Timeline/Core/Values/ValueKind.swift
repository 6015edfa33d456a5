/// What a property's numbers mean: how they are interpolated, and what their table columns are called.
public struct ValueKind: Hashable, Sendable, CustomStringConvertible {
  /// The raw values are the `type` keywords of a scene.
  package enum Base: String, BitwiseCopyable, CaseIterable, Sendable {
    case number, vector, color, boolean, integer, point, size, rect, angle, quaternion
  }

  package let base: Base
  /// A vector's own names for its components (scene key `components`); empty if they are numbered.
  package let customNames: [String]

  package init(_ base: Base, customNames: [String] = []) {
    self.base = base
    self.customNames = customNames
  }

  /// One number.
  public static var number: ValueKind { ValueKind(.number) }
  /// Any fixed count of numbers, in the columns `NAME.0`, `NAME.1` and so on.
  public static var vector: ValueKind { ValueKind(.vector) }
  /// Red, green, blue and alpha in sRGB, interpolated premultiplied.
  public static var color: ValueKind { ValueKind(.color) }
  /// 0 or 1, held until its segment ends.
  public static var boolean: ValueKind { ValueKind(.boolean) }
  /// A number that is shown rounded to the nearest whole one.
  public static var integer: ValueKind { ValueKind(.integer) }
  /// `x` and `y`.
  public static var point: ValueKind { ValueKind(.point) }
  /// `width` and `height`.
  public static var size: ValueKind { ValueKind(.size) }
  /// `x`, `y`, `width` and `height`.
  public static var rect: ValueKind { ValueKind(.rect) }
  /// Degrees, shown in `0..<360`, that turn the shorter way.
  public static var angle: ValueKind { ValueKind(.angle) }
  /// A rotation as `x`, `y`, `z` and `w`, interpolated by slerp the shorter way.
  public static var quaternion: ValueKind { ValueKind(.quaternion) }

  /// A vector whose columns take these names after the property's.
  public static func vector(componentNames: [String]) -> ValueKind { ValueKind(.vector, customNames: componentNames) }

  /// The kind's keyword in a scene file.
  public var description: String { base.rawValue }

  /// The endings of the columns; empty for a single number and for a numbered vector.
  package var componentNames: [String] {
    switch base {
    case .number, .boolean, .integer, .angle: []
    case .vector: customNames
    case .color: ["r", "g", "b", "a"]
    case .point: ["x", "y"]
    case .size: ["width", "height"]
    case .rect: ["x", "y", "width", "height"]
    case .quaternion: ["x", "y", "z", "w"]
    }
  }

  /// How many numbers a value has; `nil` if the property decides.
  package var fixedWidth: Int? {
    switch base {
    case .number, .boolean, .integer, .angle: 1
    case .point, .size: 2
    case .color, .rect, .quaternion: 4
    case .vector: customNames.isEmpty ? nil : customNames.count
    }
  }

  /// Whether each component is interpolated on its own and shown as it is.
  var isPlain: Bool { base.isPlain }
}

extension ValueKind.Base {
  var isPlain: Bool {
    switch self {
    case .number, .vector, .point, .size, .rect: true
    case .color, .boolean, .integer, .angle, .quaternion: false
    }
  }
}

/// The space in which colours are mixed.
public struct ColorMixingSpace: Hashable, Sendable, CustomStringConvertible {
  /// The raw values are the `space` keywords of a scene.
  package enum Base: String, BitwiseCopyable, CaseIterable, Sendable { case srgb, linear, oklab }

  package let base: Base

  package init(_ base: Base) { self.base = base }

  /// Gamma-encoded sRGB, as CSS and Core Animation mix by default.
  public static var sRGB: ColorMixingSpace { ColorMixingSpace(.srgb) }
  /// Linear-light sRGB.
  public static var linear: ColorMixingSpace { ColorMixingSpace(.linear) }
  /// Oklab, in which steps look even.
  public static var oklab: ColorMixingSpace { ColorMixingSpace(.oklab) }

  /// The space's keyword in a scene file.
  public var description: String { base.rawValue }
}
