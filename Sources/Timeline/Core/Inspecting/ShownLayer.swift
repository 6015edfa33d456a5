/// The segment of one animation, or of one weight, that counts at some instant.
package struct ShownLayer {
  package enum Role {
    case replacement
    case addition
    /// It says how much of the layers inside it shows.
    case weight
  }

  /// How a segment gets from its first value to its last.
  package enum Pacing {
    case jump
    /// One easing, or one for each component.
    case eased([EasingCurve])
    case spring(SpringModel)
    case decay(DecayModel)
    case fling(DecayModel, SpringModel)
  }

  package let place: StackPlace
  package let role: Role
  /// The product of the weights around it, if there are any.
  package let weight: Double?
  let tracks: CompiledTracks
  let segment: Segment
  let reading: ClockReading

  /// Different for each segment in a timeline.
  package var segmentNumber: Int { segment.key.index }
  package var route: RouteKind { segment.route.kind }
  /// In its own ticks; beyond ``AnimationTime/limit`` for a spring with no damping.
  package var length: Int64 { segment.length }
  package var elapsed: Int64 { segment.elapsed }
  /// Its own seconds for each second of the root; negative if it plays backwards.
  package var rate: Double { reading.rate }
  /// Whether its time stands still, as it does after its last keyframe.
  package var isHeld: Bool { reading.motion == .held }
  /// Whether its time follows a curve, so that `rate` holds for this instant alone.
  package var isWarped: Bool { reading.motion == .varying }
  /// A number that changes with a steady rate, and with the place at which the layer is held.
  package var progressDigest: Int { reading.progressDigest }
  package var accumulates: Bool { role != .weight && tracks.store.entries[place.id].accumulates }
  /// Whether it ends on the value that it starts from.
  package var isFlat: Bool { segments.isFlat(segment) }
  /// Whether it moves along a straight line at an even pace.
  package var isLinear: Bool { segment.shape.kind == .linear && route == .straight }
  package var spring: SpringSolver? { segments.spring(of: segment.shape) }

  /// A weight's value, if that is the same all through the segment.
  package var restingWeight: Double? { segments.restingValue(of: segment) }

  /// Whether a segment that has a length goes anywhere.
  package var moves: Bool {
    guard isFlat else { return true }
    guard route != .straight else { return false }
    let lanes = lanes(after: min(length, AnimationTime.ticksPerSecond) / 7)
    return segment.lanes.contains { abs(lanes[$0] - segments.from(segment, $0)) > 1e-9 * max(abs(lanes[$0]), 1) }
  }

  /// A spring's or decay's velocity at its start, in units for each of its own seconds. `nil` for a colour.
  package var firstVelocity: [Double]? {
    guard route == .launched, segment.form.base != .color else { return nil }
    return segment.lanes.map { segments.firstVelocity(of: segment, $0) }
  }

  package func easing(ofComponent component: Int) -> EasingCurve? {
    segments.easing(of: segment.shape, lane: component)
  }

  /// Its pacing as it is seen on a clock that runs at `rate`.
  package func pacing(rate: Double) -> Pacing {
    func model(_ solver: SpringSolver) -> SpringModel {
      SpringModel(response: 2 * .pi / solver.angularFrequency / rate, dampingRatio: solver.dampingRatio)
    }
    func model(_ solver: DecaySolver) -> DecayModel { DecayModel(rate: Maths.exp(-solver.friction * rate / 1000)) }
    let index = segment.shape.index
    switch segment.shape.kind {
    case .spring: return .spring(model(segments.springs[index]))
    case .decay: return .decay(model(segments.decays[index]))
    case .fling: return .fling(model(segments.flings[index].decay), model(segments.flings[index].spring))
    default:
      let components = segment.shape.kind == .perComponent ? 0..<segment.form.componentCount : 0..<1
      return .eased(components.map { easing(ofComponent: $0) ?? .linear })
    }
  }

  /// What the layer alone shows at a progress or, for `nil`, at present. At 0 and 1 that is its keyframes' values.
  package func value(at progress: Double?) -> [Double] {
    var lanes: [Double] =
      switch progress {
      case 0: segment.lanes.map { segments.from(segment, $0) }
      case 1: segment.lanes.map { segments.to(segment, $0) }
      default: lanes(after: progress.map { Ticks.part($0, of: length) } ?? elapsed)
      }
    if !segment.form.showsLanes, role != .addition || segment.form.base == .color {
      lanes.withMutableView {
        segment.form.finish($0, rates: nil, bounds: segments.numbers, side: 0, isForDisplay: true)
      }
    }
    return Array(lanes.prefix(segment.form.componentCount))
  }

  private var segments: SegmentStore { _read { yield tracks.store.segments } }

  private func lanes(after elapsed: Int64) -> [Double] {
    var segment = segment
    segment.elapsed = elapsed
    var lanes = Array(repeating: 0.0, count: segment.form.laneCount)
    lanes.withMutableView { segments.evaluate(segment, into: $0) }
    return lanes
  }
}
