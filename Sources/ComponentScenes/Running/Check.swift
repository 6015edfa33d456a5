import Timeline

/// The checks that components share. Each throws a ``ParameterError``.
enum Check {
  /// Far beyond any screen, and small enough that sums and products of lengths keep their fractions.
  static var longestLength: Double { 1e9 }
  static var mostTitles: Int { 100_000 }

  static func lengths(_ lengths: KeyValuePairs<String, Double>) throws {
    for (name, length) in lengths where !(length >= 0 && length <= longestLength) {
      throw ParameterError(name, "is \(length.plainText); use a length from 0 to the limit of 1e9")
    }
  }

  static func room(_ name: String, _ length: Double, above least: Double, for what: String) throws {
    guard length <= least else { return }
    throw ParameterError(name, "is \(length.plainText), too small for \(what); use more than \(least.plainText)")
  }

  static func time(_ name: String, _ time: AnimationTime, mayBeZero: Bool = false) throws {
    guard !time.isFinite || time < .zero || (time == .zero && !mayBeZero) else { return }
    throw ParameterError(name, "is \(time); use a time \(mayBeZero ? "of 0 or more" : "above 0"), within 100 years")
  }

  static func number(_ name: String, _ number: Double) throws {
    if number.isNaN { throw ParameterError(name, "is not a number; give it one") }
  }

  static func count(_ name: String, _ count: Int, in range: ClosedRange<Int>) throws {
    guard !range.contains(count) else { return }
    throw ParameterError(
      name,
      count == 0 ? "is empty; give it at least one" : "has \(count), past the limit of \(range.upperBound); use fewer")
  }

  static func index(_ name: String, _ index: Int, among count: Int, _ things: String) throws {
    guard index < 0 || index >= count else { return }
    let remedy = count == 0 ? "there are no \(things)" : "the \(things) are numbered 0 to \(count - 1)"
    throw ParameterError(name, "has the index \(index), which is out of range; \(remedy)")
  }

  static func colors(_ name: String, _ colors: [AnimatedColor]) throws {
    try count(name, colors.count, in: 1...1000)
    for color in colors where ![color.red, color.green, color.blue, color.alpha].allSatisfy((0...1).contains) {
      throw ParameterError(name, "has a channel outside 0 to 1; keep each within them")
    }
  }

  static func motion(_ name: String, _ style: MotionStyle) throws {
    do {
      try style.validate()
    } catch {
      throw ParameterError(name, "cannot be played: \(error)")
    }
    guard let spring = style.springModel else { return }
    if !AnimationTime.seconds(spring.settlingTime(displacement: 1)).isFinite {
      throw ParameterError(name, "never comes to rest; give the spring some damping")
    }
  }
}
