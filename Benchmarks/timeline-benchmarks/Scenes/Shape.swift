import Foundation

struct Curve {
  let x1, y1, x2, y2: Double

  static let easeInOut = Curve(x1: 0.42, y1: 0, x2: 0.58, y2: 1)

  static func random(_ numbers: inout SeededNumbers) -> Curve {
    Curve(x1: numbers.next(), y1: 1.6 * numbers.next() - 0.3, x2: numbers.next(), y2: 1.6 * numbers.next() - 0.3)
  }

  /// By bisection, to the last bit.
  func value(at progress: Double) -> Double {
    func blend(_ first: Double, _ second: Double, _ t: Double) -> Double {
      let inner: Double = (1 - t) * first + t * second
      return 3 * (1 - t) * t * inner + t * t * t
    }
    var (low, high) = (0.0, 1.0)
    for _ in 0..<55 {
      let middle = (low + high) / 2
      if blend(x1, x2, middle) < progress { low = middle } else { high = middle }
    }
    return blend(y1, y2, low)
  }
}

/// The usual member of each of eight families.
enum Penner: CaseIterable {
  case inOutCubic, outQuad, inOutSine, outExpo, outBack, outElastic, outBounce, inQuart

  func value(at p: Double) -> Double {
    switch self {
    case .inOutCubic: return p < 0.5 ? 4 * pow(p, 3) : 1 - pow(2 - 2 * p, 3) / 2
    case .outQuad: return p * (2 - p)
    case .inOutSine: return pow(sin(.pi * p / 2), 2)
    case .outExpo: return (1 - exp2(-10 * p)) * 1024 / 1023
    case .outBack: return 1 + 2.70158 * pow(p - 1, 3) + 1.70158 * pow(p - 1, 2)
    case .outElastic: return p == 1 ? 1 : 1 + exp2(-10 * p) * sin((10 * p - 0.75) * 2 * .pi / 3)
    case .outBounce:
      // Four parabolas of one shape, each a quarter as deep as the one before.
      let vertices: [(place: Double, depth: Double)] = [(0, 1), (6, 0.25), (9, 0.0625), (10.5, 0.015625)]
      return vertices.map { 1 - $0.depth + pow((11 * p - $0.place) / 4, 2) }.reduce(1, min)
    case .inQuart: return pow(p, 4)
    }
  }
}

/// How a segment gets from one key to the next.
enum Shape {
  case linear
  case bezier(Curve)
  case penner(Penner)
  case steps(Int)
  case stops([(progress: Double, value: Double)])

  static let beziers = palette { _, numbers in .bezier(.random(&numbers)) }
  static let penners = palette { index, _ in .penner(Penner.allCases[index % Penner.allCases.count]) }
  /// Checked frames fall on thirds of a millisecond and keys on whole ones, so with no count a multiple of three, no
  /// check lands on a jump, where rounding would choose the side.
  static let stairs = palette { index, _ in .steps(2 + 3 * index) }
  static let polylines = palette { _, numbers in
    let inner = (1...7).map { (stop: Int) -> (Double, Double) in
      let shift: Double = 0.8 * (numbers.next() - 0.5)
      return ((Double(stop) + shift) / 8, numbers.next())
    }
    return .stops([(0, 0)] + inner + [(1, 1)])
  }

  private static func palette(_ shape: (_ index: Int, inout SeededNumbers) -> Shape) -> [Shape] {
    var numbers = SeededNumbers()
    return (0..<16).map { shape($0, &numbers) }
  }

  func value(at progress: Double) -> Double {
    switch self {
    case .linear: return progress
    case .bezier(let curve): return curve.value(at: progress)
    case .penner(let penner): return penner.value(at: progress)
    case .steps(let count): return (progress * Double(count)).rounded(.down) / Double(count)
    case .stops(let stops):
      let index = stops.dropLast().lastIndex { $0.progress <= progress } ?? 0
      let (start, end) = (stops[index], stops[index + 1])
      return mix(start.value, end.value, (progress - start.progress) / (end.progress - start.progress))
    }
  }
}
