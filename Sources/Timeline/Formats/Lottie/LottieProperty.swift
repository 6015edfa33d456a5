/// Why one property cannot be sampled. It becomes a warning, and the rest of the file is still read.
struct LottieOmission: Error {
  let reason: String

  init(_ reason: String) { self.reason = reason }
}

/// A first look at something that may be a property: `{"k": VALUE or KEYFRAMES}`.
struct LottieProperty {
  let json: JSONValue
  private var content: JSONValue?
  private var hasExpression = false
  private var slot: JSONValue?
  private var hasSplitFlag = false

  init(_ json: JSONValue) {
    self.json = json
    for (key, value) in json.members {
      if key.matches("k") {
        content = value
      } else if key.matches("x") {
        hasExpression = value.kind == .string && !value.bytes.isEmpty
      } else if key.matches("s") {
        hasSplitFlag = value.isSet
      } else if key.matches("sid"), value.kind == .string {
        slot = value
      }
    }
  }

  var isProperty: Bool { content != nil || slot != nil }
  /// A position with a property for each axis.
  var isSplit: Bool { hasSplitFlag && json["x"]?.kind == .object && slot == nil }
  /// One value that nothing changes.
  var isStill: Bool { content != nil && keyframes == nil && !hasExpression && slot == nil && !isSplit }

  /// What takes the value out of the file's hands.
  var omission: LottieOmission? {
    if hasExpression { return LottieOmission("an expression drives it; convert the expression to keyframes") }
    return slot.map { LottieOmission("the slot \($0.summary) supplies its value; export it without slots") }
  }

  /// The `a` flag is often missing or wrong, so only the content decides.
  private var keyframes: JSONValue.Elements? { content?.elements.first?["t"] == nil ? nil : content?.elements }

  /// Nil if it is not keyframed, or has no numbers.
  func track(as form: LottieValueForm, on clock: LottieClock) throws -> LottieTrack? {
    if let omission { throw omission }
    return try keyframes.flatMap { try LottieTrack($0, as: form, on: clock) }
  }

  /// Reads a layer's `tm`, which is in seconds, as the keys of a group and the clock of the group's content.
  func timeRemap(on outer: LottieClock) throws -> ([TimeKeyframe], LottieClock) {
    var list = KeyframeList()
    if let track = try track(as: .number, on: outer) {
      list = track.list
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
        (earliest, latest) = (min(earliest, value), max(latest, value))
      }
    }
    let clock = LottieClock(rate: outer.rate, earliest: earliest, latest: latest)
    guard clock.span.isFinite else { throw json.error("this time remap goes past the limit of 100 years; shorten it") }
    let keys = list.keys.indices.compactMap { index -> TimeKeyframe? in
      guard case .time(let time) = list.keys[index].position else { return nil }
      let value = clock.time(ofSeconds: list.values[index])
      return easings[index].map { TimeKeyframe(value, at: time, easing: $0) } ?? TimeKeyframe(value, at: time, speed: 0)
    }
    return (keys, clock)
  }
}
