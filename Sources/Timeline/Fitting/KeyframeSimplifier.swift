/// Makes one list of keyframes shorter, and checks the result by playing both.
struct KeyframeSimplifier {
  private let original: KeyframeList
  private let property: PropertyDefinition
  private let sampler: TimelineSampler
  private var times: [Int64] = []
  private let length: Int64

  /// Nil for a list that is short already, or that has stairs or corners between its keys.
  init?(_ list: KeyframeList, of given: PropertyDefinition) throws {
    guard list.keys.count > 2, given.kind != .boolean, given.kind != .integer,
      list.keys.allSatisfy({ ($0.interpolation ?? list.interpolation).isSmooth })
    else { return nil }
    // With no bounds, since what they hide still counts in a sum or a mix.
    property = PropertyDefinition(
      name: "value", kind: given.kind, width: given.componentCount, base: nil, space: given.space)
    original = list
    sampler = try Self.compile(list, of: property)
    length = try list.place(into: &times)
  }

  /// Nil if no shorter list keeps to the tolerance.
  func list(within tolerance: FitTolerance) throws -> KeyframeList? {
    let stretches = stretches()
    let range = (0..<property.componentCount).map { lane in
      let values = stretches.lazy.flatMap { curve in curve.times.indices.lazy.map { curve[$0, lane] } }
      return (values.max() ?? 0) - (values.min() ?? 0)
    }
    // A joint that only trembles is not worth following to a share of its trembling.
    let allowed = tolerance.amount(forRange: property.kind == .quaternion ? 1 : range.max() ?? 0)
    for share in [0.95, 0.8, 0.5] {
      let list = list(through: stretches, within: allowed * share)
      guard list.keys.count < original.keys.count else { return nil }
      if try follows(list, within: allowed) { return list }
    }
    return nil
  }

  private static func compile(_ list: KeyframeList, of property: PropertyDefinition) throws -> TimelineSampler {
    try AnimationTimeline(root: Clip(.animation(PropertyAnimation(property: property, motion: .keyframes(list)))))
      .compile()
  }

  /// Into how many parts the segment after a key is cut, to see its shape.
  private func parts(after key: Int) -> Int {
    let interpolation = original.keys[key].interpolation ?? original.interpolation
    let isPlain = original.keys[key].handles == nil && original.keys[key + 1].handles == nil
    guard !isPlain || (interpolation != .linear && interpolation != .hold) else { return 3 }
    return original.keys.count > 64 && times[key + 1] - times[key] < AnimationTime.ticksPerSecond / 10 ? 8 : 32
  }

  /// The curve from each jump to the next.
  private func stretches() -> [SampledCurve] {
    var (stretches, previous) = ([SampledCurve](), [Double]())
    func add(_ given: [Double], at time: Int64, isCandidate: Bool = true, mayJump: Bool = false) {
      var value = given
      if property.kind == .angle, let last = previous.first {
        value = [last + (value[0] - last).remainder(dividingBy: 360)]
      }
      let isSame = zip(value, previous).allSatisfy { abs($0 - $1) <= 1e-9 * max(abs($0), 1) }
      if stretches.isEmpty || (mayJump && !isSame) { stretches.append(SampledCurve(width: value.count)) }
      previous = value
      guard stretches[stretches.count - 1].times.last != time else { return }
      stretches[stretches.count - 1].append(value, at: time, isCandidate: isCandidate)
    }
    add(sampler.inspector.value(of: 0, at: times[0], side: -1), at: times[0])
    add(sampler.inspector.value(of: 0, at: times[0]), at: times[0], mayJump: true)
    for key in times.indices.dropLast() where times[key + 1] > times[key] {
      let (count, end) = (parts(after: key), times[key + 1])
      for part in 1..<count {
        let time = times[key] + Ticks.part(Double(part) / Double(count), of: end - times[key])
        if time < end { add(sampler.inspector.value(of: 0, at: time), at: time, isCandidate: count > 3) }
      }
      add(sampler.inspector.value(of: 0, at: end, side: -1), at: end)
      add(sampler.inspector.value(of: 0, at: end), at: end, mayJump: true)
    }
    return stretches
  }

