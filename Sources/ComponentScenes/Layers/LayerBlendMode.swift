import Timeline

/// How a layer's colour is mixed with the one beneath: the separable modes of W3C Compositing and Blending.
public struct LayerBlendMode: Hashable, Sendable, CaseIterable, CustomStringConvertible {
  private enum Formula: String, CaseIterable {
    case normal
    case multiply
    case screen
    case overlay
    case darken
    case lighten
    case colorDodge = "color-dodge"
    case colorBurn = "color-burn"
    case hardLight = "hard-light"
    case softLight = "soft-light"
    case difference
    case exclusion
  }

  private let formula: Formula

  /// The source covers the backdrop.
  public static var normal: Self { Self(formula: .normal) }
  /// The product, which darkens.
  public static var multiply: Self { Self(formula: .multiply) }
  /// The inverse of the product of the inverses, which lightens.
  public static var screen: Self { Self(formula: .screen) }
  /// Multiplies a dark backdrop and screens a light one.
  public static var overlay: Self { Self(formula: .overlay) }
  /// The darker of the two.
  public static var darken: Self { Self(formula: .darken) }
  /// The lighter of the two.
  public static var lighten: Self { Self(formula: .lighten) }
  /// Brightens the backdrop by the source.
  public static var colorDodge: Self { Self(formula: .colorDodge) }
  /// Darkens the backdrop by the source.
  public static var colorBurn: Self { Self(formula: .colorBurn) }
  /// Multiplies by a dark source and screens by a light one.
  public static var hardLight: Self { Self(formula: .hardLight) }
  /// A gentler ``hardLight``.
  public static var softLight: Self { Self(formula: .softLight) }
  /// The distance between the two, so that white inverts.
  public static var difference: Self { Self(formula: .difference) }
  /// A ``difference`` of lower contrast.
  public static var exclusion: Self { Self(formula: .exclusion) }

  /// Every mode.
  public static var allCases: [Self] { Formula.allCases.map(Self.init) }

  /// The mode's name in CSS.
  public var description: String { formula.rawValue }

  /// Mixes one channel of two opaque colours, each from 0 to 1.
  public func blend(_ source: Double, over backdrop: Double) -> Double {
    switch formula {
    case .normal: return source
    case .multiply: return backdrop * source
    case .screen: return backdrop + source - backdrop * source
    case .overlay: return Self.hardLight.blend(backdrop, over: source)
    case .darken: return min(backdrop, source)
    case .lighten: return max(backdrop, source)
    case .colorDodge: return backdrop <= 0 ? 0 : source >= 1 ? 1 : min(1, backdrop / (1 - source))
    case .colorBurn: return backdrop >= 1 ? 1 : source <= 0 ? 0 : 1 - min(1, (1 - backdrop) / source)
    case .hardLight: return source <= 0.5 ? 2 * source * backdrop : Self.screen.blend(2 * source - 1, over: backdrop)
    case .softLight:
      if source <= 0.5 { return backdrop - (1 - 2 * source) * backdrop * (1 - backdrop) }
      let lifted: Double = backdrop <= 0.25 ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : backdrop.squareRoot()
      return backdrop + (2 * source - 1) * (lifted - backdrop)
    case .difference: return abs(backdrop - source)
    case .exclusion: return backdrop + source - 2 * backdrop * source
    }
  }

  /// The colour seen when `source` is drawn over `backdrop` in this mode. Either may be translucent.
  public func blend(_ source: AnimatedColor, over backdrop: AnimatedColor) -> AnimatedColor {
    let showingThrough = backdrop.alpha * (1 - source.alpha)
    let alpha = source.alpha + showingThrough
    guard alpha > 0 else { return AnimatedColor() }
    func channel(_ top: Double, _ bottom: Double) -> Double {
      let mixed = (1 - backdrop.alpha) * top + backdrop.alpha * blend(top, over: bottom)
      return (source.alpha * mixed + showingThrough * bottom) / alpha
    }
    return AnimatedColor(
      red: channel(source.red, backdrop.red), green: channel(source.green, backdrop.green),
      blue: channel(source.blue, backdrop.blue), alpha: alpha)
  }
}
