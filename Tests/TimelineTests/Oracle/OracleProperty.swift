import Timeline

/// How the values of one property are mixed, added and shown.
///
/// Users write and read *components*. Animations move *coordinates*, which are the same but for a colour's.
struct OracleProperty {
  let definition: PropertyDefinition

  init(_ definition: PropertyDefinition) { self.definition = definition }

  private var kind: ValueKind { definition.kind }
  private var color: OracleColor { OracleColor(space: definition.space) }

  /// The components that change nothing when they are added.
  var zero: [Double] { kind == .quaternion ? [0, 0, 0, 1] : Array(repeating: 0, count: definition.componentCount) }

  func coordinates(of components: some Sequence<Double>) -> [Double] {
    let coordinates = kind == .color ? color.coordinates(of: [Moving](still: components)).values : Array(components)
    return kind == .quaternion ? OracleQuaternion.normalized([Moving](still: coordinates)).values : coordinates
  }

  /// How fast the coordinates change when the components do so at `rates`.
  func coordinateRates(of rates: some Sequence<Double>, at components: some Sequence<Double>) -> [Double] {
    guard kind == .color else { return Array(rates) }
    return color.coordinates(of: zip(components, rates).map { Moving(value: $0, rate: $1) }).map(\.rate)
  }

  /// Within the property's bounds. An integer is not rounded yet.
  func components(at coordinates: [Moving], isBesideAnInstant: Bool) -> [Moving] {
    var components = coordinates
    switch kind {
    // A reading beside an instant stands for the instant, so what little alpha it has gained is none.
    case .color: components = color.rgba(at: coordinates, faintest: isBesideAnInstant ? 1e-10 : 1e-12)
    case .quaternion: components = OracleQuaternion.normalized(coordinates)
    case .angle: components[0].value -= 360 * (components[0].value / 360).rounded(.down)
    default: break
    }
    return components.enumerated().map { index, component in
      func bound(_ bounds: Components?) -> Double? { bounds.map { $0[$0.count == 1 ? 0 : index] } }
      return component.clamped(bound(definition.minimum) ?? -.infinity, bound(definition.maximum) ?? .infinity)
    }
  }

  /// The way to write `end` that is reached from `start` the shorter way round.
  func nearest(_ end: [Double], to start: [Double]) -> [Double] {
    if kind == .quaternion, zip(start, end).map(*).reduce(0, +) < 0 { return end.map(-) }
    guard kind == .angle else { return end }
    var angle = end[0]
    while angle - start[0] > 180 { angle -= 360 }
    while angle - start[0] <= -180 { angle += 360 }
    return [angle]
  }

  /// A tween's coordinates when `progress` of its time has passed.
  func mix(
    from start: [Double], to end: [Double], at progress: Moving, easing: EasingCurve, beforeFlag: Bool
  ) -> [Moving] {
    if kind == .boolean { return [Moving](still: progress.value < 1 ? start : end) }
    let share = progress.eased(easing, beforeFlag: beforeFlag)
    if kind == .quaternion { return OracleQuaternion.slerp(from: start, to: end, by: share) }
    return zip(start, end).map { share.scaled($1 - $0, plus: $0) }
  }

  func adding(_ addition: [Moving], to under: [Moving]) -> [Moving] {
    kind == .quaternion ? OracleQuaternion.product(under, addition) : zip(under, addition).map(+)
  }
}

// Weights and relative groups.
extension OracleProperty {
  /// The coordinates that a relative group measures this property from.
  func reference(of group: OracleNode) -> [Double]? {
    guard let listed = group.timing.reference, kind != .boolean else { return nil }
    return (listed.first { $0.name == definition.name } ?? definition).base.map { coordinates(of: $0) }
  }

  func difference(_ value: [Moving], from reference: [Moving]) -> [Moving] {
    guard kind == .quaternion else { return zip(nearest(value, to: reference), reference).map(-) }
    return OracleQuaternion.product(zip(reference, [-1, -1, -1, 1]).map { $0.scaled($1) }, value)
  }

  func mix(_ under: [Moving], _ over: [Moving], by weight: Moving, isAddition: Bool) -> [Moving] {
    if kind == .boolean { return weight.value < 1 ? under : over }
    if weight.rate == 0, weight.value == 0 || weight.value == 1 { return weight.value == 0 ? under : over }
    guard kind == .quaternion else {
      return zip(under, isAddition ? over : nearest(over, to: under)).map { $0 + ($1 - $0) * weight }
    }
    let (start, end) = (OracleQuaternion.normalized(under), OracleQuaternion.normalized(over))
    return OracleQuaternion.slerp(from: start, to: nearest(end, to: start), by: weight)
  }

  private func nearest(_ end: [Moving], to start: [Moving]) -> [Moving] {
    zip(end, nearest(end.values, to: start.values)).map {
      Moving(value: $1, rate: kind == .quaternion && end.dot(start).value < 0 ? -$0.rate : $0.rate)
    }
  }
}
