/// A cubic Bezier path in any number of dimensions, travelled by arc length.
///
/// Speeds and lengths are divided by the size of its largest coefficient, so that they cannot overflow.
final class ArcPath: Sendable {
  /// A parameter, and the length up to it.
  fileprivate typealias Knot = (parameter: Double, length: Double)

  /// For each lane.
  let cubics: [Cubic]
  private let scale: Double
  fileprivate let speed: PathSpeed
  /// Close enough together that one quadrature measures the way between two neighbours to 1e-10.
  /// It is not an array, so that a row can point to it.
  nonisolated(unsafe) fileprivate let knots: UnsafeMutableBufferPointer<Knot>

  /// The controls are offsets from the two ends.
  init(from: ArraySlice<Double>, to: ArraySlice<Double>, outControl: Components?, inControl: Components?) {
    cubics = zip(from, to).enumerated().map { lane, ends in
      let (chord, leaving, arriving) = (ends.1 - ends.0, outControl?[lane] ?? 0, inControl?[lane] ?? 0)
      return Cubic(
        from: ends.0, first: 3 * leaving, second: 3 * (chord + arriving) - 6 * leaving,
        third: 3 * (leaving - arriving) - 2 * chord)
    }
    scale = cubics.reduce(.leastNormalMagnitude) { max($0, abs($1.first), abs($1.second), abs($1.third)) }
    speed = PathSpeed(of: cubics, scale: scale)
    let found = Self.knots(for: speed)
    knots = .allocate(capacity: found.count)
    _ = knots.initialize(from: found)
  }

  deinit { knots.deallocate() }

  /// A bound on how far any lane strays from the start.
  var reach: Double { scale }

  fileprivate var length: Double { knots[knots.count - 1].length }

