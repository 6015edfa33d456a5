import Timeline

/// What a comparison of two scenes or tables found. Pairs are in the order of the two sides.
struct Differences: Sendable {
  struct Row: Sendable {
    let frame: Int64?
    let seconds: Double
  }

  /// One value that differs.
  struct Cell: Sendable {
    let column: String
    let row: Row
    package internal(set) var values: (Double, Double)
    let size: Double
  }

  /// Rows that only one side has.
  struct Rows: Sendable {
    package internal(set) var count: Int64
    let first: Row
  }

  package internal(set) var rowCount: Int64 = 0
  package internal(set) var columnCount = 0
  package internal(set) var cellCount: Int64 = 0
  package internal(set) var first: Cell?
  package internal(set) var worst: Cell?
  /// Those with a value that differs.
  private(set) var columns: Set<String> = []
  package internal(set) var extraColumns: ([String], [String]) = ([], [])
  package internal(set) var extraRows: (Rows?, Rows?)
  /// Whether one scene ends and the other does not.
  package internal(set) var isOnlyOneEndless = false
  /// The first column of a scene to move after the end of a table, and when.
  package internal(set) var laterMovement: (column: String, seconds: Double)?
  /// The seconds over which two scenes were compared.
  package internal(set) var span = 0.0...0
  /// What two scenes say differently outside their columns, by name.
  private(set) var settings: [(name: String, values: (ImportedDetails.Setting?, ImportedDetails.Setting?))] = []

  var isEmpty: Bool {
    cellCount == 0 && extraColumns.0.isEmpty && extraColumns.1.isEmpty && extraRows.0 == nil && extraRows.1 == nil
      && !isOnlyOneEndless && laterMovement == nil && settings.isEmpty
  }

  /// Adds what differs between the details of two scenes, as far as the patterns select them.
  mutating func compare(_ left: ImportedDetails, _ right: ImportedDetails, patterns: [String]) {
    let globs = patterns.map { Glob($0.trimmingSpaces) }
    for name in Set(left.settings.keys).union(right.settings.keys).sorted()
    where left.settings[name] != right.settings[name] {
      guard globs.isEmpty || globs.contains(where: { $0.matches(name) }) else { continue }
      settings.append((name, (left.settings[name], right.settings[name])))
    }
    // One exporter writes a default that another leaves out.
    for (side, details) in [(\Self.extraColumns.0, left), (\Self.extraColumns.1, right)] {
      self[keyPath: side].removeAll {
        details.defaults.contains($0) || details.defaults.contains(String($0.dropLast(2))) && $0.dropLast().last == "."
      }
    }
  }

  mutating func note(_ cell: Cell) {
    cellCount += 1
    if columns.count < 10_000 { columns.insert(cell.column) }
    if first == nil { first = cell }
    if cell.size > worst?.size ?? -1 { worst = cell }
  }

  /// The same findings with the sides exchanged.
  var mirrored: Differences {
    var other = self
    if let first { other.first?.values = (first.values.1, first.values.0) }
    if let worst { other.worst?.values = (worst.values.1, worst.values.0) }
    other.extraColumns = (extraColumns.1, extraColumns.0)
    other.extraRows = (extraRows.1, extraRows.0)
    return other
  }
}

/// The columns that two sides share.
struct ColumnPairs {
  private(set) var pairs: [(name: String, left: Int, right: Int)] = []
  private(set) var extra: ([String], [String]) = ([], [])

  /// Pairs the columns that the patterns select, by name. Of `right`, only the first `required` can be missed.
  /// Names that `areRetyped` may differ in case, or have a unit in brackets.
  init(_ left: [String], _ right: [String], required: Int? = nil, patterns: [String], areRetyped: Bool = false) throws {
    func loosened(_ name: String) -> String { ColumnHeading(RecordedTable.unguarded(name.trimmingSpaces)).name }
    let (globs, exact) = (patterns.map { Glob($0.trimmingSpaces) }, Set(patterns))
    var isUsed = Array(repeating: false, count: patterns.count)
    /// A pattern may name a column, or the property or column that it is a part of.
    func isSelected(_ name: String) -> Bool {
      guard !patterns.isEmpty else { return true }
      let stems = [name] + name.indices.filter { name[$0] == "." }.suffix(3).map { String(name[..<$0]) }
      let named = stems.filter(exact.contains)
      let hits = patterns.indices.filter { named.contains(patterns[$0]) || stems.contains(where: globs[$0].matches) }
      for hit in hits { isUsed[hit] = true }
      return !hits.isEmpty
    }
    var (lefts, rights) = (left.indices.filter { isSelected(left[$0]) }, right.indices.filter { isSelected(right[$0]) })
    if areRetyped, !patterns.isEmpty {
      let chosen = Set(lefts.map { loosened(left[$0]) } + rights.map { loosened(right[$0]) })
      lefts = left.indices.filter { chosen.contains(loosened(left[$0])) }
      rights = right.indices.filter { chosen.contains(loosened(right[$0])) }
    }
    if let unused = isUsed.firstIndex(of: false) {
      let advice = ColumnSelection.pattern(forAllOf: patterns[unused], among: left + right).map {
        "did you mean \($0.quoted)?"
      }
      throw TimelineError(
        "\(patterns[unused].quoted) matches no column on either side; \(advice ?? "check the selection")")
    }
    // What is left over may differ only by a formula guard, or by spaces that an editor put around it.
    let keys: [(String) -> String] = [{ $0 }, { RecordedTable.unguarded($0.trimmingSpaces).trimmingSpaces }]
    for key in keys + (areRetyped ? [loosened] : []) {
      var places = Dictionary(rights.map { (key(right[$0]), $0) }) { first, _ in first }
      lefts.removeAll { index in
        guard let other = places.removeValue(forKey: key(left[index])) else { return false }
        pairs.append((right[other], index, other))
        return true
      }
      let paired = Set(pairs.map(\.right))
      rights.removeAll(where: paired.contains)
    }
    extra = (lefts.map { left[$0] }, rights.filter { $0 < required ?? .max }.map { right[$0] })
  }
}

/// A scene as one side of a comparison: every value, and then perhaps every velocity.
struct ComparedScene {
  let names: [String]
  /// Whether each column is an angle, for which 0 and 360 are one.
  let wraps: [Bool]
  private let reader: RowReader

  init(_ scene: SceneColumns, hasVelocities: Bool) {
    reader = RowReader(scene, hasVelocities: hasVelocities)
    let values = scene.properties.flatMap(\.columnNames)
    names = values + (hasVelocities ? values.map { $0 + ".velocity" } : [])
    wraps =
      scene.properties.flatMap { repeatElement($0.kind == .angle, count: $0.componentCount) }
      + repeatElement(false, count: names.count - values.count)
  }

  func sample(at time: AnimationTime, into row: inout [Double]) {
    reader.read(at: time)
    row.replaceSubrange(row.indices, with: reader.row)
  }
}
