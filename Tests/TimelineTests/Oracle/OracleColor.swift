import Timeline

/// Converts colours by the formulas of CSS Color 4, to and from the coordinates in which they are mixed.
///
/// Those are three premultiplied channels, alpha, and the three straight channels that show when alpha is 0.
struct OracleColor {
  private typealias Matrix = [[Double]]

  private static let linearToXYZ: Matrix = [
    [506_752.0 / 1_228_815, 87_881.0 / 245_763, 12_673.0 / 70_218],
    [87_098.0 / 409_605, 175_762.0 / 245_763, 12_673.0 / 175_545],
    [7_918.0 / 409_605, 87_881.0 / 737_289, 1_001_167.0 / 1_053_270],
  ]
  private static let xyzToCones: Matrix = [
    [0.8190224379967030, 0.3619062600528904, -0.1288737815209879],
    [0.0329836539323885, 0.9292868615863434, 0.0361446663506424],
    [0.0481771893596242, 0.2642395317527308, 0.6335478284694309],
  ]
  private static let conesToOklab: Matrix = [
    [0.2104542683093140, 0.7936177747023054, -0.0040720430116193],
    [1.9779985324311684, -2.4285922420485799, 0.4505937096174110],
    [0.0259040424655478, 0.7827717124575296, -0.8086757549230774],
  ]
  private static let xyzToLinear = inverse(of: linearToXYZ)
  private static let conesToXYZ = inverse(of: xyzToCones)
  private static let oklabToCones = inverse(of: conesToOklab)

  let space: ColorMixingSpace

  func coordinates(of rgba: [Moving]) -> [Moving] {
    let straight = fromSRGB(Array(rgba[..<3]))
    return straight.map { $0 * rgba[3] } + [rgba[3]] + straight
  }

  /// An alpha of `faintest` or less is 0.
  func rgba(at coordinates: [Moving], faintest: Double) -> [Moving] {
    var alpha = coordinates[3].clamped(0, 1)
    if alpha.value <= faintest { alpha.value = 0 }
    let straight = alpha.value == 0 ? Array(coordinates[4...]) : coordinates[..<3].map { $0 / alpha }
    return toSRGB(straight).map { $0.clamped(0, 1) } + [alpha]
  }

  private func fromSRGB(_ rgb: [Moving]) -> [Moving] {
    if space == .sRGB { return rgb }
    let linear = rgb.map {
      $0.value <= 0.04045 ? $0.scaled(1 / 12.92) : $0.scaled(1 / 1.055, plus: 0.055 / 1.055).raised(to: 2.4)
    }
    if space == .linear { return linear }
    let cones = Self.apply(Self.xyzToCones, to: Self.apply(Self.linearToXYZ, to: linear))
    return Self.apply(Self.conesToOklab, to: cones.map { $0.raised(to: 1 / 3) })
  }

  /// Channels below 0 stay below it, which is all that clamping needs of them.
  private func toSRGB(_ channels: [Moving]) -> [Moving] {
    if space == .sRGB { return channels }
    var linear = channels
    if space == .oklab {
      let cones = Self.apply(Self.oklabToCones, to: channels).map { $0.raised(to: 3) }
      linear = Self.apply(Self.xyzToLinear, to: Self.apply(Self.conesToXYZ, to: cones))
    }
    return linear.map { $0.value <= 0.0031308 ? $0.scaled(12.92) : $0.raised(to: 1 / 2.4).scaled(1.055, plus: -0.055) }
  }

  private static func apply(_ matrix: Matrix, to vector: [Moving]) -> [Moving] {
    matrix.map { vector[0].scaled($0[0]) + vector[1].scaled($0[1]) + vector[2].scaled($0[2]) }
  }

  private static func inverse(of matrix: Matrix) -> Matrix {
    func cofactor(_ row: Int, _ column: Int) -> Double {
      func entry(_ down: Int, _ across: Int) -> Double { matrix[(row + down) % 3][(column + across) % 3] }
      return entry(1, 1) * entry(2, 2) - entry(1, 2) * entry(2, 1)
    }
    let determinant = (0..<3).map { matrix[0][$0] * cofactor(0, $0) }.reduce(0, +)
    return (0..<3).map { row in (0..<3).map { column in cofactor(column, row) / determinant } }
  }
}
