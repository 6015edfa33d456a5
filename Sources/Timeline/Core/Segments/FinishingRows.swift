// What a cursor does with segments' lanes: the steps of `Blend`, as rows.

extension RowLoader {
  mutating func addNormalizing(from lanes: Destination) { set(lane: 0, by: NormalizingRow(), of: lanes.index) }

  mutating func addOffsets(from lanes: Destination, _ form: ValueForm, _ offset: (_ lane: Int) -> Double) {
    for lane in 0..<form.laneCount {
      set(lane: lane, by: OffsetRow(offset: offset(lane)), of: lanes.advanced(by: lane).index)
    }
  }

  /// Adds the rows that sum layers whose lanes lie one after another from `first`, the lowest first.
  mutating func addSum(ofLayers count: Int, from first: Destination, _ form: ValueForm) {
    guard form.base != .quaternion else { return set(lane: 0, by: CompositionRow(count: count), of: first.index) }
    let row = SumRow(count: Int32(count), stride: Int32(form.laneCount))
    for lane in 0..<form.laneCount { set(lane: lane, by: row, of: first.advanced(by: lane).index) }
  }

  /// Adds the rows from the lanes of a form that does not show them as they are, to its components.
  @inline(never) mutating func addFinish(from lanes: Destination, _ form: ValueForm, bounds numbers: [Double]) {
    let final = target
    let converts = form.base == .color || form.base == .angle
    let rounds = form.base == .integer
    var source = lanes
    if converts {
      target = form.bounds == nil ? final : makeScratch(form.componentCount)
      if form.base == .color {
        set(lane: 0, by: ShownColorRow(space: form.space), of: source.index)
      } else {
        set(lane: 0, by: AngleRow(), of: source.index)
      }
      source = target
    }
    if form.bounds != nil {
      target = rounds ? makeScratch(1) : final
      for component in 0..<form.componentCount {
        let (low, high) = form.bounds(of: component, in: numbers)
        set(lane: component, by: BoundsRow(low: low, high: high), of: source.advanced(by: component).index)
      }
      source = target
    }
    target = final
    if rounds { set(lane: 0, by: IntegerRow(), of: source.index) }
  }
}

private struct NormalizingRow: Row {
  static var stage: RowStage { .adjustment }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    output.write(Slerp.normalized(input.four).quaternion)
  }
}

private struct OffsetRow: Row {
  let offset: Double

  static var stage: RowStage { .adjustment }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    output[0] = input[0] + offset
  }
}

/// One lane of at least two layers: the lowest, plus the sum of the others.
private struct SumRow: Row {
  let count: Int32
  let stride: Int32

  static var stage: RowStage { .sum }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    var sum = input[Int(stride)]
    guard _slowPath(count > 2) else {
      output[0] = input[0] + sum
      return
    }
    var layer = 2
    while layer < count {
      sum += input[layer &* Int(stride)]
      layer &+= 1
    }
    output[0] = input[0] + sum
  }
}

/// `SumRow` for rotations.
private struct CompositionRow: Row {
  let count: Int

  static var stage: RowStage { .sum }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    var sum = input.advanced(by: 4).four
    for layer in 2..<count { sum = Slerp.composed(sum, input.advanced(by: 4 &* layer).four) }
    output.write(Slerp.composed(input.four, sum))
  }
}

private struct AngleRow: ScalarRow {
  static var stage: RowStage { .conversion }

  @inline(__always) func value(at degrees: Double) -> Double { ValueForm.heading(degrees) }

  /// The steps of `heading`, each as a loop of its own. As one loop, `angle` takes three times as long.
  static func evaluate(_ chunk: Chunk<Self>) {
    for index in chunk.indices { chunk.results[index] = ValueForm.turned(chunk.input(index)) }
    for index in chunk.indices { chunk.results[index] = ValueForm.belowFullTurn(chunk.results[index]) }
    // A difference is negative, and so has its top bit set, only for a huge angle.
    var signs: UInt64 = 0
    for index in chunk.indices { signs |= (ValueForm.largestExactAngle - abs(chunk.input(index))).bitPattern }
    guard signs >> 63 == 1 else { return }
    for index in chunk.indices { chunk.results[index] = ValueForm.heading(chunk.input(index)) }
  }
}

private struct BoundsRow: Row {
  let low: Double
  let high: Double

  static var stage: RowStage { .bounds }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    output[0] = ValueForm.clamp(input[0], low, high)
  }
}

private struct IntegerRow: ScalarRow {
  static var stage: RowStage { .rounding }

  @inline(__always) func value(at number: Double) -> Double { ValueForm.nearestInteger(number) }
}
