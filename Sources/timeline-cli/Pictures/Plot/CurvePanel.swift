import Timeline

/// Curves that share a value axis: the columns of one property, or a single column as a strip.
struct CurvePanel {
  static let stripHeight = 24.0
  private static let lineHeight = 15.0

  let name: String
  let traces: [ColumnTrace]
  /// The place of the first trace among all that the plot shows.
  let firstSeries: Int
  /// A strip has its range written beside it in place of an axis.
  let isStrip: Bool
  let kind: ValueKind
  /// The colour at even steps through the window; empty unless the panel shows a colour's values.
  var swatches: [AnimatedColor] = []

  var height: Double { isStrip ? Self.stripHeight : max(100, 28 + Self.lineHeight * Double(traces.count)) + swatchRoom }

  private var swatchRoom: Double { swatches.isEmpty ? 0 : 10 }

  /// How much room the name and the labels of the values want to the left of the curves.
  var labelWidth: Double { name.labelWidth + scaleWidth }

  private var scaleWidth: Double {
    let labels = isStrip ? [rangeLabel] : axis(top: 0).ticks(wholeOnly: kind == .integer).map(\.label)
    return (labels.map(\.labelWidth).max() ?? 0) + 18
  }

  private var rangeLabel: String {
    let rest = abs(traces[0].low) <= traces[0].noise ? 0 : traces[0].low
    let ends = (traces[0].moves ? [traces[0].low, traces[0].high] : [rest]).map {
      traces[0].label(of: $0, digits: 3)
    }
    return ends.joined(separator: " to ")
  }

  private func axis(top: Double) -> ValueAxis {
    isStrip
      ? ValueAxis(traces, top: top + 3, height: height - 9)
      : ValueAxis(traces, top: top + 8, height: height - 24 - swatchRoom)
  }

  /// - Parameters:
  ///   - pointLimit: For each curve.
  ///   - showsValues: Whether to add an empty text beside each curve, for a preview to fill.
  func drawing(top: Double, time: TimeAxis, pointLimit: Int, showsValues: Bool) -> SVGElement {
    let (axis, bandHeight) = (axis(top: top), height - swatchRoom - (isStrip ? 3 : 8))
    let room = time.left - ScenePlot.margin - scaleWidth
    var parts: [SVGElement] = [
      .box("band", x: time.left, y: top, width: TimeAxis.width, height: bandHeight),
      time.grid(top: top, height: bandHeight),
      .text(name, isStrip ? "" : "name", x: ScenePlot.margin, y: top + 10, room: room),
    ]
    if isStrip {
      parts.append(.text(rangeLabel, "dim end", x: time.left - 8, y: top + 10))
    } else {
      let ticks = axis.ticks(wholeOnly: kind == .integer)
      parts.append(
        .path("grid", ticks.map { "M\(time.left.pixels) \(axis.y(of: $0.value).pixels)H\(time.right.pixels)" }))
      parts += ticks.map { .text($0.label, "dim end", x: time.left - 8, y: axis.y(of: $0.value)) }
    }
    for (index, trace) in traces.enumerated() {
      let series = kind == .color ? [3, 2, 0, 5][trace.component] : trace.component % PlotStyle.seriesCount
      let style = "curve s\(series)" + (isStrip ? " thin" : "")
      let y = top + 10 + (traces.count > 1 ? Self.lineHeight * Double(index + 1) : 0)
      parts.append(.path(style, commands(for: trace, axis: axis, time: time, limit: pointLimit)))
      if traces.count > 1 {
        parts.append(.path(style, ["M\((ScenePlot.margin + 1).pixels) \(y.pixels)h10"]))
        parts.append(.text(legend(for: trace), "dim", x: ScenePlot.margin + 17, y: y, room: room - 17))
      }
      if showsValues {
        parts.append(.text("", "value", x: time.right + 10, y: y))
        parts[parts.count - 1].add(["data-series": "\(firstSeries + index)"])
      }
    }
    return .group(tip: name, parts + swatchStrip(top: top + bandHeight + 2, time: time))
  }

  /// What is left of a column's name after what it shares with the panel's, such as `x` of `origin.x.velocity`.
  private func legend(for trace: ColumnTrace) -> String {
    let parts = trace.name.split(separator: ".")
    return String((name.hasSuffix(".velocity") ? parts.dropLast() : parts[...]).last ?? "")
  }

  private func commands(for trace: ColumnTrace, axis: ValueAxis, time: TimeAxis, limit: Int) -> [String] {
    let points = trace.curve?.simplified(tolerance: axis.unitsPerPixel * 0.15, limit: limit) ?? []
    var places: [String] = []
    for point in points {
      let place = "\((time.left + point.x * TimeAxis.width).pixels) \(axis.y(of: point.y).pixels)"
      if place != places.last { places.append(place) }
    }
    return ["M", places.joined(separator: " ")]
  }

  private func swatchStrip(top: Double, time: TimeAxis) -> [SVGElement] {
    guard !swatches.isEmpty else { return [] }
    let isInsideRun = { (index: Int) in
      index > 0 && index < swatches.count - 1 && swatches[index - 1...index + 1].allSatisfy { $0 == swatches[index] }
    }
    let stops = swatches.indices.filter { !isInsideRun($0) }.map {
      SVGElement(
        "stop",
        [
          "offset": (Double($0) / Double(swatches.count - 1)).decimalText(places: 3), "stop-color": swatches[$0].svg,
          "stop-opacity": swatches[$0].alpha.decimalText(places: 2),
        ])
    }
    var strip = SVGElement.box("swatches", x: time.left, y: top, width: TimeAxis.width, height: 8)
    strip.add(["fill": "url(#swatches-\(firstSeries))"])
    return [SVGElement("linearGradient", ["id": "swatches-\(firstSeries)"], children: stops), strip]
  }
}