  private func list(through stretches: [SampledCurve], within tolerance: Double) -> KeyframeList {
    let isOneWay = property.componentCount == 1 || property.kind == .color
    var list = KeyframeList()
    for curve in stretches {
      var decimator = Decimator(curve: curve, tolerance: tolerance, style: isOneWay ? .eased : .tangents)
      if property.kind == .angle { decimator.longestStep = 179 }
      list.append(decimator.steps(), along: curve, decimals: (tolerance / 40).decimalsToKeep)
    }
    if length > times[times.count - 1] {
      list.keys.append(KeyframeList.Key(position: .time(AnimationTime(ticks: length))))
      list.values += Array(list.values.suffix(property.componentCount))
    }
    return list
  }

  /// Checks at the keys, and at other times than those that were fitted to. The worst miss can lie between two of those
  /// times, so it looks more closely around each peak that is near the tolerance.
  private func follows(_ list: KeyframeList, within tolerance: Double) throws -> Bool {
    let other = try Self.compile(list, of: property)
    return times.indices.dropLast().allSatisfy { key in
      let count = 2 * parts(after: key) + 1
      func miss(atPart part: Double) -> Double {
        let span = times[key + 1] - times[key]
        let time = times[key] + min(Ticks.part(part / Double(count), of: span), max(span - 1, 0))
        let pairs = zip(sampler.inspector.value(of: 0, at: time), other.inspector.value(of: 0, at: time))
        return pairs.map { abs(property.kind == .angle ? ($0 - $1).remainder(dividingBy: 360) : $0 - $1) }.reduce(
          0, max)
      }
      let misses = (0..<count).map { miss(atPart: Double($0)) }
      return misses.indices.allSatisfy { part in
        guard misses[part] <= tolerance * 0.99 else { return false }
        let isPeak = misses[max(part - 1, 0)...min(part + 1, count - 1)].allSatisfy { $0 <= misses[part] }
        guard isPeak, misses[part] > tolerance * 0.7 else { return true }
        return stride(from: Double(max(part - 1, 0)), through: Double(part + 1), by: 1 / 8).allSatisfy {
          miss(atPart: $0) <= tolerance * 0.99
        }
      }
    }
  }
}

extension KeyframeInterpolation {
  fileprivate var isSmooth: Bool {
    switch shape {
    case .hold, .smooth: true
    case .eased(let easing): easing.isLinear || easing.bezier != nil
    case .perComponent(let easings): easings.allSatisfy { $0.isLinear || $0.bezier != nil }
    }
  }
}

extension KeyframeList {
  /// Adds the keys of a stretch, which begins with a jump if there are keys before it. Its ends are not rounded.
  mutating func append(_ steps: [Decimator.Step], along curve: SampledCurve, decimals: Int) {
    // A rest that ends in a jump needs no key of its own at its end.
    if keys.count > 1, values.suffix(curve.width) == values.dropLast(curve.width).suffix(curve.width),
      keys[keys.count - 2].interpolation == nil, keys[keys.count - 2].handles?.outTangent == nil
    {
      keys.removeLast()
      values.removeLast(curve.width)
      keys[keys.count - 1].interpolation = .hold
    }
    for index in 0...steps.count {
      let (before, after) = (index > 0 ? steps[index - 1] : nil, index < steps.count ? steps[index] : nil)
      let point = before?.last ?? 0
      var key = Key(position: .time(AnimationTime(ticks: curve.times[point])))
      if let easing = after?.easing, easing != .linear { key.interpolation = .eased(easing) }
      let (arriving, leaving) = (before?.tangents?.arriving, after?.tangents?.leaving)
      if arriving != nil || leaving != nil {
        key.handles = Handles(inTangent: arriving.map { Components($0) }, outTangent: leaving.map { Components($0) })
      }
      keys.append(key)
      values += curve.value(of: point).map { before == nil || after == nil ? $0 : $0.rounded(decimals: decimals) }
    }
  }
}
