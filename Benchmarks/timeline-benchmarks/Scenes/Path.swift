import Foundation

/// A key of a motion path: a point, and the two handles of the segment that leaves it.
struct Waypoint {
  let point: SIMD2<Double>
  /// Shares of the chord, along it and across it, so that a path bends as a drawn one does and has no cusp.
  let leaving, arriving: SIMD2<Double>

  static func random(_ numbers: inout SeededNumbers) -> Waypoint {
    func handle() -> SIMD2<Double> { SIMD2(0.1 + 0.4 * numbers.next(), numbers.next() - 0.5) }
    return Waypoint(point: SIMD2(100 * numbers.next(), 100 * numbers.next()), leaving: handle(), arriving: handle())
  }
}

/// A cubic Bezier in a plane, travelled by arc length.
struct Path {
  let start, end: SIMD2<Double>
  /// Offsets from the start and from the end.
  let outControl, inControl: SIMD2<Double>

  init(from: Waypoint, to: Waypoint) {
    let chord = to.point - from.point
    let normal = SIMD2(-chord.y, chord.x)
    start = from.point
    end = to.point
    outControl = from.leaving.x * chord + from.leaving.y * normal
    inControl = -(from.arriving.x * chord + from.arriving.y * normal)
  }

  /// Finds the parameter by bisection, measuring only the part that each step adds.
  func expected(axis: Int, atShare share: Double) -> Expected {
    let whole = length(from: 0, to: 1)
    var remaining = share.clamped(to: 0...1) * whole
    var parameter = 0.0
    for halving in 1...45 {
      let next = parameter + exp2(-Double(halving))
      let added = length(from: parameter, to: next)
      guard added <= remaining else { continue }
      remaining -= added
      parameter = next
    }
    let controls = [start, start + outControl, end + inControl, end].map { $0[axis] }
    return Expected(value: bezier(controls, at: parameter), scale: whole)
  }

  /// By Simpson's rule, on pieces no longer than 1/256.
  private func length(from low: Double, to high: Double) -> Double {
    let middle = (low + high) / 2
    guard high - low <= 0x1p-8 else { return length(from: low, to: middle) + length(from: middle, to: high) }
    return (high - low) / 6 * (speed(at: low) + 4 * speed(at: middle) + speed(at: high))
  }

  private func speed(at u: Double) -> Double {
    func rate(chord: Double, leaving: Double, arriving: Double) -> Double {
      let between = chord + arriving - leaving
      return 3 * mix(mix(leaving, between, u), mix(between, -arriving, u), u)
    }
    return hypot(
      rate(chord: end.x - start.x, leaving: outControl.x, arriving: inControl.x),
      rate(chord: end.y - start.y, leaving: outControl.y, arriving: inControl.y))
  }
}
