import Timeline

extension SideMenu {
  /// The whole menu in the `outgoing` scheme, again in the `background` scheme under its mask, and the `highlight`.
  public func layers(showing values: PropertyValues) -> DrawnLayer {
    let (bounds, isDark) = (background.base, values[isBackgroundDark])
    var lower = page("outgoing", Palette(isDark: !isDark), knob: values[pickerKnob])
    lower.opacity = values[isOutgoingVisible] ? 1 : 0
    var upper = page("background", Palette(isDark: isDark), knob: values[pickerKnob])
    upper.mask = .rect(values[background], cornerRadius: values[backgroundRadius])
    let selection = DrawnLayer(
      "highlight", frame: bounds, fill: .color(parameters.highlightColor),
      mask: .rect(values[highlight], cornerRadius: 13), opacity: values[highlightOpacity],
      sublayers: list(color: .white))
    return DrawnLayer(
      "menu", frame: bounds, mask: .rect(bounds, cornerRadius: 0), sublayers: [lower, upper, selection])
  }

  private struct Palette {
    let background: AnimatedColor
    let text: AnimatedColor
    let track: AnimatedColor
    let knob: AnimatedColor

    init(isDark: Bool) {
      background = AnimatedColor(hex: isDark ? 0x1C1C1E : 0xFFFFFF)
      text = AnimatedColor(hex: isDark ? 0xF2F2F7 : 0x1C1C1E)
      track = AnimatedColor(hex: isDark ? 0x313136 : 0xEEEEF0)
      knob = AnimatedColor(hex: isDark ? 0x636366 : 0xFFFFFF)
    }
  }

  private static var textInset: Double { 16 }

  private func page(_ name: String, _ palette: Palette, knob: Double) -> DrawnLayer {
    var heading = Self.textFrame(in: parameters.frame(ofItem: 0))
    heading.y = 0
    heading.height = parameters.top
    let title = DrawnLayer(
      "title", frame: heading,
      text: LayerText(parameters.title, color: palette.text, size: min(28, 0.6 * parameters.top), weight: 700))
    return DrawnLayer(
      name, frame: background.base, fill: .color(palette.background),
      sublayers: [title] + list(color: palette.text) + [picker(palette, knob: knob)])
  }

  /// Every copy has one weight, so that a letter cut by the edge of a mask still lines up.
  private func list(color: AnimatedColor) -> [DrawnLayer] {
    parameters.items.enumerated().map { index, title in
      DrawnLayer(
        "item\(index)", frame: Self.textFrame(in: parameters.frame(ofItem: index)),
        text: LayerText(title, color: color, size: min(17, 0.6 * parameters.itemHeight), weight: 500))
    }
  }

  private static func textFrame(in item: AnimatedRect) -> AnimatedRect {
    let inset = min(textInset, item.width / 4)
    return AnimatedRect(x: item.x + inset, y: item.y, width: item.width - 2 * inset, height: item.height)
  }

  private func picker(_ palette: Palette, knob place: Double) -> DrawnLayer {
    let (half, height, radius) = (parameters.picker.width / 2, parameters.picker.height, parameters.pickerRadius)
    let inset = min(3, radius / 4)
    let knob = DrawnLayer(
      "knob",
      frame: AnimatedRect(
        x: inset + half * place.clamped(0, 1), y: inset, width: half - 2 * inset, height: height - 2 * inset),
      cornerRadius: radius - inset, fill: .color(palette.knob),
      shadow: LayerShadow(color: .black.withAlpha(0.14), radius: 2, offset: AnimatedPoint(x: 0, y: 1)))
    let labels = [("light", "Light", 0), ("dark", "Dark", half)].map { name, title, x in
      DrawnLayer(
        name, frame: AnimatedRect(x: x, y: 0, width: half, height: height),
        text: LayerText(title, color: palette.text, size: min(15, 0.6 * height), weight: 600, isCentered: true))
    }
    return DrawnLayer(
      "picker", frame: parameters.picker, cornerRadius: radius, fill: .color(palette.track), sublayers: [knob] + labels)
  }
}
