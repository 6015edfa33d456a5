/// One of the thirty Penner curves: a family's ease-in, as it is, turned about the centre, or half of each.
@usableFromInline
package struct PennerCurve: Hashable, Sendable {
  @usableFromInline
  package enum Mode: UInt8, CaseIterable, Sendable { case easeIn, easeOut, easeInOut }

  @usableFromInline package let family: PennerFamily
  @usableFromInline package let mode: Mode

  @inlinable package init(family: PennerFamily, mode: Mode) {
    self.family = family
    self.mode = mode
  }

  var name: String { ["ease-in-", "ease-out-", "ease-in-out-"][Int(mode.rawValue)] + family.name }

  /// The progress along the family's ease-in, and whether that is turned about the centre here.
  private func folded(_ progress: Double, fromLeft: Bool) -> (progress: Double, isTurned: Bool) {
    switch mode {
    case .easeIn: (progress, false)
    case .easeOut: (1 - progress, true)
    case .easeInOut: progress < 0.5 || (progress == 0.5 && fromLeft) ? (2 * progress, false) : (2 - 2 * progress, true)
    }
  }

  func value(at progress: Double) -> Double {
    if progress <= 0 { return progress == 0 ? 0 : progress * slope(at: 0, fromLeft: true) }
    if progress >= 1 { return progress == 1 ? 1 : 1 + (progress - 1) * slope(at: 1, fromLeft: false) }
    let (inner, isTurned) = folded(progress, fromLeft: false)
    let isHalf = mode == .easeInOut
    let value = (inner == 1 ? 1 : family.value(at: inner, isHalf: isHalf)) * (isHalf ? 0.5 : 1)
    return isTurned ? 1 - value : value
  }

  func slope(at progress: Double, fromLeft: Bool) -> Double {
    let (inner, isTurned) = folded(min(max(progress, 0), 1), fromLeft: fromLeft)
    let slope = family.slope(at: inner, isHalf: mode == .easeInOut, fromLeft: fromLeft != isTurned)
    let isOutside = fromLeft ? progress <= 0 || progress > 1 : progress < 0 || progress >= 1
    return isOutside && slope.isInfinite ? 0 : slope
  }

  var turningPoints: [Double] { unfolded(family.turningPoints(isHalf: mode == .easeInOut)) }

  var corners: [Double] { unfolded(family.corners) }

  private func unfolded(_ points: [Double]) -> [Double] {
    switch mode {
    case .easeIn: points.sorted()
    case .easeOut: points.map { 1 - $0 }.sorted()
    case .easeInOut: points.flatMap { [$0 / 2, 1 - $0 / 2] }.sorted()
    }
  }
}
