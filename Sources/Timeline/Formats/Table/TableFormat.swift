/// How a table is written. All are UTF-8, with LF line ends.
public struct TableFormat: Hashable, Sendable, CustomStringConvertible {
  private enum Base: String {
    case csv, tsv, json, ndjson
  }

  private let base: Base

  /// Comma-separated values as in RFC 4180. A name that a spreadsheet would run as a formula gets a leading `'`.
  public static var csv: TableFormat { TableFormat(base: .csv) }
  /// As ``csv``, with tabs.
  public static var tsv: TableFormat { TableFormat(base: .tsv) }
  /// An array with an object for each row.
  public static var json: TableFormat { TableFormat(base: .json) }
  /// An object on each line.
  public static var ndjson: TableFormat { TableFormat(base: .ndjson) }

  package static var all: [TableFormat] { [.csv, .tsv, .json, .ndjson] }

  /// The format's name, which is also its file ending.
  public var description: String { base.rawValue }

  /// What parts cells, in the formats that name their columns once.
  var delimiter: UInt8? { base == .csv ? UInt8(ascii: ",") : base == .tsv ? 9 : nil }

  /// Everything before the first row.
  package func opening(columns: [String]) -> [UInt8] {
    guard let delimiter else { return base == .json ? Array("[\n".utf8) : [] }
    var bytes: [UInt8] = []
    for name in columns {
      append(text: name, to: &bytes)
      bytes.append(delimiter)
    }
    return bytes.dropLast() + [10]
  }

  /// Everything after the last row.
  var closing: [UInt8] { base == .json ? Array("]\n".utf8) : [] }

  /// What comes before a cell's value.
  package func appendPrefix(ofColumn name: String, isFirst: Bool, to bytes: inout [UInt8]) {
    if let delimiter {
      bytes += isFirst ? [] : [delimiter]
      return
    }
    bytes.append(isFirst ? UInt8(ascii: "{") : UInt8(ascii: ","))
    bytes.append(jsonString: name)
    bytes.append(UInt8(ascii: ":"))
  }

  func rowEnding(isLast: Bool) -> StaticString { delimiter != nil ? "\n" : base == .json && !isLast ? "},\n" : "}\n" }

  /// The text as a reader of the table will see it.
  package func shown(_ text: String) -> String {
    guard delimiter != nil, let first = text.utf8.first, "=+-@\t\r".utf8.contains(first) else { return text }
    return "'" + text
  }

  package func append(text: String, to bytes: inout [UInt8]) {
    guard let delimiter else { return bytes.append(jsonString: text) }
    let (quote, cell) = (UInt8(ascii: "\""), shown(text).utf8)
    // A semicolon is quoted because many spreadsheets split there, and what followed it could be a formula.
    let needsQuotes = cell.contains {
      $0 == delimiter || $0 == quote || $0 == 10 || $0 == 13 || $0 == UInt8(ascii: ";")
    }
    guard needsQuotes else {
      bytes += cell
      return
    }
    bytes.append(quote)
    for byte in cell { bytes += repeatElement(byte, count: byte == quote ? 2 : 1) }
    bytes.append(quote)
  }
}

extension DecimalWriter.Places {
  /// Nil stands for full precision.
  static func checked(_ decimals: Int?) throws -> Self? {
    guard let decimals else { return nil }
    guard (0...DecimalWriter.mostDecimals).contains(decimals) else {
      throw TimelineError("\(decimals) is not a precision; use 0 to \(DecimalWriter.mostDecimals) decimals, or full")
    }
    return Self(decimals)
  }
}

extension AnimationTime {
  /// Seconds for a table. A time such as 0.299999 falls between ticks, and should still read as it was written.
  var tableSeconds: Double {
    let short = (seconds * 1e7).rounded() / 1e7
    return AnimationTime(seconds: short) == self ? short : seconds
  }
}
