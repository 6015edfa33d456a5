import Timeline

@testable import timeline_cli

/// Offers text to every reader of a short value. What one accepts must work, and read back from its description.
@Sendable func checkText(_ bytes: [UInt8]) {
  let text = String(decoding: bytes.prefix(300), as: UTF8.self)
  if let curve = parsed(text, EasingCurve.init(parsing:)) {
    for progress in [0, 1e-300, 1e-9, 0.25, 0.5, 0.7, 1 - 1e-16, 1] {
      require(curve.value(at: progress).isFinite, "\(curve) is not finite at \(progress)")
      require(!curve.slope(at: progress).isNaN, "\(curve) has no slope at \(progress)")
    }
  }
  if let spring = parsed(text, SpringModel.init(parsing:)) {
    require(spring.settlingTime(displacement: 1, velocity: -3) >= 0, "\(spring) has no settling time")
    for seconds in [0, 1e-9, 0.3, 1e9] {
      require(
        spring.value(at: seconds, displacement: 1, velocity: -3).isFinite, "\(spring) is not finite at \(seconds)")
      require(spring.velocity(at: seconds, displacement: 1).isFinite, "\(spring) has no velocity at \(seconds)")
    }
  }
  if let decay = parsed(text, DecayModel.init(parsing:)) {
    require(decay.settlingTime(velocity: 100) >= 0 && decay.value(at: 1, velocity: 100).isFinite, "\(decay) fails")
  }
  if let color = try? AnimatedColor(parsing: text) {
    require([color.red, color.green, color.blue, color.alpha].allSatisfy((0...1).contains), "\(color) is out of range")
  }
  if let time = parsed(text, AnimationTime.init(parsing:)) { require(time.isFinite, "\(time) was accepted") }
  if let rate = parsed(text, FrameRate.init(parsing:)) {
    for time in [0, 1e-9, 0.3, 3e9] as [AnimationTime] {
      let frame = rate.firstFrame(atOrAfter: time)
      guard frame > 0, frame < 1 << 60, rate.time(ofFrame: frame).isFinite else { continue }
      require(rate.time(ofFrame: frame) >= time && rate.time(ofFrame: frame - 1) < time, "\(rate) misses \(time)")
    }
  }
  _ = try? CSSMapping(parsing: text)
  _ = try? FitTolerance(parsing: text)
  _ = try? FrameTable(smallScene, rows: .times([0]), selecting: [text])
}

private func parsed<Value: Equatable>(_ text: String, _ read: (String) throws -> Value) -> Value? {
  guard let value = try? read(text) else { return nil }
  require(required("reading back \(value)") { try read("\(value)") } == value, "\(value) reads back as another")
  return value
}

let smallScene = required("the small scene") {
  let text = #"{"properties": {"p": [1, 2]}, "timeline": {"animate": "x", "from": 0, "to": 10, "duration": 1}}"#
  return try AnimationTimeline(scene: text.utf8).compile()
}

/// Reads a table, compares it with itself and with a scene, and fits it.
@Sendable func checkTable(_ bytes: [UInt8]) {
  guard let table = try? RecordedTable.read(bytes, fileName: "table") else { return }
  require(table.values.count == table.times.count * table.columnNames.count, "the table is ragged")
  require(table.frames.isEmpty || table.frames.count == table.times.count, "some rows have no frame")
  require((table.values + table.times).allSatisfy(\.isFinite), "a number is not finite")
  guard !table.times.isEmpty else { return }
  let comparison = Comparison()
  require(
    required("comparing") { try comparison.differences(.table(table), .table(table)) }.isEmpty, "it differs from itself"
  )
  _ = try? comparison.differences(.scene(SceneColumns(smallScene)), .table(table))
  guard !table.columnNames.isEmpty else { return }
  if let fit = try? table.motion(inColumn: 0, from: nil, to: nil).fit() {
    require([fit.from, fit.to, fit.velocity, fit.error].allSatisfy(\.isFinite), "the fit is not finite")
  }
  _ = try? table.timeline(tolerance: .relative(0.01)).compile()
}
