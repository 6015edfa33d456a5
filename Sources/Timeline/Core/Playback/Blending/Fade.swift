/// A weight on its way from one value to another.
struct Fade {
  let from: Double
  let to: Double
  let easing: EasingCurve
  /// In ticks; 0 for a weight that simply stays.
  let length: Int64
  /// It holds nothing but the keys.
  var store = TrackStore()
  let keys: KeyRange

  init(from: Double, to: Double, duration: AnimationTime, easing: EasingCurve) throws {
    if let problem = ClipWeight.problem(with: to) ?? duration.problem(asLength: "duration") ?? easing.problem {
      throw TimelineError(problem)
    }
    self.from = from
    self.to = to
    self.easing = easing
    length = duration.ticks
    let ends = [KeyframeList.Key(position: .time(.zero)), KeyframeList.Key(position: .time(duration))]
    let list = KeyframeList(keys: ends, values: [from, to], interpolation: .eased(easing))
    var writer = KeyWriter()
    keys = try writer.write(length == 0 ? .constant(to) : .keyframes(list), to: &store.segments)
  }

  /// The weight some ticks into the fade.
  func weight(at position: Int64) -> Double {
    var reading = ClockReading(ticks: position)
    var ignored = IgnoredBoundaries()
    var weight = 0.0
    let segment = store.segments.segment(in: keys, .number, at: &reading, &ignored)
    Lanes.with(&weight) { store.segments.evaluate(segment, into: $0) }
    return ValueForm.clamp(weight, 0, 1)
  }
}

/// The weight of a played clip that is mixed with others. It follows the pause and speed of the clip's scope and player,
/// but not the clip's own controls.
final class LiveWeight {
  enum Role {
    /// The clip takes its properties over when the fade ends.
    case crossFade
    /// The clip lies over all that is not a layer, and takes nothing over.
    case layer
  }

  let role: Role
  @exclusivity(unchecked) var fade: Fade
  /// From the player's time to the fade's.
  var clock: RemapKey
  /// The end of the fade ends the clip.
  var removesClip = false
  /// The clip has ended, so the weight stays where it was then.
  var isStopped = false

  init(_ role: Role, fade: Fade, at time: Int64) {
    self.role = role
    self.fade = fade
    clock = RemapKey(time: time, value: 0, speed: .one)
  }

  func value(at time: Int64) -> Double { fade.weight(at: clock.value(at: time)) }

  func isFading(at time: Int64) -> Bool { clock.value(at: time) < fade.length }

  /// When the player must act on the end of the fade: `now` if it is due, and never if there is no need.
  func appointment(now: Int64) -> Int64 {
    guard role == .crossFade || removesClip else { return Ticks.never }
    return isFading(at: now) ? clock.time(reaching: fade.length) : now
  }
}
