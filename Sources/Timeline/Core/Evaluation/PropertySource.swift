/// Whatever can show a property's layers at an instant: a compiled timeline, or a player.
protocol PropertySource {
  func form(of property: Int) -> ValueForm
  /// The array that the form's `bounds` points into.
  var boundNumbers: [Double] { get }
  /// Shows a visitor the layers from the top down, ending with the base value if no other replaces it.
  func walk(_ property: Int, at reading: ClockReading, _ visitor: inout some StackVisitor)
}

extension PropertySource {
  /// Lends `body` the property's components.
  @inline(__always) func withValue<Result>(of property: Int, at time: Int64, _ body: (Lanes) -> Result) -> Result {
    form(of: property).withValue(at: time, bounds: boundNumbers, layers: { walk(property, at: $0, &$1) }, body)
  }

  /// Lends `body` the rates of the property's components just after an instant.
  func withVelocity<Result>(of property: Int, at time: Int64, _ body: (Lanes) -> Result) -> Result {
    form(of: property).withVelocity(at: time, bounds: boundNumbers, layers: { walk(property, at: $0, &$1) }, body)
  }

  /// Whether any of a property's layers is changing at a time, for how long they stay the same ones, and how many add.
  func outlook(of property: Int, at time: Int64) -> (isMoving: Bool, validity: Validity, additionCount: Int) {
    Blend.with(form(of: property), observer: Validity()) { blend in
      walk(property, at: ClockReading(ticks: time), &blend)
      return (blend.isMoving || blend.observer.isVarying, blend.observer, blend.additionCount)
    }
  }
}

extension ValueForm {
  /// Shows a blend the layers of one property, as `PropertySource.walk` does.
  typealias LayerWalk = (ClockReading, inout Blend<IgnoredBoundaries>) -> Void

  /// Lends `body` the components of some layers at a time.
  @inline(__always) func withValue<Result>(
    at time: Int64, bounds: @autoclosure () -> [Double], isForDisplay: Bool = true, layers: LayerWalk,
    _ body: (Lanes) -> Result
  ) -> Result {
    Blend.with(self, observer: IgnoredBoundaries()) { blend in
      layers(ClockReading(ticks: time), &blend)
      blend.finish(bounds: bounds(), side: 0, isForDisplay: isForDisplay)
      return body(Lanes(rebasing: blend.bottom[..<componentCount]))
    }
  }

  /// Lends `body` the rates of the components of some layers just after (`side` 1) or just before (-1) an instant.
  /// An infinite rate is replaced by the mean over a millisecond on that side.
  func withVelocity<Result>(
    at time: Int64, side: Int8 = 1, bounds: [Double], isForDisplay: Bool = true, layers: LayerWalk,
    _ body: (Lanes) -> Result
  ) -> Result {
    Blend.with(self, rates: true, observer: IgnoredBoundaries()) { blend in
      layers(ClockReading(ticks: time, side: side), &blend)
      blend.finish(bounds: bounds, side: side, isForDisplay: isForDisplay)
      let rates = Lanes(rebasing: blend.bottom[laneCount..<laneCount + componentCount])
      if rates.contains(where: { !$0.isFinite }) {
        let beside = time + Int64(side) * Ticks.perMillisecond
        withValue(at: beside, bounds: bounds, isForDisplay: false, layers: layers) { other in
          for index in rates.indices where !rates[index].isFinite {
            let change = other[index] - blend.bottom[index]
            let mean = (base == .angle ? change.remainder(dividingBy: 360) : change) * 1000 * Double(side)
            rates[index] = min(max(mean, -.greatestFiniteMagnitude), .greatestFiniteMagnitude)
          }
        }
      }
      for index in rates.indices { rates[index] += 0 }
      return body(rates)
    }
  }
}

extension TrackStore: PropertySource {
  @inline(__always) func form(of property: Int) -> ValueForm { forms[property] }

  var boundNumbers: [Double] { segments.numbers }

  @inline(__always) func walk(_ property: Int, at reading: ClockReading, _ visitor: inout some StackVisitor) {
    guard !walk(ID(property), at: reading, &visitor) else { return }
    visitor.visit(constant: base(of: property), in: segments.numbers, isAdditive: false)
  }
}
