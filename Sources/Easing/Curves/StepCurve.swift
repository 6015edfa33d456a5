/// Which ends of a staircase have a jump, as in CSS's `steps()`.
public struct StepPosition: Hashable, Sendable {
  let jumpsAtStart: Bool
  let jumpsAtEnd: Bool

  /// The first jump comes at the start, and the last step holds 1.
  public static let jumpStart = StepPosition(jumpsAtStart: true, jumpsAtEnd: false)
  /// The first step holds 0, and the last jump comes at the end.
  public static let jumpEnd = StepPosition(jumpsAtStart: false, jumpsAtEnd: true)
  /// The first step holds 0, and the last holds 1.
  public static let jumpNone = StepPosition(jumpsAtStart: false, jumpsAtEnd: false)
  /// There is a jump at each end.
  public static let jumpBoth = StepPosition(jumpsAtStart: true, jumpsAtEnd: true)
}

/// CSS's `steps()`.
@usableFromInline
package struct StepCurve: Hashable, Sendable {
  static let cornerLimit = 4096

  let count: Int
  let position: StepPosition

  var problem: String? {
    if count < 1 { return "steps() has a count of \(count); use 1 or more" }
    if count < 2, position == .jumpNone { return "steps() with jump-none has only 1 step; use 2 or more" }
    return nil
  }

  package func staircase(beforeFlag: Bool) -> Staircase {
    let first: Double = position.jumpsAtStart ? 1 : 0
    return Staircase(
      steps: Double(count), jumps: Double(count) - 1 + first + (position.jumpsAtEnd ? 1 : 0), firstStep: first,
      stepOnJump: first - (beforeFlag ? 1 : 0))
  }

  /// Every jump, or an even selection of them when there are too many.
  var corners: [Double] {
    guard count > 1 else { return [] }
    let gap = (count - 2) / Self.cornerLimit + 1
    return (1...(count - 1) / gap).map { Double($0 * gap) / Double(count) }.filter { $0 < 1 }
  }
}

/// A `StepCurve` as plain numbers, whose value needs no branch.
@usableFromInline
package struct Staircase: BitwiseCopyable {
  @usableFromInline package let steps: Double
  @usableFromInline let jumps: Double
  /// The step that is shown just after progress 0, and exactly on it.
  @usableFromInline let firstStep: Double
  @usableFromInline let stepOnJump: Double

  @inlinable @inline(__always) package func value(at progress: Double) -> Double {
    let jump = Maths.nearestWhole(progress * steps)
    let place = place(of: progress * steps, near: jump)
    return height(of: step(at: place, near: jump), at: place)
  }

  /// A progress counted in steps, moved onto the nearest jump if it is within rounding of it.
  @inlinable @inline(__always) package func place(of scaled: Double, near jump: Double) -> Double {
    abs(scaled - jump) <= Maths.jumpTolerance * (abs(scaled) > steps ? abs(scaled) : steps) ? jump : scaled
  }

  @inlinable @inline(__always) package func step(at place: Double, near jump: Double) -> Double {
    jump + (place == jump ? stepOnJump : firstStep) - (jump > place ? 1 : 0)
  }

  @inlinable @inline(__always) package func height(of step: Double, at place: Double) -> Double {
    // Beyond an end the step is its own bound. With an infinity for that, the loop does not vectorise.
    let lowest = place >= 0 ? 0 : step
    let raised = step < lowest ? lowest : step
    let highest = place <= steps ? jumps : raised
    return (raised > highest ? highest : raised) / jumps
  }
}
