import Timeline

/// The coordinates of a list of keyframes at any time. It takes two or more keys, at distinct times from 0.
struct OracleKeyframes {
  private let list: KeyframeList
  private let property: OracleProperty
  private let times: [Double]
  /// Each key's coordinates, the shorter way round from those of the key before.
  private var points: [[Double]] = []
  /// By the key that each leaves.
  private var paths: [Int: OraclePath] = [:]

  init(_ list: KeyframeList, of property: OracleProperty) {
    self.list = list
    self.property = property
    times = list.times
    for key in times.indices {
      let point = property.coordinates(of: components(of: key))
      points.append(property.nearest(point, to: points.last ?? point))
    }
    for key in times.indices.dropLast() {
      let leaving = list.keys[key].handles?.outControl.map { Array($0) }
      let arriving = list.keys[key + 1].handles?.inControl.map { Array($0) }
      guard leaving != nil || arriving != nil else { continue }
      paths[key] = OraclePath(
        from: points[key], outControl: leaving ?? property.zero, inControl: arriving ?? property.zero,
        to: points[key + 1])
    }
  }

  func coordinates(at time: Moving, beforeFlag: Bool) -> [Moving] {
    let key = min(times.lastIndex { $0 <= time.value } ?? 0, times.count - 2)
    let progress = time.scaled(1, plus: -times[key]) / Moving(value: times[key + 1] - times[key])
    func eased(by easing: EasingCurve) -> [Moving] {
      if let path = paths[key] { return path.point(at: progress.eased(easing, beforeFlag: beforeFlag)) }
      return property.mix(from: points[key], to: points[key + 1], at: progress, easing: easing, beforeFlag: beforeFlag)
    }
    if list.keys[key].handles?.outTangent != nil || list.keys[key + 1].handles?.inTangent != nil {
      return hermite(after: key, at: progress)
    }
    switch (list.keys[key].interpolation ?? list.interpolation).shape {
    case .eased(let easing): return eased(by: easing)
    case .perComponent(let easings): return easings.indices.map { eased(by: easings[$0])[$0] }
    case .hold: return [Moving](still: points[progress.value < 1 ? key : key + 1])
    case .smooth: return property.definition.kind == .boolean ? eased(by: .linear) : hermite(after: key, at: progress)
    }
  }

  private func components(of key: Int) -> ArraySlice<Double> {
    let width = property.definition.componentCount
    return list.values[key * width..<(key + 1) * width]
  }

  private func hermite(after key: Int, at progress: Moving) -> [Moving] {
    let span = times[key + 1] - times[key]
    let leaving = slopes(at: key, given: list.keys[key].handles?.outTangent).map { $0 * span }
    let arriving = slopes(at: key + 1, given: list.keys[key + 1].handles?.inTangent).map { $0 * span }
    return points[key].indices.map { index in
      let change = points[key + 1][index] - points[key][index]
      let cube = leaving[index] + arriving[index] - 2 * change
      let square = change - leaving[index] - cube
      let coefficients = [Moving](still: [cube, square, leaving[index], points[key][index]])
      return coefficients.reduce(Moving(value: 0)) { $0 * progress + $1 }
    }
  }

  /// For each tick. Without a tangent they are those of `smooth`.
  private func slopes(at key: Int, given tangent: Components?) -> [Double] {
    if let tangent {
      return property.coordinateRates(of: tangent, at: components(of: key)).map { $0 / OracleNode.second }
    }
    if key == 0 || key == times.count - 1 { return points[key].map { _ in 0 } }
    return zip(points[key + 1], points[key - 1]).map { ($0 - $1) / (times[key + 1] - times[key - 1]) }
  }
}
