/// A cubic Bezier path in any number of dimensions, travelled by arc length. A view of the store's numbers.
///
/// The numbers are: a scale; the five coefficients of the squared speed; where the first and last knots are; for each
/// lane the coefficients of u, u² and u³; and the knots, each a parameter and the length up to it. Speeds and lengths
/// are divided by the scale so that they cannot overflow.
struct ArcPath {
  private static var knotsOffset: Int { 6 }
  private static var lanesOffset: Int { 8 }

  let numbers: [Double]
  let start: Int

  /// Appends the path between the lanes at `from` and `to`. The controls are offsets from its two ends.
  static func append(
    to numbers: inout [Double], from: Int, to: Int, laneCount: Int, outControl: Components?, inControl: Components?
  ) {
    let start = numbers.count
    numbers.append(contentsOf: repeatElement(0, count: lanesOffset))
    for lane in 0..<laneCount {
      let (chord, leaving, arriving) = (
        numbers[to + lane] - numbers[from + lane], outControl?[lane] ?? 0, inControl?[lane] ?? 0
      )
      numbers.append(3 * leaving)
      numbers.append(3 * (chord + arriving) - 6 * leaving)
      numbers.append(3 * (leaving - arriving) - 2 * chord)
    }
    let scale = max(numbers[(start + lanesOffset)...].reduce(0) { max($0, abs($1)) }, .leastNormalMagnitude)
    numbers[start] = scale
    for lane in 0..<laneCount {
      let index = start + lanesOffset + 3 * lane
      let (a, b, c) = (numbers[index] / scale, 2 * numbers[index + 1] / scale, 3 * numbers[index + 2] / scale)
      numbers[start + 1] += a * a
      numbers[start + 2] += 2 * a * b
      numbers[start + 3] += b * b + 2 * a * c
      numbers[start + 4] += 2 * b * c
      numbers[start + 5] += c * c
    }
    let speed = Speed(numbers, at: start)
    numbers[start + knotsOffset] = Double(numbers.count - start)
    numbers += [0, 0]
    func appendKnots(upTo high: Double, halvings: Int) {
      let (low, before) = (numbers[numbers.count - 2], numbers[numbers.count - 1])
      let (middle, whole) = ((low + high) / 2, speed.length(from: low, to: high))
      let error = abs(speed.length(from: low, to: middle) + speed.length(from: middle, to: high) - whole)
      guard halvings > 0, error > 1e-10 else {
        numbers += [high, before + whole]
        return
      }
      appendKnots(upTo: middle, halvings: halvings - 1)
      appendKnots(upTo: high, halvings: halvings - 1)
    }
    for piece in 0..<16 {
      let (low, high) = (Double(piece) / 16, Double(piece + 1) / 16)
      if let turn = speed.minimum(from: low, to: high) { appendKnots(upTo: turn, halvings: 8) }
      appendKnots(upTo: high, halvings: 8)
    }
    numbers[start + knotsOffset + 1] = Double(numbers.count - 2 - start)
  }

  private var lastKnot: Int { start + Int(numbers[start + Self.knotsOffset + 1]) }
  private var length: Double { numbers[lastKnot + 1] }

  /// The parameter at a fraction of the length.
  func parameter(at fraction: Double) -> Double {
    guard fraction > 0, fraction < 1, length > 0 else { return fraction >= 1 ? 1 : 0 }
    let (lastKnot, length) = (lastKnot, length)
    let target = fraction * length
    var knot = start + Int(numbers[start + Self.knotsOffset])
    while knot + 2 < lastKnot, numbers[knot + 3] <= target { knot += 2 }
    let (origin, before) = (numbers[knot], numbers[knot + 1])
    var (low, high) = (origin, numbers[knot + 2])
    var parameter = low + (high - low) * (target - before) / max(numbers[knot + 3] - before, 1e-300)
    let speed = Speed(numbers, at: start)
    // Newton's method, falling back on bisection where the path stops or turns round.
    for _ in 0..<40 {
      let miss = before + speed.length(from: origin, to: parameter) - target
      if abs(miss) <= 1e-13 * length { break }
      if miss > 0 { high = parameter } else { low = parameter }
      let next = parameter - miss / speed.at(parameter)
      parameter = next > low && next < high ? next : (low + high) / 2
    }
    return parameter
  }

  /// How far a lane is from the path's start.
  func offset(ofLane lane: Int, at u: Double) -> Double {
    let index = start + Self.lanesOffset + 3 * lane
    return u * (numbers[index] + u * (numbers[index + 1] + u * numbers[index + 2]))
  }

  /// Writes each lane's change for each unit of the fraction, times `rate`.
  func writeRates(at parameter: Double, times rate: Double, into rates: Lanes, count: Int) {
    // An end with no control has no speed, but its direction is that of the points beside it.
    let u = min(max(parameter, 1e-9), 1 - 1e-9)
    var squared = 0.0
    for lane in 0..<count {
      let index = start + Self.lanesOffset + 3 * lane
      rates[lane] = (numbers[index] + u * (2 * numbers[index + 1] + u * 3 * numbers[index + 2])) / numbers[start]
      squared += rates[lane] * rates[lane]
    }
    let factor = squared > 0 ? length / squared.squareRoot() * rate : 0
    for lane in 0..<count { rates[lane] *= factor * numbers[start] }
  }

  private struct Speed {
    let squared: (Double, Double, Double, Double, Double)

    init(_ numbers: [Double], at start: Int) {
      squared = (numbers[start + 1], numbers[start + 2], numbers[start + 3], numbers[start + 4], numbers[start + 5])
    }

    func at(_ u: Double) -> Double {
      max(squared.0 + u * (squared.1 + u * (squared.2 + u * (squared.3 + u * squared.4))), 0).squareRoot()
    }

    /// Where the path is slowest, if that is inside the range. A sharp turn there is a corner that quadrature would miss.
    func minimum(from low: Double, to high: Double) -> Double? {
      func slope(_ u: Double) -> Double { squared.1 + u * (2 * squared.2 + u * (3 * squared.3 + u * 4 * squared.4)) }
      guard slope(low) < 0, slope(high) > 0 else { return nil }
      var (low, high) = (low, high)
      for _ in 0..<24 {
        let middle = (low + high) / 2
        if slope(middle) < 0 { low = middle } else { high = middle }
      }
      return high
    }

    /// By five-point Gauss-Legendre quadrature.
    func length(from low: Double, to high: Double) -> Double {
      let (middle, half) = ((low + high) / 2, (high - low) / 2)
      let (near, far) = (half * 0.538_469_310_105_683_1, half * 0.906_179_845_938_664)
      let inner = 0.478_628_670_499_366_47 * (at(middle - near) + at(middle + near))
      let outer = 0.236_926_885_056_189_08 * (at(middle - far) + at(middle + far))
      return half * (at(middle) * (128 / 225) + inner + outer)
    }
  }
}
