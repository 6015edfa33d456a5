/// A Bezier easing's value is linear in the heights of its two handles, which lets a fit solve for them directly.
enum BezierWeights {
  /// The value at a progress from 0 to 1 is `(handles * [y1, y2]).sum() + rest`.
  static func at(_ progress: Double, x1: Double, x2: Double) -> (handles: SIMD2<Double>, rest: Double) {
    // With these heights, the curve's value is its own parameter.
    let parameter = UnitBezier(x1: x1, y1: 1 / 3, x2: x2, y2: 2 / 3).value(at: progress)
    return (3 * parameter * (1 - parameter) * SIMD2(1 - parameter, parameter), parameter * parameter * parameter)
  }
}
