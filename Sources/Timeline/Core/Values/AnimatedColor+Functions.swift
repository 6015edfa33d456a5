extension AnimatedColor {
  /// Reads a CSS colour function, from its name in lower case and what stands between its brackets.
  init?(function: String, arguments: Slice<Bytes>) {
    let hasCommas = arguments.contains(UInt8(ascii: ","))
    let halves = arguments.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    let groups =
      hasCommas ? arguments.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false) : halves
    let parts = groups.map { $0.split { $0 <= 32 } }
    var words = parts.flatMap { $0 }[...]
    let space = function == "color" ? words.popFirst().map { String(decoding: $0, as: UTF8.self).lowercased() } : nil
    // Strictness about separators is what catches a decimal comma.
    guard
      hasCommas
        ? parts.allSatisfy({ $0.count == 1 }) && (3...4).contains(words.count)
        : words.count == 2 + halves.count && (halves.count == 1 || (halves.count == 2 && parts[1].count == 1))
    else { return nil }

    /// The word as a fraction of `whole`, or of what its unit makes a whole.
    func read(_ index: Int, whole: Double, units: KeyValuePairs<String, Double> = ["%": 100]) -> Double? {
      let word = words[words.startIndex + index]
      if let number = Double(decimal: Bytes(rebasing: word)) {
        return number.isFinite ? number / whole : nil
      }
      let text = String(decoding: word, as: UTF8.self).lowercased()
      guard let unit = units.first(where: { text.hasSuffix($0.key) }) else { return text == "none" ? 0 : nil }
      let number = Double(decimal: Bytes(rebasing: word.dropLast(unit.key.utf8.count)))
      return number.flatMap { $0.isFinite ? $0 / unit.value : nil }
    }
    func clamp(_ value: Double) -> Double { min(max(value, 0), 1) }
    func turns(_ index: Int) -> Double? {
      read(index, whole: 360, units: ["deg": 360, "grad": 400, "rad": 2 * .pi, "turn": 1])?.remainder(dividingBy: 1)
    }
    guard let alpha = words.count == 4 ? read(3, whole: 1) : 1 else { return nil }
    switch function {
    case "rgb", "rgba":
      guard let red = read(0, whole: 255), let green = read(1, whole: 255), let blue = read(2, whole: 255) else {
        return nil
      }
      self.init(red: clamp(red), green: clamp(green), blue: clamp(blue), alpha: clamp(alpha))
    case "color":
      guard let red = read(0, whole: 1), let green = read(1, whole: 1), let blue = read(2, whole: 1) else { return nil }
      self.init(SIMD3(red, green, blue), alpha: alpha, inSpace: space ?? "")
    case "hsl", "hsla":
      guard let hue = turns(0), let saturation = read(1, whole: 100).map(clamp),
        let lightness = read(2, whole: 100).map(clamp)
      else { return nil }
      self.init(hue: hue, alpha: clamp(alpha)) { clamp(lightness + saturation * min(lightness, 1 - lightness) * $0) }
    case "hwb":
      guard let hue = turns(0), let white = read(1, whole: 100).map(clamp), let black = read(2, whole: 100).map(clamp)
      else { return nil }
      self.init(hue: hue, alpha: clamp(alpha)) {
        white + black >= 1 ? white / (white + black) : white + (1 - white - black) * ($0 + 1) / 2
      }
    case "lab", "lch", "oklab", "oklch":
      let (isOklab, isPolar) = (function.hasPrefix("ok"), function.hasSuffix("ch"))
      // What 100% of a chroma, or of an axis, stands for.
      let full = isOklab ? 0.4 : isPolar ? 150 : 125
      guard let lightness = read(0, whole: isOklab ? 1 : 100).map(clamp),
        var a = read(1, whole: 1, units: ["%": 100 / full]),
        var b = isPolar ? turns(2) : read(2, whole: 1, units: ["%": 100 / full]), max(abs(a), abs(b)) <= 1e6
      else { return nil }
      if isPolar { (a, b) = (max(a, 0) * Maths.cos(2 * .pi * b), max(a, 0) * Maths.sin(2 * .pi * b)) }
      let lanes = isOklab ? SIMD3(lightness, a, b) : Self.linearLight(ofLab: SIMD3(100 * lightness, a, b))
      let color = (isOklab ? ColorMixingSpace.Base.oklab : .linear).channels(side: 0) {
        Dual($0 < 3 ? lanes[$0] : 1, 0)
      }
      self.init(red: color[0].value, green: color[1].value, blue: color[2].value, alpha: clamp(alpha))
    default: return nil
    }
  }

  /// `channel` is given 1 within a sixth of a turn of the channel's own hue, falling to -1 beyond a third.
  private init(hue: Double, alpha: Double, channel: (_ strength: Double) -> Double) {
    func strength(at own: Double) -> Double { min(max(3 - 12 * abs((hue - own).remainder(dividingBy: 1)), -1), 1) }
    self.init(
      red: channel(strength(at: 0)), green: channel(strength(at: 1 / 3)), blue: channel(strength(at: 2 / 3)),
      alpha: alpha)
  }

  /// From CIE Lab, whose white is D50, to linear sRGB.
  private static func linearLight(ofLab lab: SIMD3<Double>) -> SIMD3<Double> {
    func expand(_ root: Double) -> Double { root > 6.0 / 29 ? root * root * root : (116 * root - 16) * 27 / 24389 }
    let root = (lab.x + 16) / 116
    let xyz =
      SIMD3(expand(root + lab.y / 500) * 0.3457, expand(root) * 0.3585, expand(root - lab.z / 200) * 0.2958) / 0.3585
    return linearLight(ofD50: xyz)
  }
}
