import Timeline

extension Differences {
  var extent: String { "\(counted(rowCount, "row")) of \(counted(columnCount, "column"))" }

  func report(names: [String], sides: [Comparison.Side], changes: MovementChanges?) -> String {
    var lines = ["\(names[0]) and \(names[1]) differ"] + (changes?.lines(for: names[1]) ?? [])
    for (label, cell) in [("first", first), ("worst", worst)] {
      guard let cell else { continue }
      // Enough digits to show the difference, and no noise beyond them.
      let places = max(6, min((cell.size / 100).decimalsToKeep, 15))
      func text(_ number: Double) -> String { abs(number) < 1e15 ? number.decimalText(places: places) : "\(number)" }
      lines.append(
        "\(label): \(cell.column.quoted) at \(cell.row.text): \(text(cell.values.0)) in \(names[0]), "
          + "\(text(cell.values.1)) in \(names[1]) (\(text(cell.size)) apart)")
    }
    for (side, name) in names.enumerated() {
      let (columns, rows) = side == 0 ? (extraColumns.0, extraRows.0) : (extraColumns.1, extraRows.1)
      if !columns.isEmpty {
        let listed = columns.prefix(20).map(\.quoted) + (columns.count > 20 ? ["and \(columns.count - 20) more"] : [])
        lines.append(
          "\(counted(columns.count, "column")) missing from \(names[1 - side]): \(listed.joined(separator: ", "))")
      }
      if let rows {
        lines.append("\(counted(rows.count, "row")) missing from \(names[1 - side]), the first at \(rows.first.text)")
      }
      if isOnlyOneEndless, case .scene(let scene) = sides[side], scene.sampler.duration.isFinite {
        lines.append("\(name) ends at \(scene.sampler.duration), but \(names[1 - side]) never ends")
      }
    }
    if let (column, seconds) = laterMovement {
      lines.append(
        "\(column.quoted) goes on moving after the table ends, at \(seconds.decimalText(places: 6)) s; "
          + "if the table was cut with --to, give --to here too")
    }
    for (name, values) in settings.prefix(20) {
      func text(_ setting: ImportedDetails.Setting?) -> String? {
        switch setting {
        case .text(let text): text
        case .unsampled: nil
        case nil: "none"
        }
      }
      if let left = text(values.0), let right = text(values.1) {
        lines.append("\(name.quoted): \(left) in \(names[0]), \(right) in \(names[1])")
      } else if values.0 == nil || values.1 == nil {
        lines.append("\(name.quoted) is missing from \(names[values.0 == nil ? 0 : 1])")
      } else {
        lines.append("\(name.quoted) is written differently")
      }
    }
    if settings.count > 20 { lines.append("and \(counted(settings.count - 20, "more setting"))") }
    lines.append("\(counted(cellCount, "value")) out of tolerance in \(extent)")
    return lines.joined(separator: "\n") + "\n"
  }
}

extension Differences.Row {
  fileprivate var text: String {
    let time = seconds.decimalText(places: 6) + " s"
    return frame.map { "frame \($0) (\(time))" } ?? time
  }
}
