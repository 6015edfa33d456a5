/// A unit Bezier as two cubics, x = ((ax t + bx) t + cx) t and likewise y, with the solver that batch loops inline.
@usableFromInline
package struct BezierPolynomial: Sendable {
  @usableFromInline package var ax: Double
  @usableFromInline package var bx: Double
  @usableFromInline package var cx: Double
  @usableFromInline package var ay: Double
  @usableFromInline package var by: Double
  @usableFromInline package var cy: Double

  @inlinable @inline(__always)
  package init(ax: Double, bx: Double, cx: Double, ay: Double, by: Double, cy: Double) {
    self.ax = ax
    self.bx = bx
    self.cx = cx
    self.ay = ay
    self.by = by
    self.cy = cy
  }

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

  /// A first guess at the parameter for a progress. A loop gets the same bits sooner from `BezierSeeds` itself.
  @inlinable @inline(__always)
  package static func seed(x1: Double, x2: Double, progress: Double) -> Double {
    BezierSeeds.shared.seed(row: BezierSeeds.row(x1: x1, x2: x2), progress: progress)
  }

  /// The value at a progress, without a branch. It is NaN unless the steps converged to about 1e-9 and the progress
  /// is in 0..<1; `UnitBezier.solved(at:)` then has the answer.
  @inlinable @inline(__always)
  package func refined(seed: Double, progress: Double) -> Double {
    finished(rough: improved(seed, progress: progress), progress: progress)
  }

  /// The first half of `refined`. A batch runs each half as a loop of its own, since one long chain stalls the processor.
  @inlinable @inline(__always)
  package func improved(_ parameter: Double, progress: Double) -> Double {
    parameter - halley(at: parameter, target: progress).step
  }

  /// The second half of `refined`.
  @inlinable @inline(__always)
  package func finished(rough: Double, progress: Double) -> Double {
    let (step, _, slope) = halley(at: rough, target: progress)
    let t = rough - step
    // The error left is about step^3 / slope^2; the last term refuses slopes so flat that rounding would show.
    let margin = 4e-7 * (slope * slope) - (step * step + 1e-18)
    let inside = t * (0.999999 - t)
    // Choosing between y and NaN would move the loads of y's terms into a branch, and loops would not vectorise.
    return y(at: t) + ((inside < margin ? inside : margin) >= 0 ? 0 : .nan)
  }
}
