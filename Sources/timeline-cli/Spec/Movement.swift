import Timeline

/// One segment of one animation, for as long as it shows, with its times in the whole timeline.
struct Movement {
  struct Loop {
    /// May be fractional or infinite.
    var count: Double
    /// In seconds.
    let period: Double
    let alternates: Bool
  }

  let start: Int64
  /// `Ticks.never` for a spring with no damping.
  var end: Int64
  /// What it shows at its start and its end or, if it adds, what it adds.
  var from: [Double]
  var to: [Double]
  /// With the speed of the clocks around it.
  var pacing = ShownLayer.Pacing.jump
  var route = RouteKind.straight
  /// The part of the segment's own time that plays, perhaps backwards.
  var part = (from: 0.0, to: 1.0)
  /// Where the whole segment goes, and the seconds that it takes.
  var target: [Double] = []
  var wholeLength = 0.0
  /// A spring's or decay's at its start, if that is not zero.
  var velocity: [Double]?
  /// The loops that it plays in, from the innermost. Its times are those of the first pass.
  var loops: [Loop] = []
  /// The warps that bend its time, and whether anything does.
  var warps: [EasingCurve] = []
  var isBent = false
  var isAdded = false
  var accumulates = false
  var isWeighted = false
  /// If it is the fade of a weight: what that goes from and to.
  var weights: (from: Double, to: Double)?
}
