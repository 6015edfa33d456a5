import Timeline

extension EasingCurve {
  /// The CSS easing that plays this one from one progress to another, perhaps backwards; nil if there is none.
  func part(from start: Double, to end: Double) -> EasingCurve? {
    if isLinear { return .linear }
    if abs(start) < 1e-6, abs(end - 1) < 1e-6 { return isCSS ? self : nil }
    guard let bezier else { return nil }
    /// A cubic from 0 to 1 with a parameter for each of its three levels, which gives the control points of any part.
    func blossom(_ first: Double, _ second: Double, _ parameters: [Double]) -> Double {
      var points: [Double] = [0, first, second, 1]
      for parameter in parameters {
        points = zip(points, points.dropFirst()).map { (from: Double, to: Double) in from + (to - from) * parameter }
      }
      return points[0]
    }
    func parameter(at progress: Double) -> Double {
      guard progress > 1e-6, progress < 1 - 1e-6 else { return progress.rounded() }
      var (low, high) = (0.0, 1.0)
      for _ in 0..<40 {
        let middle = (low + high) / 2
        if blossom(bezier.x1, bezier.x2, [middle, middle, middle]) < progress { low = middle } else { high = middle }
      }
      return low
    }
    let (low, high) = (parameter(at: start), parameter(at: end))
    func controls(_ first: Double, _ second: Double) -> [Double] {
      let points = (0...3).map {
        blossom(first, second, Array(repeating: low, count: 3 - $0) + Array(repeating: high, count: $0))
      }
      return points[1...2].map { (($0 - points[0]) / (points[3] - points[0])).rounded(decimals: 6) }
    }
    let (x, y) = (controls(bezier.x1, bezier.x2), controls(bezier.y1, bezier.y2))
    let part = EasingCurve.cubicBezier(x[0], y[0], x[1], y[1])
    return part.problem == nil ? part : nil
  }

  /// The Bezier that equals this Penner curve, if it is one parabola or cubic.
  var exactCubic: EasingCurve? {
    guard !isCSS, let cubic = Self.cubic(through: (0...3).map { [value(at: Double($0) / 3), 0, 0, 0] }) else {
      return nil
    }
    return (1..<32).map { Double($0) / 32 }.allSatisfy { abs(cubic.value(at: $0) - value(at: $0)) < 1e-5 } ? cubic : nil
  }

  /// The cubic polynomial through four evenly timed values, as a Bezier. It is exact for a Hermite segment, and for
  /// the Penner curves that are one parabola or cubic.
  static func cubic(through values: [CurveValue]) -> EasingCurve? {
    let change = values[3] - values[0]
    let shares = values[1...2].map { (($0 - values[0]) * change).sum() / (change * change).sum() }
    let (first, second) = (3 * shares[0] - 1.5 * shares[1] + 1 / 3, 3 * shares[1] - 1.5 * shares[0] - 5 / 6)
    guard abs(first) < 100, abs(second) < 100 else { return nil }
    return .cubicBezier(0.333333, first.rounded(decimals: 6), 0.666667, second.rounded(decimals: 6))
  }
}
