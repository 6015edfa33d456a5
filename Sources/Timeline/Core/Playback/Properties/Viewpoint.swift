/// The instant for which a player's stacks are walked, as each clip and each weight reads it.
protocol Viewpoint {
  func reading(of layer: LiveProperties.ClipProperty, _ observer: inout some BoundaryObserver) -> ClockReading
  func reading(of weight: LiveWeight, _ observer: inout some BoundaryObserver) -> ClockReading
}

/// A time of the player.
struct AtInstant: Viewpoint {
  var reading: ClockReading
  /// Rates are for each second at a clip's own speed, so that a paused or slowed player hands velocities on.
  var ignoresPlayerSpeed = false

  /// For clips that have ended, whose clocks read the same at any time.
  static var afterEnd: AtInstant { AtInstant(reading: ClockReading(ticks: 0)) }

  @inline(__always) func reading(of layer: LiveProperties.ClipProperty, _ observer: inout some BoundaryObserver)
    -> ClockReading
  {
    layer.run.reading(at: reading, ignoringPlayerSpeed: ignoresPlayerSpeed, &observer)
  }

  func reading(of weight: LiveWeight, _ observer: inout some BoundaryObserver) -> ClockReading {
    var inner = reading
    inner.advance(from: weight.clock, &observer)
    if ignoresPlayerSpeed, inner.rate != 0 { inner.rate = 1 }
    return inner
  }
}

/// When every clip and fade has come to rest. An endless clip counts as it is at `time`.
struct AtRest: Viewpoint {
  let time: Int64

  func reading(of layer: LiveProperties.ClipProperty, _ observer: inout some BoundaryObserver) -> ClockReading {
    var position = layer.run.outcome == nil ? layer.run.destination : layer.run.position(at: time)
    if position == Ticks.never { position = layer.run.end(ofMember: layer.member) }
    return ClockReading(
      ticks: position == Ticks.never ? layer.run.position(at: time) : position, rate: 0, motion: .held)
  }

  func reading(of weight: LiveWeight, _ observer: inout some BoundaryObserver) -> ClockReading {
    ClockReading(ticks: weight.isStopped ? weight.clock.value : weight.fade.length, rate: 0, motion: .held)
  }
}
