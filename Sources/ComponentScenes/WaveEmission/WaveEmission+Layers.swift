import Timeline

extension WaveEmission {
  /// The `left` and `right` sides, each with its waves (the oldest first) and its `closing`, under the `notch`.
  public func layers(showing values: PropertyValues) -> DrawnLayer {
    let (height, side, lead) = (parameters.height, parameters.side, parameters.lead)
    var content = waves.enumerated().reversed().map { age, wave in
      let width = values[wave.width]
      var layer = DrawnLayer(
        "wave\(age)", frame: AnimatedRect(width: width, height: height), fill: .color(values[wave.color]),
        opacity: values[wave.isVisible] ? 1 : 0)
      layer.shape = .path(from: AnimatedPoint(), front(at: width) + [.line(to: AnimatedPoint(x: 0, y: height))])
      return layer
    }

    // One gradient paints the band and its lead, so that no seam shows between them.
    let reach = values[closingWidth]
    let last = values[waves[0].isVisible] ? values[waves[0].color] : parameters.background
    let stops: [LayerGradient.Stop] = [
      .init(parameters.background, at: reach > 0 ? 1 - lead / max(reach, 1e-3) : 0), .init(last, at: 1),
    ]
    content.append(
      DrawnLayer("closing", frame: AnimatedRect(width: reach, height: height), fill: .gradient(.horizontal(stops))))

    let sides = [("left", 0), ("right", side + parameters.centerSpacing)].map { name, x in
      DrawnLayer(
        name, frame: AnimatedRect(x: x, y: 0, width: side, height: height),
        mask: .rect(AnimatedRect(width: side, height: height), cornerRadius: 0), isMirrored: name == "left",
        sublayers: content)
    }
    let bounds = AnimatedRect(width: parameters.width, height: height)
    return DrawnLayer(
      "screen", frame: bounds, fill: .color(parameters.background), mask: .rect(bounds, cornerRadius: 0),
      sublayers: sides + [notch])
  }

  /// Radii that do not fit the height shrink together.
  private var radii: (top: Double, bottom: Double) {
    let scale = min(parameters.height / parameters.lead, 1)
    return (parameters.topRadius * scale, parameters.bottomRadius * scale)
  }

  /// Along the top to `x`, and down the leading edge.
  private func front(at x: Double) -> [LayerShape.Step] {
    let ((top, bottom), height) = (radii, parameters.height)
    return [
      .line(to: AnimatedPoint(x: x, y: 0)),
      .arc(to: AnimatedPoint(x: x - top, y: top), radius: top, isClockwise: false),
      .line(to: AnimatedPoint(x: x - top, y: height - bottom)),
      .arc(to: AnimatedPoint(x: x - top - bottom, y: height), radius: bottom, isClockwise: true),
    ]
  }

  /// Each of its ends is the outline of a wave that has only just left.
  private var notch: DrawnLayer {
    let ((top, bottom), height) = (radii, parameters.height)
    let width = parameters.centerSpacing + 4 * parameters.lead
    var layer = DrawnLayer(
      "notch", frame: AnimatedRect(x: (parameters.width - width) / 2, y: 0, width: width, height: height),
      fill: .color(.black))
    layer.shape = .path(
      from: AnimatedPoint(),
      front(at: width) + [
        .line(to: AnimatedPoint(x: top + bottom, y: height)),
        .arc(to: AnimatedPoint(x: top, y: height - bottom), radius: bottom, isClockwise: true),
        .line(to: AnimatedPoint(x: top, y: top)),
        .arc(to: AnimatedPoint(), radius: top, isClockwise: false),
      ])
    return layer
  }
}
