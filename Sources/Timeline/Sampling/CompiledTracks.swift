/// The finished tracks of a timeline. A class, so that handing them on costs one retain and not one for each array.
final class CompiledTracks: Sendable {
  let store: TrackStore
  let seekIndex: SeekIndex
  /// In order of property.
  private let shared: [SharedKeyTimes]
  private let soleAnimations: SoleAnimations
  private let replacements: ReplacementRows

  init(_ store: TrackStore) {
    self.store = store
    seekIndex = SeekIndex(store)
    shared = SharedKeyTimes.all(in: store)
    soleAnimations = SoleAnimations(store)
    replacements = ReplacementRows(for: store) { [shared] in shared.holding($0) != nil }
  }

  /// Writes the columns of some properties at any time, with no state.
  func seek(_ properties: Range<Int>, to time: Int64, into output: Lanes) {
    seekIndex.seek(properties, in: store, to: time, into: output)
  }
}

extension CompiledTracks: CacheSource {
  @inline(__always) var propertyCount: Int { store.forms.count }

  @inline(__always) func form(of property: Int) -> ValueForm { store.forms[property] }

  var boundNumbers: [Double] { store.boundNumbers }

  @inline(__always) func walk(_ property: Int, at reading: ClockReading, _ visitor: inout some StackVisitor) {
    store.walk(property, at: reading, &visitor)
  }

  @inline(__always) func withStore<Result>(_ number: Int32, _ body: (TrackStore) -> Result) -> Result { body(store) }

  @inline(__always) func plan(_ property: Int, at time: Int64, into plan: inout StackPlan) {
    soleAnimations.walk(property, in: store, at: time, &plan)
  }

  @inline(__always) func fetch(_ property: Int) -> Int64 { 0 }

  @inline(__always) func sharedKeyTimes(of property: Int) -> SharedKeyTimes? { shared.holding(property) }

  @inline(__always) func withReplacements(_ body: (ReplacementRows) -> Void) { body(replacements) }
}

extension [SharedKeyTimes] {
  @inline(__always) fileprivate func holding(_ property: Int) -> SharedKeyTimes? {
    let index = indices.bisect { self[$0].properties.upperBound > property }
    return index < count && self[index].properties.contains(property) ? self[index] : nil
  }
}
