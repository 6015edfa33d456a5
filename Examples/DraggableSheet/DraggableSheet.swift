import TimelineCore

/// A bottom sheet that follows a finger, resists past its ends, and is flicked from one detent to another.
///
/// A UI framework calls `grab`, `drag` and `lift` from its pan gesture, and moves its view in `show`.
final class DraggableSheet {
  private let scope: AnimationScope
  private let top: AnimatedProperty<Double>
  private let detents: [Double]
  private let band: RubberBand<Double>
  private var finger = VelocityTracker<Double>()
  /// From the finger to where the sheet would be with no rubber band.
  private var grip = 0.0

  /// `detents` are where the sheet's top may rest. It starts at the lowest.
  init(on player: TimelinePlayer, height: Double, detents: [Double], show: @escaping (_ top: Double) -> Void) {
    let (highest, lowest) = (detents.min() ?? 0, detents.max() ?? height)
    scope = player.makeScope()
    top = AnimatedProperty("top", base: lowest, precision: 0.1)
    band = RubberBand(limits: highest...lowest, dimension: height)
    self.detents = detents
    scope.bind(top, show)
  }

  /// Where the sheet is going to rest.
  var destination: Double { scope.target(of: top) }

  /// Catches the sheet, even in flight or past an end.
  func grab(at y: Double, time: AnimationTime) {
    scope.cancel()
    grip = band.dragged(for: scope[top]) - y
    finger.reset()
    finger.add(scope[top], at: time)
  }

  func drag(to y: Double, time: AnimationTime) throws {
    try scope.set(top, to: band.shown(for: y + grip))
    finger.add(scope[top], at: time)
  }

  func lift(at time: AnimationTime) throws {
    try scope.play(top.fling(velocity: finger.velocity(at: time), snappingTo: detents, spring: .snappy))
  }
}
