import Testing
import Timeline

/// Scenes on both sides of each size at which the engine changes path. `docs/architecture.md` lists those sizes.
@Suite struct ThresholdTests {
  private struct Keys {
    var times: [Int64] = [0]
    var values: [Double] = []

    /// Times are irregular, so that no order of them hides a fault.
    init(count: Int, random: inout SeededRandom) {
      while times.count < count { times.append(times[times.count - 1] + Int64(random.whole(1_000_000...300_000_000))) }
      values = times.map { _ in random.number(-100, 100) }
    }

    func clip(named name: String, easing: EasingCurve = .linear) -> Clip {
      AnimatedProperty(name, base: 0.0).keyframes(
        zip(times, values).map { Keyframe($1, at: AnimationTime(ticks: $0), interpolation: .eased(easing)) })
    }

    func value(at time: AnimationTime, easing: EasingCurve = .linear) -> Double {
      guard let next = times.firstIndex(where: { $0 > time.ticks }) else { return values[values.count - 1] }
      let progress = Double(time.ticks - times[next - 1]) / Double(times[next] - times[next - 1])
      return values[next - 1] + (values[next] - values[next - 1]) * easing.value(at: progress)
    }
  }

  /// Forwards, backwards, and then forwards again from the middle.
  private static let times = (Array(0..<14) + [13, 9, 4, 5, 6, 7]).map { AnimationTime.milliseconds(71) * $0 }

  @Test func manyKeysPlayedForwardsStopAtTheirKeyframes() throws {
    func clip(_ name: String, _ keys: [(AnimationTime, Double)]) -> Clip {
      AnimatedProperty(name, base: 0.0).keyframes(keys.map { Keyframe($1, at: $0) })
    }
    let dots = (0..<250).map { clip("dot\($0)", [(0, 0), (0.3, 100), (0.4, 0), (1.4, 100)]) }
    let others = [clip("a", [(0, 0), (0.5, 100), (1, 0)]), clip("b", [(0, 0), (0.3, 100), (1, 0)])]
    let cursor = try Clip.parallel(others + dots).compiled().makeCursor()
    var values: [Double] = []
    let expected: [(AnimationTime, [Double])] = [
      (0.2, [40, 200.0 / 3, 200.0 / 3]), (0.35, [70, 650.0 / 7, 50]), (0.45, [90, 550.0 / 7, 5]),
      (0.6, [80, 400.0 / 7, 20]),
    ]
    for (time, row) in expected {
      cursor.sample(at: time, into: &values)
      expectNumbers(Array(values[..<3]), row)
    }
  }

  @Test(arguments: [3, 4, 5, 8, 9, 16, 17, 64, 65, 128, 129, 257, 513])
  func anyNumberOfPropertiesFollowsItsKeys(count: Int) throws {
    var random = SeededRandom(seed: count)
    let tracks = (0..<count).map { _ in Keys(count: random.whole(2...7), random: &random) }
    // Every third has a Bezier of its own, so the larger scenes run out of tables.
    let easings: [EasingCurve] = tracks.indices.map {
      $0 % 3 == 0 ? .cubicBezier(random.number(0, 1), 0, random.number(0, 1), 1) : .linear
    }
    let clips = tracks.indices.map { tracks[$0].clip(named: "p\($0)", easing: easings[$0]) }
    let sampler = try Clip.parallel(clips).compiled()
    #expect(ConsistencyTests.disagreement(of: sampler, at: Self.times) == nil)
    for time in Self.times.prefix(14) {
      expectNumbers(sampler.row(at: time), zip(tracks, easings).map { $0.value(at: time, easing: $1) }, within: 1e-4)
    }
    let underOneClock = Clip.parallel(clips).speed(1.5).repeated(2, direction: .alternate)
    let underManyClocks = Clip.parallel(clips.map { $0.speed(random.number(0.5, 2)).warp(.easeInOutBack) })
    for clip in [underOneClock, underManyClocks] {
      #expect(ConsistencyTests.disagreement(of: try clip.compiled(), at: Self.times) == nil)
    }
  }

