import Timeline

/// A segmented control whose slider follows a drag and snaps to a segment: `slider-snap` in files.
public struct SliderSnap: ComponentScene {
  /// How the control looks and moves.
  public struct Parameters: Sendable {
    /// The segments' titles; there is at least one.
    public var segments = ["Day", "Week", "Month"]
    /// The index of the segment that is selected at the start.
    public var selected = 0
    /// The control's width at the start.
    public var width = 343.0
    /// The control's height.
    public var height = 40.0
    /// The gap between segments.
    public var spacing = 3.0
    /// The gap at each end of the slider, within its segment.
    public var inset = 2.0
    /// The gap above and below the slider.
    public var verticalInset = 2.0
    /// The colour of the capsule behind the titles.
    public var trackColor = AnimatedColor(hex: 0x48484C).withAlpha(0.8)
    /// The slider's colour.
    public var sliderColor = AnimatedColor.white
    /// How the slider moves.
    public var animation = MotionStyle.spring(SpringModel(response: 0.35, dampingRatio: 0.85))

    /// Creates the defaults.
    public init() {}
  }

  /// What can be done to the control. Anything but a drag ends the drag.
  public struct Input: Hashable, Sendable {
    enum Base: Hashable, Sendable {
      case drag(Double)
      case release(velocity: Double?)
      case tap(Double)
      case select(Int)
      case resize(Double)
    }

    let base: Base

    /// The whole translation since the drag began.
    public static func drag(_ translation: Double) -> Input { Input(base: .drag(translation)) }
    /// Selects the segment nearest to where the drag sent the slider.
    public static var release: Input { Input(base: .release(velocity: nil)) }
    /// Selects the segment nearest to where a flick, in points a second, would carry the slider.
    public static func release(velocity: Double?) -> Input { Input(base: .release(velocity: velocity)) }
    /// Selects the segment nearest to a position.
    public static func tap(_ x: Double) -> Input { Input(base: .tap(x)) }
    /// Selects the segment at an index.
    public static func select(_ index: Int) -> Input { Input(base: .select(index)) }
    /// Changes the control's width, with no animation.
    public static func resize(_ width: Double) -> Input { Input(base: .resize(width)) }
  }

  /// What the control was made with.
  public let parameters: Parameters
  /// The slider's left edge.
  public let sliderX: AnimatedProperty<Double>
  /// The slider's width.
  public let sliderWidth: AnimatedProperty<Double>
  /// The slider's height.
  let sliderHeight: AnimatedProperty<Double>
  /// The control's width.
  let trackWidth: AnimatedProperty<Double>
  /// The index of the selected segment. The marker `selection-N` reports each change.
  public let selected: AnimatedProperty<Int>

  private var layout: SegmentLayout
  private var selection: Int
  private var target: Double
  private var isDragging = false
  private var changeCount = 0

  /// Creates a control. Throws a ``ParameterError``.
  public init(_ parameters: Parameters = Parameters()) throws {
    try parameters.check()
    self.parameters = parameters
    selection = parameters.selected
    layout = SegmentLayout(parameters, width: parameters.width)
    try layout.check(called: "width")
    target = layout.rest(selection)
    sliderX = AnimatedProperty("slider.x", base: target)
    sliderWidth = AnimatedProperty("slider.width", base: layout.sliderWidth)
    sliderHeight = AnimatedProperty("slider.height", base: parameters.height - 2 * parameters.verticalInset)
    trackWidth = AnimatedProperty("track.width", base: parameters.width)
    selected = AnimatedProperty("selected", base: selection)
  }

  /// The slider's place and size, the control's width and the selection.
  public var properties: [PropertyDefinition] {
    [sliderX, sliderWidth, sliderHeight, trackWidth].map(\.definition) + [selected.definition]
  }

  /// The control's size since the last resize.
  public var size: AnimatedSize { AnimatedSize(width: layout.width, height: parameters.height) }

  /// Retargets the slider.
  public mutating func respond(to input: Input, showing values: PropertyValues) throws -> Clip? {
    switch input.base {
    case .drag(let translation):
      try Check.number("drag", translation)
      isDragging = true
      return move(to: (layout.rest(selection) + translation).clamped(layout.inset, layout.lastX))
    case .release(let velocity):
      if let velocity, !(abs(velocity) <= Check.longestLength) {
        throw ParameterError("velocity", "is \(velocity.plainText); use points a second, within the limit of 1e9")
      }
      guard isDragging else { return nil }
      return select(
        layout.segment(nearestRest: target + DecayModel().travel(velocity: velocity ?? 0)), velocity: velocity)
    case .tap(let x):
      try Check.number("tap", x)
      return select(layout.segment(nearestRest: x - layout.sliderWidth / 2))
    case .select(let index):
      try Check.index("select", index, among: layout.count, "segments")
      return select(index)
    case .resize(let width):
      let resized = SegmentLayout(parameters, width: width)
      try resized.check(called: "resize")
      layout = resized
      target = resized.rest(selection)
      isDragging = false
      return .parallel([sliderX.set(to: target), sliderWidth.set(to: layout.sliderWidth), trackWidth.set(to: width)])
    }
  }

  private mutating func select(_ index: Int, velocity: Double? = nil) -> Clip? {
    isDragging = false
    let move = move(to: layout.rest(index), velocity: velocity)
    guard index != selection else { return move }
    selection = index
    defer { changeCount += 1 }
    return Clip.parallel {
      selected.set(to: index)
      Clip.marker("selection-\(changeCount)")
      if let move { move }
    }
  }

  /// Starting again towards the same place would stall an eased slider under a finger that has passed the end.
  private mutating func move(to x: Double, velocity: Double? = nil) -> Clip? {
    if let velocity, let spring = parameters.animation.springModel {
      target = x
      return sliderX.spring(to: x, using: spring, velocity: velocity)
    }
    guard x != target else { return nil }
    target = x
    return sliderX.animate(to: x, using: parameters.animation)
  }
}

extension SliderSnap.Parameters {
  fileprivate func check() throws {
    try Check.count("segments", segments.count, in: 1...Check.mostTitles)
    try Check.index("selected", selected, among: segments.count, "segments")
    try Check.lengths(["height": height, "spacing": spacing, "inset": inset, "verticalInset": verticalInset])
    try Check.room("height", height, above: 2 * verticalInset, for: "a slider inside verticalInset")
    try Check.colors("trackColor", [trackColor])
    try Check.colors("sliderColor", [sliderColor])
    try Check.motion("animation", animation)
  }
}
