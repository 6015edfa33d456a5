import Timeline

/// A menu with a moving highlight, and a colour scheme that grows out of its picker: `side-menu` in files.
public struct SideMenu: ComponentScene {
  /// A set of colours.
  public enum Scheme: String, CaseIterable, Sendable {
    /// Dark text on a light background.
    case light
    /// Light text on a dark background.
    case dark
  }

  /// How the menu looks and moves.
  public struct Parameters: Sendable {
    /// The items' titles; there is at least one.
    public var items = ["Home", "Search", "Library", "Downloads", "Settings"]
    /// The index of the item that is selected at the start, if any.
    public var selected: Int?
    /// The scheme at the start.
    public var scheme = Scheme.light
    /// The heading above the items.
    public var title = "Menu"
    /// The menu's width.
    public var width = 280.0
    /// The menu's height.
    public var height = 600.0
    /// Where the first item begins.
    public var top = 80.0
    /// The gap on each side of the items.
    public var padding = 16.0
    /// The height of an item.
    public var itemHeight = 44.0
    /// The gap between items.
    public var itemSpacing = 8.0
    /// The frame of the scheme's picker.
    public var picker = AnimatedRect(x: 16, y: 520, width: 248, height: 44)
    /// The colour of the highlight.
    public var highlightColor = AnimatedColor(hex: 0x007AFF)
    /// How the highlight and the schemes move.
    public var animation = MotionStyle.tween(duration: 0.35, easing: .easeInOut)

    /// Creates the defaults.
    public init() {}
  }

  /// What can be done to the menu.
  public struct Input: Hashable, Sendable {
    enum Base: Hashable, Sendable {
      case select(Int)
      case scheme(Scheme)
    }

    let base: Base

    /// Selects the item at an index, or clears the selection if that item has it.
    public static func select(_ index: Int) -> Input { Input(base: .select(index)) }
    /// Changes the scheme, as the group `scheme-N`. Choosing the current one does nothing.
    public static func scheme(_ scheme: Scheme) -> Input { Input(base: .scheme(scheme)) }
  }

  /// What the menu was made with.
  public let parameters: Parameters
  /// The index of the selected item, or -1.
  public let selected: AnimatedProperty<Int>
  /// Where the list shows in its selected style.
  let highlight: AnimatedProperty<AnimatedRect>
  /// The highlight's opacity.
  let highlightOpacity: AnimatedProperty<Double>
  /// Where the upper scheme shows: the whole menu, except during a change.
  let background: AnimatedProperty<AnimatedRect>
  /// The radius of the upper scheme's corners.
  let backgroundRadius = AnimatedProperty("background.radius", base: 0.0, min: 0)
  /// Whether the upper scheme is the dark one.
  let isBackgroundDark: AnimatedProperty<Bool>
  /// Whether the other scheme lies beneath it, as it does during a change.
  let isOutgoingVisible = AnimatedProperty("outgoing.visible", base: false)
  /// The place of the picker's knob, from 0 for light to 1 for dark.
  let pickerKnob: AnimatedProperty<Double>

  private var selection: Int?
  private var scheme: Scheme
  private var changeCount = 0

  /// Creates a menu. Throws a ``ParameterError``.
  public init(_ parameters: Parameters = Parameters()) throws {
    try parameters.check()
    self.parameters = parameters
    selection = parameters.selected
    scheme = parameters.scheme
    selected = AnimatedProperty("selected", base: selection ?? -1)
    highlight = AnimatedProperty("highlight", base: parameters.frame(ofItem: selection ?? 0))
    highlightOpacity = AnimatedProperty(
      "highlight.opacity", base: selection == nil ? 0 : 1, min: 0, max: 1, isMotionSafe: true)
    background = AnimatedProperty("background", base: AnimatedRect(width: parameters.width, height: parameters.height))
    isBackgroundDark = AnimatedProperty("background.dark", base: scheme == .dark)
    pickerKnob = AnimatedProperty("picker.knob", base: scheme == .dark ? 1 : 0)
  }

