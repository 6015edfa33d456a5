import Timeline

/// One piece of a picture at one instant, as plain values that any renderer can draw.
///
/// Lengths are points and the origin is top left. A layer draws its shadow, fill, inner shadow, stroke, text and then
/// its sublayers; the result is masked, faded and blended onto what lies beneath. A component gives the same tree of
/// names at every time, hiding what is absent with an opacity of 0, so a renderer can build its views once.
public struct DrawnLayer: Hashable, Sendable {
  /// Tells the layer from its siblings.
  public var name: String
  /// Its place in its parent. Its shape, mask and sublayers are measured from the frame's origin.
  public var frame: AnimatedRect
  /// What is filled, stroked and casts shadows.
  public var shape: LayerShape
  /// The paint inside the shape.
  public var fill: LayerPaint?
  /// A line centred on the shape's edge.
  public var stroke: LayerStroke?
  /// A shadow or glow under the fill.
  public var shadow: LayerShadow?
  /// A shadow that the shape's edge casts inwards, over the fill.
  public var innerShadow: LayerShadow?
  /// One line of text, centred vertically in the frame and cut off at its edges.
  public var text: LayerText?
  /// If set, the layer and its sublayers show only inside this shape.
  public var mask: LayerShape?
  /// From 0 to 1, for the layer and its sublayers together.
  public var opacity: Double
  /// How the layer is mixed with everything beneath it, the page included.
  public var blendMode: LayerBlendMode
  /// Whether everything in the layer is flipped left to right within its frame.
  public var isMirrored: Bool
  /// Bottom first.
  public var sublayers: [DrawnLayer]

  /// Creates a layer whose shape is its frame, with rounded corners. Set ``shape`` for any other.
  public init(
    _ name: String, frame: AnimatedRect, cornerRadius: Double = 0, fill: LayerPaint? = nil, stroke: LayerStroke? = nil,
    shadow: LayerShadow? = nil, innerShadow: LayerShadow? = nil, text: LayerText? = nil, mask: LayerShape? = nil,
    opacity: Double = 1, blendMode: LayerBlendMode = .normal, isMirrored: Bool = false, sublayers: [DrawnLayer] = []
  ) {
    self.name = name
    self.frame = frame
    self.fill = fill
    self.stroke = stroke
    shape = .rect(AnimatedRect(width: frame.width, height: frame.height), cornerRadius: cornerRadius)
    self.shadow = shadow
    self.innerShadow = innerShadow
    self.text = text
    self.mask = mask
    self.opacity = opacity
    self.blendMode = blendMode
    self.isMirrored = isMirrored
    self.sublayers = sublayers
  }

  /// The first sublayer of a name.
  public subscript(name: String) -> DrawnLayer? { sublayers.first { $0.name == name } }
}

/// A blurred copy of a layer's fill.
public struct LayerShadow: Hashable, Sendable {
  /// Its colour, whose alpha is its strength.
  public var color: AnimatedColor
  /// The standard deviation of the blur.
  public var radius: Double
  /// How far it is moved.
  public var offset: AnimatedPoint

  /// Creates a shadow.
  public init(color: AnimatedColor, radius: Double, offset: AnimatedPoint = AnimatedPoint()) {
    self.color = color
    self.radius = radius
    self.offset = offset
  }
}

/// One line of text in the system's font.
public struct LayerText: Hashable, Sendable {
  /// The characters, never markup.
  public var string: String
  /// Their colour.
  public var color: AnimatedColor
  /// The font's size in points.
  public var size: Double
  /// The font's weight as in CSS: 400 is regular and 700 bold.
  public var weight: Int
  /// Whether the line is centred in its frame, rather than starting at the left edge.
  public var isCentered: Bool

  /// Creates a line of text.
  public init(_ string: String, color: AnimatedColor, size: Double = 17, weight: Int = 400, isCentered: Bool = false) {
    self.string = string
    self.color = color
    self.size = size
    self.weight = weight
    self.isCentered = isCentered
  }
}

extension AnimatedRect {
  init(width: Double, height: Double) { self.init(x: 0, y: 0, width: width, height: height) }
}
