import Testing
import Timeline

@Suite struct KeyframeTests: WorkedExamples {
  private let point = AnimatedProperty("p", base: AnimatedPoint())

  @Test func keyframesArePlacedByTimeByOffsetOrEvenly() throws {
    let lists: [[Keyframe<Double>]] = [
      [Keyframe(0, at: 0), Keyframe(4, at: 1), Keyframe(2, at: 2)],
      [Keyframe(0, offset: 0), Keyframe(4, offset: 0.5), Keyframe(2, offset: 1)],
      [Keyframe(0), Keyframe(4), Keyframe(2)],
    ]
    for list in lists { try x.keyframes(list, duration: 2).expect(at: [0.5, 1, 1.5, 3], [2, 4, 3, 2]) }
    #expect(try x.keyframes(lists[0], duration: 5).compiled().duration == 2)
  }

  @Test func theNearestValueHoldsBeforeTheFirstAndAfterTheLast() throws {
    let clip = x.keyframes([Keyframe(2, offset: 0.25), Keyframe(4, offset: 0.5)], duration: 4).fill(.neither)
    try clip.expect(at: [0, 1.5, 3, 4], [2, 3, 4, 0])
    try x.keyframes([Keyframe(5, at: 1)]).expect(at: [0, 2], [5, 5])
  }

  @Test func anEasingShapesTheSegmentThatLeavesItsKeyframe() throws {
    let keys = [Keyframe(0.0, easing: .easeInQuad), Keyframe(4, interpolation: .hold), Keyframe(8), Keyframe(0)]
    try x.keyframes(keys, duration: 3, interpolation: .eased(.easeOutQuad))
      .expect(at: [0.5, 1.999, 2, 2.5], [1, 4, 8, 2])
  }

  @Test func aSmoothKeyframesTangentIsTheSlopeBetweenItsNeighbours() throws {
    let clip = x.keyframes([Keyframe(0, at: 0), Keyframe(1, at: 1), Keyframe(6, at: 3)], interpolation: .smooth)
    try clip.expect(at: [0, 1, 3], velocities: [0, 2, 0])
    try clip.expect(at: [0.5, 2], [0.25, 4])
  }

  @Test func tangentsAreUnitsASecond() throws {
    let clip = x.keyframes([Keyframe(0, at: 0).tangents(out: 1), Keyframe(0, at: 2).tangents(in: -3)])
    try clip.expect(at: [1], [1])
    try clip.expect(at: [0], velocities: [1])
  }

  @Test func ofTwoKeyframesAtOneTimeTheLaterHolds() throws {
    let clip = x.keyframes([Keyframe(0, at: 0), Keyframe(1, at: 1), Keyframe(5, at: 1), Keyframe(7, at: 2)])
    try clip.expect(at: [0.5, 1], [0.5, 5])
    try clip.expect(at: [1], velocities: [2])
    try clip.direction(.reverse).expect(at: [1], velocities: [-1])
  }

  @Test func badListsAreRefused() {
    x.keyframes([Keyframe(0, at: 2), Keyframe(1, at: 1)]).expect(error: "keyframe 1", "order")
    x.keyframes([Keyframe(0), Keyframe(1)]).expect(error: "duration")
    x.keyframes([Keyframe(0, offset: 1.5)], duration: 1).expect(error: "offset")
    x.keyframes([], duration: 1).expect(error: "empty")
    x.keyframes([Keyframe(0).controls(out: 1), Keyframe(1)], duration: 1).expect(error: "control")
  }

  @Test func eachComponentMayHaveItsOwnEasing() throws {
    let keys = [Keyframe(AnimatedPoint()), Keyframe(AnimatedPoint(x: 4, y: 4))]
    let clip = point.keyframes(keys, duration: 1, interpolation: .perComponent([.easeInQuad, .easeOutQuad]))
    try clip.expect(at: [0.5, 1], [1, 3, 4, 4])
    try clip.expect(at: [0.25], velocities: [2, 6])
    point.keyframes(keys, duration: 1, interpolation: .perComponent([.ease])).expect(error: "each component")
  }

  /// An arch, a loop, a cusp, a line that doubles back, a hairpin, and a start with no control.
  @Test(arguments: [
    [0.0, 55, 100, 45], [200, 100, -100, 100], [100, 100, 0, 100], [250, 0, -90, 0], [300, 1, 170, 2], [0, 0, 30, 80],
  ])
  func aPathIsTravelledByArcLength(controls: [Double]) throws {
    let (first, second, end) = (SIMD2(controls[0], controls[1]), SIMD2(controls[2], controls[3]), SIMD2(100.0, 0))
    func coordinate(_ u: Double, _ lane: Int) -> Double {
      3 * (1 - u) * u * ((1 - u) * first[lane] + u * second[lane]) + u * u * u * end[lane]
    }
    let line = (0...8000).map { (x: coordinate(Double($0) / 8000, 0), y: coordinate(Double($0) / 8000, 1)) }
    var lengths = [0.0]
    for (from, to) in zip(line, line.dropFirst()) {
      let (width, height) = (to.x - from.x, to.y - from.y)
      lengths.append(lengths[lengths.count - 1] + (width * width + height * height).squareRoot())
    }
    let clip = point.keyframes([
      Keyframe(AnimatedPoint(), at: 0).controls(out: AnimatedPoint(x: first.x, y: first.y)),
      Keyframe(AnimatedPoint(x: 100, y: 0), at: 1).controls(in: AnimatedPoint(x: second.x - 100, y: second.y)),
    ])
    let corners = Array(stride(from: 0, through: 8000, by: 250))
    try clip.expect(
      at: corners.map { .seconds(lengths[$0] / lengths[8000]) }, corners.flatMap { [line[$0].x, line[$0].y] },
      within: 1e-4)
  }
}
