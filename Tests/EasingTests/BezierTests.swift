import Foundation
import Testing

@testable import Easing

@Suite struct BezierTests {
  /// Curves with vertical or undefined tangents, then random ones.
  static let curves: [UnitBezier] = {
    var numbers = SeededRandom(seed: 1)
    let edges: [[Double]] = [
      [0, 0, 0, 0], [0, 1, 0, 1], [1, 0, 1, 0], [1, 0, 0, 1], [0, 3, 1, -2], [0, 0, 0.58, 1], [0.42, 0, 1, 1],
      [0.999, 0.2, 0.001, 0.9], [1, 1, 1, 1],
    ]
    return edges.map { UnitBezier(x1: $0[0], y1: $0[1], x2: $0[2], y2: $0[3]) }
      + (0..<60).map { _ in
        UnitBezier(
          x1: numbers.number(0, 1), y1: numbers.number(-0.3, 1.3), x2: numbers.number(0, 1),
          y2: numbers.number(-0.3, 1.3))
      }
  }()

  /// A point of the curve from its definition, which needs no solving.
  func point(_ curve: UnitBezier, _ t: Double) -> (x: Double, y: Double) {
    func blend(_ first: Double, _ second: Double) -> Double {
      let inner: Double = (1 - t) * first + t * second
      return 3 * (1 - t) * t * inner + t * t * t
    }
    return (blend(curve.x1, curve.x2), blend(curve.y1, curve.y2))
  }

  @Test func bothSolversFindPointsOfTheCurve() {
    var numbers = SeededRandom(seed: 2)
    for curve in Self.curves {
      for _ in 0..<100 {
        let (x, y) = point(curve, numbers.number(0, 1))
        let rounding = 1e-15 * (4 + abs(curve.slope(at: x)))
        #expect(abs(curve.solved(at: x) - y) <= rounding, "\(curve) at \(x)")
        #expect(abs(curve.value(at: x) - y) <= 2e-9 + rounding, "\(curve) at \(x)")
      }
    }
  }

  @Test(arguments: [Double.leastNonzeroMagnitude, 1e-300, 1e-150, 1e-60, 1e-20])
  func aTangentThatIsAllButVerticalIsSolved(x1: Double) {
    let curve = UnitBezier(x1: x1, y1: -1, x2: 0.6, y2: 2)
    for t in [1e-9, 1e-4, 0.01, 0.1, 0.5] {
      let (x, y) = point(curve, t)
      #expect(abs(curve.solved(at: x) - y) < 1e-14 && abs(curve.value(at: x) - y) < 2e-9, "at \(x)")
    }
    let (x, y) = point(curve, 0.03)
    #expect(!(abs(BezierTable.cells(for: curve)[0].value(at: x * 256) - y) > 1e-7))
  }

  @Test func theEndsAreExact() {
    for curve in Self.curves {
      #expect(curve.value(at: 0) == 0 && curve.value(at: 1) == 1)
      let cells = BezierTable.cells(for: curve)
      #expect(cells[0].value(at: 0) == 0 || cells[0].c0.isNaN)
      #expect(cells.count == 257 && cells[256].value(at: 0) == 1)
    }
  }

  @Test func precisionHoldsBesideVerticalTangents() {
    let (atStart, atEnd) = (UnitBezier(x1: 0, y1: 1, x2: 0, y2: 1), UnitBezier(x1: 1, y1: 0, x2: 1, y2: 0))
    let inMiddle = UnitBezier(x1: 1, y1: 0, x2: 0, y2: 1)
    for power in 3...52 {
      let gap = pow(2, -Double(power))
      #expect(abs(atStart.solved(at: gap) - (1 - pow(1 - cbrt(gap), 3))) < 1e-15)
      #expect(abs(atEnd.solved(at: 1 - gap) - pow(1 - cbrt(gap), 3)) < 1e-15)
      let expected = point(inMiddle, 0.5 + cbrt(gap / 4)).y
      #expect(abs(inMiddle.solved(at: 0.5 + gap) - expected) < 1e-15)
      #expect(abs(inMiddle.value(at: 0.5 + gap) - expected) < 2e-9)
    }
    #expect(inMiddle.value(at: 0.5) == 0.5)
    #expect([atStart.slope(at: 0), atEnd.slope(at: 1), inMiddle.slope(at: 0.5)].allSatisfy { $0 == .infinity })
  }

  @Test func aControlPointOnAnEndLeavesTheSlopeToTheOther() {
    #expect(abs(EasingCurve.easeOut.slope(at: 0) - 1 / 0.58) < 1e-14)
    #expect(abs(EasingCurve.easeIn.slope(at: 1) - 1 / 0.58) < 1e-14)
    #expect(EasingCurve.cubicBezier(1, 2, 1, 1).slope(at: 1) == -.infinity)
  }

  @Test func outsideTheUnitRangeTheEndTangentsGoOn() {
    let curve = EasingCurve.cubicBezier(0.25, 0.5, 0.5, 2)
    #expect(curve.value(at: -1) == -2 && curve.value(at: 2) == -1)
    #expect(curve.slope(at: -1) == 2 && curve.slope(at: 2) == -2)
    let vertical = EasingCurve.cubicBezier(0, 1, 1, 0)
    #expect(vertical.value(at: -1) == 0 && vertical.value(at: 2) == 1)
  }

  @Test func theBatchKernelRarelyGivesUpAndIsOtherwiseClose() {
    var numbers = SeededRandom(seed: 3)
    var misses = 0
    for curve in Self.curves.suffix(50) {
      for _ in 0..<100 {
        let progress = numbers.number(0, 1)
        let (parameter, margin) = curve.estimate(at: progress)
        let value = BezierPolynomial(curve).value(at: parameter, margin: margin)
        if value.isNaN { misses += 1 } else { #expect(abs(value - curve.solved(at: progress)) < 1e-8) }
      }
    }
    #expect(misses < 50)
  }

  @Test func tableCellsAreWithinTheirBoundOrSayThatTheyAreNot() {
    var numbers = SeededRandom(seed: 4)
    var (worst, refused) = (0.0, 0)
    for curve in Self.curves {
      for (index, cell) in BezierTable.cells(for: curve).dropLast().enumerated() {
        let fraction = numbers.number(0, 1)
        let miss = abs(cell.value(at: fraction) - curve.solved(at: (Double(index) + fraction) / 256))
        if miss.isNaN { refused += 1 } else { worst = max(worst, miss) }
      }
    }
    #expect(worst <= 2e-8)
    #expect(refused < Self.curves.count * 256 / 20)
  }
}
