extension AnimatedColor {
  /// A colour in one of the spaces of CSS's `color()`, which may lie outside sRGB. Nil for any other space.
  package init?(_ components: SIMD3<Double>, alpha: Double, inSpace space: String) {
    if space == "srgb" {
      self.init(red: components.x, green: components.y, blue: components.z, alpha: alpha)
      return
    }
    func decoded(_ curve: (Double) -> Double) -> SIMD3<Double> {
      SIMD3((0..<3).map { components[$0] < 0 ? -curve(-components[$0]) : curve(components[$0]) })
    }
    let (d65, d50) = (SIMD2(0.3127, 0.3290), SIMD2(0.3457, 0.3585))
    let fromXYZ = Self.toXYZ([0.64, 0.33], [0.3, 0.6], [0.15, 0.06], white: d65).inverse
    var light: SIMD3<Double>
    switch space {
    case "srgb-linear": light = components
    case "xyz", "xyz-d65": light = fromXYZ.apply(to: components)
    case "xyz-d50": light = Self.linearLight(ofD50: components)
    case "display-p3":
      light = decoded { ColorMixing.decode(Dual($0, 0)).value }
      light = fromXYZ.apply(to: Self.toXYZ([0.68, 0.32], [0.265, 0.69], [0.15, 0.06], white: d65).apply(to: light))
    case "a98-rgb":
      light = decoded { Maths.pow($0, 563 / 256) }
      light = fromXYZ.apply(to: Self.toXYZ([0.64, 0.33], [0.21, 0.71], [0.15, 0.06], white: d65).apply(to: light))
    case "rec2020":
      // The inverse of BT.2020's transfer function.
      light = decoded { $0 < 0.081_242_858 ? $0 / 4.5 : Maths.pow(($0 + 0.099_296_827) / 1.099_296_827, 1 / 0.45) }
      light = fromXYZ.apply(
        to: Self.toXYZ([0.708, 0.292], [0.17, 0.797], [0.131, 0.046], white: d65).apply(to: light))
    case "prophoto-rgb":
      light = decoded { $0 <= 1 / 32 ? $0 / 16 : Maths.pow($0, 1.8) }
      let matrix = Self.toXYZ([0.734699, 0.265301], [0.159597, 0.840403], [0.036598, 0.000105], white: d50)
      light = Self.linearLight(ofD50: matrix.apply(to: light))
    default: return nil
    }
    guard abs(light.x) + abs(light.y) + abs(light.z) < 1e100 else { return nil }
    let color = ColorMixingSpace.Base.linear.channels(side: 0) { Dual($0 < 3 ? light[$0] : 1, 0) }
    self.init(red: color[0].value, green: color[1].value, blue: color[2].value, alpha: alpha)
  }

  /// From XYZ whose white is D50 to linear sRGB, with the constants of CSS Color 4.
  static func linearLight(ofD50 xyz: SIMD3<Double>) -> SIMD3<Double> {
    SIMD3(
      (xyz * SIMD3(3.1341359569958707, -1.6173863321612538, -0.4906619460083532)).sum(),
      (xyz * SIMD3(-0.978795502912089, 1.916254567259524, 0.03344273116131949)).sum(),
      (xyz * SIMD3(0.07195537988411677, -0.2289768264158322, 1.405386058324125)).sum())
  }

  /// The matrix from linear light to XYZ, for the chromaticities of three primaries and of their white.
  private static func toXYZ(_ red: SIMD2<Double>, _ green: SIMD2<Double>, _ blue: SIMD2<Double>, white: SIMD2<Double>)
    -> ColorMixing.Matrix
  {
    let (x, y) = (SIMD3(red.x, green.x, blue.x), SIMD3(red.y, green.y, blue.y))
    let z = 1 - x - y
    let shares = ColorMixing.Matrix(rows: (x, y, z)).inverse.apply(to: SIMD3(white, 1 - white.sum()) / white.y)
    return ColorMixing.Matrix(rows: (x * shares, y * shares, z * shares))
  }
}
