extension TrackStore: SegmentSource {
  @inline(__always) func soleAnimation(of property: Int, at moment: Moment, _ horizon: inout Horizon) -> Hit? {
    topmost(of: property, at: moment, &horizon).flatMap { $0.entry.isAdditive ? nil : $0 }
  }

  @inline(__always) func withStore<Result>(of property: Int, _ body: (TrackStore) -> Result) -> Result { body(self) }

  /// Writes every column at any time, with no state.
  func seek(to time: Int64, into output: Lanes) {
    var column = 0
    for property in forms.indices {
      write(property, at: time, into: Lanes(rebasing: output[column...]))
      column &+= Int(forms[property].componentCount)
    }
  }

  /// Writes one property's components.
  @inline(__always) func write(_ property: Int, at time: Int64, into lanes: Lanes) {
    let (form, track) = (forms[property], tracks[property])
    var (moment, unused) = (Moment(ticks: time, pace: .held), Horizon())
    let active = activeEntries(of: track, at: moment, &unused)
    // The common case needs no stack: the newest animation has no clock and replaces.
    guard form.showsLanes, track.early.count == 0, let top = active.last, entries[top].clock < 0,
      !entries[top].isAdditive
    else { return writeStack(property, at: time, into: lanes) }
    let entry = entries[top]
    moment.ticks &-= entry.origin
    evaluate(segment(of: entry, form, at: &moment, &unused), of: entry, form, at: moment, into: lanes, rates: nil)
  }

  @inline(never) private func writeStack(_ property: Int, at time: Int64, into lanes: Lanes) {
    withValue(of: property, at: time) { _ = lanes.update(fromContentsOf: $0) }
  }
}
