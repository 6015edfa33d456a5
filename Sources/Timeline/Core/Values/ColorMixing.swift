/// Conversions between sRGB and the lanes in which colours are mixed.
package enum ColorMixing {
  struct Triple {
    var first: Dual
    var second: Dual
    var third: Dual

    subscript(index: Int) -> Dual { index == 0 ? first : index == 1 ? second : third }

    func map(_ change: (Dual) -> Dual) -> Triple {
      Triple(first: change(first), second: change(second), third: change(third))
    }
  }

  struct Channels {
    var color: Triple
    var alpha: Dual

    subscript(index: Int) -> Dual { index == 3 ? alpha : color[index] }
  }

  struct MixedLanes {
    var straight: Triple
    var alpha: Dual

    subscript(lane: Int) -> Dual { lane < 3 ? straight[lane] * alpha : lane == 3 ? alpha : straight[lane - 4] }
  }

  static func channels(_ channel: (Int) -> Dual) -> Channels {
    Channels(color: Triple(first: channel(0), second: channel(1), third: channel(2)), alpha: channel(3))
  }

  struct Matrix {
    let rows: (SIMD3<Double>, SIMD3<Double>, SIMD3<Double>)

    func apply(to triple: Triple) -> Triple {
      let values = SIMD3(triple.first.value, triple.second.value, triple.third.value)
      let rates = SIMD3(triple.first.rate, triple.second.rate, triple.third.rate)
      func dot(_ row: SIMD3<Double>) -> Dual { Dual((row * values).sum(), (row * rates).sum()) }
      return Triple(first: dot(rows.0), second: dot(rows.1), third: dot(rows.2))
    }

    func apply(to vector: SIMD3<Double>) -> SIMD3<Double> {
      SIMD3((rows.0 * vector).sum(), (rows.1 * vector).sum(), (rows.2 * vector).sum())
    }

    /// Computed, since the published inverses have too few digits to bring a colour back unchanged.
    var inverse: Matrix {
      let a = rows.1.cross(rows.2)
      let b = rows.2.cross(rows.0)
      let c = rows.0.cross(rows.1)
      let determinant = (rows.0 * a).sum()
      func row(_ index: Int) -> SIMD3<Double> { SIMD3(a[index], b[index], c[index]) / determinant }
      return Matrix(rows: (row(0), row(1), row(2)))
    }
  }

  // The two matrices that define Oklab: linear sRGB to cone responses, and their cube roots to L, a and b.
  fileprivate static let toCones = Matrix(
    rows: (
      SIMD3(0.4122214708, 0.5363325363, 0.0514459929), SIMD3(0.2119034982, 0.6806995451, 0.1073969566),
      SIMD3(0.0883024619, 0.2817188376, 0.6299787005)
    ))
  fileprivate static let toLab = Matrix(
    rows: (
      SIMD3(0.2104542553, 0.7936177850, -0.0040720468), SIMD3(1.9779984951, -2.4285922050, 0.4505937099),
      SIMD3(0.0259040371, 0.7827717662, -0.8086757660)
    ))
  static let fromCones = toCones.inverse
  static let fromLab = toLab.inverse

  package static func decode(_ channel: Dual) -> Dual {
    channel.mirrored {
      if $0 <= 0.04045 { return ($0 / 12.92, 1 / 12.92) }
      let light = Maths.pow(($0 + 0.055) / 1.055, 2.4)
      return (light, 2.4 * light / ($0 + 0.055))
    }
  }

  package static func encode(_ light: Dual) -> Dual {
    light.mirrored {
      if $0 <= 0.04045 / 12.92 { return ($0 * 12.92, 12.92) }
      let curved = 1.055 * Maths.pow($0, 1 / 2.4)
      return (curved - 0.055, curved / (2.4 * $0))
    }
  }

  fileprivate static func cubeRoot(_ number: Dual) -> Dual {
    number.mirrored {
      let root = Maths.cbrt($0)
      return (root, $0 > 0 ? root / (3 * $0) : 0)
    }
  }

  /// Channels are rounded to this many parts, which takes away the error of a round trip. The grid holds every 8-bit
  /// level and every number of nine decimals.
  @inline(__always) static var grid: Double { 255e9 }

  fileprivate static func snap(_ channel: Dual) -> Dual {
    abs(channel.value) < 2 ? Dual(snapped(channel.value), channel.rate) : channel
  }
}

extension ColorMixingSpace.Base {
  func lanes(of channels: ColorMixing.Channels) -> ColorMixing.MixedLanes {
    var color = channels.color
    if self != .srgb { color = color.map(ColorMixing.decode) }
    if self == .oklab {
      color = ColorMixing.toLab.apply(to: ColorMixing.toCones.apply(to: color).map(ColorMixing.cubeRoot))
    }
    return ColorMixing.MixedLanes(straight: color, alpha: channels.alpha)
  }

  /// The sRGB channels of seven lanes, not yet clamped, with their rates on one `side` of an instant.
  func channels(side: Int8, _ lane: (Int) -> Dual) -> ColorMixing.Channels {
    let alpha = lane(3)
    // As in browsers, alpha is clamped before it divides.
    let isOpaque = abs(alpha.value - 1) < 1e-12 ? alpha.rate * Double(side) > 0 : alpha.value > 1
    var color =
      alpha.value > 1e-12
      ? ColorMixing.Triple(first: lane(0), second: lane(1), third: lane(2)).map { isOpaque ? $0 : $0 / alpha }
      : ColorMixing.Triple(first: lane(4), second: lane(5), third: lane(6))
    if self == .oklab {
      color = ColorMixing.fromCones.apply(to: ColorMixing.fromLab.apply(to: color).map { $0 * $0 * $0 })
    }
    if self != .srgb { color = color.map(ColorMixing.encode) }
    return ColorMixing.Channels(color: color.map(ColorMixing.snap), alpha: ColorMixing.snap(alpha))
  }
}
