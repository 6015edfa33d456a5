import Timeline

extension Clip {
  /// The stops of a `linear()` that follows this clip, which takes one number from 0 to 1 in a finite time.
  func linearStops(tolerance: Double) throws -> [LinearStop] {
    let sampler = try AnimationTimeline(root: self).compile()
    let end = sampler.duration.instant
    let curve = PropertyCurve(
      sampler: sampler, name: "the curve", inputs: [(0, [0])], kind: .numbers,
      budget: TraceBudget(for: sampler))
    var fitter = SegmentFitter(curve, tolerance: tolerance, density: 1)
    let points = try fitter.points(through: curve.intervals(in: 0..<end), closing: curve.value(at: end))
    if let stops = Polyline.stops(through: points, from: .zero, to: [1, 0, 0, 0], error: tolerance / 25) {
      let easing = EasingCurve.linear(stops: stops)
      func error(at time: Int64) throws -> Double {
        abs(try curve.value(at: time).x - easing.value(at: Double(time) / Double(end)))
      }
      if try fitter.checks.allSatisfy({ try error(at: $0.time) <= tolerance }) { return stops }
    }
    throw TimelineError("linear() cannot follow the curve to within \(tolerance.plainText); raise the tolerance")
  }
}
