import Foundation

/// A cubic Bezier curve in any number of dimensions, travelled by arc length.
struct OraclePath {
  /// The four control numbers of each component.
  private let controls: [[Double]]
  /// Ranges of the curve's parameter, each so short that one quadrature measures it, and the length that lies before.
  private var parts: [(range: ClosedRange<Double>, lengthBefore: Double)] = []
  private var totalLength = 0.0

  init(from start: [Double], outControl: [Double], inControl: [Double], to end: [Double]) {
    controls = start.indices.map { [start[$0], start[$0] + outControl[$0], end[$0] + inControl[$0], end[$0]] }
    measure(0...1)
  }

  /// The point that lies a share of the length along the curve. It stops at the ends.
  func point(at share: Moving) -> [Moving] {
    let distance = share.clamped(0, 1).scaled(totalLength)
    if min(distance.value, totalLength - distance.value) < 1e-9 {
      return end(isLast: distance.value > 1e-9, speed: distance.rate)
    }
    let parameter = parameter(at: distance.value)
    let rate = distance.rate == 0 ? 0 : distance.rate / speed(at: parameter)
    return controls.map { controls in
      // De Casteljau's construction.
      var points = [Moving](still: controls)
      while points.count > 1 {
        points = zip(points, points.dropFirst()).map { $0 + ($1 - $0) * Moving(value: parameter, rate: rate) }
      }
      return points[0]
    }
  }

  /// An end, where the curve heads along the line to the nearest control that is not on that end.
  private func end(isLast: Bool, speed: Double) -> [Moving] {
    let points = (0..<4).map { index in controls.map { $0[isLast ? 3 - index : index] } }
    let way = zip(points.first { $0 != points[0] } ?? points[0], points[0]).map(-)
    let scale = (isLast ? -speed : speed) / max(way.reduce(0, hypot), .leastNormalMagnitude)
    return zip(points[0], way).map { Moving(value: $0, rate: $1 * scale) }
  }

  private func parameter(at distance: Double) -> Double {
    guard distance > 0, distance < totalLength, let part = parts.last(where: { $0.lengthBefore <= distance }) else {
      return distance > 0 ? 1 : 0
    }
    var range = part.range
    while range.upperBound - range.lowerBound > 1e-14 {
      let isPast = part.lengthBefore + length(of: part.range.lowerBound...range.middle) > distance
      range = isPast ? range.lowerHalf : range.upperHalf
    }
    return range.middle
  }

  private mutating func measure(_ range: ClosedRange<Double>) {
    let halves = length(of: range.lowerHalf) + length(of: range.upperHalf)
    if abs(halves - length(of: range)) > 1e-12 {
      measure(range.lowerHalf)
      measure(range.upperHalf)
    } else {
      parts.append((range, totalLength))
      totalLength += halves
    }
  }

  /// By Gauss's rule of three points.
  private func length(of range: ClosedRange<Double>) -> Double {
    let width = range.upperBound - range.lowerBound
    let reach = width * 0.15.squareRoot()
    let sides = speed(at: range.middle - reach) + speed(at: range.middle + reach)
    return width * (5 * sides + 8 * speed(at: range.middle)) / 18
  }

  private func speed(at parameter: Double) -> Double {
    let rest = 1 - parameter
    var speed = 0.0
    for control in controls {
      let leaving = rest * rest * (control[1] - control[0])
      let crossing = 2 * rest * parameter * (control[2] - control[1])
      let arriving = parameter * parameter * (control[3] - control[2])
      speed = hypot(speed, 3 * (leaving + crossing + arriving))
    }
    return speed
  }
}

extension ClosedRange<Double> {
  fileprivate var middle: Double { (lowerBound + upperBound) / 2 }
  fileprivate var lowerHalf: Self { lowerBound...middle }
  fileprivate var upperHalf: Self { middle...upperBound }
}
