import Timeline

/// One `@keyframes` rule and its timing. Every number is already rounded as it will be written, so that checking this
/// checks the text.
struct CSSAnimation {
  struct Frame {
    var percent: Double
    var value: CurveValue
    var easing: EasingCurve
  }

  /// In seconds.
  let delay: Double
  let duration: Double
  let iterations: Double
  let alternates: Bool
  /// At least two, from 0% to 100%, no two at one place.
  private(set) var frames: [Frame] = []

  /// Plays segments once over `range`, and then holds `closing` or else where they end. Or, with a loop, repeats them.
  init(
    _ segments: [FittedSegment], over range: Range<Int64>, closing: CurveValue?, as section: CurveSection,
    rounding: Double
  ) {
    let length = Double(range.upperBound - range.lowerBound)
    if let loop = section.loop {
      let count = section.end == Ticks.never ? .infinity : Double(section.end - section.start) / loop.period
      let leeway = Double(PropertyCurve.instant) / 10 / loop.period
      duration = (loop.period / Ticks.perSecond).rounded(decimals: 12)
      iterations = count.rounded(decimals: leeway.decimalsToKeep)
    } else {
      duration = (length / Ticks.perSecond).rounded(decimals: 7)
      iterations = 1
    }
    delay = (Double(section.loop == nil ? range.lowerBound : section.start) / Ticks.perSecond).rounded(decimals: 7)
    alternates = section.loop?.alternates ?? false

    let decimals = min((5 * Double(PropertyCurve.instant) / max(length, 1)).decimalsToKeep, 13)
    let unit = Maths.pow(10, -Double(decimals))
    func percent(of segment: FittedSegment) -> Double {
      let exact = 100 * Double(segment.start - range.lowerBound) / length
      if segment.leeway > Double(PropertyCurve.instant) {
        return exact.rounded(decimals: (100 * segment.leeway / length).decimalsToKeep)
      }
      // Downwards, so that a jump has happened at its own instant.
      return (exact - 0.499 * unit).rounded(decimals: decimals)
    }
    let last = closing ?? segments.last?.to ?? .zero
    if segments.isEmpty { frames = [Frame(percent: 0, value: last, easing: .linear)] }
    for (index, segment) in segments.enumerated() {
      let (end, next) =
        index + 1 < segments.count ? (percent(of: segments[index + 1]), segments[index + 1].from) : (100, last)
      let (jumps, rests) = (segment.to.distance(to: next) > rounding, segment.from == segment.to)
      let start = index == 0 ? 0 : percent(of: segment)
      add(Frame(percent: start, value: segment.from, easing: rests && segment.from != next ? .stepEnd : segment.easing))
      // Browsers merge keyframes at one place, so a motion that ends in a jump arrives one last decimal early.
      if jumps, !rests {
        add(Frame(percent: (end - unit).rounded(decimals: decimals), value: segment.to, easing: .stepEnd))
      }
    }
    add(Frame(percent: 100, value: last, easing: .linear))
  }

  private mutating func add(_ frame: Frame) {
    var frame = frame
    frame.percent = min(max(frame.percent, frames.last?.percent ?? 0), 100)
    if frames.last?.percent == frame.percent { frames.removeLast() }
    frames.append(frame)
  }

  /// What a browser computes at a time from `delay` on, with a forwards fill.
  func value(at seconds: Double) -> CurveValue {
    let played = duration > 0 ? min((seconds - delay) / duration, iterations) : iterations
    let pass = played == iterations ? max(played.rounded(.up) - 1, 0) : played.rounded(.down)
    let isBackwards = alternates && pass.truncatingRemainder(dividingBy: 2) == 1
    let percent = 100 * (isBackwards ? 1 - (played - pass) : played - pass)
    let next = (1..<frames.count - 1).bisect { frames[$0].percent > percent }
    let (from, to) = (frames[next - 1], frames[next])
    return from.value + (to.value - from.value)
      * from.easing.value(at: (percent - from.percent) / (to.percent - from.percent))
  }
}