  private static func knots(for speed: PathSpeed) -> [Knot] {
    var knots: [Knot] = [(0, 0)]
    knots.reserveCapacity(20)
    func appendKnots(upTo high: Double, halvings: Int) {
      let (low, before) = knots[knots.count - 1]
      let (middle, whole) = ((low + high) / 2, speed.length(from: low, to: high))
      let error = abs(speed.length(from: low, to: middle) + speed.length(from: middle, to: high) - whole)
      guard halvings > 0, error > 1e-10 else { return knots.append((high, before + whole)) }
      appendKnots(upTo: middle, halvings: halvings - 1)
      appendKnots(upTo: high, halvings: halvings - 1)
    }
    for piece in 0..<16 {
      let (low, high) = (Double(piece) / 16, Double(piece + 1) / 16)
      if let turn = speed.minimum(from: low, to: high) { appendKnots(upTo: turn, halvings: 8) }
      appendKnots(upTo: high, halvings: 8)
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

/// From a fraction of a path's length to its parameter. It keeps a copy of the piece that it was last on.
struct ArcLengthRow: Row {
  /// The store keeps the path alive.
  private let knots: UnsafePointer<ArcPath.Knot>
  private let speed: PathSpeed
  private let length: Double
  private var piece = PathPiece()

  static var stage: RowStage { .arcLength }

  init(_ path: ArcPath) {
    knots = UnsafePointer(path.knots.baseAddress.unsafelyUnwrapped)
    speed = path.speed
    length = path.length
  }

  @inline(__always) mutating func apply(to input: UnsafePointer<Double>, writing output: UnsafeMutablePointer<Double>) {
    output[0] = parameter(at: input[0])
  }

  /// The steps of `parameter(at:)`, each as a loop of its own.
  static func run(_ batch: Batch, in frame: Frame) {
    batch.forEachChunk(of: Self.self, in: frame) { chunk in
      let (targets, guesses, lengths, speeds) = (chunk.scratch(0), chunk.scratch(1), chunk.scratch(2), chunk.scratch(3))
      for index in chunk.indices {
        targets[index] = chunk.input(index)[0] * chunk[index].length
        guesses[index] = chunk[index].guess(at: targets[index])
      }
      for index in chunk.indices {
        (lengths[index], speeds[index]) = chunk[index].speed.lengthAndSpeed(
          from: chunk[index].piece.low, to: guesses[index])
      }
      for index in chunk.indices {
        chunk.output(index)[0] = chunk[index].corrected(
          guesses[index], (lengths[index], speeds[index]), to: targets[index])
      }
    }
  }

  /// Within 1e-13 of the length.
  @inline(__always) fileprivate mutating func parameter(at fraction: Double) -> Double {
    let target = fraction * length
    let guess = guess(at: target)
    return corrected(guess, speed.lengthAndSpeed(from: piece.low, to: guess), to: target)
  }

  @inline(__always) private mutating func guess(at target: Double) -> Double {
    if !(piece.before <= target && target < piece.after), target > 0, target < length { findPiece(holding: target) }
    return piece.guess(at: target)
  }

  @inline(never) private mutating func findPiece(holding target: Double) {
    var knot = piece.knot
    while knots[knot].length > target { knot &-= 1 }
    while knots[knot &+ 1].length <= target { knot &+= 1 }
    piece = PathPiece(knot: knot, from: knots[knot], to: knots[knot &+ 1], speed: speed)
  }

  /// `measure` is the length from the piece's start to the guess, and the speed there.
  @inline(__always) private func corrected(
    _ guess: Double, _ measure: (length: Double, speed: Double), to target: Double
  )
    -> Double
  {
    guard target > 0, target < length else { return target > 0 ? 1 : 0 }
    let (step, isExact) = speed.step(from: guess, by: target - (piece.before + measure.length), speed: measure.speed)
    return isExact ? guess + step : search(from: guess + step, for: target)
  }

  /// For where one step is not enough. Bisection takes over where the path stops or turns round.
  @inline(never) private func search(from start: Double, for target: Double) -> Double {
    var (low, high, parameter) = (piece.low, piece.high, start)
    for _ in 0..<40 {
      if !(parameter > low && parameter < high) { parameter = (low + high) / 2 }
      let (covered, pace) = speed.lengthAndSpeed(from: piece.low, to: parameter)
      let miss = piece.before + covered - target
      if abs(miss) <= 1e-13 * length { return parameter }
      let (step, isExact) = speed.step(from: parameter, by: -miss, speed: pace)
      if isExact { return parameter + step }
      if miss > 0 { high = parameter } else { low = parameter }
      parameter += step
    }
    return (low + high) / 2
  }
}

/// The way between two neighbouring knots.
private struct PathPiece: BitwiseCopyable {
  var knot = 0
  /// The parameters and the lengths at its two ends.
  var low = 0.0
  var high = 0.0
  var before = 0.0
  var after = 0.0
  private var inverseLength = 0.0
  /// From the share of its length to the parameter, with the path's slopes at both ends.
  private var cubic = Cubic(from: 0, first: 0, second: 0, third: 0)
  /// -1 if the path all but stops at the piece's start, and 1 if at its end.
  private var stop: Int32 = 0

  init() {}

  init(knot: Int, from: ArcPath.Knot, to: ArcPath.Knot, speed: PathSpeed) {
    self.knot = knot
    (low, before) = from
    (high, after) = to
    inverseLength = 1 / max(after - before, 1e-300)
    let slopes = (after - before) / speed.at(SIMD2(low, high))
    let (leaving, arriving) = (slopes.x, slopes.y)
    let width = high - low
    stop = !(leaving < 3 * width) && leaving >= arriving ? -1 : !(arriving < 3 * width) ? 1 : 0
    cubic = Cubic(
      from: low, first: leaving, second: 3 * width - 2 * leaving - arriving, third: leaving + arriving - 2 * width)
  }

  @inline(__always) func guess(at target: Double) -> Double {
    let share = (target - before) * inverseLength
    guard _slowPath(stop != 0) else { return cubic.value(at: share) }
    // The length grows as the square of the parameter from there.
    return stop < 0 ? low + (high - low) * Maths.root(share) : high - (high - low) * Maths.root(1 - share)
  }
}

/// A path's speed along its parameter: the square root of a quartic.
private struct PathSpeed: BitwiseCopyable {
  private var squared = (0.0, 0.0, 0.0, 0.0, 0.0)

  init(of cubics: [Cubic], scale: Double) {
    for cubic in cubics {
      let (a, b, c) = (cubic.first / scale, 2 * cubic.second / scale, 3 * cubic.third / scale)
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
    var (low, high) = (low, high)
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
    let (innerSum, outerSum) = (
      0.478_628_670_499_366_47 * (inner.x + inner.y), 0.236_926_885_056_189_08 * (outer.x + outer.y)
    )
    return (half * (rest.x * (128 / 225) + innerSum + outerSum), rest.y)
  }

  /// The change of parameter that covers a distance, by the inverse series of the length to third order, and whether
  /// what that leaves out is too small to matter.
  @inline(__always) func step(from u: Double, by distance: Double, speed: Double) -> (step: Double, isExact: Bool) {
    let inverse = 1 / speed
    let newton = distance * inverse
    let bend = slopeOfSquare(at: u) * (0.25 * inverse * inverse)
    let twist = (squared.2 + u * (3 * squared.3 + u * 6 * squared.4)) * (inverse * inverse * (1.0 / 6))
    let size = newton * newton * (1 + bend * bend + abs(twist))
    let correction = newton * (bend - newton * (8.0 / 3 * bend * bend - twist))
    return (size < 0.05 ? newton * (1 - correction) : newton, size < 5e-8)
  }
}
