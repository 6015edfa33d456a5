/// Points along a curve that has no jump, in order of time and no two at one instant.
package struct SampledCurve {
  let width: Int
  package private(set) var times: [Int64] = []
  /// One point after another.
  private(set) var values: [Double] = []
  /// How much further than the tolerance each point may be missed, because it is only a guess.
  private(set) var slack: [Double] = []
  /// The points that may become keyframes. The first and the last must be among them.
  private(set) var candidates: [Int] = []

  package init(width: Int) { self.width = width }

  package mutating func append(
    _ value: some Collection<Double>, at time: Int64, isCandidate: Bool = true, slack: Double = 0
  ) {
    if isCandidate { candidates.append(times.count) }
    times.append(time)
    values += value
    self.slack.append(slack)
  }

  subscript(point: Int, lane: Int) -> Double { values[point * width + lane] }

  package func value(of point: Int) -> [Double] { Array(values[point * width..<(point + 1) * width]) }
}

extension [Int] {
  /// At most `limit` of them, evenly spread, with the first and the last.
  func thinned(to limit: Int) -> [Int] {
    count <= limit ? self : (0..<limit).map { self[Int(Int64($0) * Int64(count - 1) / Int64(limit - 1))] }
  }
}
