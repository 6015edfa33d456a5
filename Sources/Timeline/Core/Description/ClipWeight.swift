/// How much of a node shows over what lies under it, from 0 to 1.
package enum ClipWeight: Sendable {
  case constant(Double)
  /// Timed from the node's start, on its group's clock.
  indirect case keyframes(KeyframeList)

  /// What a weight's keyframes are read, checked and written as.
  package static let property = PropertyDefinition(name: "weight", kind: .number, width: 1, base: nil)

  /// A constant is one key.
  package var list: KeyframeList {
    switch self {
    case .constant(let weight): KeyframeList(keys: [KeyframeList.Key(position: .time(.zero))], values: [weight])
    case .keyframes(let list): list
    }
  }

  /// The ticks until it has stopped changing.
  package var length: Int64 {
    guard case .keyframes(let list) = self, list.keys.count > 1, case .time(let time)? = list.keys.last?.position else {
      return 0
    }
    return time.ticks
  }

  /// The weight that it ends on.
  var settled: ClipWeight { .constant(list.values.last ?? 1) }

  var isFull: Bool { if case .constant(1) = self { true } else { false } }

  var problem: String? {
    let list = list
    if let weight = list.values.first(where: { !(0...1).contains($0) }) { return Self.problem(with: weight) }
    if let problem = list.problem(for: Self.property) { return problem }
    guard case .time? = list.keys.last?.position else { return "the last keyframe of a weight needs a time; add one" }
    var times: [Int64] = []
    do { _ = try list.place(into: &times) } catch { return "weight: \(error.message)" }
    return nil
  }

  package static func problem(with weight: Double) -> String? {
    (0...1).contains(weight) ? nil : "weight is \(weight.plainText); use a number from 0 to 1"
  }
}

extension Clip {
  /// Shows only a share of the clip, from 0 to 1, mixed with what lies under it. A group is then stacked as one.
  public func weight(_ weight: Double) -> Clip { timed { $0.weight = .constant(weight) } }

  /// Gives the clip a weight that changes; one that rises is a cross-fade.
  ///
  /// The keyframes are timed from the clip's start, whatever its own speed and loops, and the last must have a time.
  public func weight(_ keyframes: [Keyframe<Double>]) -> Clip {
    timed { $0.weight = .keyframes(KeyframeList(keys: keyframes.map(\.key), values: keyframes.map(\.value))) }
  }
}
