/// An expression that only repeats or continues a property's keyframes, before the first or after the last.
struct LottieLoop {
  /// The raw values are the expression's own words.
  enum Kind: String { case cycle, pingpong, offset, `continue` }

  private(set) var kind = Kind.cycle
  /// It acts after the last keyframe, and not before the first.
  let isOut: Bool
  private let countsSeconds: Bool
  /// How many segments or seconds repeat; 0 for all.
  private var amount = 0.0

  /// `nil` unless it reads `var $bm_rt; $bm_rt = NAME(TYPE, N);`, as exporters write a loop.
  init?(_ expression: JSONValue) {
    guard var text = expression.assignedExpression, text.popLast() == ")", let bracket = text.firstIndex(of: "(")
    else { return nil }
    switch text[..<bracket] {
    case "loopOut", "loop_out":
      isOut = true
      countsSeconds = false
    case "loopIn", "loop_in":
      isOut = false
      countsSeconds = false
    case "loopOutDuration":
      isOut = true
      countsSeconds = true
    case "loopInDuration":
      isOut = false
      countsSeconds = true
    default: return nil
    }
    var arguments = text[bracket...].dropFirst().split(separator: ",")[...]
    if let type = arguments.popFirst() {
      guard type.first == "'" || type.first == "\"", type.last == type.first,
        let kind = Kind(rawValue: type.dropFirst().dropLast().lowercased())
      else { return nil }
      self.kind = kind
    }
    if let text = arguments.popFirst() {
      guard let number = Double(decimal: String(text)), number >= 0, number.isFinite,
        countsSeconds || number == number.rounded()
      else { return nil }
      amount = number
    }
    guard arguments.isEmpty else { return nil }
  }

  /// The passes of a loop that a clock can reach, in its times.
  struct Passes {
    /// The keyframes' times that each pass plays.
    let played: Range<AnimationTime>
    /// Where the earliest pass begins. It is whole, so this may be before zero.
    let start: AnimationTime
    let period: AnimationTime
    /// Counted from the keyframes' own pass, which is 0.
    let numbers: Range<Int64>
  }

  /// `nil` if nothing repeats within the clock's span. `frames` are those of the keyframes, and `layer` has `ip` and `op`.
  func passes(frames: [Double], layer: JSONValue?, on clock: LottieClock) throws -> Passes? {
    guard let first = frames.first, let last = frames.last else { return nil }
    let segments = amount > 0 && amount < Double(frames.count) ? Int(amount) : frames.count - 1
    var (from, to) = isOut ? (frames[frames.count - 1 - segments], last) : (first, frames[segments])
    if countsSeconds, isOut {
      from = amount > 0 ? last - amount * clock.rate.framesPerSecond : layer?["ip"]?.number ?? first
    }
    if countsSeconds, !isOut {
      to = amount > 0 ? first + amount * clock.rate.framesPerSecond : layer?["op"]?.number ?? last
    }
    let (start, end, exact) = (clock.time(ofFrame: from), clock.time(ofFrame: to), clock.ticks(inFrames: to - from))
    guard to > from, isOut ? end < clock.span : start > .zero else { return nil }
    guard start.isFinite, end.isFinite, exact >= 1000, exact < Double(AnimationTime.limit) / 4 else {
      throw LottieOmission("its loop is too short or too long to be played")
    }

    // Where a period is not a whole number of ticks, each pass begins a little early, so that a frame on which one is to
    // begin shows it.
    let isWhole = abs(exact - exact.rounded()) < 1e-4
    let period = AnimationTime(ticks: Int64(exact.rounded(isWhole ? .toNearestOrEven : isOut ? .down : .up)))
    let lead = AnimationTime(ticks: isWhole ? 0 : 1)
    guard isOut else {
      let count = start.ticks / period.ticks + 1
      let earliest = AnimationTime(ticks: start.ticks - count * period.ticks) - lead
      return Passes(played: start..<end, start: earliest, period: period, numbers: -count..<0)
    }
    // At the file's end the last pass holds, as a jump there is not shown.
    let reach = Double(clock.span.ticks - end.ticks) / exact
    let (skipped, count) = (max(-end.ticks, 0) / period.ticks, clock.lastFrame == nil ? reach + 1 : reach - 1e-7)
    return Passes(
      played: start..<end, start: AnimationTime(ticks: end.ticks + skipped * period.ticks) - lead, period: period,
      numbers: 1 + skipped..<1 + max(Int64(count.rounded(.up)), skipped + 1))
  }

  func isReversed(pass: Int64) -> Bool { kind == .pingpong && pass & 1 == 1 }
}

extension JSONValue {
  /// Of a short expression that reads `var $bm_rt; $bm_rt = X;`, as exporters write one: X, without white space.
  var assignedExpression: Substring? {
    // None that is played is this long, and many others are far longer.
    guard bytes.count < 1000 else { return nil }
    let text = nameText.filter { !$0.isWhitespace }
    let opening = "var$bm_rt;$bm_rt="
    return text.hasPrefix(opening) ? text.dropFirst(opening.count).dropLast(text.last == ";" ? 1 : 0) : nil
  }
}
