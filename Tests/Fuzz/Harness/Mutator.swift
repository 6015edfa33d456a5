/// Changes text so that it mostly stays well formed. Changing bytes alone rarely gets past a parser to the engine.
struct Mutator: RandomNumberGenerator {
  /// Where a JSON value lies.
  private struct Span {
    var range: Range<Int>
    /// The key, with its quotes, of the member that it is or of the nearest that holds it.
    var key: ArraySlice<UInt8>
    var parent: Int?
    /// Where its key begins, if it is a member.
    var memberStart: Int?
  }

  private static let numbers = """
    0 0 1 1 2 3 -1 -2 0.5 0.25 1.5 0.1 -0.5 10 100 360 -0.0 0.999999999999 1.000000000001 1e-3 1e-6 1e-9 1.5e-9 1e-12 \
    1e-18 1e-160 1e-300 5e-324 1e3 1e6 1e9 3.1e9 3155760000 -3.1e9 2147483647 4294967296 1e12 -1e12 1e15 \
    9007199254740993 9223372036854775807 -9223372036854775808 1e19 1e38 1e155 1e300 -1e300 1.7e308 -1.7e308
    """.utf8.split(separator: 32).map(Array.init)

  private var state: UInt64

  init(seed: UInt32) { state = UInt64(seed) }

  mutating func next() -> UInt64 {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return (state ^ state >> 32) &* 0x9E37_79B9_7F4A_7C15
  }

  private mutating func chance(_ percent: Int) -> Bool { Int.random(in: 0..<100, using: &self) < percent }

  /// Nil leaves the change to libFuzzer.
  mutating func mutated(_ text: [UInt8]) -> [UInt8]? {
    if chance(30) { return nil }
    if chance(70) { return replacingNumber(in: text) }
    guard let span = Self.spans(in: text).dropFirst().randomElement(using: &self) else { return nil }
    let (start, end) = (span.memberStart ?? span.range.lowerBound, span.range.upperBound)
    if span.memberStart == nil, chance(50) { return Array(text[..<end] + [44] + text[start...]) }
    return Array(text[..<start] + text[end...].dropFirst(text[end...].first == 44 ? 1 : 0))
  }

  /// Puts a value of `donor` in the place of one with the same key, or adds a member that goes with that key there.
  mutating func crossed(_ text: [UInt8], with donor: [UInt8]) -> [UInt8]? {
    let (ours, theirs) = (Self.spans(in: text), Self.spans(in: donor))
    guard ours.count > 1, theirs.count > 1 else {
      let (cut, start) = (Int.random(in: 0...text.count, using: &self), Int.random(in: 0...donor.count, using: &self))
      let piece = donor[start...].prefix(Int.random(in: 1...40, using: &self))
      return Array(text[..<cut] + piece + text[cut...])
    }
    for span in ours.dropFirst().shuffled(using: &self).prefix(10) {
      let isMember = span.memberStart != nil
      let matches = theirs.filter { $0.key == span.key && ($0.memberStart != nil) == isMember }
      guard let match = matches.randomElement(using: &self) else { continue }
      let (start, end) = (span.memberStart ?? span.range.lowerBound, span.range.upperBound)
      if chance(35) { return Array(text[..<span.range.lowerBound] + donor[match.range] + text[end...]) }
      guard isMember else { return Array(text[..<start] + donor[match.range] + [44] + text[start...]) }
      let keys = ours.filter { $0.parent == span.parent }.map(\.key)
      let missing = theirs.filter { $0.parent == match.parent && !keys.contains($0.key) }
      guard let added = missing.randomElement(using: &self), let first = added.memberStart else { continue }
      return Array(text[..<start] + donor[first..<added.range.upperBound] + [44] + text[start...])
    }
    return nil
  }

  private mutating func replacingNumber(in text: [UInt8]) -> [UInt8]? {
    let starts = text.indices.filter { "-0123456789".utf8.contains(text[$0]) && ($0 == 0 || Self.isGap(text[$0 - 1])) }
    guard let start = starts.randomElement(using: &self), let number = Self.numbers.randomElement(using: &self)
    else { return nil }
    return Array(text[..<start] + number + text[start...].drop { "-+.e0123456789".utf8.contains($0) })
  }

  private static func isGap(_ byte: UInt8) -> Bool { byte <= 32 || "\",:;[(/=".utf8.contains(byte) }

  /// The values of text that is roughly JSON, outermost first.
  private static func spans(in text: [UInt8]) -> [Span] {
    var (spans, open, key, place) = ([Span](), [Int](), Range<Int>?.none, 0)
    while place < text.count {
      let (start, byte) = (place, text[place])
      place += 1
      if byte <= 32 || byte == 44 || byte == 58 { continue }
      if byte | 32 == UInt8(ascii: "}") {
        if let index = open.popLast() { spans[index].range = spans[index].range.lowerBound..<place }
        continue
      }
      let isOpening = byte | 32 == UInt8(ascii: "{")
      if byte == 34 {
        place = min((text[place...].firstIndex(of: 34) ?? text.count) + 1, text.count)
        if text[place...].first == 58 {
          key = start..<place
          continue
        }
      } else if !isOpening {
        place = text[place...].firstIndex { $0 <= 32 || $0 == 44 || $0 | 32 == UInt8(ascii: "}") } ?? text.count
      }
      guard isOpening || !open.isEmpty else { continue }
      let name = key.map { text[$0] } ?? open.last.map { spans[$0].key } ?? []
      spans.append(Span(range: start..<place, key: name, parent: open.last, memberStart: key?.lowerBound))
      key = nil
      if isOpening { open.append(spans.count - 1) }
    }
    return spans
  }
}
