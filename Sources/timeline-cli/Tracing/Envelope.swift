import Timeline

/// A curve whose x runs from 0 to 1. Of the points in each of a number of slots it keeps the first, the lowest, the
/// highest and the last, so its size is bounded and no spike is lost.
struct Envelope {
  struct Point: Equatable {
    var x: Double
    var y: Double
  }

  private let slotCount: Int
  private var closed: [Point] = []
  private var open: (slot: Int, first: Point, low: Point, high: Point, last: Point)?

  init(slots: Int) { slotCount = slots }

  /// Points must come in order of x.
  mutating func append(_ point: Point) {
    let slot = Int(point.x * Double(slotCount))
    guard var current = open, current.slot == slot else {
      closed += openPoints
      open = (slot, point, point, point, point)
      return
    }
    if point.y < current.low.y { current.low = point }
    if point.y > current.high.y { current.high = point }
    current.last = point
    open = current
  }

  var points: [Point] { closed + openPoints }

  private var openPoints: [Point] {
    guard let (_, first, low, high, last) = open else { return [] }
    let rest = low.x <= high.x ? [low, high, last] : [high, low, last]
    return rest.reduce(into: [first]) { if $1 != first, $1 != $0.last { $0.append($1) } }
  }

  /// At most about `limit` points, without those that lie within `tolerance` of a line through their neighbours.
  func simplified(tolerance: Double, limit: Int) -> [Point] {
    let fewer = Tracing.simplify(points, error: tolerance) { ($1.x - $0.x, CurveValue($1.y - $0.y, 0, 0, 0)) }
    guard fewer.count > limit else { return fewer }
    var coarse = Envelope(slots: limit / 4)
    for point in fewer { coarse.append(point) }
    return coarse.points
  }
}
