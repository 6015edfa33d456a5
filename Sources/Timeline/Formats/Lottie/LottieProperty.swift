/// Why one property cannot be sampled. It becomes a warning, and the rest of the file is still read.
struct LottieOmission: Error {
  let reason: String

  init(_ reason: String) { self.reason = reason }
}

/// A first look at something that may be a property: `{"k": VALUE or KEYFRAMES}`.
struct LottieProperty {
  let json: JSONValue
  private var content: JSONValue?
  private(set) var expression: JSONValue?
  /// What its expression has turned out to be.
  private(set) var loop: LottieLoop?
  private var drift: (rate: Double, start: Double)?
  private(set) var slot: JSONValue?
  private var hasSplitFlag = false

  init(_ json: JSONValue) {
    self.json = json
    read(json)
  }

  /// Takes what a slot says in place of the property's own.
  mutating func read(_ object: JSONValue) {
    for (key, value) in object.members {
      if key.matches("k") {
        content = value
      } else if key.matches("x") {
        expression = value.kind == .string && !value.bytes.isEmpty ? value : nil
      } else if key.matches("s") {
        hasSplitFlag = value.isSet
      } else if key.matches("sid"), value.kind == .string {
        slot = value
      }
    }
    // A gradient keeps its stops one level down.
    if let inner = content, inner.kind == .object, inner["k"] != nil || inner["sid"] != nil {
      content = nil
      read(inner)
    }
  }

  /// Takes an expression as a loop or a steady change if it is one. If asked to, it drops all but loops.
  mutating func settleExpression(ignoringOthers: Bool) {
    guard let expression else { return }
    loop = LottieLoop(expression)
    if !ignoringOthers, let found = LottieDrift(expression), keyframes == nil || !found.addsToValue,
      let numbers = firstNumbers(limit: 2), numbers.count == 1
    {
      drift = (found.rate, found.addsToValue ? numbers[0] : 0)
    }
    if loop != nil || drift != nil || ignoringOthers { self.expression = nil }
  }

  var isProperty: Bool { content != nil || slot != nil }
  /// A position with a property for each axis.
  var isSplit: Bool { hasSplitFlag && json["x"]?.kind == .object && (slot == nil || content == nil) }
  /// One value that nothing changes.
  var isStill: Bool { content != nil && keyframes == nil && expression == nil && drift == nil && !isSplit }
  /// Text is written as a list of keyframes even if it has only one.
  var mayChange: Bool {
    isProperty && (omission != nil || drift != nil || keyframes?.dropFirst().contains { _ in true } == true)
  }

  /// Why the file does not give its values.
  var omission: LottieOmission? {
    if expression != nil { return LottieOmission("an expression drives it; convert the expression to keyframes") }
    guard content == nil, let slot else { return nil }
    return LottieOmission("the file has no value for the slot \(slot.summary); export it without slots")
  }

  /// The `a` flag is often missing or wrong, so only the content decides.
  private var keyframes: JSONValue.Elements? { content?.elements.first?["t"] == nil ? nil : content?.elements }

  /// For a path, whether its still value or each of its keyframes is closed.
  var closedPaths: [Bool] {
    let values = keyframes?.compactMap { $0["s"] } ?? content.map { [$0] } ?? []
    return values.map { ($0.elements.first ?? $0)["c"]?.isSet == true }
  }

  /// Nil if it is not keyframed, or has no numbers.
  func track(as form: LottieValueForm, on clock: LottieClock) throws -> LottieTrack? {
    if let omission { throw omission }
    if let drift { return LottieTrack(from: drift.start, changingBy: drift.rate, on: clock) }
    return try keyframes.flatMap { try LottieTrack($0, as: form, on: clock, keepsFrames: loop != nil) }
  }

  /// Nil unless it is still, and has numbers.
  func stillValue(as form: LottieValueForm) throws -> LottieTrack? {
    guard isStill, let content, content.kind != .null else { return nil }
    return try LottieTrack(still: content, as: form)
  }

  /// Whether its keyframes have a z that changes.
  func movesInDepth(on clock: LottieClock) -> Bool {
    guard let track = try? track(as: .vector(limit: 3), on: clock), track.form != .list, track.width == 3 else {
      return false
    }
    return stride(from: 2, to: track.list.values.count, by: 3).contains {
      track.list.values[$0] != track.list.values[2]
    }
  }

  /// The first numbers of its still value or its first keyframe; nil if one of them is no number.
  func firstNumbers(limit: Int) -> [Double]? {
    guard let value = keyframes?.first?["s"] ?? content, value.kind != .null else { return [] }
    let written = value.kind == .array ? Array(value.elements.prefix(limit)) : [value]
    let numbers = written.compactMap(\.number).filter { abs($0) <= Limits.magnitude }
    return numbers.count == written.count ? numbers : nil
  }

  /// Reads a layer's `tm`, which is in seconds, as the keys of one or two groups, the inner first, and the clock of their
  /// content.
  func timeRemap(of layer: JSONValue, on outer: LottieClock) throws -> ([[TimeKeyframe]], LottieClock) {
    var (list, loopKeys) = (KeyframeList(), [TimeKeyframe]())
    if let track = try track(as: .number, on: outer) {
      (list, loopKeys) = try loop?.unroll(remap: track, layer: layer, on: outer) ?? (track.list, [])
    } else if let seconds = content?.number ?? content?.elements.first?.number {
      list = KeyframeList(keys: [KeyframeList.Key(position: .time(.zero))], values: [seconds])
    } else {
      throw LottieOmission("it has no value")
    }
    let easings = list.keys.map { key -> EasingCurve? in
      if case .eased(let easing) = (key.interpolation ?? .linear).shape { easing } else { nil }
    }
    var (earliest, latest) = (list.values.min() ?? 0, list.values.max() ?? 0)
    for index in list.keys.indices.dropLast() {
      guard let easing = easings[index] else { continue }
      for turn in easing.turningPoints {
        let value = list.values[index] + (list.values[index + 1] - list.values[index]) * easing.value(at: turn)
        earliest = min(earliest, value)
        latest = max(latest, value)
      }
    }
    let clock = LottieClock(rate: outer.rate, earliest: earliest, latest: latest, outPoint: layer["op"]?.number)
    guard clock.span.isFinite else { throw json.error("this time remap goes past the limit of 100 years; shorten it") }
    let keys = list.keys.indices.compactMap { index -> TimeKeyframe? in
      guard case .time(let time) = list.keys[index].position else { return nil }
      let value = clock.time(ofSeconds: list.values[index])
      return easings[index].map { TimeKeyframe(value, at: time, easing: $0) } ?? TimeKeyframe(value, at: time, speed: 0)
    }
    return (loopKeys.isEmpty ? [keys] : [keys, loopKeys], clock)
  }
}
