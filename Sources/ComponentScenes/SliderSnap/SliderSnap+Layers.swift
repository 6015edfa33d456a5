import Timeline

extension SliderSnap {
  /// The `track`, the black `titles`, the `slider`, and the titles twice more as `difference` and `overlay`.
  ///
  /// White by `difference` turns the black letters white and the white slider black, so each part of a letter stands
  /// out from what it is over. `overlay` then lifts the soft edges that the first two copies leave dark.
  public func layers(showing values: PropertyValues) -> DrawnLayer {
    let bounds = AnimatedRect(width: values[trackWidth], height: parameters.height)
    let layout = SegmentLayout(parameters, width: bounds.width)
    func titles(_ name: String, _ color: AnimatedColor, _ blendMode: LayerBlendMode) -> DrawnLayer {
      let labels = parameters.segments.enumerated().map { index, title in
        DrawnLayer(
          "title\(index)",
          frame: AnimatedRect(x: layout.rest(index), y: 0, width: layout.sliderWidth, height: bounds.height),
          text: LayerText(title, color: color, size: min(16, 0.6 * bounds.height), weight: 600, isCentered: true))
      }
      return DrawnLayer(name, frame: bounds, blendMode: blendMode, sublayers: labels)
    }
    let slider = AnimatedRect(
      x: values[sliderX], y: parameters.verticalInset, width: values[sliderWidth], height: values[sliderHeight])
    return DrawnLayer(
      "control", frame: bounds,
      sublayers: [
        DrawnLayer("track", frame: bounds, cornerRadius: bounds.height / 2, fill: .color(parameters.trackColor)),
        titles("titles", .black, .normal),
        DrawnLayer("slider", frame: slider, cornerRadius: slider.height / 2, fill: .color(parameters.sliderColor)),
        titles("difference", .white, .difference),
        titles("overlay", .white, .overlay),
      ])
  }
}
