/// The instants at which a table has rows.
public struct TableRows: Sendable {
  enum Instants {
    case frames(ClosedRange<Int64>, FrameRate)
    case times([AnimationTime])
  }

  let instants: Instants

  /// A row for each frame. The rows of a range are byte for byte those of any larger one.
  public static func frames(_ frames: ClosedRange<Int64>, at rate: FrameRate) -> TableRows {
    TableRows(instants: .frames(frames, rate))
  }

  /// A row for each time, in the order given, numbered from 0.
  public static func times(_ times: [AnimationTime]) -> TableRows { TableRows(instants: .times(times)) }

  fileprivate func checkedCount() throws -> Int {
    switch instants {
    case .times(let times):
      guard times.allSatisfy(\.isFinite) else {
        throw TimelineError("a time is past the limit of 100 years; use an earlier one")
      }
      return times.count
    case .frames(let frames, let rate):
      guard frames.lowerBound >= 0 else { throw TimelineError("frames count from 0; start there or later") }
      guard rate.time(ofFrame: frames.upperBound).isFinite,
        let last = Int(exactly: frames.upperBound - frames.lowerBound), last < .max
      else { throw TimelineError("frame \(frames.upperBound) is past the limit of 100 years; use an earlier one") }
      return last + 1
    }
  }
}

/// A sampler's values as a table of text, with the columns `frame`, `time` and one for each component.
///
/// Rows are made as they are written, so memory does not grow with their number.
public struct FrameTable: Sendable {
  /// The names of the columns, `frame` and `time` first.
  public let columnNames: [String]
  /// The number of rows, not counting a header.
  public let rowCount: Int

  let source: SceneColumns
  let rows: TableRows
  let format: TableFormat
  let places: DecimalWriter.Places?
  let includesVelocity: Bool
  /// For each column after `time`, its place in a frame's values followed by its velocities.
  let sources: [Int32]
  /// What comes before each cell, end to end, and where each begins; in the formats that repeat the names.
  let prefixes: (bytes: [UInt8], starts: [Int])
  let keepsDecimalPoint: Bool
  /// For each column after `time`, whether a whole number in it is followed by `.0`.
  let keepsPoint: [Bool]

  /// Creates a table.
  ///
  /// - Parameters:
  ///   - sampler: The source of the values. Only the selected properties are evaluated.
  ///   - rows: The instants to sample.
  ///   - patterns: Names of properties or columns, which may use `*`, `?` and `[a-z]`, in the order wanted. If there
  ///     are none, the table has every property, in natural order of name.
  ///   - includesVelocity: Whether each column is followed by `COLUMN.velocity`.
  ///   - format: How the table is written.
  ///   - decimals: The most decimals that a number has, from 0 to 17; nil for as many as it takes to read back exactly.
  ///   - keepsDecimalPoint: Whether a whole number is written as `1.0`, except in the columns of frames, integers and
  ///     booleans. Without it, readers that guess a column's type from its first rows may drop fractions.
  /// - Throws: A ``TimelineError`` if a pattern matches nothing, two columns share a name, or a row is out of range.
  public init(
    _ sampler: TimelineSampler, rows: TableRows, selecting patterns: [String] = [], includesVelocity: Bool = false,
    format: TableFormat = .csv, decimals: Int? = 6, keepsDecimalPoint: Bool = true
  ) throws {
    try self.init(
      of: SceneColumns(sampler), rows: rows, selecting: patterns, includesVelocity: includesVelocity, format: format,
      decimals: decimals, keepsDecimalPoint: keepsDecimalPoint)
  }

  package init(
    of scene: SceneColumns, rows: TableRows, selecting patterns: [String], includesVelocity: Bool, format: TableFormat,
    decimals: Int?, keepsDecimalPoint: Bool
  ) throws {
    self.rows = rows
    self.format = format
    self.includesVelocity = includesVelocity
    rowCount = try rows.checkedCount()
    places = try .checked(decimals)
    let every = scene.properties
    let columns = try ColumnSelection.columns(of: every, matching: patterns)
    var isUsed = Array(repeating: false, count: every.count)
    for column in columns { isUsed[column.property] = true }
    // Any property may move an object.
    let needsAll = columns.contains { scene.isWorld($0.property) }
    let used = every.indices.filter { needsAll || isUsed[$0] }
    source = used.count == every.count ? scene : SceneColumns(scene.sampler.restricted(to: used))

    var (firstColumns, names) = (
      Array(repeating: 0, count: every.count), Array(repeating: [String](), count: every.count)
    )
    var width = 0
    for property in used {
      firstColumns[property] = width
      names[property] = every[property].columnNames
      width += every[property].componentCount
    }
    var (columnNames, sources) = (["frame", "time"], [Int32]())
    for (property, component) in columns {
      columnNames.append(names[property][component])
      sources.append(Int32(firstColumns[property] + component))
      guard includesVelocity else { continue }
      columnNames.append(names[property][component] + ".velocity")
      sources.append(Int32(width + firstColumns[property] + component))
    }
    // Compiling has compared the names themselves, but not what is added to them here.
    if includesVelocity || columnNames.contains(where: { $0.utf8.first == UInt8(ascii: "'") }) {
      var seen = Set<String>(minimumCapacity: columnNames.count)
      if let twice = columnNames.first(where: { !seen.insert(format.shown($0)).inserted }) {
        throw TimelineError(
          "two columns would be called \(format.shown(twice).quoted); rename or leave out one property")
      }
    }
    var (bytes, starts) = ([UInt8](), [0])
    for (index, name) in columnNames.prefix(format.delimiter == nil ? .max : 2).enumerated() {
      format.appendPrefix(ofColumn: name, isFirst: index == 0, to: &bytes)
      starts.append(bytes.count)
    }
    self.columnNames = columnNames
    self.sources = sources
    prefixes = (bytes, starts)
    self.keepsDecimalPoint = keepsDecimalPoint
    let isWhole = source.properties.flatMap {
      repeatElement($0.kind == .integer || $0.kind == .boolean, count: $0.componentCount)
    }
    keepsPoint = sources.map { keepsDecimalPoint && ($0 >= isWhole.count || !isWhole[Int($0)]) }
  }

  /// Hands the table to `output` in order, a piece at a time. A piece is valid only during its call.
  public func write(to output: (UnsafeRawBufferPointer) throws -> Void) rethrows {
    // Small enough to stay in the cache until the caller has copied it.
    let pieces = Pieces(of: self, valuesInEach: 1 << 14)
    let writer = FrameWriter(pieces)
    for index in 0..<pieces.count { try writer.withText(ofPiece: index, output) }
  }

  /// The table cut into pieces that can be made in any order, by any number of writers: the header, runs of rows,
  /// and the ending.
  package struct Pieces: Sendable {
    let table: FrameTable
    let rowsInEach: Int

    package init(of table: FrameTable, valuesInEach: Int) {
      // Long names, repeated in every row, count as several values.
      let weight = table.columnNames.count + table.prefixes.bytes.count / 16
      self.table = table
      rowsInEach = max(1, min(valuesInEach / weight, table.rowCount))
    }

    package var count: Int { table.rowCount / rowsInEach + (table.rowCount.isMultiple(of: rowsInEach) ? 2 : 3) }

    /// How many rows come before a piece.
    package func rows(before index: Int) -> Int {
      index >= count - 1 ? table.rowCount : max(index - 1, 0) * rowsInEach
    }
  }
}
