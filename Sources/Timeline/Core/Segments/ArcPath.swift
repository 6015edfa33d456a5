/// A cubic Bezier path in any number of dimensions, travelled by arc length.
///
/// Speeds and lengths are divided by the size of its largest coefficient, so that they cannot overflow.
final class ArcPath: Sendable {
  /// A parameter, and the length up to it.
  typealias Knot = (parameter: Double, length: Double)

  /// For each lane.
  let cubics: [Cubic]
  private let scale: Double
  let speed: PathSpeed
  /// Close enough together that one quadrature measures the way between two neighbours to 1e-10.
  /// It is not an array, so that a row can point to it.
  let knots: Buffer<Knot>

  /// The controls are offsets from the two ends.
  init(from: ArraySlice<Double>, to: ArraySlice<Double>, outControl: Components?, inControl: Components?) {
    cubics = zip(from, to).enumerated().map { lane, ends in
      let chord = ends.1 - ends.0
      let leaving = outControl?[lane] ?? 0
      let arriving = inControl?[lane] ?? 0
      return Cubic(
        from: ends.0, first: 3 * leaving, second: 3 * (chord + arriving) - 6 * leaving,
        third: 3 * (leaving - arriving) - 2 * chord)
    }
    scale = cubics.reduce(.leastNormalMagnitude) { max($0, abs($1.first), abs($1.second), abs($1.third)) }
    speed = PathSpeed(of: cubics, scale: scale)
    knots = Self.knots(for: speed)
  }

  /// A bound on how far any lane strays from the start.
  var reach: Double { scale }

  var length: Double { knots[knots.count - 1].length }

  private static func knots(for speed: PathSpeed) -> Buffer<Knot> {
    var knots = Buffer<Knot>()
    knots.reserve(20)
    knots.append((0, 0))
    func appendKnots(upTo high: Double, halvings: Int, to knots: inout Buffer<Knot>) {
      let (low, before) = knots[knots.count - 1]
      let (middle, whole) = ((low + high) / 2, speed.length(from: low, to: high))
      let error = abs(speed.length(from: low, to: middle) + speed.length(from: middle, to: high) - whole)
      guard halvings > 0, error > 1e-10 else { return knots.append((high, before + whole)) }
      appendKnots(upTo: middle, halvings: halvings - 1, to: &knots)
      appendKnots(upTo: high, halvings: halvings - 1, to: &knots)
    }
    for piece in 0..<16 {
      let (low, high) = (Double(piece) / 16, Double(piece + 1) / 16)
      if let turn = speed.minimum(from: low, to: high) { appendKnots(upTo: turn, halvings: 8, to: &knots) }
      appendKnots(upTo: high, halvings: 8, to: &knots)
    }
    return knots
  }

  /// Writes each lane's change for each unit of the fraction of the length, times `rate`.
  func writeRates(at fraction: Double, times rate: Double, into rates: Lanes) {
    var row = ArcLengthRow(self)
    // An end with no control has no speed, but its direction is that of the points beside it.
    let u = min(max(row.parameter(at: fraction), 1e-9), 1 - 1e-9)
    var squared = 0.0
    for lane in cubics.indices {
      rates[lane] = cubics[lane].slope(at: u) / scale
      squared += rates[lane] * rates[lane]
    }
    let factor = squared > 0 ? length / squared.squareRoot() * rate : 0
    for lane in cubics.indices { rates[lane] *= factor * scale }
  }
}
