import Testing
import Timeline

@testable import TimelineCore
@testable import TimelineFormats

@Suite struct DecimalTextTests {
  /// Every power of two with its neighbours, then random bits, then random numbers of everyday size.
  private static let samples: [Double] = {
    var state: UInt64 = 2026
    func bits() -> UInt64 {
      state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      return state ^ state >> 29
    }
    let powers = (-1074...1023).map { Double(sign: .plus, exponent: $0, significand: 1) }
    let everyday = (0..<4000).map { (index: Int) -> Double in
      let shift: Int = index % 40 + 11
      let divisors: [Double] = [1e3, 1e7, 0x1p20, 3e9]
      return Double(Int64(bitPattern: bits()) >> shift) / divisors[index / 1000]
    }
    let neighbours: [Double] = powers.flatMap { [$0.nextDown, $0, $0.nextUp] }
    let arbitrary: [Double] = (0..<4000).map { _ in Double(bitPattern: bits()) }
    return (neighbours + arbitrary + everyday).filter { $0.isFinite && $0 != 0 }
  }()

  private func parsed(_ text: String) -> Double? { Array(text.utf8).withView { Double(decimal: $0) } }

  /// Rounds by decimal arithmetic on the exact expansion, one digit to an element.
  private func exactly(_ value: Double, places: Int) -> String {
    var digits =
      Array(repeating: 0, count: 20) + String(value.significandBitPattern | 1 << 52).compactMap(\.wholeNumberValue)
    var point = digits.count
    for _ in 0..<abs(value.exponent - 52) {
      // Halving is multiplying by five and moving the point.
      if value.exponent < 52 { digits.insert(0, at: 0) }
      var carry = 0
      for index in digits.indices.reversed() {
        (carry, digits[index]) = (digits[index] * (value.exponent < 52 ? 5 : 2) + carry).quotientAndRemainder(
          dividingBy: 10)
      }
    }
    digits += Array(repeating: 0, count: places + 1)
    var (kept, lost) = (Array(digits[..<(point + places)]), digits[(point + places)...])
    let first = lost.removeFirst()
    var carry = first > 5 || (first == 5 && (lost.contains { $0 > 0 } || kept[kept.count - 1] % 2 == 1)) ? 1 : 0
    for index in kept.indices.reversed() {
      (carry, kept[index]) = (kept[index] + carry).quotientAndRemainder(dividingBy: 10)
    }
    while kept.count > point, kept.last == 0 { kept.removeLast() }
    while point > 1, kept[0] == 0 { (kept, point) = (Array(kept.dropFirst()), point - 1) }
    let text = kept.enumerated().map { ($0.offset == point ? "." : "") + String($0.element) }.joined()
    return value < 0 && text != "0" ? "-" + text : text
  }

  @Test func shortestTextHasTheDigitsOfSwiftsOwnAndReadsBack() {
    func digits(_ text: String) -> [UInt8] {
      Array(text.utf8.prefix { $0 != 101 }.filter(\.isDigit).drop { $0 == 48 }.reversed().drop { $0 == 48 })
    }
    let wrong = Self.samples.filter { value in
      let text = value.decimalText()
      // Swift writes whole numbers up to 2^54 in full, which is at times a digit more.
      let isWrittenInFull = (0x1p53...0x1p54).contains(abs(value))
      return Double(text) != value || (digits(text) != digits(value.description) && !isWrittenInFull)
    }
    #expect(wrong.prefix(5).map { [$0.description, $0.decimalText()] } == [])
  }

  @Test(arguments: [
    (0.0, "0"), (-0.0, "0"), (100, "100"), (-0.25, "-0.25"), (1e-7, "0.0000001"), (1.5e-8, "1.5e-8"),
    (1e20, "100000000000000000000"), (1e21, "1e+21"), (1e23, "1e+23"), (.leastNonzeroMagnitude, "5e-324"), (.nan, "0"),
    (-.infinity, "-1.7976931348623157e+308"),
  ])
  func shortestTextIsPlainAtEverydaySizes(value: Double, text: String) {
    #expect(value.decimalText() == text)
  }