  @Test(arguments: [(3, 16), (4, 15), (4, 16), (66, 17)])
  func propertiesThatShareTheirKeyTimesAgreeWithSingleReads(count: Int, keyCount: Int) throws {
    var random = SeededRandom(seed: count)
    var keys = Keys(count: keyCount, random: &random)
    let numbers = (0..<count).map { index in
      keys.values.shuffle(using: &random)
      return keys.clip(named: "p\(index)")
    }
    let rotations = (0..<count).map { index in
      AnimatedProperty("q\(index)", base: AnimatedQuaternion()).keyframes(
        keys.times.map {
          let turn = AnimatedQuaternion(x: random.number(-1, 1), y: random.number(-1, 1), z: 0.5, w: 1)
          return Keyframe(turn, at: AnimationTime(ticks: $0))
        })
    }
    for clips in [numbers, rotations] {
      #expect(ConsistencyTests.disagreement(of: try Clip.parallel(clips).compiled(), at: Self.times) == nil)
    }
  }

  @Test(arguments: [3, 4, 21_844, 21_845]) func aSeekFindsItsSegmentAmongAnyNumberOfKeys(count: Int) throws {
    var random = SeededRandom(seed: count)
    let keys = Keys(count: count, random: &random)
    let sampler = try keys.clip(named: "x").compiled()
    for key in (0..<8).map({ _ in random.whole(1...count - 1) }) + [count - 1] {
      for time in [-1, 0, 500_000].map({ AnimationTime(ticks: keys.times[key] + $0) }) {
        expectNumbers(sampler.row(at: time), [keys.value(at: time)], within: 1e-9)
      }
    }
  }

  @Test(arguments: [3, 4, 5, 15, 16, 17, 40]) func aStackOfAnyHeightAddsUp(height: Int) throws {
    var random = SeededRandom(seed: height)
    let x = AnimatedProperty("x", base: 0.0)
    let layers = (0..<height).map { _ in
      (
        start: random.number(0, 0.8), length: random.number(0.01, 0.3),
        opens: random.chance(0.5) ? random.number(0, 1) : 0
      )
    }
    let clips = layers.map { layer in
      let clip = x.tween(to: 1, duration: .seconds(layer.length)).additive().delay(.seconds(layer.start))
      return layer.opens == 0 ? clip : clip.during(.seconds(layer.opens)..<2)
    }
    let sampler = try Clip.parallel(clips + [.pause(1)]).compiled()
    #expect(ConsistencyTests.disagreement(of: sampler, at: Self.times) == nil)
    for time in Self.times {
      let shares = layers.filter { $0.opens <= time.seconds }.map { (time.seconds - $0.start) / $0.length }
      expectNumbers(sampler.row(at: time), [shares.reduce(0) { $0 + min(max($1, 0), 1) }], within: 1e-5)
    }
  }

  @Test(arguments: [15, 16, 17, 64, 65, 130]) func aPlayerOfAnySizeShowsWhatTheSamplerDoes(count: Int) throws {
    var random = SeededRandom(seed: count)
    let player = TimelinePlayer()
    for round in 0..<2 {
      let tracks = (0..<count).map { _ in Keys(count: 3, random: &random) }
      try player.play(Clip.parallel(tracks.indices.map { tracks[$0].clip(named: "p\($0)") }))
      var values: [Double] = []
      for time in Self.times.prefix(14) {
        player.advance(to: time + .seconds(Double(round)))
        player.sampleChanges(into: &values)
        expectNumbers(values, tracks.map { $0.value(at: time) }, within: 1e-9)
      }
      player.advance(to: .seconds(Double(round + 1)))
    }
  }

  @Test(arguments: [127, 128, 129, 1100], [6, nil]) func aTableOfAnyWidthHasEveryValue(width: Int, decimals: Int?)
    throws
  {
    var random = SeededRandom(seed: width)
    let tracks = (0..<width).map { _ in Keys(count: 3, random: &random) }
    let sampler = try Clip.parallel(tracks.indices.map { tracks[$0].clip(named: "p\($0)") }).compiled()
    let times = Array(Self.times.prefix(16))
    let rows = try FrameTable(sampler, rows: .times(times), decimals: decimals).text.split(separator: "\n").dropFirst()
    #expect(rows.count == times.count)
    for (row, time) in zip(rows, times) {
      expectNumbers(row.split(separator: ",").dropFirst(2).compactMap { Double($0) }, tracks.map { $0.value(at: time) })
    }
  }
}
