/// A Penner easing. Each family is a variant, so that its loop has no branch.
struct PennerSegment: EasedRow {
  let length: Double
  let from: Double
  let change: Double
  /// From this progress on, the curve is the family's ease-in turned upside down and run backwards.
  let turn: Double
  /// 2 for an ease-in-out, each half of which is the whole ease-in, and otherwise 1.
  let gain: Double
  let family: PennerFamily
  /// Whether to use the slower, exact formula. An integer needs it: an error in the last digit could round a half down.
  let isExact: Bool

  @inline(__always) var variant: UInt8 { family.rawValue << 1 | (isExact ? 1 : 0) }

  /// A shape's index holds the whole curve.
  static func index(of curve: PennerCurve, isExact: Bool) -> Int {
    Int(curve.family.rawValue) << 3 | (isExact ? 4 : 0) | Int(curve.mode.rawValue)
  }

  @inline(__always) private static func curve(at index: Int) -> PennerCurve {
    PennerCurve(
      family: PennerFamily(rawValue: UInt8(truncatingIfNeeded: index >> 3)) ?? .sine,
      mode: PennerCurve.Mode(rawValue: UInt8(truncatingIfNeeded: index & 3)) ?? .easeIn)
  }

  @inline(__always) init(at index: Int, in store: SegmentStore, length: Double, from: Double, change: Double) {
    let curve = Self.curve(at: index)
    self.length = length
    self.from = from
    self.change = change
    turn = curve.mode == .easeIn ? .infinity : curve.mode == .easeOut ? 0 : 0.5
    gain = curve.mode == .easeInOut ? 2 : 1
    family = curve.family
    isExact = index & 4 != 0
  }

  static func easing(at index: Int, lane: Int, in store: SegmentStore) -> EasingCurve? {
    .penner(curve(at: index).family, curve(at: index).mode)
  }

  @inline(__always) func value(at elapsed: Double) -> Double {
    let progress = elapsed / length
    let inner = folded(progress)
    let value = isExact ? family.value(at: inner, isHalf: gain == 2) : family.quickValue(at: inner, isHalf: gain == 2)
    return unfolded(value, at: inner, progress: progress)
  }

  /// The progress along the family's ease-in.
  @inline(__always) private func folded(_ progress: Double) -> Double {
    abs((progress >= turn ? gain : 0) - gain * progress)
  }

  @inline(__always) private func unfolded(_ value: Double, at inner: Double, progress: Double) -> Double {
    let part = (inner == 1 ? 1 : progress == 0 ? 0 : value) * (1.5 - 0.5 * gain)
    return from + change * (progress >= turn ? 1 - part : part)
  }

  /// The steps of `value(at:)`, with a loop for each family. As one loop, `penner` takes twice as long.
  static func evaluate(_ chunk: Chunk<Self>) {
    let (progress, inner, values) = (chunk.scratch(0), chunk.scratch(1), chunk.scratch(2))
    for index in chunk.indices {
      progress[index] = chunk.input(index) / chunk[index].length
      inner[index] = chunk[index].folded(progress[index])
    }
    @inline(__always) func ease(_ family: PennerFamily) {
      for index in chunk.indices { values[index] = family.quickValue(at: inner[index], isHalf: chunk[index].gain == 2) }
    }
    switch chunk[0].family {
    case let family where chunk[0].isExact:
      for index in chunk.indices { values[index] = family.value(at: inner[index], isHalf: chunk[index].gain == 2) }
    case .sine: ease(.sine)
    case .quad: ease(.quad)
    case .cubic: ease(.cubic)
    case .quart: ease(.quart)
    case .quint: ease(.quint)
    case .expo: ease(.expo)
    case .circ: ease(.circ)
    case .back: ease(.back)
    case .elastic: ease(.elastic)
    case .bounce: ease(.bounce)
    }
    for index in chunk.indices {
      chunk.results[index] = chunk[index].unfolded(values[index], at: inner[index], progress: progress[index])
    }
  }
}
