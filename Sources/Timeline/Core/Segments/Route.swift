/// The way that a segment takes between its two values.
typealias Route = Tagged<RouteKind>

package enum RouteKind: UInt8, KindOfTag {
  /// Along a line or, for a quaternion, an arc.
  case straight
  /// The index is that of the lanes of the two tangents, in the store's numbers.
  case hermite
  /// The index is into the store's paths.
  case path
  /// A spring or decay. The index is that of the lanes of its first velocity, in the store's numbers.
  case launched

  @inline(__always) static var bitCount: Int { 3 }
}

extension SegmentStore {
  /// Adds the rows from an eased progress to a segment's lanes. A lane that does not change gets none.
  @inline(never) func addRoute<Sink: RowSink>(of segment: Segment, at progress: Sink.Number, to sink: inout Sink) {
    switch segment.route.kind {
    case .straight where segment.form.base == .quaternion: sink.set(lane: 0, by: slerpRow(of: segment), of: progress)
    case .straight where segment.showsColor: sink.set(lane: 0, by: ColorMixRow(of: segment, in: self), of: progress)
    case .straight, .launched:
      for lane in segment.lanes {
        let row = MixRow(from: from(segment, lane), to: to(segment, lane))
        if row.from == row.to {
          sink.set(lane: lane, to: row.from)
        } else {
          sink.set(lane: lane, by: row, of: progress)
        }
      }
    case .hermite: addCubics(of: segment, at: progress, to: &sink) { hermiteCubic(of: segment, $0) }
    case .path:
      let path = paths[segment.route.index]
      let parameter = sink.number(by: ArcLengthRow(path), of: progress)
      addCubics(of: segment, at: parameter, to: &sink) { path.cubics[$0] }
    }
  }

  /// `eased` is the progress, with its change for each second of the root.
  func writeRouteRates(of segment: Segment, at eased: Dual, _ pace: ClockPace, into rates: Lanes) {
    let progress = eased.value
    // A lane that does not change has no rate, even where the easing is vertical.
    func write(change: (_ lane: Int) -> Double) {
      for lane in segment.lanes { rates[lane] = change(lane) == 0 ? 0 : change(lane) * eased.rate }
    }
    switch segment.route.kind {
    case .straight where segment.form.base == .quaternion:
      let row = slerpRow(of: segment)
      let slopes = row.slerp.slopes(at: progress)
      write { from(segment, $0) * slopes.0 + to(segment, $0) * slopes.1 }
    case .straight, .launched: write { to(segment, $0) - from(segment, $0) }
    case .hermite:
      // At the end, use the stored tangent. A rounding error there would give a following decay a velocity, and so a length.
      write { progress == 1 ? tangents(of: segment, $0).arriving : hermiteCubic(of: segment, $0).slope(at: progress) }
    case .path:
      let heading = eased.rate * pace.rate * Double(pace.side)
      let isStopped = progress < 0 || progress > 1 || (progress == 0 && heading < 0) || (progress == 1 && heading > 0)
      paths[segment.route.index].writeRates(at: progress, times: isStopped ? 0 : eased.rate, into: rates)
    }
  }

  @inline(__always) private func addCubics<Sink: RowSink>(
    of segment: Segment, at parameter: Sink.Number, to sink: inout Sink, _ cubicOfLane: (Int) -> Cubic
  ) {
    for lane in segment.lanes {
      let row = CubicRow(cubic: cubicOfLane(lane), to: to(segment, lane))
      if row.cubic.isConstant { sink.set(lane: lane, to: row.to) } else { sink.set(lane: lane, by: row, of: parameter) }
    }
  }

  /// The arc that leaves the quaternion key whose lanes are at `values`.
  @inline(__always) func slerp(at values: Int) -> Slerp {
    Slerp(angleSquared: numbers[values &+ 4], inverseSinc: numbers[values &+ 5])
  }

  @inline(__always) private func slerpRow(of segment: Segment) -> SlerpRow {
    SlerpRow(
      from: FourLanes { from(segment, $0) }, to: FourLanes { to(segment, $0) }, slerp: slerp(at: segment.values.index))
  }
}

/// FourLanes lanes, without the alignment that would pad a row that held a `SIMD4`.
struct FourLanes: BitwiseCopyable {
  private let lanes: (Double, Double, Double, Double)

  @inline(__always) init(_ lane: (Int) -> Double) { lanes = (lane(0), lane(1), lane(2), lane(3)) }

  @inline(__always) var vector: SIMD4<Double> { SIMD4(lanes.0, lanes.1, lanes.2, lanes.3) }
}

/// One lane of a straight line.
struct MixRow: Row {
  let from: Double
  let to: Double

  static var stage: RowStage { .route }

  /// A progress of 1 gives exactly `to`, which `from + (to - from)` may miss.
  @inline(__always) func value(at progress: Double) -> Double { progress == 1 ? to : from + (to - from) * progress }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    output[0] = value(at: input[0])
  }
}

/// One lane of a path, or of an eased Hermite curve.
private struct CubicRow: Row {
  let cubic: Cubic
  let to: Double

  static var stage: RowStage { .route }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    output[0] = input[0] == 1 ? to : cubic.value(at: input[0])
  }
}

/// The four lanes of a rotation.
private struct SlerpRow: Row {
  let from: FourLanes
  let to: FourLanes
  let slerp: Slerp

  static var stage: RowStage { .route }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    let weights = slerp.weights(at: input[0])
    output.write(input[0] == 1 ? to.vector : from.vector * weights.0 + to.vector * weights.1)
  }
}
