/// From a fraction of a path's length to its parameter. It keeps a copy of the piece that it was last on.
struct ArcLengthRow: Row {
  /// The store keeps the path alive.
  private let knots: BufferView<ArcPath.Knot>
  private let speed: PathSpeed
  private let length: Double
  private var piece = PathPiece()

  static var stage: RowStage { .arcLength }

  init(_ path: ArcPath) {
    knots = path.knots.elements
    speed = path.speed
    length = path.length
  }

  @inline(__always) mutating func apply(to input: Lanes, writing output: Lanes) {
    output[0] = parameter(at: input[0])
  }

  /// The steps of `parameter(at:)`, each as a loop of its own. As one loop, `path` takes 31% longer.
  static func run(_ batch: Batch, in frame: FrameMemory) {
    batch.forEachChunk(of: Self.self, in: frame) { chunk in
      let (targets, guesses, misses, speeds) = (chunk.scratch(0), chunk.scratch(1), chunk.scratch(2), chunk.scratch(3))
      let (slopes, curvatures, steps) = (chunk.scratch(4), chunk.scratch(5), chunk.scratch(6))
      let sizes = chunk.scratch(7)
      for index in chunk.indices { targets[index] = chunk.input(index)[0] * chunk[index].length }
      for index in chunk.indices { guesses[index] = chunk[index].guess(at: targets[index]) }
      for index in chunk.indices {
        (misses[index], speeds[index]) = chunk[index].miss(at: guesses[index], of: targets[index])
        (slopes[index], curvatures[index]) = chunk[index].speed.change(at: guesses[index])
      }
      for index in chunk.indices {
        (steps[index], sizes[index]) = PathSpeed.step(
          by: misses[index], speed: speeds[index], change: (slopes[index], curvatures[index]))
      }
      for index in chunk.indices {
        chunk.output(index)[0] = chunk[index].corrected(
          guesses[index], by: (steps[index], sizes[index]), to: targets[index])
      }
    }
  }

  /// Within 1e-13 of the length.
  @inline(__always) mutating func parameter(at fraction: Double) -> Double {
    let target = fraction * length
    let guess = guess(at: target)
    let (miss, pace) = miss(at: guess, of: target)
    return corrected(guess, by: PathSpeed.step(by: miss, speed: pace, change: speed.change(at: guess)), to: target)
  }

  /// How much further the target length is, and the speed at the parameter.
  @inline(__always) private func miss(at parameter: Double, of target: Double) -> (distance: Double, speed: Double) {
    let (covered, pace) = speed.lengthAndSpeed(from: piece.low, to: parameter)
    return (target - (piece.before + covered), pace)
  }

  @inline(__always) private mutating func guess(at target: Double) -> Double {
    if !piece.holds(target) { findPiece(holding: target) }
    return piece.guess(at: target)
  }

  @inline(never) private mutating func findPiece(holding target: Double) {
    guard target > 0, target < length else { return }
    var knot = piece.knot
    while knots[knot].length > target { knot &-= 1 }
    while knots[knot &+ 1].length <= target { knot &+= 1 }
    piece = PathPiece(knot: knot, from: knots[knot], to: knots[knot &+ 1], speed: speed)
  }

  @inline(__always) private func corrected(_ guess: Double, by step: PathSpeed.Step, to target: Double) -> Double {
    guard target > 0, target < length else { return target > 0 ? 1 : 0 }
    return step.size < PathSpeed.exactSize ? guess + step.change : search(from: guess + step.change, for: target)
  }

  /// For where one step is not enough. Bisection takes over where the path stops or turns round.
  @inline(never) private func search(from start: Double, for target: Double) -> Double {
    var low = piece.low
    var high = piece.high
    var parameter = start
    for _ in 0..<40 {
      if !(parameter > low && parameter < high) { parameter = (low + high) / 2 }
      let (miss, pace) = miss(at: parameter, of: target)
      if abs(miss) <= 1e-13 * length { return parameter }
      let step = PathSpeed.step(by: miss, speed: pace, change: speed.change(at: parameter))
      if step.size < PathSpeed.exactSize { return parameter + step.change }
      if miss < 0 { high = parameter } else { low = parameter }
      parameter += step.change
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

  @inline(__always) func holds(_ target: Double) -> Bool { before <= target && target < after }

  @inline(__always) func guess(at target: Double) -> Double {
    let share = (target - before) * inverseLength
    guard _slowPath(stop != 0) else { return cubic.value(at: share) }
    // The length grows as the square of the parameter from there.
    return stop < 0 ? low + (high - low) * Maths.root(share) : high - (high - low) * Maths.root(1 - share)
  }
}
