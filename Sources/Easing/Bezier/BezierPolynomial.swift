/// A unit Bezier as two cubics, x = ((ax t + bx) t + cx) t and likewise y.
@usableFromInline
package struct BezierPolynomial: Sendable {
  @usableFromInline package var ax: Double
  @usableFromInline package var bx: Double
  @usableFromInline package var cx: Double
  @usableFromInline package var ay: Double
  @usableFromInline package var by: Double
  @usableFromInline package var cy: Double

  @inlinable @inline(__always)
  package init(_ curve: UnitBezier) {
    cx = 3 * curve.x1
    bx = 3 * (curve.x2 - curve.x1) - cx
    ax = 1 - 3 * (curve.x2 - curve.x1)
    cy = 3 * curve.y1
    by = 3 * (curve.y2 - curve.y1) - cy
    ay = 1 - 3 * (curve.y2 - curve.y1)
  }

  @inlinable @inline(__always) func x(at t: Double) -> Double { ((ax * t + bx) * t + cx) * t }
  @inlinable @inline(__always) func y(at t: Double) -> Double { ((ay * t + by) * t + cy) * t }
  @inlinable @inline(__always) func dx(at t: Double) -> Double { (3 * ax * t + 2 * bx) * t + cx }
  @inlinable @inline(__always) func dy(at t: Double) -> Double { (3 * ay * t + 2 * by) * t + cy }

  /// What Halley's method takes from `t` to bring x to a target, with x's excess over it and dx/dt there.
  @inlinable @inline(__always)
  func halley(at t: Double, target: Double) -> (step: Double, miss: Double, slope: Double) {
    // Horner's rule, whose partial sums also give the derivatives.
    let lead = ax * t
    let linear = lead + bx
    let quadratic = linear * t + cx
    let miss = quadratic * t - target
    let slope = (lead + linear) * t + quadratic
    return (miss * slope / (slope * slope - miss * (lead + linear + lead)), miss, slope)
  }

  /// A step of Newton's method, and a margin that is negative or NaN unless it has converged to about 1e-9.
  @inlinable @inline(__always)
  package func polished(_ t: Double, progress: Double) -> (parameter: Double, margin: Double) {
    let (_, miss, slope) = halley(at: t, target: progress)
    let step = miss / slope
    // The error left is at most 6 step^2 / slope; the last term refuses slopes so flat that rounding would show.
    return (t - step, 1e-10 * slope - (step * step + 1e-16))
  }

  /// The value at a polished parameter, without a branch. It is NaN unless that converged and the progress is in 0..<1.
  @inlinable @inline(__always)
  package func value(at t: Double, margin: Double) -> Double {
    let inside = t * (0.999999 - t)
    // Choosing between y and NaN would move the loads of y's terms into a branch, and loops would not vectorise.
    return y(at: t) + ((inside < margin ? inside : margin) >= 0 ? 0 : .nan)
  }
}

/// The search for a unit Bezier's parameter in `Float`, of which a vector holds twice as many.
///
/// The solver is a seed, two steps here, and `BezierPolynomial.polished`. A batch runs each as a loop of its own,
/// since one long chain stalls the processor.
@usableFromInline
package struct RoughBezier {
  @usableFromInline package var cx: Float
  /// 3 (x2 - x1), from which the other coefficients follow.
  @usableFromInline package var spread: Float

  @inlinable @inline(__always) package init(cx: Float, spread: Float) {
    self.cx = cx
    self.spread = spread
  }

  @inlinable @inline(__always)
  package init(x1: Double, x2: Double) { self.init(cx: 3 * Float(x1), spread: 3 * Float(x2 - x1)) }

  /// A step of Halley's method.
  @inlinable @inline(__always)
  package func improved(_ t: Float, progress: Float) -> Float {
    let lead = (1 - spread) * t
    let linear = lead + (spread - cx)
    let quadratic = linear * t + cx
    let (miss, slope) = (quadratic * t - progress, (lead + linear) * t + quadratic)
    return t - miss * slope / (slope * slope - miss * (lead + linear + lead))
  }
}
