/// A spring on a clip's progress, as legs at steady speeds. A recording can write those as `remap` keys.
final class ProgressSpring {
  struct Leg {
    /// Where it ends.
    var position: Int64
    /// Never zero, and negative towards the clip's start.
    var speed: Double
  }

  /// How far the legs may stray from the spring, as a share of the clip's length.
  private static var tolerance: Double { 1e-5 }
  private static var mostSteps: Int { 100_000 }

  let destination: Int64
  /// The current one, and those after it.
  private(set) var legs: ArraySlice<Leg>

  var leg: Leg { legs[legs.startIndex] }

  /// Moves on to the next leg, if there is one.
  func advance() -> Bool {
    guard legs.count > 1 else { return false }
    legs.removeFirst()
    return true
  }

  /// `velocity` is in progress a second. `nil` if the spring has no way to go.
  ///
  /// The clip's ends are walls. The spring ends at one that is its target, and starts again from rest at any other.
  init?(from start: Int64, to target: Double, length: Int64, velocity: Double, using model: SpringModel) throws {
    var model = model
    model.epsilon = model.epsilon ?? 10 * Self.tolerance
    let goal = Ticks.part(target, of: length)
    var legs = [Leg]()
    var reached = start
    var owed = 0.0
    func go(to position: Int64, in seconds: Double) {
      owed += seconds * Ticks.perSecond
      guard position != reached else { return }
      legs.append(Leg(position: position, speed: Double(position - reached) / max(owed, 1)))
      reached = position
      owed = 0
    }

    var launch = (displacement: Double(start) / Double(max(length, 1)) - target, velocity: velocity)
    func progress(at seconds: Double) -> Double {
      target + model.value(at: seconds, displacement: launch.displacement, velocity: launch.velocity)
    }
    var end = model.settlingTime(displacement: launch.displacement, velocity: launch.velocity)
    var seconds = 0.0
    var step = model.response / 1024
    var stepCount = 0
    while seconds < end {
      stepCount += 1
      guard stepCount <= Self.mostSteps, end * Ticks.perSecond < Double(AnimationTime.limit) else {
        throw TimelineError("this spring takes too long to settle; add damping, or raise epsilon")
      }
      step = min(step, end - seconds, model.dampingRatio < 1 ? model.response / 16 : .infinity)
      let (here, next) = (progress(at: seconds), progress(at: seconds + step))
      let stray = [0.25, 0.5, 0.75].map { abs(progress(at: seconds + step * $0) - (here + (next - here) * $0)) }.reduce(
        0, max)
      let wall = min(max(next, 0), 1)
      if stray > Self.tolerance || abs(next - wall) > Self.tolerance, step > Ticks.secondsEach {
        step /= 2
        continue
      }
      seconds += step
      go(to: seconds < end || wall != next ? Ticks.part(wall, of: length) : goal, in: step)
      if stray < Self.tolerance / 4 { step *= 2 }
      guard wall != next else { continue }
      launch = (wall - target, 0)
      seconds = 0
      step = model.response / 1024
      end = model.settlingTime(displacement: launch.displacement)
    }
    go(to: goal, in: 0)
    guard !legs.isEmpty else { return nil }
    destination = goal
    self.legs = legs[...]
  }
}