  @Test func fixedDecimalsAgreeWithExactArithmetic() {
    let values = Self.samples.filter { (1e-9..<9e18).contains(abs($0)) }
    for index in stride(from: 0, to: values.count, by: 11) {
      #expect(values[index].decimalText(places: index % 18) == exactly(values[index], places: index % 18))
    }
  }

  @Test(arguments: [
    (0.5, 0, "0"), (1.5, 0, "2"), (2.5, 0, "2"), (0.125, 2, "0.12"), (0.375, 2, "0.38"), (1.005, 2, "1"),
    (2.675, 2, "2.67"), (0.0000005, 6, "0"), (0.0000015, 6, "0.000002"), (-0.0000001, 6, "0"), (9.9999996, 6, "10"),
    (3, 6, "3"), (-4, 0, "-4"), (99_999_999.9999999, 6, "100000000"), (10000.01, 8, "10000.01"), (1e300, 6, "1e+300"),
  ])
  func fixedDecimalsRoundTiesCarriesAndZeros(value: Double, places: Int, text: String) {
    #expect(value.decimalText(places: places) == text)
  }

  @Test(arguments: 0...17) func fixedDecimalsAreRightWhereTheMethodChanges(places: Int) {
    let half = 0.5 / PowersOfTen.exact[places]
    for edge in [half, 1000 - half, 1000, 1e9 - half, 1e9] {
      for value in [edge.nextDown, edge, edge.nextUp].flatMap({ [$0, -$0] }) {
        #expect(value.decimalText(places: places) == exactly(value, places: places))
      }
    }
  }

  @Test func everyGroupOfThreeDigitsIsWrittenRightInEachPlace() {
    for number in 1...999 {
      for value in [Double(number), Double(number) / -1e3, Double(number + 7_000_000) / 1e6] {
        #expect(value.decimalText(places: 6) == value.decimalText())
      }
    }
  }

  @Test(arguments: [nil, 0, 3, 6, 9], [false, true]) func aRowHasTheTextsOfItsNumbers(places: Int?, keepsPoint: Bool)
    throws
  {
    let numbers = Self.samples + [0, -0.0, .nan, -.infinity, 0.5, 1e16, 1e17, 1e20, 1e21, 999_999_999.9999999]
    var text = [UInt8](repeating: 0, count: numbers.count * (DecimalWriter.room + 1))
    let row = try text.withUnsafeMutableBytes { buffer in
      let start = try #require(buffer.baseAddress)
      let end = RowWriter(places: places.map(DecimalWriter.Places.init))
        .write(
          numbers.indices.reversed().map(Int32.init), keepingPoints: numbers.map { _ in keepsPoint }, from: numbers,
          to: start
        ) { DecimalWriter.put(" ", at: $1) }
      return buffer[..<(end - start)].split(separator: 32).map { String(decoding: $0, as: UTF8.self) }
    }
    #expect(row.count == numbers.count)
    let expected = numbers.reversed().map { $0.decimalText(places: places) }.map { text in
      keepsPoint && !text.contains(".") && !text.contains("e") ? text + ".0" : text
    }
    #expect(zip(row, expected).filter { $0 != $1 }.prefix(5).map(\.0) == [])
  }

  @Test func readsWhatSwiftWrites() {
    #expect(Self.samples.filter { parsed($0.description) != $0 }.prefix(5) == [])
  }

  @Test(arguments: [
    "9007199254740993", "9007199254740995", "9007199254740993.0000000000000000001", "1e23", "8.5e-324", "2.4e-324",
    "2.2250738585072011e-308", "1.7976931348623158e308", "1.8e308", "-0", "0e999999999999999999999", "1e-999999999999",
    "123456789012345678901234567890", "0.000000000000000000000000000001", "+.5", "5.", "4503599627370497.5",
  ])
  func readsHardCasesAsTheCLibraryDoes(text: String) {
    #expect(parsed(text)?.bitPattern == Double(text)?.bitPattern)
  }

  @Test(arguments: ["", " ", "-", ".", "1e", "1e+", "1,5", "0x10", "nan", "inf", "1 2", "--1", "1.2.3"])
  func refusesWhatIsNotADecimal(text: String) {
    #expect(parsed(text) == nil)
  }
}
