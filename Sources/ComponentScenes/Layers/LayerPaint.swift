import Timeline

/// What a shape is filled or stroked with. A renderer must draw every case, so none will be added.
public enum LayerPaint: Hashable, Sendable {
  /// One colour.
  case color(AnimatedColor)
  /// Colours that change along a line.
  case gradient(LayerGradient)
}

/// A linear gradient. Before its first stop and after its last, the nearest colour holds.
public struct LayerGradient: Hashable, Sendable {
  /// A colour at a place on the gradient's line.
  public struct Stop: Hashable, Sendable {
    /// The colour.
    public var color: AnimatedColor
    /// 0 at the line's start and 1 at its end; it may lie outside them.
    public var location: Double

    /// Creates a stop.
    public init(_ color: AnimatedColor, at location: Double) {
      self.color = color
      self.location = location
    }
  }

  /// In order of location.
  public var stops: [Stop]
  /// Where the line starts, as fractions of the layer's width and height.
  public var start: AnimatedPoint
  /// Where the line ends, as fractions of the layer's width and height.
  public var end: AnimatedPoint

  /// Creates a gradient along any line.
  public init(_ stops: [Stop], from start: AnimatedPoint, to end: AnimatedPoint) {
    self.stops = stops
    self.start = start
    self.end = end
  }

  /// A gradient from the top edge to the bottom.
  public static func vertical(_ stops: [Stop]) -> LayerGradient {
    LayerGradient(stops, from: AnimatedPoint(), to: AnimatedPoint(x: 0, y: 1))
  }

  /// A gradient from the left edge to the right.
  public static func horizontal(_ stops: [Stop]) -> LayerGradient {
    LayerGradient(stops, from: AnimatedPoint(), to: AnimatedPoint(x: 1, y: 0))
  }
}

/// A line along a shape's edge.
public struct LayerStroke: Hashable, Sendable {
  /// What it is drawn with.
  public var paint: LayerPaint
  /// Its thickness, half of which lies outside the shape.
  public var width: Double

  /// Creates a stroke.
  public init(_ paint: LayerPaint, width: Double) {
    self.paint = paint
    self.width = width
  }
}
