import Timeline

/// Coloured waves that flow out from a phone's notch: `wave-emission` in files.
public struct WaveEmission: ComponentScene {
  /// How the waves look and move.
  public struct Parameters: Sendable {
    /// The time from one wave to the next.
    public var period: AnimationTime = 0.3
    /// How many waves are moving at once, from 1 to 1,000.
    public var visibleWaves = 3
    /// The colours that the waves take in turn.
    public var colors = [AnimatedColor(hex: 0xFF0000), AnimatedColor(hex: 0x008000), AnimatedColor(hex: 0x0000FF)]
    /// The colour under the waves, and of the closing wave.
    public var background = AnimatedColor.white
    /// The screen's width.
    public var width = 375.0
    /// The notch's height.
    public var height = 30.0
    /// The gap between the two sides.
    public var centerSpacing = 117.0
    /// The radius of a wave's concave top corner.
    public var topRadius = 6.0
    /// The radius of a wave's convex bottom corner.
    public var bottomRadius = 20.0

    /// Creates the defaults.
    public init() {}
  }

  /// What can be done to the emission.
  public struct Input: Hashable, Sendable {
    enum Base: Hashable, Sendable {
      case start
      case stop
    }

    let base: Base

    /// Begins it, clearing any waves that are left. It does nothing while running.
    public static var start: Input { Input(base: .start) }
    /// Ends it with the closing wave `closing-N`. It does nothing while stopped.
    public static var stop: Input { Input(base: .stop) }
  }

  /// The properties of whichever wave has a certain age. All are 0 while there is none.
  struct Wave: Sendable {
    /// How far it has come, from 0 to 1.
    let phase: AnimatedProperty<Double>
    /// The length of its top edge.
    let width: AnimatedProperty<Double>
    /// Its colour.
    let color: AnimatedProperty<AnimatedColor>
    /// Whether there is a wave of this age.
    let isVisible: AnimatedProperty<Bool>
  }

  /// What the emission was made with.
  public let parameters: Parameters
  /// By age, the newest first. There is one more than `visibleWaves`.
  let waves: [Wave]
  /// How far the closing wave has come, from 0 to 1.
  let closingPhase = AnimatedProperty("closing.phase", base: 0.0)
  /// The closing wave's width, its leading gradient included.
  let closingWidth = AnimatedProperty("closing.width", base: 0.0)

  /// Nil while stopped.
  private var startTime: AnimationTime?
  /// The colour of the first wave after the latest or next start.
  private var firstColor = 0
  private var stopCount = 0

  /// Creates an emission that is stopped. Throws a ``ParameterError``.
  public init(_ parameters: Parameters = Parameters()) throws {
    try parameters.check()
    self.parameters = parameters
    waves = (0...parameters.visibleWaves).map { age in
      Wave(
        phase: AnimatedProperty("wave\(age).phase", base: 0), width: AnimatedProperty("wave\(age).width", base: 0),
        color: AnimatedProperty("wave\(age).color", base: AnimatedColor()),
        isVisible: AnimatedProperty("wave\(age).visible", base: false))
    }
  }

  /// The size of the strip along the top of the screen.
  public var size: AnimatedSize { AnimatedSize(width: parameters.width, height: parameters.height) }

  /// Whether new waves are leaving.
  public var isRunning: Bool { startTime != nil }

  /// Those of each wave, and of the closing wave.
  public var properties: [PropertyDefinition] {
    waves.flatMap { [$0.phase.definition, $0.width.definition, $0.color.definition, $0.isVisible.definition] }
      + [closingPhase.definition, closingWidth.definition]
  }

  /// Starts the loops, or replaces them with the last waves' ends. Neither costs more for a longer run.
  public mutating func respond(to input: Input, showing values: PropertyValues) -> Clip? {
    switch (input.base, startTime) {
    case (.start, nil):
      startTime = values.time
      return emission(fromColor: firstColor)
    case (.stop, let start?):
      // Rounding up leaves out a wave that is due at this very instant.
      let (elapsed, period) = (max(values.time.ticks - start.ticks, 0), parameters.period.ticks)
      let count = (elapsed + period - 1) / period
      let clip = closing(
        waveCount: count, newestAge: AnimationTime(ticks: elapsed - (count - 1) * period), firstColor: firstColor
      ).id("closing-\(stopCount)")
      startTime = nil
      stopCount = stopCount + 1
      firstColor = Int((Int64(firstColor) + count) % Int64(parameters.colors.count))
      return clip
    default:
      return nil
    }
  }
}

extension WaveEmission.Parameters {
  /// How long a wave takes to cross its side.
  var crossing: AnimationTime { period * visibleWaves }
  var side: Double { (width - centerSpacing) / 2 }
  /// How far a wave's top edge runs ahead of its bottom edge.
  var lead: Double { topRadius + bottomRadius }

  fileprivate func check() throws {
    try Check.time("period", period)
    guard (1...1000).contains(visibleWaves) else {
      throw ParameterError("visibleWaves", "is \(visibleWaves); use from 1 to the limit of 1000")
    }
    try Check.colors("colors", colors)
    try Check.colors("background", [background])
    guard (period * (visibleWaves + colors.count)).isFinite else {
      throw ParameterError("period", "is \(period), so one cycle would pass the limit of 100 years; shorten it")
    }
    try Check.lengths([
      "width": width, "height": height, "centerSpacing": centerSpacing, "topRadius": topRadius,
      "bottomRadius": bottomRadius,
    ])
    try Check.room("width", width, above: centerSpacing, for: "waves on either side of centerSpacing")
    try Check.room("height", height, above: 0, for: "a wave")
  }
}
