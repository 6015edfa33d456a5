/// Writes one object as a layer: a rounded rectangle if it has a size, and otherwise a null.
struct LottieLayerWriter {
  private typealias Term = ObjectCurves.Term

  private let curves: ObjectCurves
  private let frames: LottieExport.Frames
  private let index: Int
  private let tolerance: FitTolerance
  /// Whether a value jumps at the very end, which then needs a frame of its own.
  private(set) var jumpsAtEnd = false

  init(_ index: Int, curves: ObjectCurves, frames: LottieExport.Frames, tolerance: FitTolerance) {
    (self.index, self.curves, self.frames, self.tolerance) = (index, curves, frames, tolerance)
  }

  private var isFlat: Bool { curves.tree.objects[index].kind == .flat }

  /// All but its times and its links. `faders` are the objects whose opacities multiply to its own, which Lottie's
  /// parents do not pass on.
  mutating func members(faders: [Int]) throws -> [JSONTree.Member] {
    let tree = curves.tree
    let wholes = faders.map { tree.objects[$0].kind == .flat ? 1.0 : 100 }
    let opacity = curves.curve((faders.isEmpty ? [index] : faders).map { Term($0, "opacity") }) { values in
      CurveValue(zip(values, wholes).reduce(100) { $0 * min(max($1.0.x / $1.1, 0), 1) }, 0, 0, 0)
    }
    let scale =
      isFlat
      ? curves.curve([Term(index, "scale"), Term(index, "scaleX"), Term(index, "scaleY")]) {
        CurveValue($0[1].x, $0[2].x, 0, 0) * $0[0].x * 100
      }
      : plain("scale", [0, 1])
    var transform: [JSONTree.Member] = [
      ("a", try property(plain("anchor", [0, 1])) { [$0.x, $0.y, 0] }), ("p", try position()),
      ("s", try property(scale) { [$0.x, $0.y, 100] }), ("r", try property(plain("rotation"))),
      ("o", try property(opacity)),
    ]
    if curves.has(index, "skew") {
      transform += [("sk", try property(plain("skew"))), ("sa", try property(plain("skewAxis")))]
    }
    guard curves.has(index, "size") else { return [("ty", 3), ("ks", .object(transform))] }
    return [("ty", 4), ("ks", .object(transform)), ("shapes", try shapes())]
  }

  private mutating func position() throws -> JSONTree {
    let terms = [Term(index, "position", [0, 1])] + (isFlat ? [Term(index, "x"), Term(index, "y")] : [])
    let whole = try keyframes(
      curves.curve(terms) { $0.count == 1 ? $0[0] : $0[0] + CurveValue($0[1].x, $0[2].x, 0, 0) })
    if whole.count > 2, whole.movesOnSeveralAxes {
      let axes = try [0, 1].map { axis in
        let terms = [Term(index, "position", [axis])] + (isFlat ? [Term(index, axis == 0 ? "x" : "y")] : [])
        return try keyframes(curves.curve(terms) { $0.reduce(.zero, +) })
      }
      if axes.allSatisfy({ $0.count < whole.count }) { return ["s": true, "x": json(axes[0]), "y": json(axes[1])] }
    }
    return json(whole) { [$0.x, $0.y, 0] }
  }

  private mutating func shapes() throws -> JSONTree {
    let size = try keyframes(curves.curve([Term(index, "size", [0, 1])]) { pointwiseMax($0[0], .zero) })
    let radius = curves.curve([Term(index, "cornerRadius")]) { pointwiseMax($0[0], .zero) }
    let rectangle: JSONTree = [
      "ty": "rc", "nm": "Rectangle", "d": 1, "p": json(size) { [$0.x / 2, $0.y / 2] },
      "s": json(size) { [$0.x, $0.y] },
      "r": try property(radius),
    ]
    // Players keep eight bits of a channel.
    let color = try keyframes(plain("color", [0, 1, 2]), within: .absolute(max(tolerance.forFactors.amount, 0.001)))
    let alpha = curves.curve([Term(index, "color", [3])] + (isFlat ? [] : [Term(index, "visible")])) {
      $0.reduce([100, 0, 0, 0], *)
    }
    let fill: JSONTree = [
      "ty": "fl", "nm": "Fill", "r": 1, "c": json(color) { [$0.x, $0.y, $0.z, 1] }, "o": try property(alpha),
    ]
    return [rectangle, fill]
  }

  private func plain(_ key: String, _ components: [Int] = [0]) -> PropertyCurve {
    curves.curve([Term(index, key, components)]) { $0[0] }
  }

  private func keyframes(_ curve: PropertyCurve, within other: FitTolerance? = nil) throws -> LottieKeyframes {
    try LottieKeyframes(curve, in: frames.window, showsEnd: frames.showsEnd, tolerance: other ?? tolerance)
  }

  private mutating func property(_ curve: PropertyCurve, spell: (CurveValue) -> [Double] = { [$0.x] }) throws
    -> JSONTree
  {
    json(try keyframes(curve), spell: spell)
  }

  private mutating func json(_ keyframes: LottieKeyframes, spell: (CurveValue) -> [Double] = { [$0.x] }) -> JSONTree {
    jumpsAtEnd = jumpsAtEnd || keyframes.jumps(at: frames.window.upperBound)
    return keyframes.json(frame: frames.frame, spell: spell)
  }
}
