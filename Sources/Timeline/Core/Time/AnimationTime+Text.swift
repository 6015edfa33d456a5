extension AnimationTime: CustomStringConvertible {
  /// Reads seconds (`1.5`), or a number with the unit `s`, `ms` or `ticks`, as in `200ms` or `1.5 s`.
  package init(parsing text: String) throws {
    let compact = text.trimmingSpaces.lowercased()
    let unit = ["ticks", "ms", "s"].first(where: compact.hasSuffix) ?? ""
    let digits = String(compact.dropLast(unit.count)).trimmingSpaces
    guard let number = Double(decimal: digits) else {
      let remedy = text.contains(",") ? "use a decimal point, not a comma" : "write seconds, as in 1.5, or \"200ms\""
      throw TimelineError("\(text.quoted) is not a time; \(remedy)")
    }
    switch unit {
    case "ticks": self = Int64(digits).map(Self.init(ticks:)) ?? .seconds(number / Double(Self.ticksPerSecond))
    case "ms": self = .milliseconds(number)
    default: self = .seconds(number)
    }
    guard isFinite else { throw TimelineError("\(text.quoted) is past the limit of 100 years; use a shorter time") }
  }

  /// Also reads a number of frames, as in `12f`.
  package init(parsing text: String, at rate: FrameRate?) throws {
    let compact = text.trimmingSpaces.lowercased()
    guard compact.hasSuffix("f"), let frames = Double(decimal: String(compact.dropLast()).trimmingSpaces) else {
      try self.init(parsing: text)
      return
    }
    guard let rate else {
      throw TimelineError(
        "\(text.quoted) counts frames, which only a scene with an \"fps\" can; add one, or write seconds")
    }
    self = (abs(frames) < 1e15 ? Int64(exactly: frames) : nil).map(rate.time) ?? .seconds(frames / rate.framesPerSecond)
    guard isFinite else { throw TimelineError("\(text.quoted) is past the limit of 100 years; use a shorter time") }
  }

  /// The fewest decimals of a second that read back as this time, or `nil` if a `Double` cannot tell its ticks apart.
  package var roundTripSeconds: Double? {
    guard isFinite else { return nil }
    let exact = seconds
    let candidates = [1e3, 1e6, 1e7, 1e8, 1e9].lazy.map { (exact * $0).rounded() / $0 }
    return candidates.first { Self(seconds: $0) == self } ?? (Self(seconds: exact) == self ? exact : nil)
  }

  /// The time with its unit, as in `0.25 s`. A finite one reads back exactly.
  public var description: String {
    guard isFinite else { return ticks == .max ? "infinite" : "invalid" }
    return roundTripSeconds.map { "\($0.plainText) s" } ?? "\(ticks) ticks"
  }
}
