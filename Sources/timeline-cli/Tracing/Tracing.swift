import Timeline

/// The two steps that turn a curve into few straight lines, for exports and plots alike.
enum Tracing {
  /// Reads a curve between two readings until straight lines fit it, which also closes in on its jumps.
  ///
  /// - Parameters:
  ///   - first: Where to begin. It is not recorded.
  ///   - last: Where to end.
  ///   - finest: The ticks between two readings within which it looks no closer.
  ///   - read: The curve at a time.
  ///   - strays: Whether a reading lies too far from the line between two others.
  ///   - record: Is given the end of each line, in order.
  /// - Throws: Whatever `read` or `record` does.
  static func subdivide<Value>(
    from first: Reading<Value>, to last: Reading<Value>, finest: Int64, read: (Int64) throws -> Value,
    strays: (_ inner: Reading<Value>, _ start: Reading<Value>, _ end: Reading<Value>) -> Bool,
    record: (Reading<Value>) throws -> Void
  ) rethrows {
    var (start, ahead) = (first, [last])
    while let end = ahead.last {
      let width = end.time - start.time
      if width > finest {
        // Off centre, since a symmetric curve and an even staircase both cross their chord in the middle.
        let times = [0.382, 0.707].map { start.time + min(max(Ticks.part($0, of: width), 1), width - 1) }
        let inner = try times.map { Reading(time: $0, value: try read($0)) }
        if inner.contains(where: { strays($0, start, end) }) {
          ahead += times[0] == times[1] ? [inner[0]] : inner.reversed()
          continue
        }
      }
      start = ahead.removeLast()
      try record(start)
    }
  }

  /// The few points whose lines pass within `error` of all the others: from each, the furthest that can be reached.
  /// `step` gives the way from one point to a later one.
  static func simplify<Point>(
    _ points: [Point], error: Double, step: (Point, Point) -> (width: Double, rise: CurveValue)
  ) -> [Point] {
    var (kept, anchor) = (Array(points.prefix(1)), 0)
    while anchor < points.count - 1 {
      // The slopes that pass near every point so far.
      var (low, high) = (CurveValue(repeating: -.infinity), CurveValue(repeating: .infinity))
      var furthest = anchor + 1
      for index in anchor + 1..<points.count {
        let (width, rise) = step(points[anchor], points[index])
        guard width > 0 else { break }
        let slope = rise / width
        if all(slope .>= low .& slope .<= high) { furthest = index }
        low = pointwiseMax(low, slope - error / width)
        high = pointwiseMin(high, slope + error / width)
        // Looking only so far past the last success keeps the cost linear.
        if any(low .> high) || index - furthest > 256 + 4 * (furthest - anchor) { break }
      }
      anchor = furthest
      kept.append(points[anchor])
    }
    return kept
  }
}

/// What a curve shows at a tick of the root.
struct Reading<Value> {
  let time: Int64
  let value: Value

  /// How far it is along the way from one reading to another, from 0 to 1.
  func share(from start: Reading, to end: Reading) -> Double {
    Double(time - start.time) / Double(end.time - start.time)
  }
}
