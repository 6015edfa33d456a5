import Timeline

/// A number in a table, and how finely it was printed.
struct PrintedNumber {
  let value: Double
  /// Up to the last digit that is not zero: a spreadsheet may pad with zeros what was never measured.
  let decimals: Int

  /// Reads a finite number as we write one, or with an exponent.
  init?(plain text: Bytes) {
    guard let value = Double(decimal: text), value.isFinite else { return nil }
    let end = text.firstIndex { $0 | 0x20 == UInt8(ascii: "e") } ?? text.count
    let point =
      text[..<end].firstIndex(of: UInt8(ascii: ".")) ?? text[..<end].lastIndex(where: \.isDigit).map { $0 + 1 } ?? end
    let last = text[..<end].lastIndex { $0.isDigit && $0 != UInt8(ascii: "0") } ?? point
    let exponent =
      end == text.count ? 0 : Int32(String(decoding: text[(end + 1)...], as: UTF8.self).trimmingSpaces) ?? 0
    self.value = value
    decimals = value == 0 ? 0 : min(max(last - point + (last < point ? 1 : 0) - Int(exponent), 0), 30)
  }
}

/// The character between a number's whole part and its fraction. A file has one; the other may group thousands.
enum DecimalMark: UInt8 {
  case point = 46
  case comma = 44

  var other: DecimalMark { self == .point ? .comma : .point }

  /// Reads a cell as a spreadsheet may write it: with thousands grouped, a typographic minus, or marked as text.
  func number(in cell: Bytes) -> PrintedNumber? {
    if self == .point || !cell.contains(other.rawValue), let number = PrintedNumber(plain: cell) { return number }
    var text = String(decoding: cell, as: UTF8.self).trimmingSpaces.unicodeScalars[...]
    if text.starts(with: "=\"".unicodeScalars), text.count > 3, text.last == "\"" {
      text = text.dropFirst(2).dropLast()
    }
    if text.first == "'" { text = text.dropFirst() }
    var plain: [UInt8] = []
    if text.first == "(", text.last == ")" {
      text = text.dropFirst().dropLast()
      plain = [UInt8(ascii: "-")]
    } else if let sign = text.first, "+-\u{2212}\u{2013}".unicodeScalars.contains(sign) {
      text = text.dropFirst()
      if sign != "+" { plain = [UInt8(ascii: "-")] }
    }
    let whole = text.prefix { $0 != Unicode.Scalar(rawValue) && $0 != "e" && $0 != "E" }
    let groups = whole.split(omittingEmptySubsequences: false) {
      $0 == Unicode.Scalar(other.rawValue) || $0 == "'" || $0 == "\u{2019}" || $0.properties.isWhitespace
    }
    let isGrouped =
      (1...3).contains(groups[0].count) && groups[0].first != "0" && groups.dropFirst().allSatisfy { $0.count == 3 }
    let fraction = text[whole.endIndex...]
    guard groups.count == 1 || isGrouped, groups.joined().allSatisfy({ $0 >= "0" && $0 <= "9" }),
      fraction.allSatisfy({ $0.isASCII && $0 != Unicode.Scalar(other.rawValue) })
    else { return nil }
    plain += groups.joined().map { UInt8($0.value) } + fraction.map { $0 == "," ? UInt8(ascii: ".") : UInt8($0.value) }
    return plain.withView { PrintedNumber(plain: $0) }
  }
}
