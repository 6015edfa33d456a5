/// Whatever can stack up a property's animations at an instant: a compiled timeline, a player, or the resolver.
/// All reading of values and velocities is built on this one requirement.
protocol ValueSource {
  func form(of property: Int) -> ValueForm
  /// The array that the form's `bounds` points into.
  var boundNumbers: [Double] { get }
  /// Stacks the base value and everything above it.
  func stack(_ property: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity)
}

extension ValueSource {
  /// Lends `body` the property's components.
  func withValue<Result>(of property: Int, at time: Int64, isForDisplay: Bool = true, _ body: (Lanes) -> Result)
    -> Result
  {
    Blend.with(form(of: property), rates: false) { blend in
      var horizon = Validity()
      stack(property, at: ClockReading(ticks: time), onto: &blend, &horizon)
      blend.finish(bounds: boundNumbers, side: 0, isForDisplay: isForDisplay)
      return body(Lanes(rebasing: blend.bottom[..<Int(blend.form.componentCount)]))
    }
  }

  /// Lends `body` the rates of the property's components just after (`side` 1) or just before (-1) an instant.
  /// An infinite rate is replaced by the mean over a millisecond on that side.
  func withVelocity<Result>(
    of property: Int, at time: Int64, side: Int8 = 1, isForDisplay: Bool = true, _ body: (Lanes) -> Result
  ) -> Result {
    Blend.with(form(of: property), rates: true) { blend in
      var horizon = Validity()
      stack(property, at: ClockReading(ticks: time, side: side), onto: &blend, &horizon)
      blend.finish(bounds: boundNumbers, side: side, isForDisplay: isForDisplay)
      let (laneCount, isAngle) = (Int(blend.form.laneCount), blend.form.base == .angle)
      let rates = Lanes(rebasing: blend.bottom[laneCount..<laneCount + Int(blend.form.componentCount)])
      if rates.contains(where: { !$0.isFinite }) {
        withValue(of: property, at: time + Int64(side) * Ticks.perMillisecond, isForDisplay: false) { other in
          for index in rates.indices where !rates[index].isFinite {
            let change = other[index] - blend.bottom[index]
            let mean = (isAngle ? change.remainder(dividingBy: 360) : change) * 1000 * Double(side)
            rates[index] = min(max(mean, -.greatestFiniteMagnitude), .greatestFiniteMagnitude)
          }
        }
      }
      for index in rates.indices { rates[index] += 0 }
      return body(rates)
    }
  }
}

extension TrackStore: ValueSource {
  @inline(__always) func form(of property: Int) -> ValueForm { forms[property] }

  var boundNumbers: [Double] { numbers }

  @inline(never) func stack(
    _ property: Int, at moment: ClockReading, onto blend: inout Blend, _ horizon: inout Validity
  ) {
    blend.stack(numbers, at: Int(tracks[property].base), isAdditive: false)
    stack(track: property, at: moment, onto: &blend, &horizon)
  }
}
