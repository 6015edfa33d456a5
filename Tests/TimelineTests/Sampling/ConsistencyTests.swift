import Testing
import Timeline

@Suite struct ConsistencyTests {
  @Test func everyWayOfReadingGivesTheSameBits() throws {
    try checkSeeds(60, of: RandomTimeline.ofEveryKind, for: Self.bitsDisagreement)
  }

  @Test func velocityAgreesWithFiniteDifferences() throws {
    try checkSeeds(150, of: RandomTimeline.ofEveryKind, for: Self.velocityDisagreement)
  }

  @Test(arguments: [86_400, 50 * 31_557_600]) func playbackFarIntoALoopGivesTheSameBits(seconds: Int) throws {
    try checkSeeds(12, of: RandomTimeline.ofEveryKind) { timeline, seed in
      let loop = Clip.sequence([timeline.root]).repeated(.infinity, direction: seed % 2 == 0 ? .normal : .alternate)
      let sampler = try AnimationTimeline(properties: timeline.properties, root: loop).compile()
      let frames = (0..<100).map { FrameRate.standard.time(ofFrame: Int64(seconds * 60 + 2 * $0)) }
      return Self.disagreement(of: sampler, at: [0] + frames)
    }
  }

  @Test func manyPropertiesWithDistinctCurvesGiveTheSameBitsAndTheirCurvesValues() throws {
    var random = SeededRandom(seed: 1)
    let curves = (0..<150).map { _ in
      EasingCurve.cubicBezier(random.number(0, 1), random.number(-1, 2), random.number(0, 1), random.number(-1, 2))
    }
    let clips = curves.enumerated().map {
      AnimatedProperty("p\($0)", base: 0.0).tween(to: 1, duration: 1, easing: $1).repeated(2, direction: .alternate)
    }
    let sampler = try Clip.parallel(clips).compiled()
    #expect(Self.disagreement(of: sampler, at: (0..<45).map { .milliseconds(47) * $0 }) == nil)
    for time in [0.01, 0.3, 0.5, 0.99] {
      expectNumbers(sampler.row(at: .seconds(time)), curves.map { $0.value(at: time) })
    }
  }

  @Test func aSeekFindsItsSegmentAmongCrowdedAndRepeatedKeyTimes() throws {
    var random = SeededRandom(seed: 2)
    let interpolations: [KeyframeInterpolation] = [.eased(.ease), .eased(.easeIn), .linear, .hold, .eased(.steps(3))]
    var times: Set<AnimationTime> = [-1, 1e6]
    let clips = (0..<12).map { index in
      var time = AnimationTime.milliseconds(Double(index % 3 * 100))
      let keys = (0..<2 + 2 * index).map { _ in
        defer { time += random.pick([0, AnimationTime(ticks: 1), .milliseconds(1), AnimationTime(ticks: 1 << 28), 3]) }
        times.formUnion([time - AnimationTime(ticks: 1), time, time + 0.1])
        return Keyframe(random.number(-5, 5), at: time, interpolation: random.pick(interpolations))
      }
      return AnimatedProperty("p\(index)", base: 9.0).keyframes(keys).delay(index % 4 == 3 ? 0.25 : 0)
    }
    #expect(Self.disagreement(of: try Clip.parallel(clips).compiled(), at: times.sorted()) == nil)
  }

  @Test(arguments: [1, 3]) func springsAndCurvesFindTheirColumnsInLongOrBrokenRuns(stride: Int) throws {
    let clips = (0..<400).map { index in
      let (property, size) = (AnimatedProperty("p\(index)", base: 0.0), Double(index + 1))
      return (stride == 1 ? index < 140 : index % stride == 0)
        ? property.spring(to: size, using: SpringModel(response: 0.1 + size / 400, dampingRatio: 0.8))
        : property.tween(to: size, duration: .seconds(0.9 - size / 500), easing: .cubicBezier(size / 400, 0, 0.5, 1))
    }
    #expect(Self.disagreement(of: try Clip.parallel(clips).compiled(), at: (0..<8).map { 0.125 * $0 }) == nil)
  }

  @Test func aCursorRefusesABufferThatIsTooShort() throws {
    let cursor = try AnimatedProperty("v", base: SIMD2(1.0, 2)).set(to: [3, 4]).compiled().makeCursor()
    var numbers = [9.0, 9, 9]
    try numbers.withUnsafeMutableBufferPointer { buffer in
      #expect(throws: TimelineError.self) { try cursor.sample(at: 0, into: .init(rebasing: buffer[..<1])) }
      try cursor.sample(at: 0, into: buffer)
    }
    #expect(numbers == [3, 4, 9])
  }

