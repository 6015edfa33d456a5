/// A path's speed along its parameter: the square root of a quartic.
struct PathSpeed: BitwiseCopyable {
  private var squared = (0.0, 0.0, 0.0, 0.0, 0.0)

  init(of cubics: [Cubic], scale: Double) {
    for cubic in cubics {
      let a = cubic.first / scale
      let b = 2 * cubic.second / scale
      let c = 3 * cubic.third / scale
      squared.0 += a * a
      squared.1 += 2 * a * b
      squared.2 += b * b + 2 * a * c
      squared.3 += 2 * b * c
      squared.4 += c * c
    }
  }

  /// Two at once, which take no longer than one.
  @inline(__always) func at(_ u: SIMD2<Double>) -> SIMD2<Double> {
    let upper: SIMD2<Double> = squared.2 + u * (squared.3 + u * squared.4)
    let square: SIMD2<Double> = squared.0 + u * (squared.1 + u * upper)
    return SIMD2(Maths.root(square.x), Maths.root(square.y))
  }

  @inline(__always) private func slopeOfSquare(at u: Double) -> Double {
    squared.1 + u * (2 * squared.2 + u * (3 * squared.3 + u * 4 * squared.4))
  }

  /// Where the path is slowest, if that is inside the range. A sharp turn there is a corner that quadrature would miss.
  func minimum(from low: Double, to high: Double) -> Double? {
    guard slopeOfSquare(at: low) < 0, slopeOfSquare(at: high) > 0 else { return nil }
    var low = low
    var high = high
    for _ in 0..<24 {
      let middle = (low + high) / 2
      if slopeOfSquare(at: middle) < 0 { low = middle } else { high = middle }
    }
    return high
  }

  func length(from low: Double, to high: Double) -> Double { lengthAndSpeed(from: low, to: high).length }

  /// The length by five-point Gauss-Legendre quadrature, and the speed at `high`.
  @inline(__always) func lengthAndSpeed(from low: Double, to high: Double) -> (length: Double, speed: Double) {
    let (middle, half) = ((low + high) / 2, (high - low) / 2)
    let (near, far) = (half * 0.538_469_310_105_683_1, half * 0.906_179_845_938_664)
    let (inner, outer) = (at(middle + SIMD2(-near, near)), at(middle + SIMD2(-far, far)))
    let rest = at(SIMD2(middle, high))
    let innerSum = 0.478_628_670_499_366_47 * (inner.x + inner.y)
    let outerSum = 0.236_926_885_056_189_08 * (outer.x + outer.y)
    return (half * (rest.x * (128 / 225) + innerSum + outerSum), rest.y)
  }

  /// The first derivative of the speed's square, and half of the second.
  @inline(__always) func change(at u: Double) -> (slope: Double, curvature: Double) {
    (slopeOfSquare(at: u), squared.2 + u * (3 * squared.3 + u * 6 * squared.4))
  }

  /// A change of parameter, and the square of a bound on the ratio between the terms of its series.
  typealias Step = (change: Double, size: Double)

  /// Below this size, what a step leaves out is too small to matter.
  @inline(__always) static var exactSize: Double { 5e-8 }

  /// The step that covers a distance, by the inverse series of the length to third order.
  @inline(__always) static func step(by distance: Double, speed: Double, change: (slope: Double, curvature: Double))
    -> Step
  {
    let inverse = 1 / speed
    let newton = distance * inverse
    let bend = change.slope * (0.25 * inverse * inverse)
    let twist = change.curvature * (inverse * inverse * (1.0 / 6))
    let size = newton * newton * (1 + bend * bend + abs(twist))
    // The series diverges where the path all but stops.
    let correction = ValueForm.clamp(newton * (bend - newton * (8.0 / 3 * bend * bend - twist)), -0.25, 0.25)
    return (newton * (1 - correction), size)
  }
}
