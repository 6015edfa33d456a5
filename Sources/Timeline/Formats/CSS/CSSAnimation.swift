/// One `@keyframes` rule and its timing. Every number is already rounded as it will be written, so that checking this
/// checks the text.
struct CSSAnimation {
  struct Frame {
    var percent: Double
    var value: SignalValue
    var easing: EasingCurve
  }

  /// In seconds.
  let delay: Double
  let duration: Double
  let iterations: Double
  let alternates: Bool
  /// At least two, from 0% to 100%, no two at one place.
  private(set) var frames: [Frame] = []

  /// Plays strokes once over `range`, and then holds `closing` or else where they end. Or, with a loop, repeats them.
  init(_ strokes: [Stroke], over range: Range<Int64>, closing: SignalValue?, as passage: Passage, rounding: Double) {
    let length = Double(range.upperBound - range.lowerBound)
    if let loop = passage.loop {
      let count = passage.end == Ticks.never ? .infinity : Double(passage.end - passage.start) / loop.period
      let leeway = Double(Signal.instant) / 10 / loop.period
      (duration, iterations) = (
        (loop.period / Ticks.perSecond).rounded(decimals: 12), count.rounded(decimals: leeway.decimalsToKeep)
      )
    } else {
      (duration, iterations) = ((length / Ticks.perSecond).rounded(decimals: 7), 1)
    }
    delay = (Double(passage.loop == nil ? range.lowerBound : passage.start) / Ticks.perSecond).rounded(decimals: 7)
    alternates = passage.loop?.alternates ?? false

    let decimals = min((5 * Double(Signal.instant) / max(length, 1)).decimalsToKeep, 13)
    let unit = Maths.pow(10, -Double(decimals))
    func percent(of stroke: Stroke) -> Double {
      let exact = 100 * Double(stroke.start - range.lowerBound) / length
      if stroke.leeway > Double(Signal.instant) {
        return exact.rounded(decimals: (100 * stroke.leeway / length).decimalsToKeep)
      }
      // Downwards, so that a jump has happened at its own instant.
      return (exact - 0.499 * unit).rounded(decimals: decimals)
    }
    let last = closing ?? strokes.last?.to ?? .zero
    if strokes.isEmpty { frames = [Frame(percent: 0, value: last, easing: .linear)] }
    for (index, stroke) in strokes.enumerated() {
      let (end, next) =
        index + 1 < strokes.count ? (percent(of: strokes[index + 1]), strokes[index + 1].from) : (100, last)
      let (jumps, rests) = (stroke.to.distance(to: next) > rounding, stroke.from == stroke.to)
      let start = index == 0 ? 0 : percent(of: stroke)
      add(Frame(percent: start, value: stroke.from, easing: rests && stroke.from != next ? .stepEnd : stroke.easing))
      // Browsers merge keyframes at one place, so a motion that ends in a jump arrives one last decimal early.
      if jumps, !rests {
        add(Frame(percent: (end - unit).rounded(decimals: decimals), value: stroke.to, easing: .stepEnd))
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
  func value(at seconds: Double) -> SignalValue {
    let played = duration > 0 ? min((seconds - delay) / duration, iterations) : iterations
    let pass = played == iterations ? max(played.rounded(.up) - 1, 0) : played.rounded(.down)
    let isBackwards = alternates && pass.truncatingRemainder(dividingBy: 2) == 1
    let percent = 100 * (isBackwards ? 1 - (played - pass) : played - pass)
    let next = Int(Ticks.first(in: 1..<Int64(frames.count - 1)) { frames[Int($0)].percent > percent })
    let (from, to) = (frames[next - 1], frames[next])
    return from.value + (to.value - from.value)
      * from.easing.value(at: (percent - from.percent) / (to.percent - from.percent))
  }
}
