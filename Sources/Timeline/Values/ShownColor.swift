/// Turns mixed lanes into the sRGB channels that are shown. `ColorMixing` does the same with rates, several times
/// more slowly.
extension ColorMixingSpace.Base {
  /// `lanes` are the premultiplied channels and alpha. The `straight` channels are shown where alpha comes to 0.
  @inline(__always) func shown(_ lanes: SIMD4<Double>, straight: () -> SIMD4<Double>) -> SIMD4<Double> {
    // Most colours are opaque, and dividing is most of the work.
    var color = lanes.w == 1 ? lanes : lanes.w > 1e-12 ? lanes / lanes.w : straight()
    if self == .oklab {
      let roots = ColorMixing.fromLab.apply(to: color)
      color = ColorMixing.fromCones.apply(to: roots * roots * roots)
    }
    if self != .srgb { color = GammaTable.shared.encode(color.withinUnit) }
    color.w = lanes.w
    let shifted = color.withinUnit * ColorMixing.grid + Maths.roundingShift
    return (shifted - Maths.roundingShift) / ColorMixing.grid
  }
}

extension SIMD4<Double> {
  /// Each number held within 0...1. Not-a-number, which converting a huge colour can give, comes out as 0.
  @inline(__always) fileprivate var withinUnit: Self {
    let raised = replacing(with: 0, where: .!(self .> 0))
    return raised.replacing(with: 1, where: .!(raised .< 1))
  }
}

/// The sRGB transfer function within 1e-15, at a tenth of the cost of `pow`: a table of x^(5/12) at 64 points an
/// octave, and the binomial series from the nearest.
private struct GammaTable: @unchecked Sendable {
  static let shared = GammaTable()

  /// The straight part of the function ends above 2^-9.
  private static var least: Double { 0x1p-9 }
  private static var cellBits: UInt64 { 52 - 6 }

  /// For the middle x of each cell, 1 / x and x^(5/12). Never freed; an array would be retained inside the loops.
  private let cells: UnsafePointer<SIMD2<Double>>

  private init() {
    let count = Self.cell(of: 1) + 1
    let cells = UnsafeMutablePointer<SIMD2<Double>>.allocate(capacity: count)
    for cell in 0..<count {
      let inverse = 1 / Double(bitPattern: Self.least.bitPattern + UInt64(2 * cell + 1) << (Self.cellBits - 1))
      (cells + cell).initialize(to: SIMD2(inverse, Maths.pow(inverse, -1 / 2.4)))
    }
    self.cells = UnsafePointer(cells)
  }

  @inline(__always) private static func cell(of light: Double) -> Int {
    Int(truncatingIfNeeded: (max(light.bitPattern, least.bitPattern) &- least.bitPattern) >> cellBits)
  }

  /// Encodes the first three numbers, which are within 0...1.
  @inline(__always) func encode(_ light: SIMD4<Double>) -> SIMD4<Double> {
    let (red, green, blue) = (
      cells[Self.cell(of: light.x)], cells[Self.cell(of: light.y)], cells[Self.cell(of: light.z)]
    )
    let excess = light * SIMD4(red.x, green.x, blue.x, 0) - 1
    let square = excess * excess
    let low: SIMD4<Double> = 0.4166666666666667 - 0.12152777777777778 * excess
    let middle: SIMD4<Double> = 0.06413966049382716 - 0.04142353073559671 * excess
    let high: SIMD4<Double> = 0.029686863693844306 - 0.022677465321686623 * excess
    let series: SIMD4<Double> = 1 + excess * (low + square * (middle + square * high))
    let curved: SIMD4<Double> = 1.055 * SIMD4(red.y, green.y, blue.y, 0) * series - 0.055
    return curved.replacing(with: light * 12.92, where: light .<= 0.04045 / 12.92)
  }
}
