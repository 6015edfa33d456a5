/// The point of a unit Bezier at a given x, found to full precision.
///
/// dx/dt can vanish only at t = 0, 1/2 or 1. The curve is expanded about the nearest of the three, so that beside a
/// vertical tangent x is a sum of small terms and nothing cancels.
struct BezierPoint {
  /// The curve less its point at the origin of the expansion.
  private let local: BezierPolynomial
  private let origin: Double
  private let originY: Double
  /// The parameter, measured from that origin.
  private let t: Double
  private let isAtEnd: Bool

  /// `progress` is in 0...1.
  init(on curve: UnitBezier, at progress: Double) {
    let (x1, y1, x2, y2) = (curve.x1, curve.y1, curve.x2, curve.y2)
    var local = BezierPolynomial(curve)

    let target: Double
    if progress < 0.25 {
      origin = 0
      originY = 0
      target = progress
    } else if progress > 0.75 {
      origin = 1
      originY = 1
      target = progress - 1
      local.bx = 3 * ((1 - x2) + (x1 - x2))
      local.cx = 3 * (1 - x2)
      local.by = 3 * ((1 - y2) + (y1 - y2))
      local.cy = 3 * (1 - y2)
    } else {
      origin = 0.5
      originY = 0.125 + 0.375 * (y1 + y2)
      target = (progress - 0.5) + 0.375 * (1 - x1 - x2)
      local.bx = 1.5 * (1 - x1 - x2)
      local.cx = 0.75 * (1 - x1 + x2)
      local.by = 1.5 * (1 - y1 - y2)
      local.cy = 0.75 * (1 - y1 + y2)
    }
    let seed = Double(curve.seed(at: progress))
    self.local = local
    t = target == 0 ? 0 : Self.root(of: local, at: target, from: seed - origin, low: -origin, high: 1 - origin)
    isAtEnd = progress == 1
  }

  /// Halley's method inside a shrinking bracket, which is halved whenever a step leaves it or creeps.
  private static func root(of curve: BezierPolynomial, at x: Double, from seed: Double, low: Double, high: Double)
    -> Double
  {
    var (t, low, high) = (seed, low, high)
    for _ in 0..<100 {
      let (step, miss, slope) = curve.halley(at: t, target: x)
      if miss == 0 { break }
      if miss < 0 { low = t } else { high = t }
      let next = t - step
      // Where the curve is all but vertical a step is tiny, however far away the root is.
      let isCreeping = abs(miss) > 2 * abs(step) * slope
      // Convergence is cubic, so a step this small leaves no error.
      if abs(step) < 1e-6 * abs(t), !isCreeping { return next }
      t = next > low && next < high && !isCreeping ? next : (low + high) / 2
    }
    return t
  }

  var parameter: Double { origin + t }

  var y: Double { originY + local.y(at: t) }

  var slope: Double {
    let (dx, dy) = (abs(local.dx(at: t)), local.dy(at: t))
    if dx != 0 || dy != 0 { return dy / dx }
    // Both vanish, so the next derivatives decide. Just before the end, the second ones count negatively.
    if local.bx != 0 || local.by != 0 { return (isAtEnd ? -local.by : local.by) / abs(local.bx) }
    return local.ay / local.ax
  }
}
