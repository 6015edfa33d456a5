import Easing
import Foundation
import Testing

@Suite struct EasingCurveTests {
  static let continuous: [EasingCurve] =
    EasingCurve.named.map(\.curve).filter { $0.steps == nil } + [
      .cubicBezier(0.3, -0.8, 0.6, 1.9), .cubicBezier(0.2, 2, 0.7, -1),
      .linear(stops: [0, LinearStop(1.2, at: 0.3), 1.2, 0.4, 1]),
    ]

  @Test func pennerCurvesMatchTheirPublishedFormulas() {
    let x = 0.3
    let (back, wideBack) = (1.70158, 1.70158 * 1.525)
    func check(_ curve: EasingCurve, _ expected: Double) {
      #expect(abs(curve.value(at: x) - expected) < 1e-14, "\(curve)")
    }
    check(.easeOutSine, sin(x * .pi / 2))
    check(.easeInQuad, 0.09)
    check(.easeInOutCubic, 0.108)
    check(.easeOutQuart, 0.7599)
    check(.easeInOutQuint, 0.03888)
    check(.easeInExpo, 7.0 / 1023)
    check(.easeInOutCirc, 0.1)
    check(.easeInBack, (back + 1) * 0.027 - back * 0.09)
    check(.easeInOutBack, 0.18 * ((wideBack + 1) * 0.6 - wideBack))
    check(.easeInElastic, -sin(-7.75 * 2 * Double.pi / 3) / 128)
    check(.easeOutElastic, sin(2.25 * 2 * Double.pi / 3) / 8 + 1)
    check(.easeInOutElastic, -sin(-5.125 * 2 * Double.pi / 4.5) / 32)
    let arcs: [(x: Double, centre: Double, floor: Double)] = [
      (0.3, 0, 0), (0.6, 1.5, 0.75), (0.8, 2.25, 0.9375), (0.97, 2.625, 0.984375),
    ]
    for arc in arcs {
      let expected = 7.5625 * pow(arc.x - arc.centre / 2.75, 2) + arc.floor
      #expect(abs(EasingCurve.easeOutBounce.value(at: arc.x) - expected) < 1e-14)
    }
  }

  @Test(arguments: ["sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"])
  func pennerCurvesAreSymmetric(family: String) throws {
    let curves = try ["in", "out", "in-out"].map { try EasingCurve(parsing: "ease-\($0)-\(family)") }
    for x in stride(from: -0.25, through: 1.25, by: 0.0625) {
      #expect(abs(curves[0].value(at: x) + curves[1].value(at: 1 - x) - 1) < 1e-14)
      #expect(abs(curves[2].value(at: x) + curves[2].value(at: 1 - x) - 1) < 1e-14)
    }
  }

