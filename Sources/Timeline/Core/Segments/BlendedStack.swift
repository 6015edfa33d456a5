/// What one slot of a `BlendedStack` does.
enum BlendStep: UInt8 {
  case replace, add
  /// Lies just under the layers of a node that is weighted or relative.
  case open
  /// Lies on top of a weighted node's layers. Its first number is the weight.
  case weight
  /// Lies on top of a relative group's layers. Its lanes are the reference.
  case reference
}

/// The layers of a stack that has weights or relative groups, and the one way to work them out, for single reads and
/// cursors alike. Each *slot* is a `BlendStep`, its lanes, and then their rates if those are wanted.
///
/// The sum of the additions is kept apart from the value under it, and a weight of exactly 0 or 1 leaves both as they
/// are. So a walk may skip such a weight, and finished layers may be folded, without changing the rounding.
struct BlendedStack {
  struct State<Part: BlendPart> {
    var value: Part
    var sum = Part.nothing
    /// Whether `value` is not the one that it began with.
    var hasReplaced = false

    @inline(__always) func total(withRates: Bool) -> Part { value.adding(sum, withRates: withRates) }
  }

  let slots: Lanes
  /// Where the lowest slot begins.
  var lowest = 0
  /// From one slot to that above it.
  let stride: Int
  let count: Int
  let base: ValueKind.Base
  /// From a lane to its rate; 0 if there are no rates.
  let rateOffset: Int

  /// Works out one lane, or the four of a rotation, over what lies under the lowest slot.
  @inline(__always) func reduce<Part: BlendPart>(lane: Int, over under: Part) -> State<Part> {
    var state = State(value: under)
    var index = 0
    apply(from: &index, lane: lane, to: &state) { applyNode(from: &$0, lane: lane, to: &$1) }
    return state
  }

  /// Recurses once for each level of nested nodes.
  @inline(never) private func applyNested<Part>(from index: inout Int, lane: Int, to state: inout State<Part>) {
    applyNode(from: &index, lane: lane, to: &state)
  }

  /// Applies slots up to the end of the stack, or to the top of the node that they are in.
  @inline(__always) private func apply<Part>(
    from index: inout Int, lane: Int, to state: inout State<Part>, node: (inout Int, inout State<Part>) -> Void
  ) {
    while index < count {
      let step = slots[lowest &+ index &* stride]
      if step == BlendStep.replace.number {
        state = State(value: part(index, lane), hasReplaced: true)
      } else if step == BlendStep.add.number {
        state.sum = state.sum.adding(part(index, lane), withRates: rateOffset > 0)
      } else if step == BlendStep.open.number {
        node(&index, &state)
      } else {
        return
      }
      index &+= 1
    }
  }

  /// Applies the node that opens at an index, which is left on the node's top slot.
  @inline(__always) private func applyNode<Part>(from index: inout Int, lane: Int, to state: inout State<Part>) {
    var inner = State(value: state.value, sum: state.sum)
    index &+= 1
    apply(from: &index, lane: lane, to: &inner) { applyNested(from: &$0, lane: lane, to: &$1) }

    let withRates = rateOffset > 0
    guard slots[lowest &+ index &* stride] == BlendStep.weight.number else {
      let difference = inner.total(withRates: withRates).subtracting(part(index, lane), as: base)
      state.sum = state.sum.adding(difference, withRates: withRates)
      return
    }
    var weight: Dual = part(index, 0)
    weight.value = ValueForm.clamp(weight.value, 0, 1)
    if weight.rate == 0, weight.value == 0 { return }
    if weight.rate == 0, weight.value == 1 {
      state = State(value: inner.value, sum: inner.sum, hasReplaced: state.hasReplaced || inner.hasReplaced)
    } else if inner.hasReplaced {
      let (from, to) = (state.total(withRates: withRates), inner.total(withRates: withRates))
      state = State(value: from.mixed(with: to, by: weight, as: base, withRates: withRates), hasReplaced: true)
    } else {
      state.sum = state.sum.mixed(with: inner.sum, by: weight, as: .number, withRates: withRates)
    }
  }

  @inline(__always) private func part<Part: BlendPart>(_ index: Int, _ lane: Int) -> Part {
    Part(at: slots.advanced(by: lowest &+ index &* stride &+ 1 &+ lane), rateOffset: rateOffset)
  }
}

extension BlendStep {
  /// As a slot holds it.
  @inline(__always) var number: Double { Double(rawValue) }
}

extension RowLoader {
  /// Adds the rows that work out a `BlendedStack` whose slots lie one after another from `first`.
  mutating func addBlend(ofSlots count: Int, from first: Destination, _ form: ValueForm) {
    let (count, stride) = (Int32(count), Int32(form.laneCount + 1))
    guard form.base != .quaternion else {
      return set(lane: 0, by: RotationBlendRow(count: Int(count)), of: first.index)
    }
    for lane in 0..<form.laneCount {
      set(lane: lane, by: BlendRow(count: count, stride: stride, lane: Int32(lane), base: form.base), of: first.index)
    }
  }
}

// These are two types because a batch calls rows through the protocol, where a generic row would not be specialised.

private struct BlendRow: Row {
  let count: Int32
  let stride: Int32
  let lane: Int32
  let base: ValueKind.Base

  static var stage: RowStage { .sum }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    let stack = BlendedStack(slots: input, stride: Int(stride), count: Int(count), base: base, rateOffset: 0)
    output[0] = stack.reduce(lane: Int(lane), over: Dual.nothing).total(withRates: false).value
  }
}

private struct RotationBlendRow: Row {
  let count: Int

  static var stage: RowStage { .sum }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    let stack = BlendedStack(slots: input, stride: 5, count: count, base: .quaternion, rateOffset: 0)
    output.write(stack.reduce(lane: 0, over: MovingRotation.nothing).total(withRates: false).value)
  }
}
