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
struct StepCurve: Hashable, Sendable {
  static let cornerLimit = 4096

  let count: Int
  let position: StepPosition

  var problem: String? {
    if count < 1 { return "steps() has a count of \(count); use 1 or more" }
    if count < 2, position == .jumpNone { return "steps() with jump-none has only 1 step; use 2 or more" }
    return nil
  }

  func value(at progress: Double, beforeFlag: Bool) -> Double {
    let steps = Double(count)
    let jumps = steps - 1 + (position.jumpsAtStart ? 1 : 0) + (position.jumpsAtEnd ? 1 : 0)
    var scaled = progress * steps
    let nearest = scaled.rounded()
    let isOnJump = abs(scaled - nearest) <= Maths.jumpTolerance * max(steps, abs(scaled))
    if isOnJump { scaled = nearest }
    var step = scaled.rounded(.down) + (position.jumpsAtStart ? 1 : 0)
    if beforeFlag, isOnJump { step -= 1 }
    if scaled >= 0, step < 0 { step = 0 }
    if scaled <= steps, step > jumps { step = jumps }
    return step / jumps
  }

  /// Every jump, or an even selection of them when there are too many.
  var corners: [Double] {
    guard count > 1 else { return [] }
    let gap = (count - 2) / Self.cornerLimit + 1
    return (1...(count - 1) / gap).map { Double($0 * gap) / Double(count) }.filter { $0 < 1 }
  }
}
