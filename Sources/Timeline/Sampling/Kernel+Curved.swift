// The segments that are more than one easing along a straight line, and the rates of all segments.
extension TrackStore {
  @inline(never) func evaluateCurved(_ segment: Segment, _ form: ValueForm, at moment: ClockReading, into lanes: Lanes)
  {
    let (count, from, to) = (Int(form.laneCount), segment.values, segment.values + Int(form.keyStride))
    let (shape, geometry) = (keys[segment.key].shape, keys[segment.key].geometry)
    let seconds = Double(segment.elapsed) * Kernel.secondsPerTick
    switch (geometry.kind, shape.kind) {
    case (.launched, .spring):
      let solver = springs[shape.index]
      for lane in 0..<count {
        let (start, velocity) = (numbers[from + lane], numbers[geometry.index + lane])
        lanes[lane] = start + solver.offset(at: seconds, displacement: start - numbers[to + lane], velocity: velocity)
      }
    case (.launched, _):
      for lane in 0..<count {
        lanes[lane] =
          numbers[from + lane] + decays[shape.index].offset(at: seconds, velocity: numbers[geometry.index + lane])
      }
    case (.path, _):
      let path = ArcPath(numbers: numbers, start: geometry.index)
      let u = path.parameter(at: progress(of: shape, in: segment, at: moment))
      for lane in 0..<count {
        lanes[lane] = u == 1 ? numbers[to + lane] : numbers[from + lane] + path.offset(ofLane: lane, at: u)
      }
    default:
      func eased(_ shape: Shape) -> Double { progress(of: shape, in: segment, at: moment) }
      forEachLane(of: shape, count: count, eased) { lane, u in
        let cubic = coefficients(ofLane: lane, in: segment, form)
        lanes[lane] = u == 1 ? numbers[to + lane] : numbers[from + lane] + u * (cubic.0 + u * (cubic.1 + u * cubic.2))
      }
    }
  }

  @inline(never) func evaluateRates(_ segment: Segment, _ form: ValueForm, at moment: ClockReading, into rates: Lanes) {
    let (count, from, to) = (Int(form.laneCount), segment.values, segment.values + Int(form.keyStride))
    guard segment.length > 0, moment.rate != 0 else {
      for lane in 0..<count { rates[lane] = 0 }
      return
    }
    let (shape, geometry) = (keys[segment.key].shape, keys[segment.key].geometry)
    let seconds = Double(segment.elapsed) * Kernel.secondsPerTick
    func eased(_ shape: Shape) -> (value: Double, rate: Double) {
      let rate = slope(of: shape, in: segment, fromLeft: moment.side < 0) * moment.rate
      return (progress(of: shape, in: segment, at: moment), rate * (Ticks.perSecond / Double(segment.length)))
    }
    switch (geometry.kind, shape.kind) {
    case (.launched, .spring):
      for lane in 0..<count {
        let (displacement, velocity) = (numbers[from + lane] - numbers[to + lane], numbers[geometry.index + lane])
        rates[lane] =
          moment.rate * springs[shape.index].velocity(at: seconds, displacement: displacement, velocity: velocity)
      }
    case (.launched, _):
      for lane in 0..<count {
        rates[lane] = moment.rate * decays[shape.index].velocity(at: seconds, velocity: numbers[geometry.index + lane])
      }
    case (.path, _):
      let (path, (fraction, rate)) = (ArcPath(numbers: numbers, start: geometry.index), eased(shape))
      let heading = rate * moment.rate * Double(moment.side)
      let isStopped = fraction < 0 || fraction > 1 || (fraction == 0 && heading < 0) || (fraction == 1 && heading > 0)
      path.writeRates(at: path.parameter(at: fraction), times: isStopped ? 0 : rate, into: rates, count: count)
    case (.straight, _) where form.base == .quaternion:
      let (value, rate) = eased(shape)
      let slopes = slerp(at: from).slopes(at: value)
      for lane in 0..<4 {
        rates[lane] = rate * Kernel.mix(from: numbers[from + lane], to: numbers[to + lane], weights: slopes)
      }
    default:
      forEachLane(of: shape, count: count, eased) { lane, eased in
        let (cubic, u) = (coefficients(ofLane: lane, in: segment, form), eased.value)
        // The stored tangent is exact, and a trace of velocity would give a decay that takes over its full length.
        let arrives = u == 1 && geometry.kind == .hermite
        let change = arrives ? numbers[geometry.index + count + lane] : cubic.0 + u * (2 * cubic.1 + u * 3 * cubic.2)
        rates[lane] = change == 0 ? 0 : change * eased.rate
      }
    }
  }

  /// Works out `ease` once for the whole value, or once for each lane if each has its own easing.
  @inline(__always)
  private func forEachLane<Eased>(of shape: Shape, count: Int, _ ease: (Shape) -> Eased, _ body: (Int, Eased) -> Void) {
    let shared = shape.kind == .perComponent ? nil : ease(shape)
    for lane in 0..<count { body(lane, shared ?? ease(componentShapes[shape.index + lane])) }
  }

  /// The coefficients of u, u² and u³ for a straight or Hermite segment.
  @inline(__always)
  private func coefficients(ofLane lane: Int, in segment: Segment, _ form: ValueForm) -> (Double, Double, Double) {
    let change = numbers[segment.values + Int(form.keyStride) + lane] - numbers[segment.values + lane]
    let geometry = keys[segment.key].geometry
    guard geometry.kind == .hermite else { return (change, 0, 0) }
    let (leaving, arriving) = (numbers[geometry.index + lane], numbers[geometry.index + Int(form.laneCount) + lane])
    return (leaving, 3 * change - 2 * leaving - arriving, leaving + arriving - 2 * change)
  }

  private func slope(of shape: Shape, in segment: Segment, fromLeft: Bool) -> Double {
    let progress = Double(segment.elapsed) / Double(segment.length)
    switch shape.kind {
    case .table: return curves.beziers[shape.index].slope(at: progress)
    case .bezier: return beziers[shape.index].slope(at: progress)
    case .curve: return easings[shape.index].slope(at: progress, fromLeft: fromLeft)
    default: return 1
    }
  }
}
