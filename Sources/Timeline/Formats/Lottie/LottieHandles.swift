/// A segment's two easing handles, read one dimension at a time.
struct LottieHandles {
  /// A number, or a list with one for each dimension. A short list lends its first.
  private struct Coordinate {
    private let first: Double
    private var rest: JSONValue.Elements
    private(set) var value: Double

    init(_ json: JSONValue?) throws {
      guard let json else { throw LottieOmission("an easing handle has no x or no y") }
      rest = json.elements
      first = try (rest.next() ?? json).lottieNumber()
      value = first
    }

    var hasMore: Bool { !rest.isEmpty }

    mutating func advance() throws { value = try rest.next()?.lottieNumber() ?? first }
  }

  private static var traceSteps: Int { 256 }
  /// The memory that a traced easing takes.
  static var tracedBytes: Int { 32 * traceSteps }

  private var x1, y1, x2, y2: Coordinate

  /// Nil if either is missing, which makes the segment linear.
  init?(out leaving: JSONValue?, in arriving: JSONValue?) throws {
    guard let leaving, let arriving else { return nil }
    x1 = try Coordinate(leaving["x"])
    y1 = try Coordinate(leaving["y"])
    x2 = try Coordinate(arriving["x"])
    y2 = try Coordinate(arriving["y"])
  }

  /// Whether a later dimension may differ.
  var hasMore: Bool { x1.hasMore || y1.hasMore || x2.hasMore || y2.hasMore }

  private var values: SIMD4<Double> { SIMD4(x1.value, y1.value, x2.value, y2.value) }

  /// Moves to the next dimension, and returns whether its handles differ from the last one's.
  mutating func advance() throws -> Bool {
    let before = values
    try x1.advance()
    try y1.advance()
    try x2.advance()
    try y2.advance()
    return values != before
  }

  /// Nil if a handle lies outside the segment's time, by more than rounding.
  var exactEasing: EasingCurve? {
    if x1.value == y1.value, x2.value == y2.value { return .linear }
    let (first, second) = (min(max(x1.value, 0), 1), min(max(x2.value, 0), 1))
    guard abs(first - x1.value) < 1e-6, abs(second - x2.value) < 1e-6 else { return nil }
    return .cubicBezier(first, y1.value, second, y2.value)
  }

  /// The specification forbids such handles, but real files have them and players follow the curve. Where it loops
  /// back in time, the first part to reach a time shows there.
  func tracedEasing() -> EasingCurve {
    func point(at t: Double) -> SIMD2<Double> {
      let (first, second) = (SIMD2(x1.value, y1.value), SIMD2(x2.value, y2.value))
      return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t
    }
    var (stops, previous, reached) = ([LinearStop(0, at: 0)], SIMD2<Double>(), 0.0)
    for step in 1...Self.traceSteps where reached < 1 {
      let next = point(at: Double(step) / Double(Self.traceSteps))
      defer { previous = next }
      guard next.x > reached else { continue }
      for edge in [reached, 1] where previous.x < edge && edge < next.x {
        let share = (edge - previous.x) / (next.x - previous.x)
        stops.append(LinearStop(previous.y + share * (next.y - previous.y), at: edge))
      }
      if next.x <= 1 { stops.append(LinearStop(next.y, at: next.x)) }
      reached = next.x
    }
    return .linear(stops: stops + [LinearStop(1, at: 1)])
  }
}
