import Foundation

/// An sRGB colour with straight alpha.
struct Color {
  let channels: [Double]
  let alpha: Double

  static func random(_ numbers: inout SeededNumbers) -> Color {
    Color(channels: (0..<3).map { _ in numbers.next() }, alpha: 0.2 + 0.8 * numbers.next())
  }

  /// Red, green, blue and alpha, mixed premultiplied. Only alpha is clamped, as it is before it divides.
  func mixed(with other: Color, _ progress: Double, inOklab: Bool) -> [Double] {
    let mixedAlpha = min(mix(alpha, other.alpha, progress), 1)
    func mixed(_ from: [Double], _ to: [Double]) -> [Double] {
      zip(from, to).map { mix($0 * alpha, $1 * other.alpha, progress) / mixedAlpha }
    }
    guard inOklab else { return mixed(channels, other.channels) + [mixedAlpha] }
    return Self.channels(ofConeRoots: mixed(coneRoots, other.coneRoots)) + [mixedAlpha]
  }

  private static let lightToCones = [
    [0.4122214708, 0.5363325363, 0.0514459929], [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
  ]

  /// Oklab is a linear map of these, so mixing them is mixing in Oklab.
  private var coneRoots: [Double] {
    let light = channels.map { $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4) }
    return Self.lightToCones.map { cbrt(dot($0, light)) }
  }

  /// By Cramer's rule, since the published inverse matrix is rounded.
  private static func channels(ofConeRoots roots: [Double]) -> [Double] {
    func determinant(_ rows: [[Double]]) -> Double {
      let minors = [(1, 2), (2, 0), (0, 1)].map { (a: Int, b: Int) -> Double in
        rows[1][a] * rows[2][b] - rows[1][b] * rows[2][a]
      }
      return dot(rows[0], minors)
    }
    return (0..<3).map { channel in
      var rows = lightToCones
      for row in 0..<3 { rows[row][channel] = pow(roots[row], 3) }
      let light = determinant(rows) / determinant(lightToCones)
      return light <= 0.04045 / 12.92 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055
    }
  }
}
