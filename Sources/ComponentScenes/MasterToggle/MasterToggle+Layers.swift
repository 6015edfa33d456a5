import Timeline

/// The sizes of a grouped form and its switches on iOS.
enum FormMetrics {
  static let margin = 16.0
  static let rowHeight = 44.0
  static let track = AnimatedSize(width: 51, height: 31)
  static let knob = 27.0
  /// The margins of the form and of a row, the switch, and the gap before it.
  static let widthAroundTitle = 4.5 * margin + track.width
}

extension MasterToggle {
  /// The form's size, whose height follows from the number of options.
  public var size: AnimatedSize {
    let (rows, gaps) = (Double(options.count + 1), options.isEmpty ? 2.0 : 3.0)
    return AnimatedSize(width: parameters.width, height: rows * FormMetrics.rowHeight + gaps * FormMetrics.margin)
  }

  /// Two cards, `all` and `options`, of rows named like the properties, each with a `title`, `track` and `knob`.
  public func layers(showing values: PropertyValues) -> DrawnLayer {
    let (margin, rowHeight) = (FormMetrics.margin, FormMetrics.rowHeight)
    func card(_ name: String, y: Double, rows: [DrawnLayer]) -> DrawnLayer {
      DrawnLayer(
        name, frame: AnimatedRect(x: margin, y: y, width: cardWidth, height: rowHeight * Double(rows.count)),
        cornerRadius: 10, fill: .color(.white), sublayers: rows)
    }
    let all = card("all", y: margin, rows: [row("master", parameters.title, master, at: 0, values)])
    let rest = card(
      "options", y: 2 * margin + rowHeight,
      rows: options.indices.map { row("option\($0)", parameters.options[$0], options[$0], at: $0, values) })
    return DrawnLayer(
      "form", frame: AnimatedRect(width: size.width, height: size.height), cornerRadius: 20,
      fill: .color(AnimatedColor(hex: 0xF2F2F7)), sublayers: [all, rest])
  }

  private var cardWidth: Double { parameters.width - 2 * FormMetrics.margin }

  private func row(_ name: String, _ title: String, _ control: Switch, at index: Int, _ values: PropertyValues)
    -> DrawnLayer
  {
    let (margin, height, size, knob) = (FormMetrics.margin, FormMetrics.rowHeight, FormMetrics.track, FormMetrics.knob)
    let track = AnimatedRect(
      x: cardWidth - margin - size.width, y: (height - size.height) / 2, width: size.width, height: size.height)
    // A spring may overshoot, but the knob stops at the end of its track.
    let knobX = track.x + (size.height - knob) / 2 + values[control.knob].clamped(0, 1) * (size.width - size.height)
    return DrawnLayer(
      name, frame: AnimatedRect(x: 0, y: Double(index) * height, width: cardWidth, height: height),
      sublayers: [
        DrawnLayer(
          "separator", frame: AnimatedRect(x: margin, y: 0, width: cardWidth - margin, height: 0.5),
          fill: .color(AnimatedColor(hex: 0xC6C6C8)), opacity: index == 0 ? 0 : 1),
        DrawnLayer(
          "title",
          frame: AnimatedRect(x: margin, y: 0, width: parameters.width - FormMetrics.widthAroundTitle, height: height),
          text: LayerText(title, color: .black)),
        DrawnLayer("track", frame: track, cornerRadius: size.height / 2, fill: .color(values[control.track])),
        DrawnLayer(
          "knob", frame: AnimatedRect(x: knobX, y: (height - knob) / 2, width: knob, height: knob),
          cornerRadius: knob / 2,
          fill: .color(.white),
          shadow: LayerShadow(color: .black.withAlpha(0.2), radius: 2.5, offset: AnimatedPoint(x: 0, y: 2))),
      ])
  }
}
