// The steps from mixed lanes to the sRGB channels that are shown. `ColorMixing` takes the same ones with rates, several
// times more slowly.

extension ColorMixingSpace.Base {
  /// `color` is unpremultiplied.
  @inline(__always) func shown(_ color: SIMD4<Double>) -> SIMD4<Double> {
    var channels = (color.x, color.y, color.z)
    if self == .oklab { channels = ColorMixing.fromCones.apply(to: ColorMixing.fromLab.cubes(of: channels)) }
    @inline(__always) func finish(_ channel: Double) -> Double {
      let light = ValueForm.clamp(channel, 0, 1)
      guard self != .srgb else { return ColorMixing.snapped(light) }
      return ColorMixing.snapped(GammaTable.encode(light, from: GammaTable.shared.cell(near: light)))
    }
    let alpha = ColorMixing.snapped(ValueForm.clamp(color.w, 0, 1))
    return SIMD4(finish(channels.0), finish(channels.1), finish(channels.2), alpha)
  }
}

extension ColorMixing {
  /// `lanes` are the premultiplied channels and alpha. The `straight` channels are shown where alpha comes to 0.
  @inline(__always) static func unpremultiplied(_ lanes: SIMD4<Double>, straight: () -> SIMD4<Double>) -> SIMD4<Double>
  {
    // Most colours are opaque, and dividing is most of the work. As in browsers, alpha is clamped first.
    var color = lanes.w >= 1 ? lanes : lanes.w > 1e-12 ? lanes / lanes.w : straight()
    color.w = lanes.w
    return color
  }

  /// A channel within -2...2, rounded to the grid.
  @inline(__always) static func snapped(_ channel: Double) -> Double {
    ((channel * grid + Maths.roundingShift) - Maths.roundingShift) / grid
  }
}

extension ColorMixing.Matrix {
  typealias Three = (Double, Double, Double)

  @inline(__always) func apply(to vector: Three) -> Three {
    func dot(_ row: SIMD3<Double>) -> Double { row.x * vector.0 + row.y * vector.1 + row.z * vector.2 }
    return (dot(rows.0), dot(rows.1), dot(rows.2))
  }

  /// The cube of each number that it gives.
  @inline(__always) func cubes(of vector: Three) -> Three {
    let (first, second, third) = apply(to: vector)
    return (first * first * first, second * second * second, third * third * third)
  }
}

/// The sRGB transfer function within 1e-15, at a tenth of the cost of `pow`: a table of x^(5/12) at 64 points an
/// octave, and the binomial series from the nearest.
struct GammaTable: @unchecked Sendable {
  /// For some x, 1 / x and x^(5/12).
  typealias Cell = (inverse: Double, root: Double)

  static let shared = GammaTable()

  /// The straight part of the function ends above 2^-9.
  private static var least: Double { 0x1p-9 }
  private static var cellBits: UInt64 { 52 - 6 }

  /// Never freed; an array would be retained inside the loops.
  private let cells: BufferView<Cell>

  private init() {
    cells = .permanentCopy(
      of: (0...Self.index(of: 1)).map { index in
        let middle = Self.least.bitPattern + UInt64(2 * index + 1) << (Self.cellBits - 1)
        let inverse = 1 / Double(bitPattern: middle)
        return (inverse, Maths.pow(inverse, -1 / 2.4))
      })
  }

  @inline(__always) private static func index(of light: Double) -> Int {
    Int(truncatingIfNeeded: ((light > least ? light : least).bitPattern &- least.bitPattern) >> cellBits)
  }

  /// `light` is within 0...1.
  @inline(__always) func cell(near light: Double) -> Cell { cells[Self.index(of: light)] }

  @inline(__always) static func encode(_ light: Double, from cell: Cell) -> Double {
    let excess = light * cell.inverse - 1
    let square = excess * excess
    let low = 0.4166666666666667 - 0.12152777777777778 * excess
    let middle = 0.06413966049382716 - 0.04142353073559671 * excess
    let high = 0.029686863693844306 - 0.022677465321686623 * excess
    let curved = 1.055 * cell.root * (1 + excess * (low + square * (middle + square * high))) - 0.055
    // Both are worked out before the choice, or loops would not vectorise.
    let isStraight: Double = light <= 0.04045 / 12.92 ? 1 : 0
    return isStraight * (light * 12.92) + (1 - isStraight) * curved
  }
}