  /// The selection, the highlight, the two schemes and the picker's knob.
  public var properties: [PropertyDefinition] {
    [
      selected.definition, highlight.definition, highlightOpacity.definition, background.definition,
      backgroundRadius.definition, isBackgroundDark.definition, isOutgoingVisible.definition, pickerKnob.definition,
    ]
  }

  /// The menu's size.
  public var size: AnimatedSize { AnimatedSize(width: parameters.width, height: parameters.height) }

  /// Moves the highlight, or changes the scheme.
  public mutating func respond(to input: Input, showing values: PropertyValues) throws -> Clip? {
    switch input.base {
    case .select(let index):
      try Check.index("select", index, among: parameters.items.count, "items")
      return select(index)
    case .scheme(let chosen):
      guard chosen != scheme else { return nil }
      scheme = chosen
      defer { changeCount += 1 }
      return changeScheme(showing: values).id("scheme-\(changeCount)")
    }
  }

  private mutating func select(_ index: Int) -> Clip {
    let (earlier, frame, style) = (selection, parameters.frame(ofItem: index), parameters.animation)
    selection = earlier == index ? nil : index
    return Clip.parallel {
      selected.set(to: selection ?? -1)
      if earlier == index {
        highlightOpacity.animate(to: 0, using: style)
      } else if earlier == nil {
        highlight.set(to: frame)
        highlightOpacity.animate(to: 1, using: style)
      } else {
        highlight.animate(to: frame, using: style)
      }
    }
  }

  /// Both clips touch the same properties, so that either one takes the other over whole and cancels it at once.
  private func changeScheme(showing values: PropertyValues) -> Clip {
    let (isDark, isMidFlight) = (scheme == .dark, values[isOutgoingVisible])
    guard isMidFlight, values[isBackgroundDark] != isDark else {
      return Clip.sequence {
        isBackgroundDark.set(to: isDark)
        transition(isDark: isDark).insertion(of: isOutgoingVisible, isPresent: isMidFlight)
        isOutgoingVisible.set(to: false)
      }
    }
    return Clip.sequence {
      transition(isDark: !isDark).removal(of: isOutgoingVisible)
      isBackgroundDark.set(to: isDark)
      background.set(to: background.base)
      backgroundRadius.set(to: 0)
    }
  }

  /// How the upper scheme grows out of the picker, and shrinks back into it.
  private func transition(isDark: Bool) -> ItemTransition {
    let (style, knob) = (parameters.animation, isDark ? 1.0 : 0.0)
    return ItemTransition(background, active: parameters.picker, using: style)
      .combined(with: ItemTransition(backgroundRadius, active: parameters.pickerRadius, using: style))
      .combined(with: ItemTransition(pickerKnob, active: 1 - knob, identity: knob, using: style))
  }
}

extension SideMenu.Parameters {
  var pickerRadius: Double { min(picker.width, picker.height) / 2 }

  func frame(ofItem index: Int) -> AnimatedRect {
    AnimatedRect(
      x: padding, y: top + Double(index) * (itemHeight + itemSpacing), width: width - 2 * padding, height: itemHeight)
  }

  fileprivate func check() throws {
    try Check.count("items", items.count, in: 1...Check.mostTitles)
    if let selected { try Check.index("selected", selected, among: items.count, "items") }
    try Check.lengths([
      "width": width, "height": height, "top": top, "padding": padding, "itemHeight": itemHeight,
      "itemSpacing": itemSpacing,
    ])
    try Check.room("width", width, above: 2 * padding, for: "an item inside padding")
    try Check.room("height", height, above: 0, for: "a menu")
    try Check.room("itemHeight", itemHeight, above: 0, for: "an item")
    try Check.lengths([
      "picker": abs(picker.x), "picker": abs(picker.y), "picker": picker.width, "picker": picker.height,
    ])
    try Check.colors("highlightColor", [highlightColor])
    try Check.motion("animation", animation)
  }
}
