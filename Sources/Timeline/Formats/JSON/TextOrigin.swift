/// The way back from a text with tokens put in to the text that the user wrote.
final class TextOrigin: Sendable {
  struct Splice: Sendable {
    let token: String
    /// The reference, in the original.
    let written: Range<Int>
    /// The value that took its place, in the new text.
    let inserted: Range<Int>
  }

  private let original: SourceText
  /// In order.
  private let splices: [Splice]

  /// By its offset in the new text, why a token's number must not be taken as seconds.
  let timeRefusals: [Int: String]

  init(_ original: SourceText, splices: [Splice], timeRefusals: [Int: String]) {
    self.original = original
    self.splices = splices
    self.timeRefusals = timeRefusals
  }

  /// Any place inside a token's value is that of the reference.
  func location(at offset: Int) -> TextLocation {
    guard let splice = lastSplice(upTo: offset) else { return original.location(at: offset) }
    let past = offset - splice.inserted.upperBound
    return original.location(at: past < 0 ? splice.written.lowerBound : splice.written.upperBound + past)
  }

  /// What to add to a message about a place.
  func remark(at offset: Int) -> String {
    guard let splice = lastSplice(upTo: offset), splice.inserted.contains(offset) else { return "" }
    return " (in the value of the token \(splice.token.quoted))"
  }

  private func lastSplice(upTo offset: Int) -> Splice? {
    splices[..<splices.indices.bisect { splices[$0].inserted.lowerBound > offset }].last
  }
}
