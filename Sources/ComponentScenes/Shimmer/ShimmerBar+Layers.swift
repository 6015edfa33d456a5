import Timeline

extension ShimmerBar {
  /// The `track`, and over it the masked `fill` that holds the `shimmer` and the `glare`.
  public func layers(showing values: PropertyValues) -> DrawnLayer {
    let (border, radius, color) = (parameters.borderWidth, parameters.cornerRadius, parameters.color)
    let bounds = AnimatedRect(width: parameters.width, height: parameters.height)
    let steps = Double(max(parameters.borderColors.count - 1, 1))
    let borderStops = parameters.borderColors.enumerated().map { LayerGradient.Stop($1, at: Double($0) / steps) }
    let track = DrawnLayer(
      "track", frame: bounds, cornerRadius: radius, fill: .color(.white),
      stroke: LayerStroke(.gradient(.vertical(borderStops)), width: border),
      innerShadow: LayerShadow(color: .black.withAlpha(0.5), radius: 3, offset: AnimatedPoint(x: 0, y: 1)))

    func inside(x: Double, width: AnimatedProperty<Double>, height: Double) -> AnimatedRect {
      AnimatedRect(x: x, y: border / 2, width: max(values[width], 0), height: height)
    }
    let (glossX, innerHeight) = ((Parameters.glossInset + border) / 2, bounds.height - border)
    let locations = values[shimmerLocations]
    let sheen = [0, 0.7, 0].enumerated().map { LayerGradient.Stop(.white.withAlpha($1), at: locations[$0]) }
    let shimmer = DrawnLayer(
      "shimmer", frame: inside(x: glossX, width: shimmerWidth, height: innerHeight / 2), cornerRadius: radius / 2,
      fill: .gradient(.horizontal(sheen)), shadow: LayerShadow(color: .white, radius: 5),
      opacity: values[shimmerOpacity])
    let glare = DrawnLayer(
      "glare", frame: inside(x: glossX, width: glareWidth, height: innerHeight / 2), cornerRadius: radius / 2,
      fill: .color(.white.withAlpha(0.3)))

    let shades: [LayerGradient.Stop] = [
      .init(color.lightened(by: 0.3), at: 0), .init(color, at: 0.5), .init(color.darkened(by: 0.5), at: 1),
    ]
    let fill = DrawnLayer(
      "fill", frame: bounds, fill: .gradient(.vertical(shades)),
      mask: .rect(
        inside(x: border / 2, width: maskWidth, height: innerHeight), cornerRadius: max(radius - border / 2, 0)),
      sublayers: [shimmer, glare])
    return DrawnLayer("bar", frame: bounds, mask: .rect(bounds, cornerRadius: radius), sublayers: [track, fill])
  }
}
