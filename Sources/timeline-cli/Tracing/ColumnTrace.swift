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
  var curve: Envelope?
  /// `false` if the column changes too often to follow, so that parts of the window were skipped.
  var isComplete = true
  /// How far rounding alone may move it.
  var noise = 0.0

  /// Whether it changes by more than rounding does.
  var moves: Bool { high - low > noise }
}

/// How closely columns are followed.
struct TraceDetail: Sendable {
  /// Into how many equal slots the window is cut: one for each pixel of a plot.
  let slots: Int
  let keepsCurves: Bool
  /// Readings shared among all properties, beyond what each gets for its keyframes. It bounds the time that loops take.
  let readings: Int
  /// Whether the keyframes were worked out in 32-bit floats, which leaves noise of some millionths on what is still.
  var hasFloatKeys = false

  static let range = TraceDetail(slots: 64, keepsCurves: false)

  init(slots: Int, keepsCurves: Bool, readings: Int = 1_000_000) {
    self.slots = slots
    self.keepsCurves = keepsCurves
    self.readings = readings
  }
}

extension TimelineSampler {
  /// A trace of each column's value or velocity, in the order given.
  func traces(
    of columns: [(property: Int, component: Int)], in window: ClosedRange<AnimationTime>, velocity: Bool = false,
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
          curve: detail.keepsCurves ? Envelope(slots: detail.slots) : nil)
      }
      let tracer = PropertyTracer(
        self, traces: blanks, window: window, velocity: velocity, slots: detail.slots,
        budget: max(detail.readings / weight, 64) + 64 * inspector.keyCount(of: property))
      let found = tracer.run()
      // A component that should be zero has the noise of the others.
      let size = found.reduce(detail.hasFloatKeys ? 1 : 0) { max($0, abs($1.low), abs($1.high)) }
      // Exporters bake a joint's rotation to about a twentieth of a degree.
      let share = !detail.hasFloatKeys ? 1e-12 : properties[property].kind == .quaternion ? 5e-4 : 2e-5
      for (place, trace) in zip(places, found) {
        traces[place] = trace
        traces[place]?.noise = size * share
      }
    }
    return traces.compactMap { $0 }
  }
}

extension Double {
  /// The nearest number whose differences cannot overflow; 0 for a NaN.
  var tamed: Double { isNaN ? 0 : min(max(self, -1e306), 1e306) }
}
