/// Writes a row's numbers as `DecimalWriter` would one by one, in half the time.
///
/// One number is a long chain of steps that wait for each other. Here each stage is a short loop over a chunk of
/// numbers, so that the chains overlap, and some stages vectorise.
final class RowWriter {
  typealias Cursor = DecimalWriter.Cursor

  @inline(__always) private static var chunk: Int { 128 }
  /// Seventeen digits take five groups of four.
  @inline(__always) private static var groupCount: Int { 5 }

  private let places: DecimalWriter.Places?
  private let values = Buffer<Double>(repeating: 0, count: chunk)
  private let millionths = Buffer<UInt64>(repeating: 0, count: chunk)
  private let decimals = Buffer(repeating: ShortestDecimal(exactly: 0), count: chunk)
  private let wholeCounts = Buffer<Int>(repeating: 0, count: chunk)
  private let groups = Buffer<UInt16>(repeating: 0, count: groupCount * chunk)
  /// The groups as text, with room after the last for reads that run over.
  private let digitPairs = Buffer<UInt16>(repeating: 0, count: 2 * groupCount * chunk + DecimalWriter.room)

  init(places: DecimalWriter.Places?) { self.places = places }

  /// Writes the numbers that `sources` picks, each after what `lead` writes for its place in `sources`.
  @inline(__always) func write(
    _ sources: [Int32], keepingPoints keepsPoint: [Bool], from numbers: [Double], to start: Cursor,
    lead: (Int, Cursor) -> Cursor
  ) -> Cursor {
    var end = start
    for first in stride(from: 0, to: sources.count, by: Self.chunk) {
      let (count, values) = (min(Self.chunk, sources.count - first), values.elements)
      for index in 0..<count { values[index] = numbers[Int(sources[first &+ index])] }
      if let places {
        let millionths = millionths.elements
        for index in 0..<count { millionths[index] = places.millionths(of: values[index]) }
        for index in 0..<count {
          end = DecimalWriter.write(
            values[index], millionths: millionths[index], places: places, keepsPoint: keepsPoint[first &+ index],
            to: lead(first &+ index, end))
        }
      } else {
        findShortestDigits(count: count)
        let (wholeCounts, text) = (
          wholeCounts.elements, UnsafeRawPointer(digitPairs.address(of: 0))
        )
        for index in 0..<count {
          end = DecimalWriter.layOut(
            seventeenDigits: text + (4 &* Self.groupCount &* index &+ 3), wholeCount: wholeCounts[index],
            isNegative: values[index] < 0, keepsPoint: keepsPoint[first &+ index], to: lead(first &+ index, end))
        }
      }
    }
    return end
  }

  @inline(never) private func findShortestDigits(count: Int) {
    let (values, decimals, wholeCounts) = (values.elements, decimals.elements, wholeCounts.elements)
    let (groups, digitPairs) = (groups.elements, digitPairs.elements)
    PowersOfTen.significands.withView { powers in
      for index in 0..<count { decimals[index] = ShortestDecimal(values[index], powers: powers) }
    }
    for index in 0..<count {
      let ((digits, wholeCount), first) = (decimals[index].padded, Self.groupCount &* index)
      let upper = UInt32(truncatingIfNeeded: digits / 100_000_000)
      let lower = UInt32(truncatingIfNeeded: digits) &- upper &* 100_000_000
      wholeCounts[index] = wholeCount
      groups[first] = UInt16(truncatingIfNeeded: upper / 100_000_000)
      groups[first &+ 1] = UInt16(truncatingIfNeeded: upper / 10_000 &- upper / 100_000_000 &* 10_000)
      groups[first &+ 2] = UInt16(truncatingIfNeeded: upper % 10_000)
      groups[first &+ 3] = UInt16(truncatingIfNeeded: lower / 10_000)
      groups[first &+ 4] = UInt16(truncatingIfNeeded: lower % 10_000)
    }
    @inline(__always) func text(_ pair: UInt16) -> UInt16 {
      let tens = (pair &* 103) >> 10
      return (tens | (pair &- tens &* 10) << 8 | 0x3030).littleEndian
    }
    for index in 0..<Self.groupCount &* count {
      let group = groups[index]
      digitPairs[2 &* index] = text(group / 100)
      digitPairs[2 &* index &+ 1] = text(group % 100)
    }
  }
}
