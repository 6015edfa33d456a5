import Timeline

/// The easings of one Lottie file, and the cutting of a segment into pieces that every player plays alike.
///
/// Two habits of lottie-android call for that. It keeps easings in a cache under a hash that skips zeros, so of two
/// curves with one hash it plays the first for both. And it mixes colours in linear light, where the others use sRGB.
final class LottieEasings {
  /// The way from one keyframe to the next.
  struct Segment {
    var start: Int64
    var end: Int64
    var from: CurveValue
    var to: CurveValue
    var easing: EasingCurve
  }

  /// How a file writes a straight line.
  static var line: UnitBezier { UnitBezier(x1: 0, y1: 0, x2: 1, y2: 1) }

  private var curvesByHash = [androidHash(of: line): line]

  /// The segment itself if it can be written as it is, or else pieces that stay within `allowed` of it.
  func pieces(of segment: Segment, isColor: Bool, within allowed: Double, decimals: Int) -> [Segment] {
    func value(at progress: Double) -> CurveValue {
      segment.from + (segment.to - segment.from) * segment.easing.value(at: progress)
    }
    func written(at progress: Double) -> CurveValue {
      if progress == 0 || progress == 1 { return progress == 0 ? segment.from : segment.to }
      let exact = isColor ? value(at: progress).clamped(lowerBound: .zero, upperBound: .one) : value(at: progress)
      return CurveValue(exact.numbers.map { $0.rounded(decimals: decimals) })
    }
    func pieces(from first: Double, to last: Double) -> [Segment] {
      let length = segment.end - segment.start
      var piece = Segment(
        start: segment.start + Ticks.part(first, of: length), end: segment.start + Ticks.part(last, of: length),
        from: written(at: first), to: written(at: last), easing: .linear)
      for easing in [segment.easing.part(from: first, to: last), .linear] {
        guard let easing, isFree(easing) else { continue }
        piece.easing = easing
        let isWhole = last - first == 1 && easing == segment.easing
        let follows =
          (isWhole && !isColor)
          || (1..<16).allSatisfy { step in
            let share = Double(step) / 16
            return piece.miss(of: value(at: first + (last - first) * share), at: share, isColor: isColor) <= allowed
          }
        guard follows else { continue }
        if let bezier = easing.bezier { curvesByHash[Self.androidHash(of: bezier)] = bezier }
        return [piece]
      }
      piece.easing = .linear
      guard last - first > 0x1p-12, piece.end - piece.start >= 8 * PropertyCurve.instant else { return [piece] }
      return pieces(from: first, to: (first + last) / 2) + pieces(from: (first + last) / 2, to: last)
    }
    return pieces(from: 0, to: 1)
  }

  private func isFree(_ easing: EasingCurve) -> Bool {
    easing.bezier.map { curvesByHash[Self.androidHash(of: $0), default: $0] == $0 } ?? true
  }

  /// It multiplies 17 by 31 times each number that is not zero, in 32-bit floats, and truncates after each.
  private static func androidHash(of bezier: UnitBezier) -> Int32 {
    var hash: Int32 = 17
    for number in [bezier.x1, bezier.y1, bezier.x2, bezier.y2] where number != 0 {
      let clamped = Float(min(max(number, -100), 100))
      hash = Int32(clamping: Int64(Float(31 &* hash) * clamped))
    }
    return hash
  }
}

extension LottieEasings.Segment {
  /// How far from a value the worst player is, at a share of the segment's time.
  fileprivate func miss(of wanted: CurveValue, at share: Double, isColor: Bool) -> Double {
    let progress = easing.value(at: share)
    let shown = from + (to - from) * progress
    guard isColor else { return shown.distance(to: wanted) }
    let inLight = zip(from.numbers, to.numbers).map { first, last in
      let (start, end) = (ColorMixing.decode(Dual(first, 0)).value, ColorMixing.decode(Dual(last, 0)).value)
      return ColorMixing.encode(Dual(start + (end - start) * min(max(progress, 0), 1), 0)).value
    }
    let seen = wanted.clamped(lowerBound: .zero, upperBound: .one)
    return max(
      CurveValue(inLight).distance(to: seen), shown.clamped(lowerBound: .zero, upperBound: .one).distance(to: seen))
  }
}
