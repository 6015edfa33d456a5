import Timeline

extension SceneColumns {
  /// A trace of each column's value or velocity, in the order given.
  func traces(
    of columns: [(property: Int, component: Int)], in window: ClosedRange<AnimationTime>, velocity: Bool = false,
    detail: TraceDetail
  ) -> [ColumnTrace] {
    var own = sampler.traces(
      of: columns.filter { !isWorld($0.property) }, in: window, velocity: velocity, detail: detail)[...]
    var world = evenTraces(of: columns.filter { isWorld($0.property) }, in: window, velocity: velocity, detail: detail)[
      ...]
    return columns.compactMap { isWorld($0.property) ? world.popFirst() : own.popFirst() }
  }

  /// A world column has no segments of its own to follow, so all of them are read together at even steps.
  private func evenTraces(
    of columns: [(property: Int, component: Int)], in window: ClosedRange<AnimationTime>, velocity: Bool,
    detail: TraceDetail
  ) -> [ColumnTrace] {
    guard !columns.isEmpty else { return [] }
    let steps = min(max(40 * detail.readings / count, 16), 4096)
    let (reader, firstColumns) = (RowReader(self, hasVelocities: velocity), firstColumns)
    let places = columns.map { (velocity ? count : 0) + firstColumns[$0.property] + $0.component }
    var traces = columns.map {
      ColumnTrace(
        property: $0.property, component: $0.component,
        name: properties[$0.property].columnNames[$0.component] + (velocity ? ".velocity" : ""),
        curve: detail.keepsCurves ? Envelope(slots: detail.slots) : nil)
    }
    for step in 0...steps {
      let share = Double(step) / Double(steps)
      let elapsed = AnimationTime(ticks: Ticks.part(share, of: (window.upperBound - window.lowerBound).ticks))
      reader.read(at: step == steps ? window.upperBound : window.lowerBound + elapsed)
      for (index, place) in places.enumerated() {
        let value = reader.row[place].tamed
        if step == 0 { traces[index].first = value }
        traces[index].last = value
        traces[index].low = min(traces[index].low, value)
        traces[index].high = max(traces[index].high, value)
        traces[index].curve?.append(Envelope.Point(x: share, y: value))
      }
    }
    for index in traces.indices {
      traces[index].noise =
        max(abs(traces[index].low), abs(traces[index].high), 1) * (detail.hasFloatKeys ? 2e-5 : 1e-12)
      // A curve is whole once each pixel has a reading, but an extreme may always lie between two.
      traces[index].isComplete = !traces[index].moves || (detail.keepsCurves && steps >= detail.slots)
    }
    return traces
  }
}
