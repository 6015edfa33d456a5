/// A span of time in which a property follows one segment of each animation that shows.
package struct Stretch: Sendable {
  /// The first tick that may belong to another segment; `Int64.max` if there is none.
  package let end: Int64
  package let isStill: Bool
  /// A warped clock hides its boundaries, so the property may change segment at any time.
  package let hidesBoundaries: Bool
}

// One property at a time, by its index in `properties`, for pictures that must not step over a jump or a spike.
extension TimelineSampler {
  package func stretch(of property: Int, from ticks: Int64) -> Stretch {
    Blend.with(store.form(of: property), rates: false) { blend in
      var horizon = Validity()
      store.stack(property, at: ClockReading(ticks: ticks), onto: &blend, &horizon)
      return Stretch(
        end: horizon.ticks > AnimationTime.limit ? .max : ticks + horizon.ticks,
        isStill: !blend.isMoving && !horizon.isVarying, hidesBoundaries: horizon.isVarying)
    }
  }

  /// Lends `body` the property's components, or their rates.
  package func withComponents<Result>(
    of property: Int, at ticks: Int64, velocity: Bool, _ body: (UnsafeMutableBufferPointer<Double>) -> Result
  ) -> Result {
    velocity ? tracks.withVelocity(of: property, at: ticks, body) : tracks.withValue(of: property, at: ticks, body)
  }

  /// The keyframes of all the property's animations, a tween counting as two.
  package func keyCount(of property: Int) -> Int {
    func count(inTrack track: Int) -> Int {
      let run = store.tracks[track].stack
      return store.entries[Int(run.first)..<Int(run.first + run.count)].reduce(0) {
        $0 + ($1.isGroup ? count(inTrack: Int($1.content)) : Int($1.keyCount))
      }
    }
    return count(inTrack: property)
  }
}
