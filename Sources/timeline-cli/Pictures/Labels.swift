import Timeline

extension String {
  /// The text with an escape in place of each character that would move a terminal's cursor, break the line or turn
  /// the text that follows around.
  var printable: String {
    var output = ""
    for scalar in unicodeScalars {
      switch scalar.value {
      case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: output += scalar.escaped(asASCII: true)
      default: output.unicodeScalars.append(scalar)
      }
    }
    return output
  }
}

extension Double {
  /// The number to some significant digits, with an exponent if it is very large or small.
  func label(digits: Int = 6) -> String {
    guard self != 0, isFinite else { return "0" }
    let (mantissa, exponent) = scientific
    if (-5..<Swift.max(digits, 7)).contains(exponent) { return decimalText(places: digits - 1 - exponent) }
    return "\(mantissa.decimalText(places: digits - 1))e\(exponent)"
  }

  /// A finite number other than 0, as a mantissa from 1 to 10 and a power of ten.
  var scientific: (mantissa: Double, exponent: Int) {
    let parts = abs(self).description.split(separator: "e")
    let digits = parts[0].utf8
    let (whole, zeros) = (digits.prefix { $0 != 46 }.count, digits.prefix { $0 == 48 || $0 == 46 }.count)
    let shift = zeros > 0 ? 1 - zeros : whole - 1
    let mantissa = Double("\(self < 0 ? "-" : "")\(parts[0])e\(-shift)") ?? 1
    return (mantissa, shift + (parts.count > 1 ? Int(parts[1]) ?? 0 : 0))
  }

  /// The number nearest to `mantissa` times ten to the `exponent`.
  init(_ mantissa: Int, exponent: Int) { self = Double("\(mantissa)e\(exponent)") ?? 0 }
}

extension AnimationTime {
  /// Seconds to the microsecond, without a unit.
  var label: String { isFinite ? seconds.decimalText(places: 6) : "never" }
}

/// "1 node" or "2 nodes".
func counted(_ count: some BinaryInteger, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }

extension OutlineNode {
  var id: String? { clip.customTiming?.id }

  var endsCancelled: Bool { isReached && isCancelled && finish.isFinite }

  var animation: PropertyAnimation? {
    if case .animation(let animation) = clip.content { animation } else { nil }
  }

  var isGroup: Bool {
    if case .group = clip.content { true } else { false }
  }

  var kind: String {
    switch clip.content {
    case .group(let group): group.isSequence ? "sequence" : "parallel"
    case .pause, .invalid: "pause"
    case .marker: "marker"
    case .animation(let animation):
      switch animation.motion {
      case .tween: "tween"
      case .keyframes: "keyframes"
      case .spring: "spring"
      case .decay: "decay"
      case .fling: "fling"
      case .set: "set"
      }
    }
  }

  /// Such as `enter: spring y`.
  var title: String { (id.map { $0 + ": " } ?? "") + kind + (animation.map { " " + $0.property.name } ?? "") }

  /// What the title leaves out, in short phrases.
  var details: [String] {
    var phrases = animation.map(describe) ?? []
    if case .group(let group) = clip.content, group.stagger != .zero {
      phrases.append(
        "stagger \(group.stagger.label) s" + (group.staggerOrigin == .start ? "" : " from the \(group.staggerOrigin)"))
    }
    if let timing = clip.customTiming {
      if timing.iterations != 1 {
        let times = timing.iterations.isFinite ? "\(timing.iterations.label()) times" : "for ever"
        phrases.append(length.isFinite ? "\(length.label) s \(times)" : times)
      }
      if timing.direction != .normal { phrases.append("\(timing.direction)") }
      if timing.speed != 1 { phrases.append("speed \(timing.speed.label())") }
      if let warp = timing.warp { phrases.append("warp \(warp)") }
      if !timing.remap.isEmpty { phrases.append("remapped") }
      if let weights = timing.weight?.list.values {
        phrases.append(
          "weight " + (weights.count <= 4 ? weights.map { $0.label() }.joined(separator: " to ") : "keyframed"))
      }
      if timing.reference != nil { phrases.append("relative") }
      if let fill = timing.fill, fill != .forwards { phrases.append("fill \(fill)") }
      if let (from, until) = timing.during { phrases.append("shown from \(from.label) until \(until.label)") }
    }
    return phrases + (!isReached ? ["never reached"] : endsCancelled ? ["cancelled"] : [])
  }

  private func describe(_ animation: PropertyAnimation) -> [String] {
    func text(_ value: Components) -> String {
      if animation.property.kind == .color, value.allSatisfy((0...1).contains) {
        let color = AnimatedColor(red: value[0], green: value[1], blue: value[2], alpha: value[3])
        return color.svg + (color.alpha == 1 ? "" : " at \(color.alpha.label(digits: 3))")
      }
      let numbers = value.prefix(4).map { $0.label(digits: 4) } + (value.count > 4 ? ["..."] : [])
      return value.count == 1 ? value[0].label() : "[\(numbers.joined(separator: ", "))]"
    }
    let ends = [animation.from.map { "from " + text($0) }, animation.to.map { "to " + text($0) }].compactMap { $0 }
    var phrases = ends.isEmpty ? [] : [ends.joined(separator: " ")]
    let rest = length.isFinite ? "settles in \(length.label) s" : "never settles"
    switch animation.motion {
    case .tween(_, let easing): phrases += easing == .linear ? [] : ["\(easing)"]
    case .keyframes(let list): phrases.append(counted(list.keys.count, "keyframe"))
    case .spring(let model): phrases += ["\(model)", rest]
    case .decay(let model): phrases += ["\(model)", rest]
    case .fling(let fling):
      let limits = [fling.minimum.map { "at least " + text($0) }, fling.maximum.map { "at most " + text($0) }]
      phrases += (limits + [fling.snapPoints.map { counted($0.count, "snap point") }, rest]).compactMap { $0 }
    case .set: break
    }
    return phrases + (animation.isAdditive ? ["added"] : []) + (animation.accumulates ? ["accumulates"] : [])
  }
}
