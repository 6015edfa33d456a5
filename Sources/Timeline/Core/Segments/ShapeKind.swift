/// How a segment moves in time. What the index means is up to the kind.
typealias Shape = Tagged<ShapeKind>

/// Every kind of segment. This is the only place that lists them.
enum ShapeKind: UInt8, KindOfTag {
  case hold, linear, tabled, bezier, penner, steps, stops, perComponent, spring, decay, fling

  @inline(__always) static var bitCount: Int { 5 }

  @inline(__always) var type: any SegmentKind.Type {
    switch self {
    // A hold is found with no length, and is never asked for rows.
    case .hold, .linear: LinearSegment.self
    case .tabled: TabledSegment.self
    case .bezier: BezierSegment.self
    case .penner: PennerSegment.self
    case .steps: StepsSegment.self
    case .stops: StopsSegment.self
    case .perComponent: PerComponentSegment.self
    case .spring: SpringSegment.self
    case .decay: DecaySegment.self
    case .fling: FlingSegment.self
    }
  }
}

extension SegmentStore {
  /// Keeps what an easing needs, and returns the shape that plays it.
  mutating func add(_ easing: EasingCurve, for form: ValueForm, mayUseTable: Bool = true) -> Shape {
    if form.base == .boolean { return Shape(.hold) }
    if easing.isLinear { return Shape(.linear) }
    if let bezier = easing.bezier {
      return (mayUseTable ? tables.index(of: bezier) : nil).map { Shape(.tabled, $0) }
        ?? Shape(.bezier, beziers.add(bezier).index)
    }
    if let curve = easing.penner {
      return Shape(.penner, PennerSegment.index(of: curve, isExact: form.base == .integer))
    }
    // Equal curves that come close together are kept once, so that those in use stay in the processor's cache.
    let index = easings.suffix(32).lastIndex(of: easing) ?? easings.add(easing).index
    return Shape(easing.steps == nil ? .stops : .steps, index)
  }

  /// The easing of one of a shape's lanes; `nil` for a hold, a spring or a decay.
  func easing(of shape: Shape, lane: Int) -> EasingCurve? {
    shape.kind == .hold ? nil : shape.kind.type.easing(at: shape.index, lane: lane, in: self)
  }
}

/// What a kind of segment must say. Most need only be an `EasedKind`.
protocol SegmentKind {
  /// Whether its easing may end away from 1, as `linear(0, 0.5)` does. That value then holds after the last key.
  static var mayEndOffTarget: Bool { get }

  static func easing(at index: Int, lane: Int, in store: SegmentStore) -> EasingCurve?
  /// Says how to work out the lanes of a segment that has a length.
  static func addRows(of segment: Segment, in store: SegmentStore, to sink: inout some RowSink)
  static func writeRates(of segment: Segment, in store: SegmentStore, at pace: ClockPace, into rates: Lanes)

  // `addRows` for each kind of sink. A generic requirement would not be specialised when called through the protocol.
  static func evaluate(_ segment: Segment, in store: SegmentStore, with evaluator: inout RowEvaluator)
  static func load(_ segment: Segment, in store: SegmentStore, with loader: inout RowLoader)
  static func record(_ segment: Segment, in store: SegmentStore, with recorder: inout RowRecorder)
}

extension SegmentKind {
  static var mayEndOffTarget: Bool { false }

  static func easing(at index: Int, lane: Int, in store: SegmentStore) -> EasingCurve? { nil }

  static func evaluate(_ segment: Segment, in store: SegmentStore, with evaluator: inout RowEvaluator) {
    addRows(of: segment, in: store, to: &evaluator)
  }

  static func load(_ segment: Segment, in store: SegmentStore, with loader: inout RowLoader) {
    addRows(of: segment, in: store, to: &loader)
  }

  static func record(_ segment: Segment, in store: SegmentStore, with recorder: inout RowRecorder) {
    addRows(of: segment, in: store, to: &recorder)
  }
}
