import Timeline

/// What one column does in a window of time.
struct ColumnTrace {
  let property: Int
  let component: Int
  let name: String
  var first = 0.0
  var last = 0.0
  var low = Double.infinity
  var high = -Double.infinity
  /// Nil if only the range was asked for.
  var curve: Polyline?
  /// `false` if the column changes too often to follow, so that parts of the window were skipped.
  var isComplete = true

  /// Whether it changes by more than rounding does.
  var moves: Bool { high - low > 1e-12 * max(abs(low), abs(high)) }

  /// One of its values, with more digits if it takes more to tell the ends of the range apart.
  func label(of value: Double, digits: Int = 6) -> String {
    guard moves else { return value.label(digits: digits) }
    let shared = max(abs(low), abs(high)).scientific.exponent - (high - low).scientific.exponent
    return value.label(digits: max(digits, shared + 3))
  }
}

/// How closely columns are followed.
struct TraceDetail {
  /// Into how many equal slots the window is cut: one for each pixel of a plot.
  var slots: Int
  var keepsCurves: Bool
  /// Readings shared among all properties, beyond what each gets for its keyframes. It bounds the time that loops take.
  var readings = 1_000_000

  static let range = TraceDetail(slots: 64, keepsCurves: false)
}

extension TimelineSampler {
  /// The columns that `--select` names, in its order; all of them if it was not given.
  func columns(selectedBy arguments: Arguments) throws -> [ColumnSelection.Column] {
    try blaming(.select) { try ColumnSelection.columns(of: properties, matching: arguments.list(of: .select)) }
  }

  /// A trace of each column's value or velocity, in the order given.
  func traces(
    of columns: [ColumnSelection.Column], in window: ClosedRange<AnimationTime>, velocity: Bool = false,
    detail: TraceDetail
  ) -> [ColumnTrace] {
    var traces = [ColumnTrace?](repeating: nil, count: columns.count)
    let places = Dictionary(grouping: columns.indices) { columns[$0].property }
    let weight = places.keys.reduce(0) { $0 + (properties[$1].componentCount + 3) / 4 }
    for (property, places) in places {
      let names = properties[property].columnNames
      let blanks = places.map { columns[$0].component }.map {
        ColumnTrace(
          property: property, component: $0, name: names[$0] + (velocity ? ".velocity" : ""),
          curve: detail.keepsCurves ? Polyline(slots: detail.slots) : nil)
      }
      var tracer = PropertyTracer(
        self, traces: blanks, window: window, velocity: velocity, slots: detail.slots,
        budget: max(detail.readings / weight, 64) + 48 * keyCount(of: property))
      for (place, trace) in zip(places, tracer.run()) { traces[place] = trace }
    }
    return traces.compactMap { $0 }
  }
}

extension Double {
  /// The nearest number whose differences cannot overflow; 0 for a NaN.
  var tamed: Double { isNaN ? 0 : min(max(self, -1e306), 1e306) }
}
