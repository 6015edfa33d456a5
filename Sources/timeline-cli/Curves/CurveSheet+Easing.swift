import Timeline

extension CurveSheet {
  init(_ easing: EasingCurve, duration: AnimationTime, tolerance: Double) throws {
    let seconds = duration.roundTripSeconds ?? duration.seconds
    facts = [("easing", [easing.description]), ("length", ["\(seconds.decimalText()) s"])]
    fields = [("kind", "easing"), ("easing", .string(easing.description)), ("length", .number(seconds))]
    let turns = ([0, 1] + easing.turningPoints).map { (progress: $0, value: easing.value(at: $0)) }
    let (peak, dip) = (turns.max { $0.value < $1.value } ?? turns[0], turns.min { $0.value < $1.value } ?? turns[0])
    addOvershoot(max(peak.value - 1, 0), at: peak.progress * seconds)
    if dip.value <= -5e-7 {
      facts.append(("undershoot", ["\((-100 * dip.value).digits(4))% at \((dip.progress * seconds).digits(4)) s"]))
    }
    fields.append(("undershoot", .number(max(0 - dip.value, 0))))

    guard let bezier = (easing.isLinear ? .cubicBezier(0, 0, 1, 1) : easing.exactCubic ?? easing).bezier else {
      // A second is long enough for any detail, and the stops do not depend on it.
      let stops = try Self.progress.tween(to: 1, duration: 1, easing: easing).linearStops(tolerance: tolerance)
      addCSS(easing.isCSS ? easing : .linear(stops: stops), seconds: seconds)
      addKeyframes(stops, seconds: seconds)
      return
    }
    addCSS(easing.exactCubic ?? easing, seconds: seconds)
    let numbers = [bezier.x1, bezier.y1, bezier.x2, bezier.y2]
    let controls = numbers.map { $0.decimalText() }
    fields.append(("controlPoints", .array(numbers.map(JSONTree.number))))
    code.swiftUI = [".timingCurve(\(controls.joined(separator: ", ")), duration: \(seconds.decimalText()))"]
    code.coreAnimation = [
      "animation.timingFunction = CAMediaTimingFunction(controlPoints: \(controls.joined(separator: ", ")))",
      "animation.duration = \(seconds.decimalText())",
    ]
    let curve = "CubicBezierEasing(\(controls.map { $0 + "f" }.joined(separator: ", ")))"
    code.compose = ["tween(durationMillis = \(Self.milliseconds(seconds)), easing = \(curve))"]
  }

  /// Gives the platforms that have no such curve its stops as keyframes, from 0 to 1.
  mutating func addKeyframes(_ stops: [LinearStop], seconds: Double) {
    guard !stops.isEmpty else { return }
    let points = stops.enumerated().map { (place: $1.progress ?? ($0 == 0 ? 0 : 1), value: $1.value) }
    fields.append(("points", .array(points.map { [.number($0.place), .number($0.value)] })))
    let moves = zip(points, points.dropFirst()).map { from, to in
      let (value, length) = (to.value.decimalText(), (to.place - from.place) * seconds)
      return length == 0
        ? "  MoveKeyframe(\(value))" : "  LinearKeyframe(\(value), duration: \(length.decimalText(places: 9)))"
    }
    code.swiftUI = ["KeyframeTrack {", "  MoveKeyframe(\(points[0].value.decimalText()))"] + moves + ["}"]
    code.coreAnimation = [
      "let animation = CAKeyframeAnimation()",
      "animation.values = [\(points.map { $0.value.decimalText() }.joined(separator: ", "))]",
      "animation.keyTimes = [\(points.map { $0.place.decimalText() }.joined(separator: ", "))]",
      "animation.duration = \(seconds.decimalText())",
    ]
    // Compose keeps one value for each whole millisecond, so of two that meet the first moves a millisecond back.
    var (entries, latest) = ([String](), Int64.max)
    for point in points.reversed() {
      latest = min(Self.milliseconds(point.place * seconds), latest - 1)
      if latest >= 0 { entries.append("  \(point.value.decimalText())f at \(latest)") }
    }
    code.compose = ["keyframes {", "  durationMillis = \(Self.milliseconds(seconds))"] + entries.reversed() + ["}"]
  }

  private static func milliseconds(_ seconds: Double) -> Int64 { Int64((seconds * 1000).rounded()) }
}
