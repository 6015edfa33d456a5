/// One key of a time remapping: at `time` in a group, its children's clock reads `value`.
///
/// The first value holds before the first key, and the last after the last, unless that key has a speed. Of two keys at
/// one time the later holds.
public struct TimeKeyframe: Hashable, Sendable {
  package enum Course: Hashable, Sendable {
    case eased(EasingCurve)
    case speed(Double)
  }

  package let time: AnimationTime
  package let value: AnimationTime
  package let course: Course

  /// Creates a key from which the clock is eased to the next key's value.
  public init(_ value: AnimationTime, at time: AnimationTime, easing: EasingCurve = .linear) {
    self.time = time
    self.value = value
    course = .eased(easing)
  }

  /// Creates a key from which the clock runs at `speed` until the next: 0 holds, and below 0 it runs backwards.
  public init(_ value: AnimationTime, at time: AnimationTime, speed: Double) {
    self.time = time
    self.value = value
    course = .speed(speed)
  }

  var problem: String? {
    if let problem = time.problem(asOffset: "time") ?? value.problem(asOffset: "value") { return problem }
    switch course {
    case .eased(let easing): return easing.problem
    case .speed(let speed):
      return Ratio(speed) == nil ? "speed is \(speed.plainText); use 0, or a size from 1e-12 to 1e12" : nil
    }
  }
}
