/// A cubic Bezier path in any number of dimensions, travelled by arc length. A view of the store's numbers.
///
/// The numbers are: a scale; the five coefficients of the squared speed; the length at the end of each piece; and for
/// each lane the coefficients of u, u² and u³. Speeds and lengths are divided by the scale so that they cannot overflow.
struct ArcPath {
  private static var pieceCount: Int { 16 }
  private static var lengthsOffset: Int { 6 }
  private static var lanesOffset: Int { lengthsOffset + pieceCount }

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
    var length = 0.0
    for piece in 0..<pieceCount {
      length += speed.length(from: Double(piece) / Double(pieceCount), to: Double(piece + 1) / Double(pieceCount))
      numbers[start + lengthsOffset + piece] = length
    }
  }

  private var length: Double { numbers[start + Self.lanesOffset - 1] }

  /// The parameter at a fraction of the length.
  func parameter(at fraction: Double) -> Double {
    guard fraction > 0, fraction < 1, length > 0 else { return fraction >= 1 ? 1 : 0 }
    let (lengths, target) = (start + Self.lengthsOffset, fraction * length)
    var piece = 0
    while piece < Self.pieceCount - 1, numbers[lengths + piece] <= target { piece += 1 }
    let before = piece == 0 ? 0 : numbers[lengths + piece - 1]
    let origin = Double(piece) / Double(Self.pieceCount)
    var (low, high) = (origin, Double(piece + 1) / Double(Self.pieceCount))
    var parameter = low + (high - low) * (target - before) / max(numbers[lengths + piece] - before, 1e-300)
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