  static func bitsDisagreement(in timeline: AnimationTimeline, seed: Int) throws -> String? {
    let sampler = try timeline.compile(motion: seed % 10 == 9 ? .reduced : .full)
    var random = SeededRandom(seed: seed)
    let frames = (0..<min(sampler.duration.ticks / 23_520_000 + 3, 120)).map { $0 * 23_520_000 }
    let forwards = Set(frames + sampler.boundaries(seed: seed).flatMap { [$0 - 1, $0, $0 + 1] }).sorted()
    let times = forwards + forwards.suffix(15).reversed() + (0..<15).map { _ in random.pick(forwards) }
    return disagreement(of: sampler, at: times.map(AnimationTime.init(ticks:)))
  }

  /// Reads the times in order in every way, against a stateless read of each.
  static func disagreement(of sampler: TimelineSampler, at times: [AnimationTime]) -> String? {
    let (cursor, floatCursor, sparse) = (sampler.makeCursor(), sampler.makeCursor(), sampler.makeCursor())
    let selection = Array(sampler.properties.indices.dropFirst().reversed())
    let restricted = sampler.restricted(to: selection).makeCursor()
    let columns = sampler.properties.map { sampler.columns(of: $0) ?? 0..<0 }
    let whole = sampler.properties.map { AnimatedProperty(readingComponentsOf: $0) }
    var (played, floats, part, patched) = ([Double](), [Float](), [Double](), [Double]())
    var updated: [Double] = []
    for time in times {
      let row = sampler.row(at: time)
      cursor.sample(at: time, into: &played)
      floatCursor.sample(at: time, into: &floats)
      restricted.sample(at: time, into: &part)
      let changed = sparse.sampleChanges(at: time, into: &updated)
      if patched.isEmpty { patched = row.map { _ in .nan } }
      for index in changed { patched[columns[index]] = updated[columns[index]] }
      let readings = [
        ("a cursor", played, row), ("advancing", updated, row), ("changed properties", patched, row),
        ("floats", floats.map(Double.init), row.map { Double(Float($0)) }),
        ("a restricted sampler", part, selection.flatMap { row[columns[$0]] }),
        ("single reads", whole.flatMap { sampler.value(of: $0, at: time) }, row),
      ]
      for (way, got, expected) in readings where got.map(\.bitPattern) != expected.map(\.bitPattern) {
        return "\(way) gave \(got), not \(expected), at \(time)"
      }
      if !row.allSatisfy(\.isFinite) { return "\(row) at \(time)" }
    }
    return nil
  }

  static func velocityDisagreement(in timeline: AnimationTimeline, seed: Int) throws -> String? {
    let sampler = try timeline.compile()
    let kinds = sampler.properties.flatMap { Array(repeating: $0.kind, count: $0.componentCount) }
    // Whole milliseconds, since a warped clock crosses a boundary between two ticks.
    for ticks in sampler.boundaries(seed: seed).flatMap({ [$0 - $0 % 705_600, $0 + 12_345_678] }) {
      let time = AnimationTime(ticks: ticks)
      /// The mean rates over two steps, one after the other.
      func means(over step: AnimationTime) -> [(near: Double, far: Double)] {
        let rows = [0, 1, 2].map { sampler.row(at: time + AnimationTime(ticks: 4) + step * $0) }
        return rows[0].indices.map {
          ((rows[1][$0] - rows[0][$0]) / step.seconds, (rows[2][$0] - rows[1][$0]) / step.seconds)
        }
      }
      let coarse = means(over: .seconds(1e-5))
      for (column, velocity) in sampler.velocityRow(at: time).enumerated() {
        if kinds[column] == .integer || kinds[column] == .boolean, velocity == 0 { continue }
        // The two means differ by the curvature, which bounds how far they can be from the rate at the instant.
        func fits(_ means: (near: Double, far: Double), _ velocity: Double) -> Bool {
          abs(velocity - means.near) <= 30 * abs(means.far - means.near) + 0.01 * abs(means.near) + 0.02
        }
        // A slow warp moves too few ticks in a short step, and a corner may lie within a long one.
        if fits(coarse[column], velocity) || fits(means(over: .seconds(1e-4))[column], velocity) { continue }
        if abs(velocity - means(over: .seconds(3e-7))[column].near) <= 0.02 * abs(velocity) { continue }
        // A scaled clock may end a motion or a pass a tick or two after the instant.
        let later = sampler.velocityRow(at: time + AnimationTime(ticks: 4))[column]
        if abs(later - velocity) > 0.01, fits(coarse[column], later) { continue }
        return "\(sampler.columnNames[column]) moves at \(velocity), not \(coarse[column].near), at \(time)"
      }
    }
    return nil
  }
}

extension AnimatedProperty where Value == [Double] {
  /// A namesake that reads any property's components as an array.
  fileprivate init(readingComponentsOf definition: PropertyDefinition) {
    self.init(definition.name, base: Array(repeating: 0, count: definition.componentCount))
  }
}
