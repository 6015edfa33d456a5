import Timeline

/// A glossy progress bar with a sheen that sweeps across it for ever: `shimmer` in files.
public struct ShimmerBar: ComponentScene {
  /// How the bar looks and moves.
  public struct Parameters: Sendable {
    /// The bar's width.
    public var width = 300.0
    /// The bar's height.
    public var height = 20.0
    /// The thickness of the border, which is centred on the bar's edge.
    public var borderWidth = 1.0
    /// The border's gradient, from top to bottom.
    public var borderColors = [AnimatedColor(hex: 0x808080), .white]
    /// The radius of the bar's corners.
    public var cornerRadius = 5.0
    /// The colour of the fill.
    public var color = AnimatedColor(hex: 0x007AFF)
    /// The progress at the start, from 0 to 1.
    public var value = 0.0
    /// How long the sheen takes to cross.
    public var sweep: AnimationTime = 1.5
    /// How long it then takes to fade.
    public var fade: AnimationTime = 0.1
    /// The time from the end of one sweep to the start of the next.
    public var pause: AnimationTime = 3

    /// Creates the defaults.
    public init() {}
  }

  /// A change of progress, played as the group `progress-N`.
  public struct Input: Sendable {
    /// The new progress, which is clamped to 0...1.
    public var value: Double
    /// How long the change takes; 0 sets it at once.
    public var duration: AnimationTime
    /// The shape of the change.
    public var easing: EasingCurve

    /// Creates a change of progress.
    public init(value: Double, duration: AnimationTime = 1, easing: EasingCurve = .easeInOut) {
      self.value = value
      self.duration = duration
      self.easing = easing
    }
  }

  /// What the bar was made with.
  public let parameters: Parameters
  /// How much of the fill shows.
  let maskWidth: AnimatedProperty<Double>
  /// The width of the gloss on the fill's top half.
  let glareWidth: AnimatedProperty<Double>
  /// The width across which the sheen sweeps.
  let shimmerWidth: AnimatedProperty<Double>
  /// The places of the sheen's three stops, as fractions of its width.
  let shimmerLocations = AnimatedProperty("shimmer.locations", base: SIMD3(-1, -0.5, 0.0))
  /// The sheen's opacity.
  let shimmerOpacity = AnimatedProperty("shimmer.opacity", base: 1.0, isMotionSafe: true)
  private var inputCount = 0

  /// Creates a bar. Throws a ``ParameterError``.
  public init(_ parameters: Parameters = Parameters()) throws {
    try parameters.check()
    self.parameters = parameters
    let widths = parameters.widths(at: parameters.value)
    maskWidth = AnimatedProperty("mask.width", base: widths.mask)
    glareWidth = AnimatedProperty("glare.width", base: widths.gloss)
    shimmerWidth = AnimatedProperty("shimmer.width", base: widths.gloss)
  }

  /// The three widths, and the sheen's locations and opacity.
  public var properties: [PropertyDefinition] {
    [maskWidth, glareWidth, shimmerWidth, shimmerOpacity].map(\.definition) + [shimmerLocations.definition]
  }

  /// The bar's size.
  public var size: AnimatedSize { AnimatedSize(width: parameters.width, height: parameters.height) }

  /// The sheen's endless loop.
  public var openingClip: Clip? {
    Clip.parallel {
      shimmerLocations.tween(from: shimmerLocations.base, to: SIMD3(1, 1.5, 2), duration: parameters.sweep)
        .repeated(.infinity)
      shimmerOpacity.keyframes([
        Keyframe(1, at: 0), Keyframe(1, at: parameters.sweep), Keyframe(0, at: parameters.sweep + parameters.fade),
      ])
    }
    .duration(parameters.sweep + parameters.pause).repeated(.infinity)
  }

  /// Moves the three widths together.
  public mutating func respond(to input: Input, showing values: PropertyValues) throws -> Clip? {
    try Check.number("value", input.value)
    try Check.time("duration", input.duration, mayBeZero: true)
    if input.easing != .easeInOut { try Check.motion("easing", .tween(duration: 1, easing: input.easing)) }
    let widths = parameters.widths(at: input.value)
    let moves = [(maskWidth, widths.mask), (glareWidth, widths.gloss), (shimmerWidth, widths.gloss)]
    let isInstant = input.duration == .zero || moves.allSatisfy { values[$0] == $1 }
    defer { inputCount += 1 }
    return Clip.parallel(
      moves.map { isInstant ? $0.set(to: $1) : $0.tween(to: $1, duration: input.duration, easing: input.easing) }
    ).id("progress-\(inputCount)")
  }
}

extension ShimmerBar.Parameters {
  /// How much narrower the gloss is than the fill.
  static var glossInset: Double { 3 }

  fileprivate func widths(at value: Double) -> (mask: Double, gloss: Double) {
    let mask = max(width * value.clamped(0, 1) - borderWidth, 0)
    return (mask, max(mask - Self.glossInset, 0))
  }

  fileprivate func check() throws {
    try Check.lengths(["width": width, "height": height, "borderWidth": borderWidth, "cornerRadius": cornerRadius])
    try Check.room("width", width, above: borderWidth, for: "a fill inside borderWidth")
    try Check.room("height", height, above: borderWidth, for: "a fill inside borderWidth")
    try Check.colors("borderColors", borderColors)
    try Check.colors("color", [color])
    try Check.number("value", value)
    try Check.time("sweep", sweep)
    for (name, time) in [("fade", fade), ("pause", pause)] {
      try Check.time(name, time, mayBeZero: true)
      if !(sweep + time).isFinite { throw ParameterError(name, "and sweep pass the limit of 100 years; shorten them") }
    }
  }
}