  @Test func curvesMeetTheirEndsExactly() {
    for curve in Self.continuous { #expect(curve.value(at: 0) == 0 && curve.value(at: 1) == 1, "\(curve)") }
  }

  @Test func slopesAgreeWithFiniteDifferencesInsideAndOutside() {
    for curve in Self.continuous {
      for x in stride(from: -0.2137, to: 1.3, by: 0.0371) {
        let difference = (curve.value(at: x + 1e-5) - curve.value(at: x - 1e-5)) / 2e-5
        #expect(abs(curve.slope(at: x) - difference) < 1e-4, "\(curve) at \(x)")
      }
    }
  }

  @Test func eachSideOfACornerHasItsOwnSlope() {
    #expect(EasingCurve.easeInOutBounce.corners.count == 6)
    for curve in Self.continuous {
      for corner in curve.corners {
        let value = curve.value(at: corner)
        #expect(abs(curve.slope(at: corner, fromLeft: true) - (value - curve.value(at: corner - 1e-7)) / 1e-7) < 1e-4)
        #expect(abs(curve.slope(at: corner, fromLeft: false) - (curve.value(at: corner + 1e-7) - value) / 1e-7) < 1e-4)
      }
    }
  }

  @Test func aVerticalEndIsExtendedFlat() {
    #expect(EasingCurve.easeInCirc.slope(at: 1) == .infinity)
    #expect(EasingCurve.easeInCirc.value(at: 1.5) == 1)
    #expect(EasingCurve.easeInQuad.value(at: 1.5) == 2)
  }

  @Test func turningPointsCutCurvesIntoMonotonePieces() {
    for curve in Self.continuous {
      let cuts = [0] + curve.turningPoints + [1]
      #expect(cuts == cuts.sorted())
      for (start, end) in zip(cuts, cuts.dropFirst()) {
        let slopes = (0...50).map { curve.slope(at: start + (end - start) * (Double($0) + 0.01) / 50.02) }
        #expect(slopes.allSatisfy { $0 >= 0 } || slopes.allSatisfy { $0 <= 0 }, "\(curve) from \(start)")
      }
    }
  }

  @Test func stepsJumpWhereTheirPositionSays() {
    func values(_ position: StepPosition) -> [Double] {
      [-0.25, 0, 0.25, 0.5, 1, 1.5].map { EasingCurve.steps(2, position: position).value(at: $0) }
    }
    #expect(values(.jumpEnd) == [-0.5, 0, 0, 0.5, 1, 1.5])
    #expect(values(.jumpStart) == [0, 0.5, 0.5, 1, 1, 2])
    #expect(values(.jumpNone) == [-1, 0, 0, 1, 1, 3])
    #expect(values(.jumpBoth).map { $0 * 3 } == [0, 1, 1, 2, 3, 4])
  }

  @Test func theBeforeFlagTakesTheLowerStepOnlyOnAJump() {
    let curve = EasingCurve.steps(4, position: .jumpStart)
    #expect([0, 0.25, 0.3].map { curve.value(at: $0, beforeFlag: true) } == [0, 0.25, 0.5])
    #expect(EasingCurve.stepEnd.value(at: 0, beforeFlag: true) == 0)
  }

  @Test func aProgressRoundedJustShortOfAJumpIsOnIt() {
    for count in 1...60 {
      let (curve, ticks) = (EasingCurve.steps(count), 11_760_000.0)
      let reciprocal = 1 / (ticks * Double(count))
      for step in 1...count {
        #expect(curve.value(at: Double(step) * ticks * reciprocal) == Double(step) / Double(count))
        #expect(curve.value(at: (Double(step) * ticks - 1) * reciprocal) == Double(step - 1) / Double(count))
      }
    }
  }

  @Test func hugeStaircasesListOnlySomeCorners() {
    #expect(EasingCurve.steps(4).corners == [0.25, 0.5, 0.75])
    #expect(EasingCurve.steps(4097).corners.count == 4096)
    #expect((2048...4096).contains(EasingCurve.steps(.max).corners.count))
  }

  @Test func stopsAreSpreadOrderedAndExtendedAsInCSS() throws {
    func values(_ text: String, _ progresses: [Double]) throws -> [Double] {
      try progresses.map(EasingCurve(parsing: text).value(at:))
    }
    #expect(try values("linear(0, 0.25, 1)", [-1, 0.25, 0.75, 2]) == [-0.5, 0.125, 0.625, 2.5])
    #expect(try values("linear(0, 0.5 25% 75%, 1)", [0.125, 0.5, 0.875]) == [0.25, 0.5, 0.75])
    #expect(try values("linear(0 25%, 1 75%)", [0, 1]) == [-0.5, 1.5])
    #expect(
      try values("linear(0, 0.25 50%, 0.75 10%, 1)", [0.25, 0.5.nextDown, 0.5]).map(Float.init) == [0.125, 0.75, 0.75])
    #expect(try values("linear(0 50%, 1 50%)", [0.25, 0.5, 2]) == [0, 1, 1])
  }

  @Test func badArgumentsAreReportedAndStillEvaluate() {
    var bad: [EasingCurve] = [.steps(0), .steps(.min), .steps(1, position: .jumpNone), .linear(stops: [])]
    bad += [.linear(stops: [1]), .linear(stops: [0, LinearStop(1, at: .nan)]), .cubicBezier(0, .infinity, 1, 1)]
    bad += [Double.nan, -1, 1e300, .infinity].map { .cubicBezier($0, 0, 0.5, 1) }
    for curve in bad + Self.continuous {
      #expect((curve.problem != nil) == !Self.continuous.contains(curve), "\(curve)")
      for progress in awkwardNumbers + [0.5] { _ = curve.value(at: progress) + curve.slope(at: progress) }
      #expect((curve.corners + curve.turningPoints).allSatisfy { $0 > 0 && $0 < 1 })
    }
  }
}
