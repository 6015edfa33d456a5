/// A curve whose x runs from 0 to 1. Of the points in each of a number of slots it keeps the first, the lowest, the
/// highest and the last, so its size is bounded and no spike is lost.
struct Polyline {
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
    let fewer = Self.straightened(points, tolerance: tolerance)
    guard fewer.count > limit else { return fewer }
    var coarse = Polyline(slots: limit / 4)
    for point in fewer { coarse.append(point) }
    return coarse.points
  }

  /// One pass: a line is extended while some slope from its start passes near every point that it replaces.
  private static func straightened(_ points: [Point], tolerance: Double) -> [Point] {
    guard var anchor = points.first else { return [] }
    var (kept, previous) = ([anchor], anchor)
    var slopes = (low: -Double.infinity, high: Double.infinity)
    for point in points.dropFirst() {
      let slope = (point.y - anchor.y) / (point.x - anchor.x)
      if previous != anchor, !(slope.isFinite && slope >= slopes.low && slope <= slopes.high) {
        kept.append(previous)
        (anchor, slopes) = (previous, (-.infinity, .infinity))
      }
      let (run, rise) = (point.x - anchor.x, point.y - anchor.y)
      slopes =
        run > 0 ? (max(slopes.low, (rise - tolerance) / run), min(slopes.high, (rise + tolerance) / run)) : (1, -1)
      previous = point
    }
    return previous == anchor ? kept : kept + [previous]
  }
}
