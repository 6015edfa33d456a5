import ComponentScenes
import Testing
import Timeline

struct WaveEmissionTests {
  /// Lists each wave that has left, in tenths of a second, and then drops and ranks them.
  private func expectedRow(at now: Int, taps: [Int], period: Int, visible: Int) -> [String: Double] {
    let crossing = period * visible
    var (waves, emitted, stop): ([(left: Int, color: Int)], Int, Int?) = ([], 0, nil)
    for (index, time) in taps.enumerated() where time <= now {
      stop = index.isMultiple(of: 2) ? nil : time
      guard stop == nil else { continue }
      let end = index + 1 < taps.count ? min(taps[index + 1], now + 1) : now + 1
      waves = stride(from: time, to: end, by: period).enumerated().map { ($1, (emitted + $0) % 3) }
      emitted += waves.count
    }
    if let time = stop, now >= time + crossing { (waves, stop) = ([], nil) }
    waves = waves.indices.filter { $0 + 1 == waves.count || now < waves[$0 + 1].left + crossing }.map { waves[$0] }
    func phase(since time: Int) -> Double {
      EasingCurve.easeIn.value(at: min(Double(now - time) / Double(crossing), 1))
    }
    var row = ["closing.phase": stop.map(phase) ?? 0, "closing.width": 155 * (stop.map(phase) ?? 0)]
    for age in 0...visible {
      let wave = waves.dropLast(age).last
      row["wave\(age).visible"] = wave == nil ? 0 : 1
      row["wave\(age).color.a"] = wave == nil ? 0 : 1
      row["wave\(age).phase"] = wave.map { phase(since: $0.left) } ?? 0
      row["wave\(age).width"] = wave.map { 52 + 129 * phase(since: $0.left) } ?? 0
      for (color, channel) in ["r", "g", "b"].enumerated() {
        row["wave\(age).color.\(channel)"] = wave?.color == color ? 1 : 0
      }
    }
    return row
  }

  /// Starts and stops in turn: on a wave's instant, at once, early, during a closing and exactly at its end.
  @Test(arguments: [[0, 18], [1, 17], [2, 2, 5, 9], [0, 4, 6, 22, 31, 33], [0, 7, 7, 8], [3]], [1, 3])
  func theColumnsAreThoseOfAListOfWaves(taps: [Int], visible: Int) throws {
    let inputs = taps.enumerated().map { #"{"time": \#(Double($1) / 10), "\#($0 % 2 == 0 ? "start" : "stop")": true}"# }
    let run = try record(
      "wave-emission", #""visibleWaves": \#(visible), "colors": ["red", "lime", "blue"]"#,
      inputs: inputs.joined(separator: ","))
    for now in 0...45 {
      run.expect(expectedRow(at: now, taps: taps, period: 3, visible: visible), at: .seconds(Double(now) / 10))
    }
  }

  @Test func onlyRealStopsCountAndAStartCancelsTheClosing() throws {
    let run = try record(
      "wave-emission",
      inputs: """
        {"time": 0, "stop": true}, {"time": 1, "start": true}, {"time": 1.1, "start": true}, {"time": 2, "stop": true},
        {"time": 2.1, "stop": true}, {"time": 2.5, "start": true}, {"time": 3, "stop": true}, {"time": 3.9, "start": true}
        """)
    #expect(run.log == ["2.0 start closing-0", "2.5 cancel closing-0", "3.0 start closing-1", "3.9 finish closing-1"])
    run.expect(["wave1.visible": 1, "wave0.phase": 0], at: 1.3)
  }

  @Test func aStopAfterNinetyYearsLooksLikeOneAfterNineSeconds() throws {
    let early = try record("wave-emission", inputs: #"{"time": 0, "start": true}, {"time": 9, "stop": true}"#)
    let late = try record("wave-emission", inputs: #"{"time": 0, "start": true}, {"time": 2700000000, "stop": true}"#)
    for offset: AnimationTime in [-0.1, 0, 0.4, 0.9] {
      late.expect(early.row(at: 9 + offset), at: 2_700_000_000 + offset)
    }
  }

  @Test func theLeftSideMirrorsTheRightUnderTheNotch() throws {
    let screen = try record("wave-emission", inputs: #"{"time": 0, "start": true}"#).layers(at: 0)
    #expect(screen.sublayers.map(\.name) == ["left", "right", "notch"])
    #expect(screen.sublayers.map(\.isMirrored) == [true, false, false])
    #expect(screen["left"]?.sublayers == screen["right"]?.sublayers)
    #expect(screen["right"]?.sublayers.map(\.name) == ["wave3", "wave2", "wave1", "wave0", "closing"])
    let outline = LayerShape.path(
      from: AnimatedPoint(),
      [
        .line(to: .init(x: 52, y: 0)), .arc(to: .init(x: 46, y: 6), radius: 6, isClockwise: false),
        .line(to: .init(x: 46, y: 10)), .arc(to: .init(x: 26, y: 30), radius: 20, isClockwise: true),
        .line(to: .init(x: 0, y: 30)),
      ])
    #expect(screen["right"]?["wave0"]?.shape == outline)
  }
}
